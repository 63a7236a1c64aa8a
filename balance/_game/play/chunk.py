"""A range of games played into one set of totals: the unit of work for threads and clusters."""

import numpy as np

from balance._game.kernel.cards import influence_held
from balance._game.kernel.counts import Counts
from balance._game.kernel.rules import NOBODY
from balance._game.kernel.setup import clear_table
from balance._game.kernel.state import OVER, State
from balance._game.play.guests import Guest, Signal, ask_guest
from balance._game.play.loop import Game, begin_game, play_on
from balance._game.play.match import Match
from balance._game.play.story import end_story
from balance._limits import MAX_PLAYERS, MAX_TARGET_CUBES, MAX_TURNS
from balance._native.bits import has
from balance._native.compiler import compiled, entry_point, inlined
from balance._native.struct import Struct, Table, field

# Game i is counted in group i % GROUPS. The spread between groups gives every metric its interval, with games as the
# unit of sampling. A prime, so that each group meets every seating order.
GROUPS = 127
_GUESTS_STRIDE = 96  # an expert plays games this far apart with one network, which then stays in cache
MAX_CHUNK = 16_384
UNFINISHED = 0  # in Totals.lengths


class Totals(Struct):
    groups: list[Counts] = field(Counts, GROUPS)
    lengths: Table = field(np.int64, MAX_TURNS + 1)  # games by turns taken
    # Example games: 1 + the lowest index of a game of each length, and of each size of comeback; 0 for none.
    first_of_length: Table = field(np.int64, MAX_TURNS + 1)
    first_of_comeback: Table = field(np.int64, MAX_TARGET_CUBES + 1)


class Outcome(Struct):
    turns: int = field(np.int16)
    winner: int = field(np.int8)  # a seat from 0, or NOBODY
    lead_changes: int = field(np.int16)
    colour: Table = field(np.uint8, MAX_PLAYERS)
    role: Table = field(np.uint8, MAX_PLAYERS)
    cubes: Table = field(np.int16, MAX_PLAYERS)
    gold: Table = field(np.int16, MAX_PLAYERS)
    influence: Table = field(np.int16, MAX_PLAYERS)


class Chunk(Struct):
    """It may be played again with other games of the same match, and then keeps what its bots have worked out."""

    seed: int = field(np.int64)
    first: int = field(np.int64)
    games: int = field(np.int64)
    same_deals: int = field(np.uint8)  # see Job
    keep: int = field(np.uint8)  # whether to fill `outcomes`
    guests: list[Guest] = field(Guest, MAX_PLAYERS)  # by role
    cleared: State = field(State)  # all zeros until the first game
    game: Game = field(Game)
    outcomes: list[Outcome] = field(Outcome, MAX_CHUNK)


@inlined
def clear_table_once(match: Match, chunk: Chunk) -> None:
    if not chunk.cleared.turn:
        clear_table(match.rules, chunk.cleared)


@inlined
def _earlier(known: int, index: int) -> int:
    return index + 1 if known == 0 else min(known, index + 1)


@inlined
def _count_priorities(match: Match, game: Game, counts: Counts) -> None:
    for role in range(match.rules.players):
        for priority in range(match.policy[role].priorities):
            counts.priority_games[role, priority] += has(game.outlook[role].applied, priority)
        game.outlook[role].applied = 0


@compiled
def record_game(match: Match, chunk: Chunk, totals: Totals, index: int) -> None:
    state, story = chunk.game.state, chunk.game.story
    end_story(match.rules, story, state, totals.groups[index % GROUPS])
    _count_priorities(match, chunk.game, totals.groups[index % GROUPS])
    length = UNFINISHED if state.winner == NOBODY else state.turn
    totals.lengths[length] += 1
    totals.first_of_length[length] = _earlier(totals.first_of_length[length], index)
    if state.winner != NOBODY:
        comeback = min(story.deficit[state.winner], MAX_TARGET_CUBES)
        totals.first_of_comeback[comeback] = _earlier(totals.first_of_comeback[comeback], index)
    if chunk.keep:
        outcome = chunk.outcomes[index - chunk.first]
        outcome.turns, outcome.winner, outcome.lead_changes = state.turn, state.winner, story.lead_changes
        for seat in range(MAX_PLAYERS):
            outcome.colour[seat], outcome.role[seat] = state.colour[seat], state.role[seat]
            outcome.cubes[seat], outcome.gold[seat] = state.cubes[seat], state.gold[seat]
            outcome.influence[seat] = influence_held(state, seat)


@inlined
def _play_game(match: Match, chunk: Chunk, counts: Counts, signal: Signal) -> None:
    game = chunk.game
    for seat in range(match.rules.players):
        game.asked |= int(chunk.guests[game.policy[seat]].decide != 0) << seat
    while not signal.stop:
        play_on(match, game, counts)
        if game.state.phase == OVER:
            return
        game.given = ask_guest(chunk.guests[game.policy[game.state.actor]], match, game, signal)


@inlined
def _play_games(match: Match, chunk: Chunk, totals: Totals, signal: Signal) -> None:
    clear_table_once(match, chunk)
    end, stride = chunk.first + chunk.games, GROUPS  # group by group, to keep its counters in cache
    for role in range(MAX_PLAYERS):
        stride = _GUESTS_STRIDE if chunk.guests[role].decide else stride
    # The games of one deal share a group, so that intervals see their likeness.
    each = match.seatings if chunk.same_deals else 1
    first_deal, end_deal = chunk.first // each, (end + each - 1) // each
    for start in range(first_deal, min(first_deal + stride, end_deal)):
        for deal in range(start, end_deal, stride):
            counts = totals.groups[deal % GROUPS]
            for index in range(max(deal * each, chunk.first), min(deal * each + each, end)):
                begin_game(match, chunk.cleared, chunk.game, counts, chunk.seed, deal, index % match.seatings)
                _play_game(match, chunk, counts, signal)
                if signal.stop:
                    return
                record_game(match, chunk, totals, deal)


@entry_point("the game")
def play_chunk(match: Match, chunk: Chunk, totals: Totals, signal: Signal) -> None:
    _play_games(match, chunk, totals, signal)


@entry_point("the game, for plain rules and bots", plain=True)
def play_plain_chunk(match: Match, chunk: Chunk, totals: Totals, signal: Signal) -> None:
    """The same, if both structs are plain. A game's rare fields then stay 0, since only others can set them."""
    _play_games(match, chunk, totals, signal)
