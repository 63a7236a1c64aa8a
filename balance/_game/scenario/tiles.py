"""Buildings to and from a spreadsheet: a row for each tile, a column for each key."""

import itertools
import os
import re
import statistics
from collections.abc import Iterator
from pathlib import Path

from balance._errors import InputError
from balance._files.conform import conform
from balance._files.grid import column_letters
from balance._files.sheets import write_sheet
from balance._files.toml import Table
from balance._files.words import fold, key_text, match, shown
from balance._game.scenario.income import cards_of
from balance._game.scenario.model import Scenario
from balance._game.scenario.schema import resolved_schema
from balance._game.scenario.tile_cells import ADVICE, cell_text, cell_value, is_blank, name_cell, tile_name
from balance._game.scenario.tile_columns import HEADINGS, Layout, find_layout, ignored_column, keys_of
from balance._game.scenario.writing import full_data
from balance._limits import MAX_SHEET_COLUMNS

_SUPPLIES = ("starter", "player", "neutral")
_ROWS_TO_NAME = 12


def export_tiles(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    """Write a CSV or xlsx file that `buildings_file` reads back to the same tiles."""
    rows = [
        [name_cell(kind), *(cell_text(key, tile[key]) for key in HEADINGS if key != "name")]
        for kind, tile in full_data(scenario)["buildings"].items()
    ]
    write_sheet(Path(path), "buildings", [list(HEADINGS.values()), *rows])


def read_tiles(path: Path, known: Table) -> tuple[Table, list[str]]:
    """The tiles, and a notice of whatever was passed over or may have been misread."""
    reader = _Reader(find_layout(path), known)
    return reader.tiles(), list(reader.notices())


def missing_keys(tile: Table) -> list[str]:
    """A tile that is built must state its price and number: a default would hide an oversight."""
    needed = ["supply", "width", "height"]
    if fold(str(tile.get("supply", ""))) != "starter":
        needed += ["copies", "permits", "cost"]
    return [key for key in needed if key not in tile]


class _Reader:
    def __init__(self, layout: Layout, known: Table) -> None:
        self.grid, self.header, self.columns, self.other_sheets = layout
        self.known = known
        self.headings = self.grid.rows[self.header]
        self.lengths = [len(row) for row in self.grid.rows]
        width = max(self.lengths)
        self.rows = {at: row + [""] * (width - len(row)) for at, row in enumerate(self.grid.rows) if any(row)}
        self.banners: set[int] = set()
        self._spread_merged_cells()
        self.names = {fold(self.cell(at, "name")) for at in self.rows}
        self.tile_rows = [at for at in self.rows if self._is_tile(at)]

    def cell(self, at: int, key: str) -> str:
        return self.rows[at][self.columns[key]]

    def place(self, at: int) -> str:
        return f"{self.grid.label}, row {at + 1}"

    def tiles(self) -> Table:
        tiles: Table = {}
        first_rows: dict[str, int] = {}
        for at in self.tile_rows:
            name = self._name(at)
            if first_rows.setdefault(fold(name), at) != at:
                raise InputError(
                    f"{self.place(at)}: {shown(name)} is in row {first_rows[fold(name)] + 1} too. Keep one."
                )
            tiles |= self._tile(at, name)
        if not tiles:
            raise InputError(f"{self.grid.label}: there are no tiles under the headings.")
        return tiles

    def notices(self) -> Iterator[str]:
        label, tile_rows = self.grid.label, set(self.tile_rows)
        if self.other_sheets:
            titles = [shown(sheet.title) + (" (hidden)" if sheet.hidden else "") for sheet in self.other_sheets]
            yield f"{label}: only this sheet is read, and not {', '.join(titles)}."
        for column, heading in enumerate(self.rows[self.header]):
            if column not in self.columns.values() and (heading or any(self.rows[at][column] for at in tile_rows)):
                yield f"{label}: {ignored_column(heading, column)}"
        if self.grid.too_wide:
            yield f"{label}: the columns after the first {MAX_SHEET_COLUMNS} are ignored."
        if skipped := [at for at in self.rows if at not in tile_rows and at != self.header]:
            yield f"{label}: passed over as no tile: {self._listing(skipped)}."
        crossed = {at for at, column in self.grid.struck_out if column == self.columns["name"]}
        for state, rows in (("hidden", self.grid.hidden_rows), ("struck out", crossed)):
            if found := sorted(rows & tile_rows):
                listing = self._listing(found)
                yield f"{label}: {state}, but still read: {listing}. To leave a tile out, put # before its name."
        if hidden := [key for key, column in self.columns.items() if column in self.grid.hidden_columns]:
            yield f"{label}: hidden, but still read: the columns for {', '.join(hidden)}."
        # LibreOffice keeps the 0 that a program which does not calculate has left, and drops the request to calculate.
        zeros = self.grid.zero_results.intersection(itertools.product(tile_rows, self.columns.values()))
        if cells := ", ".join(f"{column_letters(column)}{at + 1}" for at, column in sorted(zeros)):
            yield f"{label}: a formula is read as 0 in {cells}. If that is wrong, recalculate the workbook and save it."
        for at in self.tile_rows:
            if doubt := self._doubt_about_cubes(at):
                yield f"{self.place(at)}: {doubt} Write the rows of several cubes with spaces, as in 0 1."

    def _spread_merged_cells(self) -> None:
        """A merged cell holds for all its rows, and for both sides of a tile."""
        filled = {at for at, row in self.rows.items() if any(row[column] for column in self.columns.values())}
        for rows, columns in self.grid.merges:
            if rows.start <= self.header or rows.start not in self.rows or columns.start >= len(self.rows[rows.start]):
                continue
            if self.columns["name"] in columns and self.columns["supply"] in columns:
                self.banners.add(rows.start)
                continue
            corner = rows.start, columns.start
            across = columns if set(columns) == {self.columns["width"], self.columns["height"]} else columns[:1]
            for cell in itertools.product(filled.intersection(rows), across):
                self.rows[cell[0]][cell[1]] = self.rows[corner[0]][corner[1]]
                if corner in self.grid.unusable:
                    self.grid.unusable[cell] = self.grid.unusable[corner]

    def _is_tile(self, at: int) -> bool:
        row, name = self.rows[at], self.cell(at, "name")
        if at <= self.header or at in self.banners or not any(row[column] for column in self.columns.values()):
            return False
        if all(keys_of(row)[column] == key for key, column in self.columns.items()):
            return False  # the headings again
        has_supply = match(self.cell(at, "supply"), _SUPPLIES) is not None
        if (at, self.columns["name"]) in self.grid.unusable and has_supply:
            return True  # to be refused: #REF! is no comment
        if name.startswith("#"):
            numbered = re.match(r"#\d+\b", name) and fold(name[1:]) not in self.names
            return has_supply and bool(numbered or match(name, self.known))
        return has_supply or not row[0].startswith("#")

    def _name(self, at: int) -> str:
        for key, column in self.columns.items():
            if cause := self.grid.unusable.get((at, column)):
                raise InputError(f"{self.place(at)}: cell {column_letters(column)}{at + 1} ({key}) {cause}")
        if any(self.rows[at][len(self.headings) :]):
            raise InputError(
                f"{self.place(at)}: there are more cells than headings. Put quotes round a cell with commas."
            )
        if not self.cell(at, "name"):
            raise InputError(f"{self.place(at)}: the tile has no name.")
        return tile_name(self.cell(at, "name"))

    def _tile(self, at: int, name: str) -> Table:
        cells = {key: self.cell(at, key) for key in self.columns if key != "name"}
        tile = {key: cell_value(key, text) for key, text in cells.items() if not is_blank(text)}
        if missing := missing_keys(tile):
            raise InputError(
                f"{self.place(at)}: {shown(name)} has no {', '.join(missing)}. "
                "Fill that in, or put # before the name to leave the row out."
            )
        schema = resolved_schema()["properties"]["buildings"]
        try:
            found: Table = conform({name: tile}, schema, self.place(at), known=self.known, at=("buildings",))
        except InputError as error:
            spelled = match(name, self.known) or name
            advice = [
                text for key, text in ADVICE.items() if f": {key_text(('buildings', spelled, key))}" in str(error)
            ]
            raise InputError(" ".join([str(error), *advice])) from None
        return {kind: clean | {"income": cards_of(clean.get("income"))} for kind, clean in found.items()}

    def _doubt_about_cubes(self, at: int) -> str | None:
        """A comma between two cubes is lost either as a decimal sign or as the end of the cell."""
        column, cubes = self.columns["cube_rows"], self.cell(at, "cube_rows")
        if re.fullmatch(r"\d\.0+", cubes) or (cubes.isdecimal() and (at, column) in self.grid.with_decimals):
            return (
                f"cube_rows shows decimals and is read as one cube, but a spreadsheet makes that of {cubes[0]},0 too."
            )
        if re.fullmatch(r"\d,00+", cubes):
            return f"cube_rows is {cubes} and is read as two cubes, but may be one number that is shown with decimals."
        if re.fullmatch(r"0\d+", cubes):
            return f"cube_rows is {cubes} and is read as one cube, in row {int(cubes)}."
        beside = {row: "".join(self.rows[row][column + 1 : column + 2]) for row in self.tile_rows}
        if self.grid.delimiter != "," or not cubes.isdecimal() or beside[at] not in ("0", "1", "2"):
            return None
        is_longer = self.lengths[at] > statistics.median_low(self.lengths[row] for row in self.tile_rows)
        holds_numbers = column + 1 in self.columns.values() or all(map(str.isdecimal, beside.values()))
        if is_longer or not holds_numbers:
            return f"cube_rows is read as one cube, and the {beside[at]} after its comma as the next column."
        return None

    def _listing(self, rows: list[int]) -> str:
        named = [f"row {at + 1} ({shown(self._gist(at))})" for at in rows[:_ROWS_TO_NAME]]
        rest = ", ".join(str(at + 1) for at in rows[_ROWS_TO_NAME:])
        return ", ".join(named) + (f", and rows {rest}" if rest else "")

    def _gist(self, at: int) -> str:
        text = self.cell(at, "name") or next(filter(None, self.rows[at]), "")
        return text if len(text) <= 30 else text[:30] + "..."
