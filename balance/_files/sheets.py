"""CSV and xlsx files as rows of text."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from balance._errors import InputError
from balance._files.output import atomic_path, csv_plain, csv_safe, write_text
from balance._files.text import read_bytes, read_text
from balance._limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_WORKBOOK_BYTES

_DELIMITERS = ",;\t|"


class Grid(NamedTuple):
    label: str  # the file, and the sheet of a workbook
    rows: list[list[str]]


def read_grids(path: Path) -> Iterator[Grid]:
    """Each way to read the file: a workbook's sheets, or a CSV file split at each delimiter.

    The caller knows the headings that it wants, which tells the right reading far more surely than sniffing does.
    """
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {path.suffix} files cannot be read. Save it as .xlsx or .csv.")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        yield from _workbook_grids(path)
        return
    text = read_text(path)
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [[csv_plain(cell.strip()) for cell in row] for row in reader]
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: not valid CSV: {error}.") from None
        yield _limited(str(path), rows)


def write_sheet(path: Path, title: str, rows: Iterable[Sequence[str | int]]) -> None:
    if path.suffix.lower() == ".xlsx":
        _write_workbook(path, title, rows)
    elif path.suffix.lower() == ".csv":
        text = io.StringIO()
        csv.writer(text).writerows([csv_safe(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        write_text(path, "\ufeff" + text.getvalue())  # without the mark, Excel garbles accents
    else:
        raise InputError(f"{path}: the name must end in .csv or .xlsx.")


def _limited(label: str, rows: list[list[str]]) -> Grid:
    if any(any(row) for row in rows[MAX_SHEET_ROWS:]):
        raise InputError(f"{label}: there are more rows than the limit of {MAX_SHEET_ROWS:,}.")
    return Grid(label, [row[:MAX_SHEET_COLUMNS] for row in rows[:MAX_SHEET_ROWS]])


def _workbook_grids(path: Path) -> list[Grid]:
    content = read_bytes(path, MAX_WORKBOOK_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise InputError(f"{path}: unpacked, it is larger than the limit of {MAX_WORKBOOK_BYTES:,} bytes.")
        values, formulas = _cells(content, computed=True), _cells(content, computed=False)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(f"{path}: not a readable xlsx workbook ({error}). Save it again as .xlsx or .csv.") from None
    grids = []
    for title, rows in values.items():
        pairs = zip(rows, formulas[title], strict=True)
        text = [list(map(_cell_text, row, written)) for row, written in pairs]
        grids.append(_limited(f"{path}, sheet {title}", text))
    return grids


def _cells(content: bytes, *, computed: bool) -> dict[str, list[Any]]:
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which play no part
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed)
        sheets = {}
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs record the wrong ones
                rows = sheet.iter_rows(max_col=MAX_SHEET_COLUMNS)
                sheets[sheet.title] = list(itertools.islice(rows, 2 * MAX_SHEET_ROWS))
        return sheets


def _cell_text(computed: Any, written: Any) -> str:
    # A formula that was never worked out keeps its text, so that it is refused and not read as a blank.
    value = written.value if computed.value is None and computed.data_type == "n" else computed.value
    return "" if value is None else re.sub(r"\s*(_x000D_|\n)+\s*", " ", str(value)).strip()


def _write_workbook(path: Path, title: str, rows: Iterable[Sequence[str | int]]) -> None:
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
    sheet.freeze_panes = "B2"
    sheet.column_dimensions["A"].width = 20
    with atomic_path(path) as temporary:
        book.save(temporary)
