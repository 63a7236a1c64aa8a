"""The summary of `tune`, and the tables that show it."""

from collections.abc import Sequence
from typing import Any

from typing_extensions import TypedDict

from balance._report.page import TableView, cell
from balance._results.result import Head, Interval, Result
from balance._results.text import Words, point_text, say, target_text

TABLES = ("candidates",)


class Judged(Interval):
    metric: str
    players: int
    min: float | None
    max: float | None
    met: bool


class Entry(TypedDict):
    set: dict[str, Any]
    changed: dict[str, Any]
    distance: float
    status: str
    games: int
    targets: list[Judged]


class Summary(Head):
    set: dict[str, Any]  # the pick
    met: bool
    changed: dict[str, Any]
    was: dict[str, Any]
    distance: float
    confirmation: dict[str, int]
    metrics: dict[str, Interval]
    by_players: dict[str, dict[str, Interval]]
    targets: list[Judged]
    unchanged: list[Judged]
    runners_up: list[Entry]
    smaller_undecided: list[Entry]
    grid: int
    tried: int
    tried_all_smaller: bool
    tried_all: bool


def main_tables(result: Result[Summary]) -> list[TableView]:
    summary, rows = result.summary, []
    for row, before in zip(summary["targets"], summary["unchanged"], strict=True):
        unit = result._featured[row["metric"]].unit
        aim = [row["metric"], str(row["players"]), target_text(row["min"], row["max"], unit)]
        rows.append([*aim, cell(before, unit), cell(row, unit), "yes" if row["met"] else "no"])
    headers = ["Metric", "Players", "Target", "Unchanged", "Tuned" if summary["met"] else "Nearest", "Met"]

    def weakest(targets: Sequence[Judged]) -> Words:
        row = min(targets, key=lambda target: target["met"])
        where = f" ({row['players']} players)" * (len(summary["by_players"]) > 1)
        return say(f"{row['metric']}{where} ", cell(row, result._featured[row["metric"]].unit))

    others = [
        [point_text(one["changed"]) or "unchanged", f"{one['distance']:.2f}", one["status"], weakest(one["targets"])]
        for one in summary["runners_up"]
    ]
    return [
        TableView("Targets, on fresh seeds, under the rules in tuned.toml", headers, rows),
        TableView("Runners-up, as the search saw them", ["Change", "Size", "Status", "For example"], others),
    ]
