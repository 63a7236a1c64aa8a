"""A result's tables as one workbook.

Excel reads a CSV file as UTF-8 only after a byte-order mark, which other programs take for a part of the first heading.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from balance._files.output import atomic_path
from balance._results.tables import PlainTable, lines_of

WORKBOOK_FILE = "tables.xlsx"
_LONGEST_TITLE = 31


def write_workbook(path: Path, tables: Mapping[str, PlainTable]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    def cell(sheet: Any, value: Any) -> Any:
        if isinstance(value, int | float) or value is None:
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("?", str(value)))
        text.data_type = "s"  # never a formula
        return text

    workbook = Workbook(write_only=True)
    for name, table in tables.items():
        sheet = workbook.create_sheet(name[:_LONGEST_TITLE])
        sheet.freeze_panes = "A2"
        for line in lines_of(table):
            sheet.append([cell(sheet, value) for value in line])
    with atomic_path(path) as temporary:
        workbook.save(temporary)
