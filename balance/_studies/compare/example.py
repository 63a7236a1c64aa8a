"""A game whose winner a rule change turned, and the turn where its two versions part."""

import itertools
from typing import Any, NamedTuple

import numpy as np

from balance._files.staging import SCENARIO_FILE
from balance._game.job import Job
from balance._game.kernel.moves import BUILD, PASS, RESETTLE, ROLL
from balance._game.kernel.rules import NOBODY
from balance._game.play.guests import Signal
from balance._game.play.match import Match, make_match
from balance._game.playing import chunk_size, game_moves, play_games
from balance._limits import COLOURS
from balance._native.struct import Table
from balance._studies.compare.overview import SIDES
from balance._studies.compare.summary import OTHER_FILE
from balance._studies.viewing import fingerprint, with_moves

_GAMES_AT_A_TIME, _MAX_TRIES = 256, 32
_FIELD_BITS, _FIELD = 8, 0xFF  # a move's type is its lowest field, and `what` the next
_Move = tuple[int, int, int | str, int]


class Ending(NamedTuple):
    winner: str | None  # a colour
    turns: int


class TurnedGame(NamedTuple):
    game: int
    turn: int  # the first in which a move differs
    a: Ending
    b: Ending


class Example(NamedTuple):
    summary: dict[str, Any] | None
    for_viewer: dict[str, Any]  # both versions


NO_EXAMPLE = Example(None, {})


def _turned_game(a: Job, b: Job) -> TurnedGame | None:
    """The first such game, if there is one among the first few thousand. Both must have the same seed and players."""
    matches = [make_match(job.scenario, job.bots) for job in (a, b)]
    step, games = min(chunk_size(a), chunk_size(b), _GAMES_AT_A_TIME), min(a.games, b.games)
    for first in range(0, games, step)[:_MAX_TRIES]:
        before, after = (
            play_games(job, match, first, min(step, games - first), Signal(), keep=True)[1]
            for job, match in zip((a, b), matches, strict=True)
        )
        assert before is not None and after is not None
        if len(turned := np.flatnonzero(before["winner"] != after["winner"])):
            at = int(turned[0])
            versions = [_moves(job, match, first + at) for job, match in zip((a, b), matches, strict=True)]
            return TurnedGame(first + at, _parting_turn(*versions), _ending(before[at]), _ending(after[at]))
    return None


def example_of(a: Job, b: Job, *, has_moves: bool) -> Example:
    is_comparable = a.seed == b.seed and len(a.bots) == len(b.bots)
    if not is_comparable or (turned := _turned_game(a, b)) is None:
        return NO_EXAMPLE
    sides = {"a": (turned.a, SCENARIO_FILE), "b": (turned.b, OTHER_FILE)}
    summary = {"game": turned.game, "turn": turned.turn} | {
        side: ending._asdict() | {"trace": f"balance trace {file} --game {turned.game} --text"}
        for side, (ending, file) in sides.items()
    }
    games = [{"game": turned.game, "label": label, "side": side} for side, label in enumerate(SIDES)]
    named = {"played_by": fingerprint(a, b), "games": games}
    return Example(summary, with_moves(named, [a, b]) if has_moves else named)


def _ending(outcome: Table) -> Ending:
    seat = int(outcome["winner"])
    return Ending(None if seat == NOBODY else COLOURS[outcome["colour"][seat]], int(outcome["turns"]))


def _parting_turn(a: list[_Move], b: list[_Move]) -> int:
    """If one version only ends sooner, its last turn."""
    last = 1
    for first, second in itertools.zip_longest(a, b):
        if first != second:
            return min(first[0], second[0]) if first and second else last
        last = first[0]
    return last


def _moves(job: Job, match: Match, game: int) -> list[_Move]:
    """Each with its turn. Kinds go by name, since two rule sets may number them differently."""
    kinds, turn = list(job.scenario.buildings), 0
    moves: list[_Move] = []
    for move in game_moves(job, game, match)[0]:
        action, what, rest = move & _FIELD, move >> _FIELD_BITS & _FIELD, move >> 2 * _FIELD_BITS
        turn += action == ROLL
        if action != PASS:
            moves.append((turn, action, kinds[what] if action in (BUILD, RESETTLE) else what, rest))
    return moves
