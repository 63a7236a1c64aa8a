"""Finding the tiles in a file: which sheet, which row of headings, and which column for each key."""

import re
from pathlib import Path
from typing import NamedTuple

from balance._errors import InputError
from balance._files.grid import Grid, column_letters
from balance._files.sheets import read_grids
from balance._files.words import fold, nearest, shown

REQUIRED = ("name", "supply", "copies", "width", "height", "permits", "cost", "income", "cube_rows")
# Older sheets may hold notes under a plain "protected" or "trade", which must not change their game.
HEADINGS = {key: key for key in REQUIRED} | {"protected": "protected (rule)", "trade": "trade (rule)"}
# These count only where no column has the key's own heading.
_OTHER_HEADINGS = {
    "name": ("kind", "building", "tile"),
    "copies": ("qty", "qty.", "quantity", "count"),
    "permits": ("tokens",),
    "cost": ("price",),
}
_GARBLED_MARK = "\ufeff".encode().decode("cp1252")  # left by a spreadsheet that opened UTF-8 as Windows-1252
_MAY_STAY_EMPTY = ("income", "cube_rows")
_HEADINGS_TO_RECOGNISE = 4
# Words in the heading of an ignored column that show which key its author was looking for.
_MEANT = {
    "protected": ("indestructible", "immune", "permanent", "safe", "protection"),
    "income": ("pays", "payout", "produces", "production", "yield"),
    "cube_rows": ("cube", "cubes", "vp"),
    "powers": ("power", "effect", "ability", "special"),
}
_HOW = {
    "income": "The nearest key is income, which takes amounts too, as in 2 gold + 1 influence.",
    "powers": "The nearest key is powers, which is written in the scenario file.",
} | {key: f'The nearest key is {key}: to make it count, head it "{HEADINGS[key]}".' for key in ("protected", "trade")}


class Layout(NamedTuple):
    grid: Grid
    header: int  # the row, from 0
    columns: dict[str, int]  # by key
    other_sheets: list[Grid]


def find_layout(path: Path) -> Layout:
    grids = list(read_grids(path))
    found = [(grid, header) for grid in grids if (header := _header_row(grid)) is not None]
    if not found:
        hidden = " Hidden sheets are not read." if any(grid.hidden for grid in grids) else ""
        raise InputError(
            next((grid.fault for grid in grids if grid.fault), None)
            or f"{path}: no row has the headings {', '.join(REQUIRED)}.{hidden} "
            "`balance show standard --tiles tiles.csv` writes an example."
        )
    if len(found) > 1:
        found = [(grid, header) for grid, header in found if fold(grid.title) == "buildings"]
        if len(found) != 1:
            raise InputError(f'{path}: several sheets hold tiles. Name the one to use "buildings".')
    grid, header = found[0]
    if grid.fault:
        raise InputError(grid.fault)
    others = [each for each in grids if each.title and each is not grid and (each.hidden or any(map(any, each.rows)))]
    return Layout(grid, header, _columns(grid.rows[header], f"{grid.label}, row {header + 1}"), others)


def keys_of(row: list[str]) -> list[str | None]:
    """The key that each cell would head."""
    headings = [re.sub(r"_*\(", "_(", fold(cell.removeprefix(_GARBLED_MARK))) for cell in row]
    keys = {fold(heading): key for key, heading in HEADINGS.items()}
    keys |= {other: key for key, others in _OTHER_HEADINGS.items() if key not in headings for other in others}
    return [keys.get(heading) for heading in headings]


def ignored_column(heading: str, column: int) -> str:
    """A sentence or two on a column that is not read."""
    if not heading:
        return f"column {column_letters(column)} has no heading, and is ignored."
    words = re.findall(r"[^\W_]+", fold(heading))
    meant = (key for key in (*HEADINGS, "powers") if {key, *_MEANT.get(key, ())} & set(words))
    key = next(meant, None) or nearest(heading, HEADINGS, cutoff=0.75)
    advice = _HOW.get(key, f"The nearest key is {key}.") if key else ""
    return f"the column {shown(heading)} is ignored. {advice}".rstrip()


def _header_row(grid: Grid) -> int | None:
    rows = (index for index, row in enumerate(grid.rows) if sum(map(bool, row)) >= _HEADINGS_TO_RECOGNISE)
    return next((at for at in rows if len(set(keys_of(grid.rows[at])) & set(REQUIRED)) >= _HEADINGS_TO_RECOGNISE), None)


def _columns(row: list[str], source: str) -> dict[str, int]:
    keys = keys_of(row)
    for key in HEADINGS:
        if keys.count(key) > 1:
            both = " and ".join(shown(cell) for cell, found in zip(row, keys, strict=True) if found == key)
            raise InputError(f"{source}: two columns are headed {key} ({both}). Keep one.")
        if key in REQUIRED and key not in keys:
            spare = [cell for cell, found in zip(row, keys, strict=True) if cell and not found]
            add = "Add it, even if its cells stay empty." if key in _MAY_STAY_EMPTY else "Add it and fill it in."
            rename = f" If one of {', '.join(map(shown, spare))} holds it, rename that one." if spare else ""
            fix = f"Is {shown(close)} meant to be it?" if (close := nearest(key, spare)) else add + rename
            raise InputError(f"{source}: no column is headed {key}. {fix}")
    return {key: keys.index(key) for key in HEADINGS if key in keys}
