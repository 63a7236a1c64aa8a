"""tuned.toml: what it extends, and the changes."""

import os
from pathlib import Path

from balance._files.toml import read_toml
from balance._files.words import fold
from balance._game.scenario import (
    Scenario,
    ScenarioLike,
    find_scenario,
    layer_between,
    load,
    shipped_names,
    toml_text,
)
from balance._game.scenario.shipped import shipped_path

TUNED_FILE = "tuned.toml"
_REWRITTEN = (TUNED_FILE, "scenario.toml")


def tuned_text(origin: ScenarioLike, tuned: Scenario, out: str | os.PathLike[str] | None) -> str:
    """A file that loads, from `out`, to the rules of `tuned`."""
    extends, parent = _parent(origin, None if out is None else Path(out).resolve())
    return toml_text({"extends": extends} | layer_between(parent, tuned))


def _parent(origin: ScenarioLike, out: Path | None) -> tuple[str, Scenario]:
    """A scenario with no file, or with one that this result is about to replace, is described from `standard`."""
    if isinstance(origin, Scenario):
        name = origin.name if origin.name in shipped_names() else "standard"
        return name, load(name)
    path = find_scenario(origin).resolve()
    if path == shipped_path(path.stem).resolve():
        return path.stem, load(path)
    if out is None:
        return path.as_posix(), load(path)
    if any(file.parent == out and file.name in _REWRITTEN for file in _lineage(path)):
        return "standard", load("standard")
    near = path.anchor == out.anchor and os.path.commonpath([path, out]) != path.anchor
    return Path(os.path.relpath(path, out) if near else path).as_posix(), load(path)


def _lineage(path: Path) -> list[Path]:
    parent = next((value for key, value in read_toml(path).items() if fold(key) == "extends"), None)
    return [path.resolve(), *(_lineage(find_scenario(parent.strip(), named_in=path)) if parent else ())]
