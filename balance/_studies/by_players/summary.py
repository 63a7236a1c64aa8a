"""The summary at several player counts."""

from collections.abc import Mapping
from typing import Any

from balance._results.result import Head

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
