"""Playing one scenario, or a batch of them, and describing the games."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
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
from balance._studies.by_players.study import combine_counts
from balance._studies.by_players.summary import part_name
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.loading import each_count, is_batch, load_all
from balance._studies.metric_choice import HEADLINE, described
from balance._studies.opinion.panel import opinions
from balance._studies.run.examples import pick_examples
from balance._studies.run.findings import findings
from balance._studies.run.priorities import idle_priorities
from balance._studies.viewing import with_moves

_EXPERT_GAMES = 6_000
_ALWAYS_WEIGHED = (*HEADLINE, "shortage.rate")


class Run(Study):
    """Play games and measure them. What is not given comes from the scenario's [run] table.

    A list or a folder of scenarios gives one result that sets them side by side, with each one's summary in
    `summary["scenarios"]`. With `precision`, games are added until every win rate is known to within that share either
    way, or `max_games` are played. Files are written only with `out`; `keep_games` adds games.parquet to them.
    With several `players`, `summary["by_players"]` holds each count's summary. `second_opinion` asks the experts too,
    which by default happens whenever a report is written.
    """

    command = "run"
    shows_games = True

    def __init__(
        self,
        scenario: ScenarioLike | Sequence[ScenarioLike],
        *,
        players: int | Iterable[int] | None = None,
        bots: BotNames | None = None,
        precision: float | None = None,
        max_games: int | None = None,
        keep_games: bool = False,
        second_opinion: bool | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots, precision_goal(precision, max_games), second_opinion)
        if keep_games and call.options["out"] is None:
            raise InputError("keep_games needs `out`, the folder for games.parquet.")
        counts, self.batch = each_count(players), is_batch(scenario)
        if self.batch and counts[1:]:
            raise InputError("--players: a batch takes one player count. For several, name one scenario.")
        self.jobs = call.paced([job for count in counts for job in load_all(scenario, partial(self._job, count))])
        self.keep, self.settings = keep_games, {"--keep-games": keep_games}
        self.name = "batch" if self.batch else self.jobs[0].scenario.name
        if self.batch or counts[1:]:
            from balance._studies.batch.study import folder_names

            places = folder_names([job.scenario.name for job in self.jobs]) if self.batch else map(part_name, counts)
            self.parts = {place: [job] for place, job in zip(places, self.jobs, strict=True)}
        self.played: dict[str, Job] = {}  # by part, as each job turned out

    def _job(self, players: int | None, scenario: ScenarioLike) -> Job:
        return make_job(self.call.load(scenario, players))

    def combine(self, parts: Mapping[str, Result]) -> Result:
        from balance._studies.batch.study import describe_batch

        return describe_batch(parts) if self.batch else combine_counts(self, parts)

    def play(self, session: Session) -> Result:
        preview, label = self.call.options["_preview"], f"Playing {self.part if self.batch else self.name}"
        label += f" with {len(self.jobs[0].bots)} players" if self.part and not self.batch else ""
        so_far = (lambda sides: preview(self._describe(*sides[0], is_final=False))) if preview else None
        ((job, tally),) = play_in_steps(session, self.jobs, label, self.call.goal, preview=so_far, keep=self.keep)
        self.played[self.part] = job
        for notice in idle_priorities(job, tally):
            logging.getLogger("balance").warning(notice)
        if preview:  # the experts take a while
            preview(self._describe(job, tally, is_final=False))
        return self._describe(job, tally, is_final=True)

    def _describe(self, job: Job, tally: Tally, *, is_final: bool) -> Result:
        from balance._studies.run.tables import run_tables

        goal = self.call.goal
        met = goal is not None and bool(tally.finished) and games_needed(job, tally, goal.half_width) <= job.games
        if goal:  # with the number of games in the saved scenario, that file alone gives the same result again
            job = replace(job, scenario=with_overrides(job.scenario, {"run.games": job.games}))
        measured, second = Measured(job, tally), None
        estimates, examples = measured.estimates(), pick_examples(measured)
        notices = [*job.scenario.notices, *idle_priorities(job, tally)]
        own = {"unfinished": tally.games - tally.finished, "metrics": estimates, "notices": notices}
        if is_final and (panel := self.experts.panel([job], _EXPERT_GAMES)):
            games = panel.play(job)
            own["second_opinion"] = asked = panel.summary(
                metrics=opinions(job, estimates, panel.hear(job, list(estimates), games))
            )
            second = games[0], asked["metrics"]
        found = findings(measured, estimates, None if met else goal, second)
        featured = [*(finding.metric for finding in found if finding.metric), *_ALWAYS_WEIGHED]
        return Result(
            scenario=job.scenario,
            summary=self.summary(job, own, met=met),
            tables=run_tables(measured, estimates),
            _findings=found,
            _featured={name: described(measured.metrics[name]) for name in featured},
            _examples=with_moves(examples, [job]) if is_final and self.call.options["report"] else examples,
        )

    def write_more(self, session: Session, part: str, folder: Path) -> None:
        if self.batch and not part:
            (folder / SCENARIO_FILE).unlink()  # each scenario's is in its own folder
        elif self.keep and part in self.played:
            from balance._results.games import GAMES_FILE, write_games

            write_games(folder / GAMES_FILE, self.played[part], session.outcomes(self.played[part]))


run = as_function(Run)
