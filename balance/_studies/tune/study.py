"""The targets, the search, and what is told of its pick."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

import pandas as pd

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job, whole_number
from balance._game.scenario import Scenario, ScenarioLike, with_overrides
from balance._limits import MAX_PLAYERS, MIN_PLAYERS
from balance._metrics.catalogue import require_metrics
from balance._metrics.measure import LEVEL
from balance._results.result import Result, plain
from balance._runner.session import Session
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.loading import load_scenario, player_counts
from balance._studies.metric_choice import described, job_metrics
from balance._studies.tune.file import TUNED_FILE, tuned_text
from balance._studies.tune.findings import findings
from balance._studies.tune.search import Candidate, Confirmation, Estimates, Goal, Search, estimate_for, measure_at
from balance._studies.tune.space import Space
from balance._studies.tune.targets import Bounds, Targets, read_targets
from balance._studies.varying import Vary, as_overrides, cells, read_axes, varies_players, vary_arguments

MAX_TRIALS = 10_000
_RUNNERS_UP = 5


class Tune(Study):
    """Find the smallest change within `vary` that meets the scenario's targets and those like `"seat_gap<=0.03"`.

    `summary["set"]` is the pick, `summary["met"]` whether fresh games confirmed it, and `metrics` are of those games.
    With several `players`, one pick must serve them all. At most `trials` candidates are tried, on about `games` each.
    With `out`, tuned.toml is written there. It holds the rules with the pick, and needs no other file.
    """

    command = "tune"

    def __init__(
        self,
        scenario: ScenarioLike,
        vary: Vary,
        targets: Targets = (),
        *,
        trials: int = 400,
        players: int | Iterable[int] | None = None,
        bots: BotNames | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots)
        axes, self.trials = read_axes(vary), whole_number("--trials", trials, 1, MAX_TRIALS)
        counts = sorted(whole_number("--players", count, MIN_PLAYERS, MAX_PLAYERS) for count in player_counts(players))
        if counts and varies_players(axes):
            raise InputError("--players and --vary both set the number of players. Keep one of them.")
        # Of several counts, tuned.toml keeps the scenario's own or else the largest.
        own = load_scenario(scenario, options["overrides"]).game.players if len(counts) != 1 else None
        count = own if own in counts or not counts else counts[-1]
        self.origin, self.written = scenario, load_scenario(scenario, options["overrides"], players=count)
        self.rules = call.load(scenario, count)
        self.space, self.wanted = (
            Space(self.rules, axes, counts or [self.rules.game.players]),
            _wanted(self.rules, targets),
        )
        self.name, self.jobs = self.rules.name, [make_job(base) for base in self.space.bases]
        self.goals = _goals(self.wanted, self.jobs)
        aims = (word for name, bounds in self.wanted.items() for word in ("--target", bounds.text(name)))
        self.arguments = [*vary_arguments(axes), *aims, "--trials", str(self.trials)]
        self.arguments += ["--players", ",".join(map(str, counts))] * (len(counts) > 1)

    def play(self, session: Session) -> Result:
        job = make_job(self.rules)
        before = [usual for usual, _ in measure_at(session, self.jobs, self.goals, LEVEL, "The unchanged rules")]
        search = Search(session, self.space, self.goals, job, self.trials)
        pick = search.run()
        summary = self.summary(job, _summary(search, pick, before, len(job.bots)))
        tuned = with_overrides(self.written, as_overrides(self.space.changed(pick.candidate.point)), source="--vary")
        catalogue = {name: metric for base in self.jobs for name, metric in job_metrics(base).items()}
        about = {name: described(catalogue[name]) for name in self.wanted}
        return Result(
            scenario=self.rules,
            summary=summary,
            tables=_tables(search, summary),
            _findings=findings(summary, about),
            _files={TUNED_FILE: tuned_text(self.origin, tuned)},
            _featured=about,
        )


tune = as_function(Tune)


def _wanted(rules: Scenario, targets: Targets) -> dict[str, Bounds]:
    own = {name: target.model_dump() for name, target in rules.targets.items()}
    if wanted := read_targets(own) | read_targets(targets):
        return wanted
    raise InputError('There is nothing to tune for. Give --target "seat_gap<=0.03", or a [targets] table.')


def _goals(wanted: Mapping[str, Bounds], jobs: Sequence[Job]) -> list[Goal]:
    """A target applies at each player count that has its metric: seat 4 needs four players."""
    catalogues = [job_metrics(job) for job in jobs]
    require_metrics(wanted, dict.fromkeys(name for catalogue in catalogues for name in catalogue), "targets")
    goals = []
    for table, (job, catalogue) in enumerate(zip(jobs, catalogues, strict=True)):
        for name in filter(catalogue.__contains__, wanted):
            bound = next(filter(math.isfinite, wanted[name]))
            scale = catalogue[name].tolerance(job.scenario.model_copy(update={"tolerances": {}}), bound)
            goals.append(Goal(table, name, wanted[name], scale))
    return goals


def _summary(search: Search, pick: Confirmation, before: Sequence[Estimates], players: int) -> dict[str, Any]:
    space, point = search.space, pick.candidate.point
    counts = [len(job.bots) for job in pick.candidate.jobs]  # the pick's own, if the player count is varied
    others = [other for other in search.ranking() if other is not pick.candidate and other.games]
    smaller = [other for other in others if space.distance(other.point) < space.distance(point)]
    return {
        "set": space.settings(point),
        "met": pick.met,
        "changed": space.changed(point),
        "was": {axis.key: axis.now for axis in space.axes},
        "distance": float(space.distance(point)),
        "confirmation": {"seed": pick.seed, "games": pick.games, "tries": len(search.confirmations)},
        "metrics": pick.estimates[counts.index(players) if players in counts else 0],
        "by_players": dict(zip(counts, pick.estimates, strict=True)),
        "targets": _judged(search.goals, pick.estimates, [job.scenario for job in pick.candidate.jobs]),
        "unchanged": _judged(search.goals, before, space.bases),
        "runners_up": [_entry(search, other) for other in others[:_RUNNERS_UP]],
        "smaller_undecided": [_entry(search, o) for o in smaller if o.status != "missed" and not o.miss][:_RUNNERS_UP],
        "grid": space.size,
        "tried": sum(candidate.games > 0 for candidate in search.tried.values()),
        "tried_all_smaller": search.tried_all_smaller(point),
        "tried_all": len(search.tried) == space.size,
    }


def _judged(goals: Iterable[Goal], estimates: Sequence[Estimates], tables: Sequence[Scenario]) -> list[dict[str, Any]]:
    rows = []
    for goal in goals:
        estimate = estimate_for(goal, estimates)
        aim = {"metric": goal.metric, "players": tables[goal.table].game.players, **goal.bounds._asdict()}
        rows.append(aim | estimate._asdict() | {"met": goal.bounds.holds(estimate)})
    return rows


def _entry(search: Search, candidate: Candidate) -> dict[str, Any]:
    return {
        "set": search.space.settings(candidate.point),
        "changed": search.space.changed(candidate.point),
        "distance": float(search.space.distance(candidate.point)),
        "status": candidate.status,
        "games": candidate.games,
        "targets": _judged(search.goals, candidate.estimates, [job.scenario for job in candidate.jobs]),
    }


def _tables(search: Search, summary: Mapping[str, Any]) -> dict[str, pd.DataFrame]:
    entries = plain([_entry(search, candidate) for candidate in search.ranking() if candidate.games])
    rows = [
        {"rank": rank, **cells(entry["set"]), **{key: entry[key] for key in ("distance", "status", "games")}, **target}
        for rank, entry in enumerate(entries, 1)
        for target in entry["targets"]
    ]
    return {"targets": pd.DataFrame(summary["targets"]), "candidates": pd.DataFrame(rows)}
