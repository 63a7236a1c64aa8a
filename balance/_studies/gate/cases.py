"""What a check covers: each scenario at each player count, all validated before any game."""

import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from balance._authoring import check_metric_names
from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.scenario import Scenario, ScenarioLike, load_with
from balance._results.verdicts import case_label
from balance._studies.batch_loading import load_all


def label_of(job: Job) -> str:
    return case_label(job.scenario.name, job.scenario.game.players)


def load_cases(
    scenarios: ScenarioLike | Sequence[ScenarioLike],
    overrides: Mapping[str, Any] | None,
    players: int | Iterable[int] | None,
    bots: BotNames | None,
    seed: int | None,
) -> list[Job]:
    counts = list(dict.fromkeys(players)) if isinstance(players, Iterable) else [players]
    if not counts:
        raise InputError("--players: give one or more player counts, as in 2,3,4.")

    def variants(reference: ScenarioLike) -> list[Job]:
        loaded = [load_with(reference, _overrides(overrides, count, seed), bots=bots) for count in counts]
        source = reference.name if isinstance(reference, Scenario) else os.fspath(reference)
        # The most players have the most metrics. A target on a seat is judged wherever that seat exists.
        check_metric_names(max(loaded, key=lambda variant: variant.game.players), source)
        return list(map(make_job, loaded))

    jobs: dict[str, Job] = {}
    for job in itertools.chain(*load_all(scenarios, variants)):
        if jobs.setdefault(label_of(job), job) != job:
            raise InputError(f"Two different scenarios are named {job.scenario.name}. Give each a `name` of its own.")
    return list(jobs.values())


def _overrides(given: Mapping[str, Any] | None, players: int | None, seed: int | None) -> dict[str, Mapping[str, Any]]:
    options = {"--players": ("game.players", players), "--seed": ("run.seed", seed)}
    return {"--set": given or {}} | {name: {key: value} for name, (key, value) in options.items() if value is not None}
