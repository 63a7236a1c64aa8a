"""The result of a batch, from those of its runs. `run` plays them."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, cast

import pandas as pd

from balance._files.commands import command_line
from balance._files.staging import SCENARIO_FILE
from balance._files.words import file_name
from balance._results.result import Result
from balance._studies.batch.findings import findings
from balance._studies.batch.summary import HEADLINES, Summary
from balance._studies.naming import Names


def folder_names(names: Sequence[str]) -> list[str]:
    """One for each scenario, different even where letter case does not count. They also label the scenarios."""
    taken, folders = {"tables", "plots"}, []
    for name in names:
        stem = file_name(name).replace(".", "-")  # with no dot, it is never the name of a result's file
        choices = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        folders.append(next(choice for choice in choices if choice.casefold() not in taken))
        taken.add(folders[-1].casefold())
    return folders


def describe_batch(parts: Mapping[str, Result]) -> Result:
    folders, results = list(parts), list(parts.values())
    names = [result.scenario.name for result in results]
    runs: list[dict[str, Any]] = [
        {"label": name if names.count(name) == 1 else folder, "folder": folder} | result.summary
        for name, folder, result in zip(names, folders, results, strict=True)
    ]
    first = runs[0]
    same_bots = all(run["bots"] == first["bots"] for run in runs)
    summary = {
        "format": first["format"],
        "command": "batch",
        "scenario": ", ".join(run["label"] for run in runs) if len(runs) <= 3 else f"{len(runs)} scenarios",
        "players": _one_or_all([run["players"] for run in runs]),
        "seed": _one_or_all([run["seed"] for run in runs]),
        "games": sum(run["games"] for run in runs),
        "bots": first["bots"] if same_bots else list(dict.fromkeys(bot for run in runs for bot in run["bots"])),
        "version": first["version"],
        "changes": [change for change in first["changes"] if all(change in run["changes"] for run in runs)],
        "notices": list(dict.fromkeys(notice for run in runs for notice in run["notices"])),
        "reproduce": command_line(["balance", "run", *(f"{folder}/{SCENARIO_FILE}" for folder in folders)]),
        "unfinished": sum(run["unfinished"] for run in runs),
        "scenarios": runs,
    }
    tables = {"side_by_side": pd.DataFrame(map(_row, runs)), "metrics": _tidy(runs)}
    return Result(
        scenario=results[0].scenario,
        summary=summary,
        tables=tables,
        _findings=findings(cast(Summary, summary), Names([results[0].scenario], first["bots"])),
        _parts=parts,
    )


def _one_or_all(values: list[int]) -> int | list[int]:
    return values[0] if len(set(values)) == 1 else sorted(set(values))


def _row(run: dict[str, Any]) -> dict[str, Any]:
    row = {"scenario": run["label"], "bots": ",".join(run["bots"])}
    row |= {key: run[key] for key in ("players", "seed", "games", "unfinished")}
    for metric in HEADLINES:
        estimate = run["metrics"][metric]
        row |= {metric: estimate["value"], f"{metric}.low": estimate["low"], f"{metric}.high": estimate["high"]}
    return row


def _tidy(runs: Sequence[dict[str, Any]]) -> pd.DataFrame:
    rows = [
        {"scenario": run["label"], "metric": name, **found} for run in runs for name, found in run["metrics"].items()
    ]
    return pd.DataFrame(rows)
