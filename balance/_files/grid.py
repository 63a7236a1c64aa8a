"""A sheet as rows of text, with what else its reader should know."""

from dataclasses import dataclass, field
from typing import NamedTuple

from balance._limits import MAX_SHEET_ROWS

Cell = tuple[int, int]  # row and column, from 0

ERROR_VALUES = ("#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!")
TOO_MANY_ROWS = f"there are more rows than the limit of {MAX_SHEET_ROWS:,}. Delete what lies below that row."


class Merge(NamedTuple):
    rows: range
    columns: range


@dataclass
class Grid:
    label: str  # the file, and the sheet of a workbook
    rows: list[list[str]] = field(default_factory=list)
    title: str = ""  # of a workbook's sheet
    delimiter: str = ""  # of a CSV file
    fault: str = ""  # why it cannot be trusted, which matters only if it is the one to read
    hidden: bool = False
    too_wide: bool = False  # it has cells past the columns that are read
    unusable: dict[Cell, str] = field(default_factory=dict)  # cells that show no value, each with the cause and fix
    with_decimals: set[Cell] = field(default_factory=set)  # numbers that a workbook shows so
    zero_results: set[Cell] = field(default_factory=set)  # formulas whose stored result is 0
    struck_out: set[Cell] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def error_value(text: str) -> str:
    return f"holds the error {text}. Mend its formula, or type the value."
