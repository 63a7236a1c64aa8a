"""Every combination of some keys' values, played on the same seeds."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.scenario import Scenario, ScenarioLike, with_overrides
from balance._game.tally import Tally
from balance._metrics.measure import Measured
from balance._results.result import Result, plain
from balance._results.tables import PlainTable, from_columns
from balance._results.text import point_text
from balance._runner.precision import Precision, play_in_steps, precision_goal
from balance._runner.session import Session
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.loading import player_counts
from balance._studies.metric_choice import asked_metrics, counting_enough, described, job_metrics, metric_arguments
from balance._studies.sweep.asking import Asked, ask_experts, games_each, places_to_ask
from balance._studies.sweep.findings import findings, shown_metrics
from balance._studies.varying import PLAYERS_KEY, Vary, as_overrides, cells, read_axes, varies_players, vary_arguments

MAX_POINTS = 1_000
_POINTS_AT_A_TIME = 32  # with a precision, each holds its counters until it is done


class Sweep(Study):
    """Play every combination of the values in `vary`, such as `{"church.cost": range(4, 9)}`, on the same seeds.

    `summary["points"]` and `tables["points"]` hold every main metric. `metrics` chooses those that are plotted.
    With `precision`, games are added until all win rates have that half-width, up to `max_games`.
    """

    command = "sweep"
    makes_frames = False

    def __init__(
        self,
        scenario: ScenarioLike,
        vary: Vary,
        *,
        metrics: str | Iterable[str] = (),
        precision: float | None = None,
        max_games: int | None = None,
        players: int | Iterable[int] | None = None,
        bots: BotNames | None = None,
        second_opinion: bool | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots, precision_goal(precision, max_games), second_opinion)
        counts = player_counts(players)
        self.axes = read_axes(vary) if vary or len(counts) < 2 else {}
        if counts and varies_players(self.axes):
            raise InputError("--players and --vary both set the number of players. Keep one of them.")
        self.axes |= {PLAYERS_KEY: counts} if counts[1:] else {}
        self.rules, self.grid = call.load(scenario, max(counts, default=None)), _grid(self.axes)
        self.name, self.jobs = self.rules.name, call.paced([_job_at(self.rules, point) for point in self.grid])
        self.unvaried, self.asked = make_job(self.rules), asked_metrics(metrics, self.jobs)
        self.jobs = counting_enough(self.jobs, self.asked)
        self.arguments = [*vary_arguments(self.axes), *metric_arguments(self.asked)]
        if goal := call.goal:
            self.arguments += ["--precision", str(goal.half_width), "--max-games", str(goal.max_games)]

    def play(self, session: Session) -> Result:
        measured = _measure(session, self.jobs, [*self.asked, *self.rules.targets], self.call.goal)
        points: list[Any] = [{"set": plain(point)} | found for point, found in zip(self.grid, measured, strict=True)]
        # Points nearly always share their metrics, and listing them for each would take longer than a small run.
        catalogue = job_metrics(self.jobs[0])
        for job, point in zip(self.jobs, points, strict=True):
            if not point["metrics"].keys() <= catalogue.keys():
                catalogue |= job_metrics(job)
        shown = self.asked or shown_metrics(points, catalogue, self.rules)
        met = self.call.goal is not None and max(map(_half_width, points)) <= self.call.goal.half_width
        own = {"games": max(point["games"] for point in points), "vary": self.axes}
        places, asked = places_to_ask(self.axes, self.grid), list[Asked]()
        if panel := self.experts.panel(jobs := [self.jobs[at] for at in places], games_each(len(places))):
            asked, own["second_opinion"] = ask_experts(panel, jobs, [points[at] for at in places])
        summary = self.summary(self.unvaried, own, met=met) | {"points": points}
        return Result(
            scenario=self.rules,
            summary=summary,
            _plain_tables={"points": _tidy(points)},
            _findings=findings(summary, [catalogue[name] for name in shown], self.rules, asked),
            _featured={name: described(catalogue[name]) for name in shown},
        )


sweep = as_function(Sweep)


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
    session: Session, jobs: Sequence[Job], asked: Sequence[str], goal: Precision | None
) -> list[dict[str, Any]]:
    def reduce(job: Job, tally: Tally) -> dict[str, Any]:
        games = Measured(job, tally)
        estimates = games.estimates([*games.main_names, *(name for name in asked if name in games.metrics)])
        return {
            "players": len(job.bots),
            "bots": job.roles,
            "games": tally.games,
            "unfinished": tally.games - tally.finished,
            "metrics": plain(estimates),
        }

    if goal is None:
        return session.measure(jobs, reduce, f"Sweeping {len(jobs)} points")
    return [
        reduce(*played)
        for at in range(0, len(jobs), _POINTS_AT_A_TIME)
        for played in play_in_steps(
            session, jobs[at : at + _POINTS_AT_A_TIME], f"Sweeping from point {at + 1} of {len(jobs)}", goal
        )
    ]


def _half_width(point: Mapping[str, Any]) -> float:
    rates = [rate for name, rate in point["metrics"].items() if name.startswith("win_rate.")]
    return float(max(((rate["high"] - rate["low"]) / 2 for rate in rates if rate["high"] is not None), default=0.5))


def _tidy(points: Sequence[Mapping[str, Any]]) -> PlainTable:
    """One row for each point and metric."""
    # Column by column: as dicts, the rows of a large sweep would take 70 MB.
    places = [cells(point["set"]) | {"games": point["games"]} for point in points]
    places = [place for place, point in zip(places, points, strict=True) for _ in point["metrics"]]
    columns = {key: [place[key] for place in places] for key in places[0]}
    columns["metric"] = [name for point in points for name in point["metrics"]]
    for column in ("value", "low", "high"):
        columns[column] = [one[column] for point in points for one in point["metrics"].values()]
    return from_columns(columns)
