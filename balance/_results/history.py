"""The results under a folder."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.manifest import read_manifest
from balance._files.text import as_path
from balance._results.experiment import EXPERIMENT_FILE, RESULT_FILE, Experiment, read_experiment

REPORTS = "reports"


def history(folder: str | os.PathLike[str] = REPORTS) -> list[dict[str, Any]]:
    """The results under `folder`, newest first. It writes nothing.

    Each has `folder`, `command`, `time` (ISO 8601), `title` and `note`, and also `changes` and `headline`.
    """
    return as_data(experiments_under(as_path("folder", folder, "a folder")))


def as_data(experiments: list[tuple[Path, Experiment]]) -> list[dict[str, Any]]:
    return [
        {"folder": str(place)} | experiment.model_dump(exclude={"seconds"}) | {"time": experiment.time.isoformat()}
        for place, experiment in experiments
    ]


def experiments_under(top: Path) -> list[tuple[Path, Experiment]]:
    if not os.path.isdir(top) and (top != Path(REPORTS) or os.path.lexists(top)):
        raise InputError(f"{top} is not a folder. Name one that holds results, such as {REPORTS}.")
    found = []
    for folder in _result_folders(top):
        try:
            if (folder / EXPERIMENT_FILE).exists() or not _is_part_of_a_batch(folder):
                found.append((folder, read_experiment(folder)))
        except (InputError, OSError) as error:
            logging.getLogger("balance").warning(f"Passing over {folder}: {error}")
    return sorted(found, key=lambda entry: entry[1].time, reverse=True)


def _result_folders(top: Path) -> Iterator[Path]:
    for folder, inner, files in os.walk(top):
        inner[:] = sorted(name for name in inner if not name.startswith("."))  # a stage is hidden
        if RESULT_FILE in files:
            yield Path(folder)


def _is_part_of_a_batch(folder: Path) -> bool:
    return f"{folder.name}/{RESULT_FILE}" in read_manifest(folder.parent)
