"""The games of one deal in which each seat in turn is the subject of a ban, played as one for as long as they agree.

In that common game every seat also thinks as the subject would. Where the subject would move otherwise, its game
parts from the rest and is played out. So each ends just as if it had been played alone. Only wins are counted.
"""

import numpy as np

from balance._game.bots.scripted.deciding import scripted_move
from balance._game.bots.scripted.mind import Mind, forget, mix_minds
from balance._game.bots.scripted.stance import stage_of, stance_now
from balance._game.kernel.apply import apply_move, chance_move
from balance._game.kernel.counts import Counts
from balance._game.kernel.moves import NO_MOVE, PASS
from balance._game.kernel.rules import NOBODY
from balance._game.kernel.setup import copy_state, start_game
from balance._game.kernel.state import BOT_STREAM, BUILDING, OVER, PLACING, ROLLING, State
from balance._game.play.chunk import GROUPS, Chunk, clear_table_once
from balance._game.play.guests import Signal
from balance._game.play.match import Match
from balance._limits import MAX_PLAYERS
from balance._native.bits import has, lowest, size
from balance._native.compiler import compiled, entry_point, inlined
from balance._native.struct import Struct, Table, field

SUBJECT, OTHER = range(2)  # the roles


class CommonGame(Struct):
    state: State = field(State)
    mind: Mind = field(Mind)
    subjects: Mind = field(Mind)  # each seat's memory as the subject
    streams: Table = field(np.int64, MAX_PLAYERS)  # and its lots
    unused: Counts = field(Counts)
    games: Table = field(np.int64, GROUPS)
    wins: Table = field(np.int64, GROUPS, 2)  # by role


@compiled
def _decide(match: Match, chunk: Chunk, role: int, state: State, mind: Mind, stage: int) -> int:
    stance = stance_now(match.rules, match.guide, match.policy[role], state, chunk.game.outlook[role], stage)
    return scripted_move(match.rules, match.guide, stance, state, mind)


@inlined
def _subjects_move(match: Match, chunk: Chunk, common: CommonGame, stage: int) -> int:
    streams, seat = common.state.streams, common.state.actor
    usual, streams[BOT_STREAM + seat] = streams[BOT_STREAM + seat], common.streams[seat]
    move = _decide(match, chunk, SUBJECT, common.state, common.subjects, stage)
    common.streams[seat], streams[BOT_STREAM + seat] = streams[BOT_STREAM + seat], usual
    return move


@inlined
def _make(match: Match, common: CommonGame, state: State, move: int, stage: int) -> int:
    """Returns the stage after it, which only a new turn or a build can change."""
    may_change = state.phase == ROLLING or (BUILDING <= state.phase < PLACING and move != PASS)
    apply_move(match.rules, state, common.unused, move)
    return stage_of(match.rules, match.guide, state) if may_change else stage


@inlined
def _count(common: CommonGame, group: int, state: State, seat: int) -> None:
    common.games[group] += 1
    if state.winner != NOBODY:
        common.wins[group, SUBJECT if state.winner == seat else OTHER] += 1


@compiled
def _play_out(match: Match, chunk: Chunk, common: CommonGame, group: int, seat: int, move: int) -> None:
    """The game in which that seat is the subject, from the common position on. `move` is the next, if it is known."""
    state, mind = chunk.game.state, chunk.game.mind
    copy_state(match.rules, state, common.state)
    state.streams[BOT_STREAM + seat] = common.streams[seat]
    mix_minds(mind, common.mind, common.subjects, seat, state.player)
    stage = stage_of(match.rules, match.guide, state)
    while state.phase != OVER:
        if move == NO_MOVE:
            move = chance_move(match.rules, state)
        if move == NO_MOVE:
            move = _decide(match, chunk, SUBJECT if state.actor == seat else OTHER, state, mind, stage)
        stage, move = _make(match, common, state, move, stage), NO_MOVE
    _count(common, group, state, seat)


@inlined
def _play_deal(match: Match, chunk: Chunk, common: CommonGame, deal: int, seats: int) -> None:
    """`seats` is the set of those whose games are still to be played."""
    state, group = common.state, deal % GROUPS
    start_game(match.rules, chunk.cleared, state, common.unused, chunk.seed, deal)
    forget(common.mind)
    forget(common.subjects)
    for seat in range(MAX_PLAYERS):
        common.streams[seat] = state.streams[BOT_STREAM + seat]
    stage = stage_of(match.rules, match.guide, state)
    while size(seats) > 1 and state.phase != OVER:
        move = chance_move(match.rules, state)
        if move == NO_MOVE:
            move = _decide(match, chunk, OTHER, state, common.mind, stage)
            subjects_move = _subjects_move(match, chunk, common, stage) if has(seats, state.actor) else move
            if subjects_move != move:
                seats ^= 1 << state.actor
                _play_out(match, chunk, common, group, state.actor, subjects_move)
        stage = _make(match, common, state, move, stage)
    while seats:
        if state.phase == OVER:
            _count(common, group, state, lowest(seats))
        else:
            _play_out(match, chunk, common, group, lowest(seats), NO_MOVE)
        seats &= seats - 1


@inlined
def _play_deals(match: Match, chunk: Chunk, common: CommonGame, signal: Signal) -> None:
    clear_table_once(match, chunk)
    players, end = match.rules.players, chunk.first + chunk.games
    for deal in range(chunk.first // players, (end + players - 1) // players):
        if signal.stop:
            return
        first_seat, end_seat = max(chunk.first - deal * players, 0), min(end - deal * players, players)
        _play_deal(match, chunk, common, deal, (1 << end_seat) - (1 << first_seat))


@entry_point("the games of bans", counting=False)
def play_shared_deals(match: Match, chunk: Chunk, common: CommonGame, signal: Signal) -> None:
    """For scripted bots with no power denied. Game i has the subject in seat i % players."""
    _play_deals(match, chunk, common, signal)


@entry_point("the games of bans, for plain rules and bots", plain=True, counting=False)
def play_plain_shared_deals(match: Match, chunk: Chunk, common: CommonGame, signal: Signal) -> None:
    _play_deals(match, chunk, common, signal)
