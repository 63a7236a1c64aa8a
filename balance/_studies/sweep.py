"""`sweep`: metrics over a grid of rule values."""

import itertools
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.scenario import Scenario, ScenarioLike, to_data, with_overrides
from balance._game.tally import Tally
from balance._metrics.measure import Measured
from balance._results.result import Result, plain
from balance._results.summary import summary_head
from balance._results.wording import point_text
from balance._runner.precision import FIRST_GAMES, precision_goal
from balance._runner.session import Session, open_session
from balance._studies.common import save_result, study_scenario
from balance._studies.metric_choice import asked_metrics, described, job_metrics, metric_arguments
from balance._studies.sweep_findings import findings, shown_metrics
from balance._studies.varying import (
    Vary,
    as_overrides,
    cells,
    read_axes,
    varies_players,
    vary_arguments,
)

MAX_POINTS = 1_000
_POINTS_AT_A_TIME = 32  # with a precision, each holds its counters until it is done


def sweep(
    scenario: ScenarioLike,
    vary: Vary,
    *,
    metrics: str | Iterable[str] = (),
    precision: float | None = None,
    max_games: int | None = None,
    players: int | None = None,
    bots: BotNames | None = None,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    report: bool = True,
    progress: bool = False,
) -> Result:
    """Play every combination of the values in `vary`, such as `{"church.cost": range(4, 9)}`, on the same seeds.

    `summary["points"]` and `tables["points"]` hold every main metric. `metrics` chooses those that are plotted.
    With `precision`, games are added until all win rates have that half-width, up to `max_games`.
    """
    axes, goal = read_axes(vary), precision_goal(precision, max_games)
    games = FIRST_GAMES if goal and games is None else games
    if players is not None and varies_players(axes):
        raise InputError("--players and --vary both set the number of players. Keep one of them.")
    rules = study_scenario(scenario, players=players, bots=bots, games=games, seed=seed)
    grid = _grid(axes)
    jobs = [_job_at(rules, point) for point in grid]
    asked = asked_metrics(metrics, jobs)
    options = [*vary_arguments(axes), *metric_arguments(asked)]
    options += ["--precision", str(goal[0]), "--max-games", str(goal[1])] if goal else []
    head = summary_head("sweep", make_job(rules), reproduce=options)
    identity = {"rules or bots": to_data(rules), "options": options}
    with open_session(
        "sweep", threads=threads, scheduler=scheduler, out=out, resume=resume, progress=progress, identity=identity
    ) as session:
        measured = _measure(session, jobs, [*asked, *rules.targets], goal)
        points = plain([{"set": point} | found for point, found in zip(grid, measured, strict=True)])
        # Points nearly always share their metrics, and listing them for each would take longer than a small run.
        catalogue = job_metrics(jobs[0])
        for job, point in zip(jobs, points, strict=True):
            if not point["metrics"].keys() <= catalogue.keys():
                catalogue |= job_metrics(job)
        shown = asked or shown_metrics(points, catalogue, rules)
        summary = head | {"games": max(point["games"] for point in points), "vary": axes, "points": points}
        if goal:
            met = max(map(_half_width, points)) <= goal[0]
            summary["precision"] = {"half_width": goal[0], "max_games": goal[1], "met": met}
        result = Result(
            scenario=rules,
            summary=plain(summary),
            tables={"points": _tidy(points)},
            _findings=findings(summary, [catalogue[name] for name in shown], rules),
            _extras={"shown": {name: described(catalogue[name]) for name in shown}},
        )
        save_result(result, out, report=report)
    return result


def _grid(axes: Mapping[str, list[Any]]) -> list[dict[str, Any]]:
    sizes = [len(values) for values in axes.values()]
    if math.prod(sizes) > MAX_POINTS:
        raise InputError(
            f"--vary: the grid has {' x '.join(map(str, sizes))} = {math.prod(sizes):,} points, and the limit is "
            f"{MAX_POINTS:,}. Take fewer values, or let `balance tune` search it."
        )
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def _job_at(rules: Scenario, point: Mapping[str, Any]) -> Job:
    return make_job(with_overrides(rules, as_overrides(point), source=f"--vary {point_text(point)}"))


def _measure(
    session: Session, jobs: Sequence[Job], asked: Sequence[str], goal: tuple[float, int] | None
) -> list[dict[str, Any]]:
    def reduce(job: Job, tally: Tally) -> dict[str, Any]:
        games = Measured(job, tally)
        estimates = games.estimates([*games.main_names, *(name for name in asked if name in games.metrics)])
        return {
            "players": len(job.bots),
            "bots": job.roles,
            "games": tally.games,
            "unfinished": tally.games - tally.finished,
            "metrics": {name: estimate._asdict() for name, estimate in estimates.items()},
        }

    if goal is None:
        return session.measure(jobs, reduce, f"Sweeping {len(jobs)} points")
    return [
        reduce(*played)
        for at in range(0, len(jobs), _POINTS_AT_A_TIME)
        for played in session.play_to_precision(
            jobs[at : at + _POINTS_AT_A_TIME], *goal, f"Sweeping from point {at + 1} of {len(jobs)}"
        )
    ]


def _half_width(point: Mapping[str, Any]) -> float:
    rates = [rate for name, rate in point["metrics"].items() if name.startswith("win_rate.")]
    return float(max(((rate["high"] - rate["low"]) / 2 for rate in rates if rate["high"] is not None), default=0.5))


def _tidy(points: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """One row for each point and metric."""
    rows = []
    for point in points:
        where = cells(point["set"]) | {"games": point["games"]}
        rows += [where | {"metric": name} | estimate for name, estimate in point["metrics"].items()]
    return pd.DataFrame(rows).astype(dict.fromkeys(("value", "low", "high"), float))
