"""What a check covers: each scenario at each player count, all validated before any game."""

import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from balance._authoring import check_metric_names
from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.scenario import Scenario, ScenarioLike
from balance._studies.check.summary import case_label
from balance._studies.loading import load_all, load_scenario, player_counts


def label_of(job: Job) -> str:
    return case_label(job.scenario.name, job.scenario.game.players)


def load_cases(
    scenarios: ScenarioLike | Sequence[ScenarioLike],
    overrides: Mapping[str, Any] | None,
    players: int | Iterable[int] | None,
    bots: BotNames | None,
    seed: int | None,
) -> list[Job]:
    counts: Sequence[int | None] = player_counts(players) or (None,)

    def variants(reference: ScenarioLike) -> list[Job]:
        loaded = [load_scenario(reference, overrides, players=count, bots=bots, seed=seed) for count in counts]
        source = reference.name if isinstance(reference, Scenario) else os.fspath(reference)
        # The most players have the most metrics. A target on a seat is judged wherever that seat exists.
        check_metric_names(max(loaded, key=lambda variant: variant.game.players), source)
        return list(map(make_job, loaded))

    jobs: dict[str, Job] = {}
    for job in itertools.chain(*load_all(scenarios, variants)):
        if jobs.setdefault(label_of(job), job) != job:
            raise InputError(f"Two different scenarios are named {job.scenario.name}. Give each a `name` of its own.")
    return list(jobs.values())
