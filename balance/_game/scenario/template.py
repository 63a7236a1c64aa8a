"""The text of a new scenario file."""

import os
from pathlib import Path

from balance._errors import InputError
from balance._files.words import described
from balance._game.scenario.reading import find_scenario, load
from balance._game.scenario.schema import resolved_schema
from balance._game.scenario.shipped import shipped_path
from balance._game.scenario.writing import full_data, to_data, toml_text, toml_value

_OPENING = """\
# Everything not set here comes from the scenario that this one extends.
# To change a rule, remove the # before its line and edit the value. Then try `balance validate` and `balance run`.
format = 1
extends = {extends}
"""
_CLOSING = """
## More house rules: a cost may be a ladder, as in [5, 6, 8], and a value may differ by player count, as in
## { 2 = 8, 3 = 9 }. A building takes income = { gold = 2, influence = 1 }, protected = true and trade = 2.
## A power looks like this, and may also have adjust = { "walls.side_cost" = -1 }:
## [powers.catch_up]
## holder = "last"
## when = "turn"
## gain = { gold = 1 }

[targets]
# seat_gap = { max = 0.03 }
# "turns.mean" = { min = 60, max = 90 }
"""
_MEANING_COLUMN = 34


def template_text(extends: str, target: Path) -> str:
    """A file for `target` that changes nothing yet: each inherited key is a comment under its live heading."""
    if not isinstance(extends, str | os.PathLike):
        raise InputError(f"extends must be the name or the path of a scenario, not {described(extends)}.")
    parent = find_scenario(extends)
    if parent.resolve() == target.resolve():
        raise InputError(f"{target} cannot extend itself. Choose another name.")
    scenario = load(parent)
    written, tables = to_data(scenario), {}
    for key, value in full_data(scenario).items():
        if key in ("buildings", "powers"):
            tables[key] = written.get(key, {})
        elif key not in ("format", "name", "targets", "tolerances", "bots"):
            tables[key] = value | written.get(key, {})  # the house rules that are off too
    lines = [_OPENING.format(extends=toml_value(_reference(parent, target)))]
    meanings = {}
    for line in toml_text(tables).split("\n"):
        if line.startswith("["):
            meanings = resolved_schema()["properties"].get(line.strip("[]"), {}).get("properties", {})
        elif line:
            meaning = meanings.get(line.partition(" = ")[0], {}).get("description")
            line = f"# {line:{_MEANING_COLUMN}}  # {meaning}" if meaning else f"# {line}"
        lines.append(line)
    return "\n".join(lines) + _CLOSING


def _reference(parent: Path, target: Path) -> str:
    if parent == shipped_path(parent.stem):
        return parent.stem
    try:
        return Path(os.path.relpath(parent.resolve(), target.resolve().parent)).as_posix()
    except ValueError:  # no relative path leads to another drive
        return parent.resolve().as_posix()
