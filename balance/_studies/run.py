"""Playing one scenario, or a batch of them, and describing the games."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from balance._errors import InputError
from balance._files.staging import SCENARIO_FILE, staged
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.scenario import ScenarioLike, rules_data, with_overrides
from balance._metrics.measure import Measured
from balance._results.result import Finding, Result
from balance._results.summary import summary_head
from balance._runner.precision import FIRST_GAMES, games_needed, precision_goal
from balance._runner.session import Session, open_session
from balance._studies.batch import describe_batch, folder_names
from balance._studies.batch_loading import is_batch, load_all
from balance._studies.common import study_scenario, write_files
from balance._studies.describing import describe_run


def run(
    scenario: ScenarioLike | Sequence[ScenarioLike],
    *,
    players: int | None = None,
    bots: BotNames | None = None,
    games: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    max_games: int | None = None,
    keep_games: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    report: bool = True,
    progress: bool = False,
) -> Result:
    """Play games and measure them. What is not given comes from the scenario's [run] table.

    A list or a folder of scenarios gives one result that sets them side by side, with each one's summary in
    `summary["scenarios"]`. With `precision`, games are added until every win rate is known to within that share either
    way, or `max_games` are played. Files are written only with `out`; `keep_games` adds games.parquet to them.
    """
    goal = precision_goal(precision, max_games)
    if keep_games and out is None:
        raise InputError("keep_games needs `out`, the folder for games.parquet.")
    if goal and games is None:
        games = FIRST_GAMES
    jobs = load_all(
        scenario, lambda one: make_job(study_scenario(one, players=players, bots=bots, games=games, seed=seed))
    )
    identity = {
        "rules": [rules_data(job.scenario) for job in jobs],
        "bots": [job.bots for job in jobs],
        "--games": [job.games for job in jobs],
        "--seed": [job.seed for job in jobs],
        "--precision or --max-games": goal,
        "--keep-games": bool(keep_games),
    }
    batch = is_batch(scenario)
    with open_session(
        "run", threads=threads, scheduler=scheduler, out=out, resume=resume, progress=progress, identity=identity
    ) as session:
        played = []
        for number, job in enumerate(jobs, 1):
            label = f"Playing {job.scenario.name}" + f" ({number} of {len(jobs)})" * batch
            played.append(_play(session, job, goal, label, keep_games, examples=report))
        places = folder_names([job.scenario.name for job in jobs])
        result = describe_batch([one for _, one in played], places) if batch else played[0][1]
        if out is None:
            return result
        with staged(out) as stage:
            for place, (job, one) in zip(places if batch else (), played, strict=False):
                with staged(stage / place) as inner:
                    _write(session, job if keep_games else None, one, inner, report)
            _write(session, played[0][0] if keep_games and not batch else None, result, stage, report)
            if batch:
                (stage / SCENARIO_FILE).unlink()  # each scenario's is in its own folder
    return result


def _play(
    session: Session, job: Job, goal: tuple[float, int] | None, label: str, keep: bool, *, examples: bool
) -> tuple[Job, Result]:
    """Returns the job as it turned out, and its result."""
    if goal is None:
        (tally,) = session.play([job], label, keep=keep)
        return job, describe_run(Measured(job, tally), summary_head("run", job, reproduce=[]), examples=examples)
    ((job, tally),) = session.play_to_precision([job], *goal, label, keep=keep)
    # With the number of games in the saved scenario, that file alone gives the same result again.
    settled = replace(job, scenario=with_overrides(job.scenario, {"run.games": job.games}))
    met = bool(tally.finished) and games_needed(job, tally, goal[0]) <= job.games
    head = summary_head("run", settled, reproduce=[])
    head["precision"] = {"half_width": goal[0], "max_games": goal[1], "met": met}
    result = describe_run(Measured(settled, tally), head, examples=examples)
    if not met:
        cause = "Raise --max-games to go on." if tally.finished else "No game finished."
        text = f"The win rates are not known to ±{100 * goal[0]:g} points after {job.games:,} games. {cause}"
        result = replace(result, _findings=[Finding(text), *result._findings])
    return job, result


def _write(session: Session, kept: Job | None, result: Result, folder: Path, report: bool) -> None:
    write_files(result, folder, report=report)
    if kept:
        from balance._results.games import GAMES_FILE, write_games

        write_games(folder / GAMES_FILE, kept, session.outcomes(kept))
