"""Tables as plain data, the form in which they are saved. A study that makes them so need not wait for pandas."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict

if TYPE_CHECKING:
    import pandas as pd


class Column(TypedDict):
    name: Any
    type: str  # as pandas calls it
    values: list[Any]  # None for an unknown one


class PlainTable(TypedDict):
    index: list[Any]  # the names of the index's levels, which are the first columns
    columns: list[Column]


def _column(name: str, values: list[Any]) -> Column:
    kinds = set(map(type, values))
    if kinds in ({bool}, {int}):
        return Column(name=name, type="bool" if bool in kinds else "int64", values=values)
    if all(kind is type(None) or kind is int or issubclass(kind, float) for kind in kinds):
        known = [None if value is None or math.isnan(value) else float(value) for value in values]
        return Column(name=name, type="float64", values=known)
    return Column(name=name, type="str" if kinds == {str} else "object", values=values)


def from_columns(columns: Mapping[str, list[Any]]) -> PlainTable:
    return PlainTable(index=[], columns=[_column(name, values) for name, values in columns.items()])


def from_rows(rows: Iterable[Mapping[str, Any]]) -> PlainTable:
    """All have the same keys."""
    listed = list(rows)
    return from_columns({name: [row[name] for row in listed] for name in (listed[0] if listed else ())})


def from_frame(frame: "pd.DataFrame") -> PlainTable:
    """Bare row numbers are dropped."""
    index = list(frame.index.names)
    if index == [None] and (frame.empty or frame.index.dtype.kind in "iu"):
        index = []
    columns = [
        Column(name=name, type=str(one.dtype), values=one.astype(object).where(one.notna(), None).tolist())
        for name, one in (frame.reset_index(allow_duplicates=True) if index else frame).items()
    ]
    return PlainTable(index=index, columns=columns)


def to_frame(table: PlainTable) -> "pd.DataFrame":
    import pandas as pd

    columns, levels = table["columns"], len(table["index"])
    frame = pd.DataFrame({at: pd.Series(column["values"], dtype=column["type"]) for at, column in enumerate(columns)})
    if levels:
        frame = frame.set_index(list(range(levels))).rename_axis(table["index"])
    return frame.set_axis([column["name"] for column in columns[levels:]], axis="columns")


def lines_of(table: PlainTable) -> Iterator[Sequence[Any]]:
    """The headings, and then the rows."""
    yield [column["name"] for column in table["columns"]]
    yield from zip(*(column["values"] for column in table["columns"]), strict=True)
