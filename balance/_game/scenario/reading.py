"""Scenarios from files and from stored data."""

import functools
import logging
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.conform import conform, refuse_newer_format
from balance._files.text import exists, path_from
from balance._files.toml import Table, read_toml
from balance._files.words import described, fold, match, nearest, shown, suggest
from balance._game.bots.scripts.resolve import BotNames, settle_bots
from balance._game.scenario.draft import Draft
from balance._game.scenario.income import cards_of
from balance._game.scenario.merging import merged
from balance._game.scenario.model import FORMAT, Scenario
from balance._game.scenario.overrides import apply_overrides, checked_overrides
from balance._game.scenario.schema import resolved_schema
from balance._game.scenario.shipped import shipped_names, shipped_path
from balance._game.scenario.writing import to_data, toml_value
from balance._limits import MAX_EXTENDS_DEPTH, MAX_NAME_LENGTH

ScenarioLike = Scenario | str | os.PathLike[str]


def load(name_or_path: ScenarioLike, overrides: Mapping[str, Any] | None = None) -> Scenario:
    """Read and check a scenario: a file, the name of a shipped one, or one that is already loaded.

    `overrides` changes keys as `--set` does, for example `{"church.cost": 6, "permits.costs[4]": 3}`.
    Raises `InputError`, naming the file, the key and the fix. Warnings go to the logger "balance", and are kept in
    the scenario's `notices`.
    """
    return load_with(name_or_path, {"--set": checked_overrides(overrides)})


@functools.cache
def standard_rules() -> Scenario:
    """To tell changes from. It is read once, so it must not reach a caller who might alter it."""
    return load("standard")


def load_with(
    name_or_path: ScenarioLike, overrides: Mapping[str, Mapping[str, Any]], *, bots: BotNames | None = None
) -> Scenario:
    """Like `load`, with overrides grouped by the option that errors should name. Only the end result must be sound."""
    draft = Draft()
    said_before: tuple[str, ...] = ()
    if isinstance(name_or_path, Scenario):
        said_before, draft.passed_over = name_or_path.notices, list(name_or_path._extras.passed_over)
        draft.add(to_data(name_or_path), name_or_path.name, Path())
    else:
        _add_file(draft, find_scenario(name_or_path), ())
    for source, settings in overrides.items():
        apply_overrides(draft, settings, source)
    scenario = settle_bots(draft.finish(), draft.source_of, bots)
    for notice in scenario.notices:
        if notice not in said_before:
            logging.getLogger("balance").warning(notice)
    return scenario


def from_data(data: Mapping[str, Any], source_label: str) -> Scenario:
    """The scenario that `to_data` or `rules_data` stored. It reads no file, and leaves bots unchecked until used."""
    if isinstance(data, Mapping):
        refuse_newer_format(data, FORMAT, source_label)
    clean = conform(data, resolved_schema(), source_label)
    for tile in clean.get("buildings", {}).values():
        tile["income"] = cards_of(tile.get("income"))
    return Draft(merged({}, clean), [(source_label, clean)]).finish()


def find_scenario(reference: str | os.PathLike[str], *, named_in: Path | None = None) -> Path:
    """The file that a name or path means. A shipped name wins over a file, so write ./standard for one so called."""
    text = os.fspath(reference) if isinstance(reference, str | os.PathLike) else None
    if not isinstance(text, str):
        fix = (
            ' For changed rules, give balance.load("standard", {"church.cost": 5}).'
            if isinstance(reference, Mapping)
            else ""
        )
        raise InputError(f"A scenario is a name, a path or a loaded Scenario, not {described(reference)}.{fix}")
    folder = named_in.parent if named_in else Path()
    path = path_from(folder, text)
    shipped = match(text, shipped_names())
    if shipped and (isinstance(reference, str) or not exists(path)):
        return shipped_path(shipped)
    for candidate in (path, path_from(folder, text + ".toml")):
        if exists(candidate):
            return candidate
    asked_by = f"{named_in}: extends: " if named_in else ""
    if text and os.path.isdir(path):
        raise InputError(f"{asked_by}{path} is a folder. Name a scenario file.")
    beside = [file.name for file in path.parent.glob("*.toml")] if os.path.isdir(path.parent) else []
    close = None if nearest(text, shipped_names()) else nearest(path.name, beside)
    advice = f"Did you mean {path.parent / close}?" if close else suggest(path.stem, shipped_names())
    raise InputError(f"{asked_by}{shown(text)} is neither a file nor a shipped scenario. {advice}")


def _read(path: Path) -> Table:
    try:
        return read_toml(path)
    except InputError:
        if path.suffix.lower() not in (".csv", ".xlsx", ".xlsm"):
            raise
    raise InputError(
        f"{path} is a sheet, not a scenario. To play its tiles, write a .toml file beside it with the lines "
        f'extends = "standard" and buildings_file = {toml_value(path.name)}.'
    )


def _add_file(draft: Draft, path: Path, children: tuple[Path, ...]) -> None:
    if any(path.resolve() == child.resolve() for child in children):
        loop = " -> ".join(map(str, (*children, path)))
        raise InputError(f'{children[-1]}: extends forms a loop: {loop}. Let one of them extend "standard".')
    if len(children) > MAX_EXTENDS_DEPTH:
        raise InputError(f"{children[0]}: extends is more than {MAX_EXTENDS_DEPTH} files deep, which is the limit.")
    written = _read(path)
    refuse_newer_format(written, FORMAT, str(path))
    parent = next((value for key, value in written.items() if fold(key) == "extends"), None)
    if isinstance(parent, str):
        _add_file(draft, find_scenario(parent.strip(), named_in=path), (*children, path))
    draft.data["name"] = "".join(filter(str.isprintable, path.stem)).strip()[:MAX_NAME_LENGTH] or "unnamed"
    draft.add(written, str(path), path.parent)
