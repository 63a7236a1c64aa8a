"""The summary of `price`, and the table that shows it."""

from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from balance._report.page import TableView, cell
from balance._results.result import Head, Interval, Result, SecondOpinion, Weighed
from balance._results.text import amount

TABLES = ()


class CostTried(Interval):
    cost: int
    games: int


class Entry(TypedDict):
    cost: int
    unit: str
    key: str
    used: Interval
    ban_effect: Interval
    gold: Interval  # the ban effect in starting gold
    break_even: int | str
    scan: list[CostTried]
    flag: str | None
    games: NotRequired[int]  # of its ban at today's cost
    group: NotRequired[str]
    peer_effect: NotRequired[float | None]  # the median ban effect of the others in its group


class Opinions(SecondOpinion):
    prices: dict[str, Weighed]  # of each ban effect
    used: dict[str, Weighed]


class Summary(Head):
    unfinished: int
    tolerance: float
    gold: Interval  # the win rate that one more starting gold brings
    prices: dict[str, Entry]
    second_opinion: NotRequired[Opinions]


def main_tables(result: Result[Summary]) -> list[TableView]:
    rows = [
        [
            name,
            f"{entry['cost']} {entry['unit'].removesuffix('s' * (entry['cost'] == 1))}" if entry["unit"] else "-",
            amount(entry["used"]["value"] or 0, ""),
            cell(in_points(entry["ban_effect"]), change=True),
            cell(entry["gold"], change=True),
            str(entry["break_even"]) if entry["unit"] else "-",
            entry["flag"] or "",
        ]
        for name, entry in result.summary["prices"].items()
    ]
    headers = ["Item", "Cost", "Uses", "Ban effect", "In gold", "Break-even", "Flag"]
    if second := result.summary.get("second_opinion"):
        headers += ["Ban effect, experts", "Agreement"]
        for row, one in zip(rows, second["prices"].values(), strict=True):
            row += [cell(in_points(one), change=True), one["agreement"]]
    return [TableView("Prices (uses per game; points of win rate that a ban loses)", headers, rows)]


def in_points(share: Mapping[str, Any]) -> dict[str, float | None]:
    return {key: None if share[key] is None else 100 * share[key] for key in Interval.__annotations__}
