"""Playing one scenario, or a batch of them, and describing the games."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from balance._errors import InputError
from balance._files.staging import SCENARIO_FILE
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.scenario import ScenarioLike, with_overrides
from balance._game.tally import Tally
from balance._metrics.measure import Measured
from balance._results.result import Result
from balance._runner.precision import games_needed, play_in_steps, precision_goal
from balance._runner.session import Session
from balance._studies.batch.study import describe_batch, folder_names
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.loading import is_batch, load_all
from balance._studies.run.examples import pick_examples, with_moves
from balance._studies.run.findings import findings
from balance._studies.run.priorities import idle_priorities
from balance._studies.run.tables import run_tables


class Run(Study):
    """Play games and measure them. What is not given comes from the scenario's [run] table.

    A list or a folder of scenarios gives one result that sets them side by side, with each one's summary in
    `summary["scenarios"]`. With `precision`, games are added until every win rate is known to within that share either
    way, or `max_games` are played. Files are written only with `out`; `keep_games` adds games.parquet to them.
    """

    command = "run"

    def __init__(
        self,
        scenario: ScenarioLike | Sequence[ScenarioLike],
        *,
        players: int | None = None,
        bots: BotNames | None = None,
        precision: float | None = None,
        max_games: int | None = None,
        keep_games: bool = False,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots, precision_goal(precision, max_games))
        if keep_games and call.options["out"] is None:
            raise InputError("keep_games needs `out`, the folder for games.parquet.")
        self.jobs = load_all(scenario, lambda one: make_job(call.load(one, players)))
        self.batch, self.keep, self.settings = is_batch(scenario), keep_games, {"--keep-games": keep_games}
        self.name = "batch" if self.batch else self.jobs[0].scenario.name
        self.played: dict[str, Job] = {}  # by part, as each job turned out

    def play(self, session: Session) -> Result:
        parts, preview = {}, self.call.options["_preview"]
        places = folder_names([job.scenario.name for job in self.jobs]) if self.batch else [""]
        for number, (place, job) in enumerate(zip(places, self.jobs, strict=True), 1):
            label = f"Playing {job.scenario.name}" + f" ({number} of {len(places)})" * self.batch
            so_far = (lambda sides: preview(self._describe(*sides[0], moves=False))) if preview else None
            ((self.played[place], tally),) = play_in_steps(
                session, [job], label, self.call.goal, preview=so_far, keep=self.keep
            )
            parts[place] = self._describe(self.played[place], tally, moves=self.call.options["report"])
            for notice in idle_priorities(self.played[place], tally):
                logging.getLogger("balance").warning(notice)
        return describe_batch(parts) if self.batch else parts[""]

    def _describe(self, job: Job, tally: Tally, *, moves: bool) -> Result:
        met = (
            self.call.goal is not None
            and bool(tally.finished)
            and games_needed(job, tally, self.call.goal[0]) <= job.games
        )
        if (
            self.call.goal
        ):  # with the number of games in the saved scenario, that file alone gives the same result again
            job = replace(job, scenario=with_overrides(job.scenario, {"run.games": job.games}))
        measured = Measured(job, tally)
        estimates, examples = measured.estimates(), pick_examples(measured)
        notices = [*job.scenario.notices, *idle_priorities(job, tally)]
        own = {"unfinished": tally.games - tally.finished, "metrics": estimates, "notices": notices}
        return Result(
            scenario=job.scenario,
            summary=self.summary(job, own, met=met),
            tables=run_tables(measured, estimates),
            _findings=findings(measured, estimates, None if met else self.call.goal),
            _examples=with_moves(examples, job) if moves else examples,
        )

    def write_more(self, session: Session, part: str, folder: Path) -> None:
        if part not in self.played:
            (folder / SCENARIO_FILE).unlink()  # each scenario's is in its own folder
        elif self.keep:
            from balance._results.games import GAMES_FILE, write_games

            write_games(folder / GAMES_FILE, self.played[part], session.outcomes(self.played[part]))


run = as_function(Run)
