"""`tune`: the smallest rule change that meets targets."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job, whole_number
from balance._game.scenario import Scenario, ScenarioLike, load_with, to_data, with_overrides
from balance._limits import MAX_PLAYERS, MIN_PLAYERS
from balance._metrics.catalogue import require_metrics
from balance._metrics.measure import LEVEL
from balance._results.result import Result, plain
from balance._results.summary import summary_head
from balance._runner.session import open_session
from balance._studies.common import save_result, study_scenario
from balance._studies.metric_choice import described, job_metrics
from balance._studies.tuning.file import TUNED_FILE, tuned_text
from balance._studies.tuning.findings import findings
from balance._studies.tuning.search import Candidate, Confirmation, Estimates, Goal, Search, estimate_for, measure_at
from balance._studies.tuning.space import Space
from balance._studies.tuning.targets import Bounds, Targets, read_targets
from balance._studies.varying import PLAYERS_KEY, Vary, as_overrides, cells, read_axes, varies_players, vary_arguments

MAX_TRIALS = 10_000
_RUNNERS_UP = 5


def tune(
    scenario: ScenarioLike,
    vary: Vary,
    targets: Targets = (),
    *,
    overrides: Mapping[str, Any] | None = None,
    trials: int = 400,
    players: int | Iterable[int] | None = None,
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
    """Find the smallest change within `vary` that meets the scenario's targets and those like `"seat_gap<=0.03"`.

    `summary["set"]` is the pick, `summary["met"]` whether fresh games confirmed it, and `metrics` are of those games.
    With several `players`, one pick must serve them all. At most `trials` candidates are tried, on about `games` each.
    With `out`, tuned.toml is written there. It extends `scenario`, and holds the pick, `overrides` and the players.
    """
    axes, trials = read_axes(vary), whole_number("--trials", trials, 1, MAX_TRIALS)
    if players is not None and varies_players(axes):
        raise InputError("--players and --vary both set the number of players. Keep one of them.")
    written, counts = _written(scenario, overrides or {}, players)
    rules = study_scenario(written, bots=bots, games=games, seed=seed)
    space = Space(rules, axes, counts)
    job, unchanged = make_job(rules), [make_job(base) for base in space.bases]
    wanted = _wanted(rules, targets)
    goals = _goals(wanted, unchanged)
    options = [*vary_arguments(axes), *(word for name in wanted for word in ("--target", wanted[name].text(name)))]
    options += ["--trials", str(trials), *["--players", ",".join(map(str, counts))] * (len(counts) > 1)]
    identity = {"rules or bots": to_data(rules), "options": options}
    with open_session(
        "tune", threads=threads, scheduler=scheduler, out=out, resume=resume, progress=progress, identity=identity
    ) as session:
        before = [usual for usual, _ in measure_at(session, unchanged, goals, LEVEL, "The unchanged rules")]
        search = Search(session, space, goals, job, trials)
        pick = search.run()
        summary = plain(summary_head("tune", job, reproduce=options) | _summary(search, pick, before, len(job.bots)))
        tuned = with_overrides(written, as_overrides(space.changed(pick.candidate.point)), source="--vary")
        catalogue = {name: metric for base in unchanged for name, metric in job_metrics(base).items()}
        about = {name: described(catalogue[name]) for name in wanted}
        result = Result(
            scenario=rules,
            summary=summary,
            tables=_tables(search, summary),
            _findings=findings(summary, about),
            _files={TUNED_FILE: tuned_text(scenario, tuned, out)},
            _extras={"about": about},
        )
        save_result(result, out, report=report)
    return result


def _written(scenario: ScenarioLike, overrides: Mapping[str, Any], players: object) -> tuple[Scenario, list[int]]:
    """What tuned.toml starts from, and the player counts. Of several, it keeps the scenario's own or the largest."""
    if players is None:
        written = load_with(scenario, {"--set": overrides})
        return written, [written.game.players]
    given = list(players) if isinstance(players, Iterable) and not isinstance(players, str) else [players]
    counts = sorted({whole_number("--players", count, MIN_PLAYERS, MAX_PLAYERS) for count in given or [None]})
    if len(counts) > 1 and (written := load_with(scenario, {"--set": overrides})).game.players in counts:
        return written, counts
    return load_with(scenario, {"--set": overrides, "--players": {PLAYERS_KEY: counts[-1]}}), counts


def _wanted(rules: Scenario, targets: Targets) -> dict[str, Bounds]:
    own = {name: target.model_dump() for name, target in rules.targets.items()}
    if wanted := read_targets(own) | read_targets(targets):
        return wanted
    raise InputError("There is nothing to tune for. Give --target 'seat_gap<=0.03', or a [targets] table.")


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
