"""xlsx files. openpyxl streams the values; what it drops on the way, such as merges, is read from the XML."""

import io
import itertools
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree

from balance._errors import InputError
from balance._files.grid import ERROR_VALUES, TOO_MANY_ROWS, Cell, Grid, Merge, error_value
from balance._files.text import read_bytes
from balance._limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_WORKBOOK_BYTES

_TRUE = ("1", "true")
_NEVER_CALCULATED = (
    "holds the formula {}, which was never calculated. Type the value, or open the file in a spreadsheet, "
    "recalculate everything (Ctrl+Shift+F9 in LibreOffice) and save it."
)


def read_workbook(path: Path) -> list[Grid]:
    content = read_bytes(path, MAX_WORKBOOK_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise InputError(f"{path}: unpacked, it is larger than the limit of {MAX_WORKBOOK_BYTES:,} bytes.")
            warnings.simplefilter("ignore")  # about styles and extensions, which play no part
            return _grids(path, content, archive)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(f"{path}: not a readable xlsx workbook ({error}). Save it again as .xlsx or .csv.") from None


def workbook_bytes(title: str, rows: Iterable[Sequence[str | int]]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = title
    for row_number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column, None if value == "" else value)
            if isinstance(value, str):
                cell.number_format = "@"
                if value:
                    cell.data_type = "s"  # text, even if it starts with =
            width = sheet.column_dimensions[cell.column_letter]
            width.width = max(width.width, len(str(value)) + 2)
    sheet.freeze_panes = "B2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def same_workbook(first: bytes, second: bytes) -> bool:
    """Whether the two differ only in when they were saved."""

    def members(content: bytes) -> dict[str, int]:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {each.filename: each.CRC for each in archive.infolist() if each.filename != "docProps/core.xml"}

    try:
        return members(first) == members(second)
    except zipfile.BadZipFile:
        return False


def _grids(path: Path, content: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    members, awaits_calculation = _contents(archive)
    grids = []
    for sheet in book.worksheets:
        grid = Grid(f"{path}, sheet {sheet.title}", title=sheet.title, hidden=sheet.sheet_state != "visible")
        if not grid.hidden:
            with archive.open(members[sheet.title]) as xml:
                formulas = _read_layout(xml, grid)
            _read_values(sheet, grid, formulas, awaits_calculation)
        grids.append(grid)
    return grids


def _contents(archive: zipfile.ZipFile) -> tuple[dict[str, str], bool]:
    """Each sheet's member of the archive, and whether the program that saved it left its formulas to the next."""

    def targets(part: str) -> list[tuple[dict[str, str], str]]:
        folder, name = posixpath.split(part)
        links = ElementTree.fromstring(archive.read(posixpath.join(folder, "_rels", name + ".rels")))
        return [
            (link.attrib, posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))[1:]) for link in links
        ]

    part = next(member for link, member in targets("") if link["Type"].endswith("/officeDocument"))
    by_id, book = {link["Id"]: member for link, member in targets(part)}, ElementTree.fromstring(archive.read(part))
    members = {
        sheet.attrib["name"]: by_id[value]
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.attrib.items()
        if key.endswith("}id") and value in by_id
    }
    return members, any(settings.get("fullCalcOnLoad") in _TRUE for settings in book.iterfind("{*}calcPr"))


def _read_layout(xml: IO[bytes], grid: Grid) -> dict[Cell, str]:
    """Note what is merged, hidden or out of reach. Returns the formulas."""
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    formulas, row = {}, -1
    for _, element in ElementTree.iterparse(xml):
        tag = element.tag.rpartition("}")[2]
        if tag == "col" and element.get("hidden") in _TRUE:
            grid.hidden_columns.update(
                range(int(element.attrib["min"]) - 1, min(int(element.attrib["max"]), MAX_SHEET_COLUMNS))
            )
        elif tag == "mergeCell":
            left, top, right, bottom = range_boundaries(element.attrib["ref"])
            rows = range((top or 1) - 1, min(bottom or MAX_SHEET_ROWS, MAX_SHEET_ROWS))
            grid.merges.append(Merge(rows, range((left or 1) - 1, min(right or MAX_SHEET_COLUMNS, MAX_SHEET_COLUMNS))))
        elif tag == "row":
            row, column = int(float(element.get("r", row + 2))) - 1, -1
            if element.get("hidden") in _TRUE:
                grid.hidden_rows.add(row)
            for cell in element.iterfind("{*}c"):
                column = coordinate_to_tuple(cell.attrib["r"])[1] - 1 if "r" in cell.attrib else column + 1
                formula = cell.find("{*}f")
                if formula is not None:
                    formulas[row, column] = "=" + (formula.text or "...")  # a filled-down one has no text of its own
                if cell.findtext("{*}v") or "".join(cell.findtext("{*}is//{*}t", "").split()):
                    grid.too_wide |= column >= MAX_SHEET_COLUMNS
                    if row >= MAX_SHEET_ROWS:
                        grid.fault = f"{grid.label}, row {row + 1}: {TOO_MANY_ROWS}"
            element.clear()
    return formulas


def _read_values(sheet: Any, grid: Grid, formulas: dict[Cell, str], awaits_calculation: bool) -> None:
    sheet.reset_dimensions()  # some programs record the wrong ones
    for row, cells in enumerate(itertools.islice(sheet.iter_rows(max_col=MAX_SHEET_COLUMNS), MAX_SHEET_ROWS)):
        texts = []
        for column, cell in enumerate(cells):
            value, formula = cell.value, formulas.get((row, column))
            # Programs that do not calculate store no result, or a 0 and a request to calculate on opening.
            if formula and ((value is None and cell.data_type == "n") or (value == 0 and awaits_calculation)):
                value = formula
                grid.unusable[row, column] = _NEVER_CALCULATED.format(formula[:80])
            elif cell.data_type == "e" or (formula and value in ERROR_VALUES):
                grid.unusable[row, column] = error_value(value)
            elif formula and value == 0:
                grid.zero_results.add((row, column))
            elif isinstance(value, int | float) and re.search(r"[0#][.,]0", cell.number_format or ""):
                grid.with_decimals.add((row, column))
            if value is not None and cell.font is not None and cell.font.strike:
                grid.struck_out.add((row, column))
            texts.append("" if value is None else re.sub(r"\s*(_x000D_|\n)+\s*", " ", str(value)).strip())
        grid.rows.append(texts)
