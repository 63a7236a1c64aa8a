"""A result as files, and back."""

import json
import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from balance._errors import InputError
from balance._files.conform import refuse_newer_format
from balance._files.output import atomic_path, csv_safe, write_text
from balance._files.staging import SCENARIO_FILE
from balance._files.text import as_path
from balance._game.scenario import from_data, to_data, to_toml
from balance._results.carrying import anchored, carry_networks, text_with_paths, with_paths
from balance._results.experiment import RESULT_FILE
from balance._results.result import About, Finding, Result, plain
from balance._results.text import Figure, say
from balance._results.workbook import WORKBOOK_FILE, write_workbook

FORMAT = 2
_ROWS_AT_A_TIME = 10_000  # a wide sweep has a quarter of a million


def write_result(result: Result, folder: Path) -> None:
    """Everything but the plots and the page."""
    carried = carry_networks(result.scenario, folder)
    scenario = with_paths(result.scenario, carried)
    files = {name: text_with_paths(name, text, carried) for name, text in result._files.items()}
    stored = {
        "format": FORMAT,
        "scenario": to_data(scenario),
        "summary": result.summary,
        "tables": {name: _table_data(table) for name, table in result.tables.items()},
        "findings": list(map(_finding_data, result._findings)),
        "files": files,
        "featured": result._featured,
        "examples": result._examples,
    }
    _write_json(folder / RESULT_FILE, stored, separators=(",", ":"), default=lambda later: plain(later()))
    _write_json(folder / "summary.json", result.summary, indent=2)
    for name, text in {SCENARIO_FILE: to_toml(scenario), **files}.items():
        write_text(folder / name, text)
    is_ascii = True
    for name, table in result.tables.items():
        with atomic_path(folder / "tables" / f"{name}.csv") as temporary, temporary.open("wb") as file:
            for start in range(0, max(len(table), 1), _ROWS_AT_A_TIME):
                text = _csv_text(table.iloc[start : start + _ROWS_AT_A_TIME], headed=start == 0)
                file.write(text.encode("utf-8", "backslashreplace"))
                is_ascii &= text.isascii()
    if not is_ascii:
        write_workbook(folder / WORKBOOK_FILE, {name: _flat(table)[0] for name, table in result.tables.items()})


def _is_plain(value: Any) -> bool:
    if type(value) is dict:
        return all(type(key) is str and _is_plain(item) for key, item in value.items())
    if type(value) is list:
        return all(map(_is_plain, value))
    return math.isfinite(value) if type(value) is float else value is None or type(value) in (str, int, bool)


def _write_json(path: Path, data: Mapping[str, Any], **layout: Any) -> None:
    """Piece by piece and with few copies, since a large sweep's text would take several times its size to join."""
    data = {key: value if _is_plain(value) else plain(value) for key, value in data.items()}
    with atomic_path(path) as temporary, temporary.open("w", encoding="ascii", newline="") as file:
        json.dump(data, file, **layout)
        file.write("\n")


@contextmanager
def damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path} is damaged. Run the command that made it again.") from None


def load_result(folder: str | os.PathLike[str]) -> Result:
    path = as_path("folder", folder, "a folder") / RESULT_FILE
    if not path.is_file():
        raise InputError(f"{folder} holds no saved result ({RESULT_FILE}). Name a folder that a command wrote to.")
    with damage_named(path):
        stored = json.loads(path.read_bytes())
        refuse_newer_format(stored, FORMAT, str(path))
        stored = _from_format_1(stored) if stored["format"] == 1 else stored
        return Result(
            scenario=anchored(from_data(stored["scenario"], str(path)), path.parent),
            summary=dict(stored["summary"]),
            tables={name: _table_from(data) for name, data in stored["tables"].items()},
            _findings=list(map(_finding_from, stored["findings"])),
            _files=stored["files"],
            _featured={name: About(**about) for name, about in stored["featured"].items()},
            _examples=stored["examples"],
        )


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Its findings were worded already, and each study kept its featured metrics under a key of its own."""
    extras = stored["extras"]
    featured = extras.get("shown") or extras.get("about") or {}
    if "leading" in extras:
        table = _table_from(stored["tables"]["differences"]).set_index("metric")
        featured = table.loc[extras["leading"], list(About._fields)].to_dict("index")
    findings = [{"words": [finding["text"]], "plot": finding["plot"]} for finding in stored["findings"]]
    return stored | {"findings": findings, "featured": featured, "examples": extras.get("examples", {})}


def _finding_data(finding: Finding) -> dict[str, Any]:
    words = [asdict(part) if isinstance(part, Figure) else str(part) for part in say(finding.words).parts]
    return finding._asdict() | {"words": words, "figure": finding.figure and asdict(finding.figure)}


def _finding_from(data: dict[str, Any]) -> Finding:
    words = say(*(part if isinstance(part, str) else Figure(**part) for part in data["words"]))
    figure = Figure(**data["figure"]) if data.get("figure") else None
    return Finding(words, data["plot"], data.get("metric"), figure, data.get("agreement"))


def _flat(table: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """The table with its index as leading columns, and how many those are. Bare row numbers are dropped."""
    if table.index.names == [None] and (table.empty or pd.api.types.is_integer_dtype(table.index)):
        return table, 0
    return table.reset_index(allow_duplicates=True), table.index.nlevels


def _csv_text(table: pd.DataFrame, *, headed: bool) -> str:
    def safe(cell: Any) -> Any:
        return csv_safe(cell) if isinstance(cell, str) else cell

    flat = _flat(table)[0].rename(columns=safe)
    for position, dtype in enumerate(flat.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            flat.isetitem(position, flat.iloc[:, position].astype(object).map(safe).to_numpy())
    return flat.to_csv(index=False, header=headed, lineterminator="\n")


def _table_data(table: pd.DataFrame) -> dict[str, Any]:
    """Each column's values are a function, to be called as they are written: all at once they may take 50 MB."""

    def values(column: "pd.Series[Any]") -> Any:
        return column.astype(object).where(column.notna(), None).tolist()

    flat, levels = _flat(table)
    columns = [{"name": name, "type": str(one.dtype), "values": partial(values, one)} for name, one in flat.items()]
    return {"index": list(table.index.names)[:levels], "columns": columns}


def _table_from(data: dict[str, Any]) -> pd.DataFrame:
    columns, levels = data["columns"], len(data["index"])
    table = pd.DataFrame({at: pd.Series(column["values"], dtype=column["type"]) for at, column in enumerate(columns)})
    if levels:
        table = table.set_index(list(range(levels))).rename_axis(data["index"])
    return table.set_axis([column["name"] for column in columns[levels:]], axis="columns")
