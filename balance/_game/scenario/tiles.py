"""Buildings to and from a spreadsheet: a row for each tile, a column for each key."""

import os
import re
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.conform import conform
from balance._files.sheets import Grid, read_grids, write_sheet
from balance._files.toml import Table
from balance._files.words import fold, nearest, shown
from balance._game.scenario.model import Building, Scenario
from balance._game.scenario.schema import resolved_schema

_COLUMNS = ("name", *list(Building.model_fields)[:8])
_OTHER_HEADINGS = dict.fromkeys(("kind", "building", "tile"), "name")
_BLANKS = ("", "-", "\u2013", "\u2014", "none", "n/a")
_HEADINGS_TO_RECOGNISE = 4


def export_tiles(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    """Write a CSV or xlsx file that `buildings_file` reads back to the same tiles."""
    rows = [
        [kind, *map(_cell, tile.model_dump(include=set(_COLUMNS)).values())]
        for kind, tile in scenario.buildings.items()
    ]
    write_sheet(Path(path), "buildings", [_COLUMNS, *rows])


def read_tiles(path: Path, known: Table) -> Table:
    grid, header_index, headings = _find_header(path)
    columns = _columns(headings, f"{grid.label}, row {header_index + 1}")
    schema = resolved_schema()["properties"]["buildings"]
    tiles: Table = {}
    first_rows: dict[str, int] = {}
    for number, row in enumerate(grid.rows[header_index + 1 :], header_index + 2):
        source = f"{grid.label}, row {number}"
        cells = {key: row[column] for key, column in columns.items() if column < len(row) and row[column]}
        if not cells or _headings(row) == headings or (len(cells) == 1 and row[0].startswith("#")):
            continue
        if any(row[len(headings) :]):
            raise InputError(f"{source}: there are more cells than headings. Put quotes round a cell with commas.")
        name = cells.pop("name", None)
        if name is None:
            raise InputError(f"{source}: the tile has no name.")
        if first_rows.setdefault(fold(name), number) != number:
            raise InputError(f"{source}: {shown(name)} is in row {first_rows[fold(name)]} too. Keep one.")
        tile = {key: _value(key, text) for key, text in cells.items() if text.lower() not in _BLANKS}
        if missing := missing_keys(tile):
            raise InputError(f"{source}: {shown(name)} has no {', '.join(missing)}. Fill that in, or delete the row.")
        tiles |= conform({name: tile}, schema, source, known=known, at=("buildings",))
    if not tiles:
        raise InputError(f"{grid.label}: there are no tiles under the headings.")
    return tiles


def missing_keys(tile: Table) -> list[str]:
    """A tile that is built must state its price and number: a default would hide an oversight."""
    needed = ["supply", "width", "height"]
    if fold(str(tile.get("supply", ""))) != "starter":
        needed += ["copies", "permits", "cost"]
    return [key for key in needed if key not in tile]


def _cell(value: Any) -> str | int:
    if isinstance(value, list):
        return " ".join(map(str, value))  # commas could turn into a decimal number
    return "" if value is None else value


def _value(key: str, text: str) -> Any:
    if key == "cube_rows":
        # "0,0" is two cubes, while "0.0" is how some programs write a lone 0.
        return [entry for entry in re.split(r"[\s,;|]+", text.strip("[]")) if entry]
    return re.sub(r"^(\d+),0{1,2}$", r"\1", text)


def _headings(row: list[str]) -> list[str]:
    headings = [fold(cell) for cell in row]
    return headings if "name" in headings else [_OTHER_HEADINGS.get(heading, heading) for heading in headings]


def _find_header(path: Path) -> tuple[Grid, int, list[str]]:
    found = []
    for grid in read_grids(path):
        for index, row in enumerate(grid.rows):
            if any(row) and len(set(_headings(row)) & set(_COLUMNS)) >= _HEADINGS_TO_RECOGNISE:
                found.append((grid, index, _headings(row)))
                break
    if not found:
        raise InputError(
            f"{path}: no row has the headings {', '.join(_COLUMNS)}. "
            "`balance show standard --tiles tiles.csv` writes an example."
        )
    if len(found) > 1:
        found = [entry for entry in found if fold(entry[0].label).endswith("sheet_buildings")]
        if len(found) != 1:
            raise InputError(f'{path}: several sheets hold tiles. Name the one to use "buildings".')
    return found[0]


def _columns(headings: list[str], source: str) -> dict[str, int]:
    """Where each key's column is. Other columns are the designer's own notes."""
    for key in _COLUMNS:
        if headings.count(key) > 1:
            raise InputError(f"{source}: two columns are headed {key}. Keep one.")
        if key not in headings:
            close = nearest(key, [heading for heading in headings if heading not in _COLUMNS])
            fix = f"Is {shown(close)} meant to be it?" if close else "Add it, even if its cells stay empty."
            raise InputError(f"{source}: no column is headed {key}. {fix}")
    return {key: headings.index(key) for key in _COLUMNS}
