"""The logs of a run's games."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, overload

from balance._game.job import Job, make_job, whole_number
from balance._game.logs.position import Json, Position
from balance._game.logs.scribe import Scribe, closing_line, dealt_position, opening_line
from balance._game.logs.transcript import transcript
from balance._game.play.match import Match, make_match
from balance._game.playing import game_moves
from balance._game.practice import practised
from balance._game.scenario import Scenario, ScenarioLike, load_with
from balance._limits import MAX_GAMES


@overload
def trace(
    scenario: ScenarioLike,
    *,
    game: int = ...,
    count: int = ...,
    seed: int | None = ...,
    bots: str | Sequence[str] | None = ...,
    text: Literal[False] = ...,
) -> list[Json]: ...


@overload
def trace(
    scenario: ScenarioLike,
    *,
    game: int = ...,
    count: int = ...,
    seed: int | None = ...,
    bots: str | Sequence[str] | None = ...,
    text: Literal[True],
) -> str: ...


def trace(
    scenario: ScenarioLike,
    *,
    game: int = 0,
    count: int = 1,
    seed: int | None = None,
    bots: str | Sequence[str] | None = None,
    text: bool = False,
) -> list[Json] | str:
    """The log of `count` games of a run, from game `game` on: a list of its lines, or with `text` a transcript.

    They are the games that `run` plays with the same scenario, seed and bots, move for move.
    """
    loaded = load_with(scenario, {}, bots=bots)
    logs = game_logs(loaded, game, count, seed)
    return "\n".join(transcript(loaded, log) for log in logs) if text else [line for log in logs for line in log]


def game_logs(scenario: Scenario, first: int, count: int, seed: int | None = None) -> Iterator[list[Json]]:
    first, count = whole_number("game", first, 0, MAX_GAMES - 1), whole_number("count", count, 1, MAX_GAMES)
    job = make_job(scenario, seed=seed)
    job = replace(job, bots=practised(job.bots, [scenario]))
    match = make_match(scenario, job.bots)
    return (game_log(job, index, match) for index in range(first, first + count))


def game_log(job: Job, index: int, match: Match | None = None) -> list[Json]:
    match = match or make_match(job.scenario, job.bots)
    played, roles = game_moves(job, index, match)
    position = dealt_position(job, match.rules, index, roles)
    opening = opening_line(job, index, position, [job.roles[role] for role in roles])
    return [opening, *steps_of(position, played), closing_line(position)]


def steps_of(position: Position, played: Iterable[int]) -> Iterator[Json]:
    """Make the moves, and give a line for each step."""
    scribe = Scribe(position)
    return (line for move in played for line in scribe.play(move))
