"""The summary at several player counts, and the table that sets them side by side."""

from collections.abc import Mapping
from typing import Any

from balance._report.page import TableView, cell
from balance._results.result import Head, Result
from balance._results.text import Words, say

TABLES = ()


class Summary(Head):
    unfinished: int
    by_players: dict[str, dict[str, Any]]  # each count's own summary


def part_name(players: object) -> str:
    return f"{players}-players"


def figures(part: Mapping[str, Any]) -> Mapping[str, Any]:
    """Of a count's summary, or of its second opinion."""
    found: Mapping[str, Any] = part.get("metrics") or part.get("differences") or {}
    return found


def main_tables(result: Result[Summary]) -> list[TableView]:
    parts, change = result.summary["by_players"], result.summary["command"] == "compare"

    def both(part: Mapping[str, Any], name: str, unit: str) -> Words:
        fast, theirs = figures(part).get(name), figures(part.get("second_opinion", {})).get(name)
        return say(cell(fast, unit, change=change), f" {theirs['agreement']}" if theirs else "")

    rows = [
        [name, *(both(part, name, unit) for part in parts.values())] for name, (unit, _) in result._featured.items()
    ]
    title = "Differences (b less a) by player count" if change else "By player count"
    return [TableView(title, ["Metric", *(f"{count} players" for count in parts)], rows)]
