"""`compare`: what a rule change does, measured on the same seeds."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.scenario import ScenarioLike, load_with, to_data, to_toml
from balance._game.scenario import changes as changes_between
from balance._metrics.intervals import normal_quantile
from balance._metrics.measure import LEVEL, Measured, difference
from balance._results.result import Result, plain
from balance._results.summary import summary_head
from balance._runner.precision import FIRST_GAMES, precision_goal
from balance._runner.session import Session, open_session
from balance._studies.common import save_result, study_scenario
from balance._studies.comparing.example import turned_game
from balance._studies.comparing.findings import findings, highlights
from balance._studies.comparing.robust import agreement, with_other_bots
from balance._studies.comparing.verdicts import Comparison, judge
from balance._studies.metric_choice import HEADLINE, asked_metrics, described, metric_arguments

OTHER_FILE = "other.toml"
_SPARE = 1.05  # so that one more step is usually the last
_MAX_NARROWING = 4  # in one step, since a width from few games is itself rough


def compare(
    scenario: ScenarioLike,
    other: ScenarioLike | None = None,
    *,
    changes: Mapping[str, Any] | None = None,
    robust: bool = False,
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
    """Play `scenario` (a), and `other` with `changes` (b), on the same seeds. `other` is by default `scenario` itself.

    `summary["differences"]` holds b less a for each metric, with a verdict. `metrics` names further metrics to cover.
    `robust` repeats the comparison with every shipped style and with retrained bots.
    With `precision`, games are added until each win-rate difference has that half-width, up to `max_games`.
    """
    goal = precision_goal(precision, max_games)
    games = FIRST_GAMES if goal and games is None else games
    first = study_scenario(scenario, players=players, bots=bots, games=games, seed=seed)
    second = first if other is None else study_scenario(other, players=players, bots=bots)
    if not isinstance(changes := changes or {}, Mapping):
        raise InputError('changes must map keys to values, as in {"church.cost": 6}.')
    same_games = {"run.games": first.run.games, "run.seed": first.run.seed}
    second = load_with(second, {"--games": same_games, "--change": changes})
    second = second.model_copy(update={"tolerances": first.tolerances | second.tolerances})
    jobs = make_job(first), make_job(second)
    asked = asked_metrics(metrics, jobs)
    options = [OTHER_FILE, *["--robust"] * robust, *metric_arguments(asked)]
    for key in ("games", "seed"):
        if getattr(first.run, key) != getattr(second.run, key):
            options += ["--change", f"run.{key}={getattr(second.run, key)}"]
    identity = {"rules or bots": [to_data(first), to_data(second)], "options": [options, goal]}
    with open_session(
        "compare", threads=threads, scheduler=scheduler, out=out, resume=resume, progress=progress, identity=identity
    ) as session:
        a, b = _play_to_precision(session, jobs, *goal) if goal else _play(session, jobs)
        asked += [*first.targets, *second.targets]
        comparison = judge(a, b, asked)
        repeats = with_other_bots(session, a.job, b.job, comparison, asked) if robust else None
        options += ["--games", str(a.job.games)] * bool(goal)
        summary = summary_head("compare", a.job, reproduce=options) | _summary(a, b, comparison, repeats)
        if goal:
            summary["precision"] = {"half_width": goal[0], "max_games": goal[1], "met": _half_width(a, b) <= goal[0]}
        summary = plain(summary)
        leading = [*(one.metric.name for one in highlights(comparison)), *HEADLINE, *asked]
        result = Result(
            scenario=first,
            summary=summary,
            tables=_tables(comparison, repeats),
            _findings=findings(summary, comparison, repeats),
            _files={OTHER_FILE: to_toml(second)},
            _extras={"leading": [name for name in dict.fromkeys(leading) if name in comparison.judged]},
        )
        save_result(result, out, report=report)
    return result


def _play(session: Session, jobs: Iterable[Job]) -> tuple[Measured, Measured]:
    jobs = list(jobs)
    a, b = map(Measured, jobs, session.play(jobs, "Playing both rule sets"))
    return a, b


def _play_to_precision(session: Session, jobs: Sequence[Job], wanted: float, cap: int) -> tuple[Measured, Measured]:
    """Only the intervals' width decides when to stop, never what they show, so they keep their coverage."""
    a, b = _play(session, (replace(job, games=min(jobs[0].games, cap)) for job in jobs))
    while (played := a.job.games) < cap and not (reached := _half_width(a, b)) <= wanted:
        if math.isnan(reached) and played >= FIRST_GAMES:
            break  # games do not finish, so there are no win rates to narrow
        total = math.ceil(min(FIRST_GAMES if math.isnan(reached) else played * _growth(reached, wanted), cap))
        more = _play(session, (side.job.then(total - played) for side in (a, b)))
        a, b = (
            Measured(replace(side.job, games=total), side.tally + added.tally)
            for side, added in zip((a, b), more, strict=True)
        )
    return a, b


