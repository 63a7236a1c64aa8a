"""CSV and xlsx files as rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from balance._errors import InputError
from balance._files.grid import ERROR_VALUES, TOO_MANY_ROWS, Grid, error_value
from balance._files.keeping import write_keeping
from balance._files.output import csv_plain, csv_safe
from balance._files.text import read_text
from balance._files.workbooks import read_workbook, same_workbook, workbook_bytes
from balance._limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS

_DELIMITERS = ",;\t|"
_LAST_LINE = "\x1a"  # added to the text: a quote that is never closed swallows it
_DELIMITERS_IN_A_ROW = 7  # a line of a quoted cell with so many is a row that the quote swallowed


def read_grids(path: Path) -> Iterator[Grid]:
    """Each way to read the file: a workbook's sheets, or a CSV file split at each delimiter.

    The caller knows the headings that it wants, which tells the right reading far more surely than sniffing does.
    """
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {path.suffix} files cannot be read. Save it as .xlsx or .csv.")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        yield from read_workbook(path)
        return
    text = read_text(path)
    for delimiter in _DELIMITERS:
        yield _csv_grid(text, delimiter, str(path))


def write_sheet(path: Path, title: str, rows: Iterable[Sequence[str | int]]) -> None:
    if path.suffix.lower() == ".xlsx":
        write_keeping(path, workbook_bytes(title, rows), same_workbook)
    elif path.suffix.lower() == ".csv":
        text = io.StringIO()
        csv.writer(text).writerows([csv_safe(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        write_keeping(path, text.getvalue().encode("utf-8-sig"))  # without the mark, Excel garbles accents
    else:
        raise InputError(f"{path}: the name must end in .csv or .xlsx.")


def _csv_grid(text: str, delimiter: str, label: str) -> Grid:
    grid, line, lines = Grid(label, delimiter=delimiter), 1, text.split("\n")
    reader = csv.reader(io.StringIO(f"{text}\n{_LAST_LINE}"), delimiter=delimiter, skipinitialspace=True)
    try:
        for row, written in enumerate(reader):
            for cell in written:
                breaks = cell.count("\n")
                if breaks and not grid.fault and _swallows_rows(cell, lines[line - 1 : line + breaks], delimiter):
                    grid.fault = (
                        f'{label}, line {line}: a quote (") opens here and is not closed, so what follows would be '
                        "read as part of that cell. Close it, or remove it."
                    )
                line += breaks
            line += 1
            cells = [cell.removesuffix(_LAST_LINE).strip() for cell in written]
            if row < MAX_SHEET_ROWS:
                _add_row(grid, cells)
            elif any(cells):
                grid.fault = grid.fault or f"{label}, row {row + 1}: {TOO_MANY_ROWS}"
    except csv.Error as error:
        grid.fault = f'{label}, line {line}: not valid CSV: {error}. Is a quote (") left open?'
    return grid


def _swallows_rows(cell: str, lines: list[str], delimiter: str) -> bool:
    """For a cell that spans these lines of the file."""
    first, *later = cell.removesuffix(_LAST_LINE).split("\n")
    if cell.endswith(_LAST_LINE):
        return delimiter in first or any(map(str.strip, later))
    if any(line.count(delimiter) >= _DELIMITERS_IN_A_ROW and re.search(r"\d", line) for line in later):
        return True
    # Closed by a stray quote in the next row, it holds the end of one row and the start of the other.
    rows = (line.rstrip(f"{delimiter} ").split(delimiter) for line in lines)
    return cell.count(delimiter) >= _DELIMITERS_IN_A_ROW and all(
        len(row) >= _DELIMITERS_IN_A_ROW and any(part.strip().isdecimal() for part in row) for row in rows
    )


def _add_row(grid: Grid, cells: list[str]) -> None:
    grid.too_wide |= any(cells[MAX_SHEET_COLUMNS:])
    for column, cell in enumerate(cells[:MAX_SHEET_COLUMNS]):
        if cell in ERROR_VALUES or re.fullmatch(r"Err:\d{3}", cell):
            grid.unusable[len(grid.rows), column] = error_value(cell)
        elif cell.startswith("="):
            grid.unusable[len(grid.rows), column] = f"holds the formula {cell[:80]}, not its result. Type the value."
    grid.rows.append([csv_plain(cell) for cell in cells[:MAX_SHEET_COLUMNS]])
