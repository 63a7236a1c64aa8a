"""A game whose winner a rule change turned, and the turn where its two versions part."""

import itertools
from typing import Any, NamedTuple

import numpy as np

from balance._game.job import Job
from balance._game.kernel.moves import BUILD, PASS, RESETTLE, ROLL
from balance._game.kernel.rules import NOBODY
from balance._game.play.guests import Signal
from balance._game.play.match import Match, make_match
from balance._game.playing import chunk_size, game_moves, play_games
from balance._limits import COLOURS
from balance._native.struct import Table
from balance._studies.compare.overview import SIDES
from balance._studies.viewing import fingerprint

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


def turned_game(a: Job, b: Job) -> TurnedGame | None:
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


def both_versions(a: Job, b: Job, game: int) -> dict[str, Any]:
    """As examples for the viewer."""
    games = [{"game": game, "label": label, "side": side} for side, label in enumerate(SIDES)]
    return {"played_by": fingerprint(a, b), "games": games}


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
