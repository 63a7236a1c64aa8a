"""What becomes of the result that a new one replaces."""

import json
import logging
import os
import re
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.manifest import MANIFEST, checksum, is_inside, read_manifest
from balance._files.output import free_name, write_bytes
from balance._files.staging import SCENARIO_FILE, outlives_its_result
from balance._results.experiment import read_experiment

HISTORY = "history"  # beside the default folders
EARLIER = "earlier"  # within a folder that the user named
_LONG = 60.0  # seconds
_GAMES = ".parquet"
_COPIED_INPUT = re.compile(r"other\.toml|scenarios/.*")  # not a study's own work
_LARGEST_COMPARED = 5_000_000  # bytes of a summary
_EXTENDS = b'extends = "'


@contextmanager
def keep_earlier(folder: Path, is_default: bool, summary: Mapping[str, Any], stage: Path) -> Iterator[Collection[str]]:
    """A `Keeper` for the new result with this summary.

    A default folder's earlier result goes to the history whole. In any other folder that is done only if it took long,
    but what its study made is always kept beside the new files.
    """
    names = [name for name in read_manifest(folder) if is_inside(folder, name)]
    lost = [name for name in names if _is_made(name) and _would_be_lost(name, folder, stage)]
    copy = None
    if names and (lost or not _is_repeated(folder, stage, summary)):
        copy = _place_for(folder, is_default)
    try:
        if copy:
            _copy(folder, [*names, MANIFEST], copy)
        yield () if is_default else lost
    except BaseException:
        if copy:
            shutil.rmtree(copy, ignore_errors=True)
            with suppress(OSError):
                copy.parent.rmdir()
        raise
    if copy:
        logging.getLogger("balance").warning(f"The earlier result in {folder} is kept in {copy}.")


def _is_made(name: str) -> bool:
    return name.endswith(_GAMES) or (outlives_its_result(name) and not _COPIED_INPUT.fullmatch(name))


def _would_be_lost(name: str, folder: Path, stage: Path) -> bool:
    if not (stage / name).exists():
        return not outlives_its_result(name)
    return checksum(stage / name) != checksum(folder / name)


def _is_repeated(folder: Path, stage: Path, summary: Mapping[str, Any]) -> bool:
    """Whether the new result says all that the earlier does. It may add a note or a second opinion."""
    try:
        if (folder / SCENARIO_FILE).exists() and _would_be_lost(SCENARIO_FILE, folder, stage):
            return False
        if not _would_be_lost("summary.json", folder, stage):
            return True
        path = folder / "summary.json"
        return path.stat().st_size < _LARGEST_COMPARED and {**summary, **json.loads(path.read_bytes())} == summary
    except (FileNotFoundError, ValueError, TypeError, RecursionError):
        return False


def _place_for(folder: Path, is_default: bool) -> Path | None:
    try:
        earlier = read_experiment(folder)
        time, took_long = earlier.time, earlier.seconds is None or earlier.seconds >= _LONG
    except InputError:  # damaged, or of a newer version, but its files may still be wanted
        time, took_long = datetime.now(), True
    if not (is_default or took_long):
        return None
    stem = time.strftime("%Y-%m-%d_%H%M%S") + (f"-{folder.name}" if is_default else "")
    parent = folder.parent / HISTORY if is_default else folder / EARLIER
    return free_name(lambda number: parent / (stem if number == 1 else f"{stem}-{number}"))


def _copy(folder: Path, names: list[str], copy: Path) -> None:
    for name in names:
        source, target = folder / name, copy / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(_GAMES):  # it may be gigabytes, and nobody edits one in place
            with suppress(OSError):
                os.link(source, target)
        if not target.exists():
            shutil.copy2(source, target)
        if name == "tuned.toml" and (text := source.read_bytes()).startswith(_EXTENDS + b"../"):
            # The first release wrote the way from the results folder to the user's scenario.
            way = Path(os.path.relpath(folder, copy)).as_posix()
            write_bytes(target, _EXTENDS + f"{way}/".encode() + text.removeprefix(_EXTENDS))
