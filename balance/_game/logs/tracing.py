"""The logs of a run's games."""

from collections.abc import Iterator, Sequence
from typing import Literal, overload

from balance._game.job import Job, make_job, whole_number
from balance._game.kernel import moves
from balance._game.kernel.legality import FAULTS
from balance._game.kernel.state import BUILDING, DISCARDING, LAYING
from balance._game.logs.format import FORMAT, PIRATE_ROLL
from balance._game.logs.position import Json, Position
from balance._game.logs.transcript import transcript
from balance._game.play.match import Match, make_match
from balance._game.playing import game_moves
from balance._game.scenario import Scenario, ScenarioLike, load_with, rules_data
from balance._limits import MAX_GAMES, WALL_RUNS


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
    match = make_match(scenario, job.bots)
    return (game_log(job, index, match) for index in range(first, first + count))


def game_log(job: Job, index: int, match: Match | None = None) -> list[Json]:
    match = match or make_match(job.scenario, job.bots)
    played, roles = game_moves(job, index, match)
    position = Position(job.scenario, match.rules)
    position.start(job.seed, index, roles)
    opening = {
        "format": FORMAT,
        "game": index,
        "seed": job.seed,
        "order": position.order,
        "bots": [job.roles[role] for role in roles],
        "state": position.snapshot(),
        "scenario": {"name": job.scenario.name, **rules_data(job.scenario)},
    }
    steps = list(steps_of(position, iter(played)))
    return [opening, *steps, {"winner": position.winner, "turns": position.turn}]


def steps_of(position: Position, played: Iterator[int]) -> Iterator[Json]:
    """Make the moves, and give a line for each step. A roll or a church tile may take several moves."""
    for move in played:
        line: Json = {"turn": position.turn, "player": position.order[position.actor]}
        if moves.type_of(move) == moves.ROLL:
            action = _roll(position, move, played)
        elif move == moves.CHURCH:
            action = _church(position, played)
        else:
            _play(position, move)
            if move == moves.PASS:
                continue
            action = _action(position, move)
        yield line | {"action": action, "state": position.snapshot()}


def _play(position: Position, move: int) -> None:
    if fault := position.play(move):
        raise RuntimeError(f"a bot broke rule {': '.join(FAULTS[fault])}, in turn {position.turn}")


def _roll(position: Position, roll: int, played: Iterator[int]) -> Json:
    dice, discards, loot = [moves.what_of(roll), moves.where_of(roll)], dict.fromkeys(position.order, 0), 0
    _play(position, roll)
    while position.phase < BUILDING:
        move = next(played)
        discards[position.order[position.actor]] += position.phase == DISCARDING
        loot += moves.type_of(move) == moves.LOOT
        _play(position, move)
    action = {"type": "roll", "dice": dice, "row": position.ship}
    return action | {"discards": discards, "loot": loot} if sum(dice) == PIRATE_ROLL else action


def _church(position: Position, played: Iterator[int]) -> Json:
    before = position.church_tiles()
    _play(position, moves.CHURCH)
    if position.phase == LAYING:
        _play(position, next(played))
    (tile,) = (tile for square, tile in position.church_tiles().items() if square not in before)
    return {"type": "church", "tile": tile}


def _action(position: Position, move: int) -> Json:
    what, place = moves.what_of(move), position.place(moves.where_of(move))
    match moves.type_of(move):
        case moves.BUILD:
            return {"type": "build", "kind": position.kinds[what], **place}
        case moves.RESETTLE:
            return {"type": "resettle", "kind": position.kinds[what], **place}
        case moves.WALL:
            return {"type": "wall", "side": WALL_RUNS[what]}
        case moves.PERMIT | moves.ANY_ROW as way:
            return {"type": "permit", "token": what, **place, "any_row": way == moves.ANY_ROW}
        case moves.TAKE_GOLD:
            return {"type": "take_gold"}
        case moves.MOVE_PERMIT:
            return {"type": "bonus_move", "owner": position.order[moves.owner_of(move)], "token": what, **place}
        case moves.UPGRADE_PERMIT:
            return {"type": "bonus_upgrade", "token": what, **place}
        case moves.EXTRA_PERMIT:
            return {"type": "bonus_permit", "token": what, **place}
        case _:
            return {"type": "bonus_gold"}
