"""The summary of `compare`, and the tables that show it."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from balance._report.page import TableView, cell
from balance._results.result import Head, Interval, Result, RuleChange, SecondOpinion, Weighed
from balance._results.text import amount
from balance._studies.opinion.wording import HEADERS, cells

OTHER_FILE = "other.toml"
TABLES = ("differences",)
_MOST_MOVED = 12


class Difference(Interval):
    """b less a."""

    a: float
    b: float
    verdict: Literal["higher", "lower", "same", "undecided"]
    tolerance: float


class Other(TypedDict):
    scenario: str
    players: int
    seed: int
    games: int
    unfinished: int
    bots: list[str]
    same_bots: bool
    changes: list[RuleChange]  # from side a


class Robust(TypedDict):
    agreement: dict[str, str]
    differences: dict[str, dict[str, Difference]]  # by line-up


class Opinions(SecondOpinion):
    differences: dict[str, Weighed]
    only_b: dict[str, Weighed]


class Summary(Head):
    unfinished: int
    other: Other
    identical: bool
    differences: dict[str, Difference]
    only_a: dict[str, Interval]
    only_b: dict[str, Interval]
    example: dict[str, Any] | None  # a game that the change turned
    robust: NotRequired[Robust]
    second_opinion: NotRequired[Opinions]


def opinions_of(summary: Summary) -> dict[str, Weighed]:
    return summary["second_opinion"]["differences"] if "second_opinion" in summary else {}


def main_tables(result: Result[Summary]) -> list[TableView]:
    names = dict.fromkeys([*result._featured, *moved_metrics(result)[:_MOST_MOVED]])
    tables = [differences_table(result, "The main differences (b less a)", names)]
    return [*tables, robust_table(result, result._featured)] if "robust" in result.summary else tables


def moved_metrics(result: Result[Summary]) -> list[str]:
    """Those judged higher or lower, the largest against its tolerance first."""
    rows = {name: row for name, row in result.summary["differences"].items() if row["verdict"] in ("higher", "lower")}
    return sorted(rows, key=lambda name: rows[name]["tolerance"] / abs(rows[name]["b"] - rows[name]["a"]))


def metric_units(result: Result[Summary]) -> dict[str, str]:
    table = result.tables["differences"]
    return dict(zip(table["metric"], table["unit"], strict=True))


def differences_table(result: Result[Summary], title: str, names: Iterable[str], *, folded: bool = False) -> TableView:
    units, opinions, rows = metric_units(result), opinions_of(result.summary), []
    for name in names:
        row, unit = result.summary["differences"][name], units[name]
        rows.append(
            [name, amount(row["a"], unit), amount(row["b"], unit), cell(row, unit, change=True), row["verdict"]]
        )
        rows[-1] += cells(opinions.get(name), unit, change=True) if opinions else []
    headers = ["Metric", "a", "b", "Difference (95% interval)", "Verdict", *(HEADERS if opinions else ())]
    return TableView(title, headers, rows, folded)


def robust_table(result: Result[Summary], names: Iterable[str], *, folded: bool = False) -> TableView:
    agreement, by_bots = result.summary["robust"]["agreement"], result.summary["robust"]["differences"]
    rows = [
        [name, *(found[name]["verdict"] if name in found else "-" for found in by_bots.values()), agreement[name]]
        for name in names
        if name in agreement
    ]
    return TableView("Verdicts by bot" + ", for every metric" * folded, ["Metric", *by_bots, "Overall"], rows, folded)