def _growth(reached: float, wanted: float) -> float:
    return min(reached / wanted, _MAX_NARROWING) ** 2 * _SPARE


def _half_width(a: Measured, b: Measured) -> float:
    """The widest of the win-rate differences; unknown until both sides have finished some games."""
    rates = [difference(a, b, name) for name in a.metrics if name.startswith("win_rate.") and name in b.metrics]
    widest = max(((rate.high - rate.low) / 2 for rate in rates if not math.isnan(rate.high)), default=math.nan)
    # A change that seldom turns a game gives a narrow interval merely because few such games have been seen.
    return math.hypot(widest, normal_quantile(LEVEL) ** 2 / a.job.games)


def _summary(a: Measured, b: Measured, comparison: Comparison, repeats: dict[str, Comparison] | None) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "unfinished": a.tally.games - a.tally.finished,
        "other": {
            "scenario": b.job.scenario.name,
            "players": b.job.scenario.game.players,
            "seed": b.job.seed,
            "games": b.job.games,
            "unfinished": b.tally.games - b.tally.finished,
            "bots": [bot.name for bot in b.job.bots],
            "same_bots": set(map(repr, a.job.bots)) == set(map(repr, b.job.bots)),
            "changes": changes_between(a.job.scenario, b.job.scenario),
        },
        "identical": a.tally == b.tally,
        "differences": _differences(comparison),
        "only_a": comparison.only_a,
        "only_b": comparison.only_b,
        "example": _example(a, b),
    }
    if repeats is not None:
        by_bot = {name: _differences(repeat) for name, repeat in repeats.items()}
        summary["robust"] = {"agreement": agreement(repeats), "differences": by_bot}
    return summary


def _differences(comparison: Comparison) -> dict[str, dict[str, Any]]:
    return {
        name: one.change._asdict() | {"verdict": one.verdict, "tolerance": one.tolerance}
        for name, one in comparison.judged.items()
    }


def _example(a: Measured, b: Measured) -> dict[str, Any] | None:
    comparable = a.job.seed == b.job.seed and len(a.job.bots) == len(b.job.bots)
    if not comparable or a.tally == b.tally or (turned := turned_game(a.job, b.job)) is None:
        return None
    sides = {"a": (turned.a, "scenario.toml"), "b": (turned.b, OTHER_FILE)}
    return {"game": turned.game, "turn": turned.turn} | {
        side: ending._asdict() | {"trace": f"balance trace {file} --game {turned.game} --text"}
        for side, (ending, file) in sides.items()
    }


def _tables(comparison: Comparison, repeats: dict[str, Comparison] | None) -> dict[str, pd.DataFrame]:
    rows = [
        {"metric": name, **numbers, **described(comparison.judged[name].metric)}
        for name, numbers in _differences(comparison).items()
    ]
    tables = {"differences": pd.DataFrame(rows)}
    if repeats is not None:
        agreed = agreement(repeats)
        tables["robust"] = pd.DataFrame(
            {"metric": name, "bots": bots, **numbers, "agreement": agreed[name]}
            for bots, repeat in repeats.items()
            for name, numbers in _differences(repeat).items()
            if name in agreed
        )
    return tables
