"""What a check covers: each scenario at each player count, all validated before any game."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from balance._authoring import check_metric_names
from balance._errors import InputError
from balance._results.verdicts import case_label
from balance._runner.job import Job, make_job
from balance._scenario import Scenario, ScenarioLike, load_with, shipped_names
from balance._scripts.resolve import BotNames


def label_of(job: Job) -> str:
    return case_label(job.scenario.name, job.scenario.game.players)


def load_cases(
    scenarios: ScenarioLike | Iterable[ScenarioLike],
    overrides: Mapping[str, Any] | None,
    players: int | Iterable[int] | None,
    bots: BotNames | None,
    seed: int | None,
) -> list[Job]:
    counts = list(dict.fromkeys(players)) if isinstance(players, Iterable) else [players]
    if not counts:
        raise InputError("--players: give one or more player counts, as in 2,3,4.")
    jobs: dict[str, Job] = {}
    for reference in _references(scenarios):
        variants = [load_with(reference, _overrides(overrides, count, seed), bots=bots) for count in counts]
        source = reference.name if isinstance(reference, Scenario) else os.fspath(reference)
        # The most players have the most metrics. A target on a seat is judged wherever that seat exists.
        check_metric_names(max(variants, key=lambda variant: variant.game.players), source)
        for job in map(make_job, variants):
            if jobs.setdefault(label_of(job), job) != job:
                raise InputError(
                    f"{source}: another scenario is named {job.scenario.name} too. Give each its own name."
                )
    return list(jobs.values())


def _overrides(given: Mapping[str, Any] | None, players: int | None, seed: int | None) -> dict[str, Mapping[str, Any]]:
    options = {"--players": ("game.players", players), "--seed": ("run.seed", seed)}
    return {"--set": given or {}} | {name: {key: value} for name, (key, value) in options.items() if value is not None}


def _references(scenarios: ScenarioLike | Iterable[ScenarioLike]) -> list[ScenarioLike]:
    given = [scenarios] if isinstance(scenarios, Scenario | str | os.PathLike) else list(scenarios)
    if not given:
        raise InputError("Name one or more scenarios to check.")
    references: list[ScenarioLike] = []
    for reference in given:
        if isinstance(reference, Scenario) or reference in shipped_names() or not os.path.isdir(reference):
            references.append(reference)
        elif files := sorted(Path(reference).glob("[!.]*.toml")):
            references += files
        else:
            raise InputError(f"{reference}: the folder holds no .toml scenario.")
    return references
