"""The game loop: chance or a bot gives a move, and the kernel makes it."""

import numpy as np

from balance._bots.mind import Mind
from balance._bots.policy import RANDOM, Temper, stance_now
from balance._bots.random_bot import random_move
from balance._bots.scripted import scripted_move
from balance._kernel.apply import apply_move, chance_move
from balance._kernel.counts import Counts
from balance._kernel.moves import NO_MOVE
from balance._kernel.setup import start_game
from balance._kernel.state import OVER, ROLLING, State
from balance._limits import MAX_PLAYERS
from balance._native.bits import has
from balance._native.compiler import compiled, inlined
from balance._native.struct import Struct, Table, field
from balance._play.match import Match
from balance._play.story import Story, begin_story, note_round, note_standings

JOURNAL_PAGE = 8192


class Game(Struct):
    """One game in play, with the memory of its bots."""

    state: State = field(State)
    mind: Mind = field(Mind)
    policy: Table = field(np.uint8, MAX_PLAYERS)  # by seat
    temper: list[Temper] = field(Temper, MAX_PLAYERS)
    story: Story = field(Story)
    moves: int = field(np.int64)  # made so far
    journal_from: int = field(np.int64)  # the first move to write down
    journal_size: int = field(np.int64)  # 0 to write none
    journal: Table = field(np.int32, JOURNAL_PAGE)


@inlined
def forget(game: Game) -> None:
    game.mind.planned_at = 0
    for seat in range(MAX_PLAYERS):
        game.temper[seat].applying = -1


@compiled
def begin_game(match: Match, cleared: State, game: Game, counts: Counts, seed: int, index: int) -> None:
    start_game(match.rules, cleared, game.state, counts, seed, index)
    for seat in range(MAX_PLAYERS):
        game.state.role[seat] = game.policy[seat] = match.seating[index % match.seatings, seat]
    game.moves = 0
    forget(game)
    begin_story(game.story, counts)


@inlined
def bot_move(match: Match, game: Game) -> int:
    """The actor's move, without look-ahead."""
    state = game.state
    policy = match.policy[game.policy[state.actor]]
    stance = stance_now(match.rules, policy, state, game.temper[state.actor])
    if policy.engine == RANDOM:
        return random_move(match.rules, stance, state)
    return scripted_move(match.rules, match.guide, stance, state, game.mind)


@compiled
def play_on(match: Match, game: Game, counts: Counts, move: int, waiting_for: int) -> None:
    """Make `move`, if there is one. Play on until the end, or until a seat in the set `waiting_for` must decide."""
    rules, state = match.rules, game.state
    while state.phase != OVER:
        if move == NO_MOVE:
            move = chance_move(rules, state)
        if move == NO_MOVE:
            if has(waiting_for, state.actor):
                return
            move = bot_move(match, game)
        if game.journal_size:
            if 0 <= game.moves - game.journal_from < game.journal_size:
                game.journal[game.moves - game.journal_from] = move
            game.moves += 1
        apply_move(rules, state, counts, move)
        move = NO_MOVE
        if state.phase == ROLLING:
            note_standings(game.story, state)
            if state.player == 0:
                note_round(game.story, state, counts)
    note_standings(game.story, state)
