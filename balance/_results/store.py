"""A result as files, and back."""

import csv
import json
import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.conform import refuse_newer_format
from balance._files.output import atomic_path, csv_safe, write_text
from balance._files.staging import SCENARIO_FILE
from balance._files.text import as_path
from balance._game.scenario import from_data, to_data, to_toml
from balance._results.carrying import anchored, carry_networks, text_with_paths, with_paths
from balance._results.experiment import RESULT_FILE
from balance._results.result import About, Finding, Result, plain
from balance._results.tables import PlainTable, from_frame, lines_of, to_frame
from balance._results.text import Figure, say
from balance._results.workbook import WORKBOOK_FILE, write_workbook

FORMAT = 2


def write_result(result: Result, folder: Path) -> None:
    """Everything but the plots and the page."""
    carried = carry_networks(result.scenario, folder)
    scenario = with_paths(result.scenario, carried)
    files = {name: text_with_paths(name, text, carried) for name, text in result._files.items()}
    tables = {name: from_frame(frame) for name, frame in result.tables.items()} | dict(result._plain_tables)
    stored = {
        "format": FORMAT,
        "scenario": to_data(scenario),
        "summary": result.summary,
        "tables": tables,
        "findings": list(map(_finding_data, result._findings)),
        "files": files,
        "featured": result._featured,
        "examples": result._examples,
    }
    _write_json(folder / RESULT_FILE, stored, separators=(",", ":"))
    _write_json(folder / "summary.json", result.summary, indent=2)
    for name, text in {SCENARIO_FILE: to_toml(scenario), **files}.items():
        write_text(folder / name, text)
    are_ascii = [_write_csv(folder / "tables" / f"{name}.csv", table) for name, table in tables.items()]
    if not all(are_ascii):
        write_workbook(folder / WORKBOOK_FILE, tables)


def _write_csv(path: Path, table: PlainTable) -> bool:
    """Returns whether all of it is ASCII."""
    texts = {cell for line in lines_of(table) for cell in line if isinstance(cell, str)}
    safe = {text: csv_safe(text) for text in texts}
    with atomic_path(path) as temporary, temporary.open("w", -1, "utf-8", "backslashreplace", newline="") as file:
        lines = ([safe[cell] if isinstance(cell, str) else cell for cell in line] for line in lines_of(table))
        csv.writer(file, lineterminator="\n").writerows(lines)
    return all(map(str.isascii, texts))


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
            tables={name: to_frame(data) for name, data in stored["tables"].items()},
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
        table = to_frame(stored["tables"]["differences"]).set_index("metric")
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
