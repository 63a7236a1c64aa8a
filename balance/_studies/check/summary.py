"""The summary of `check`."""

from collections.abc import Iterable, Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from balance._results.result import Head, Interval, RuleChange, SecondOpinion, Weighed

Row = Mapping[str, Any]  # an entry of a check's `results` or `cases`

_ORDER = ("fail", "inconclusive", "pass")
TABLES = ()


class Case(TypedDict):
    scenario: str
    players: int
    bots: list[str]
    seed: int
    games: int
    baseline_games: int | None
    verdict: str | None
    changes: list[RuleChange]
    changed: dict[str, list[str]]  # since the baseline: of the rules, the bots and the toolkit
    changed_rules: NotRequired[list[str]]  # the same changes of the rules, in sentences
    not_judged: list[str]


class Judged(Interval):
    scenario: str
    players: int
    kind: str  # a target has `min` and `max`; a baseline has `baseline`, `change` and `tolerance`
    metric: str
    label: NotRequired[str]
    verdict: str
    unit: str


class Opinions(SecondOpinion):
    metrics: dict[str, Weighed]  # of the first case
    cases: list[dict[str, Any]]  # each with its `scenario`, `players` and `metrics`


class Summary(Head):
    unfinished: int
    verdict: str
    ok: bool
    strict: bool
    baseline: str | None
    updated: bool
    cases: list[Case]
    results: list[Judged]
    metrics: NotRequired[dict[str, Interval]]  # of a single case
    second_opinion: NotRequired[Opinions]


def case_label(scenario: str, players: int) -> str:
    return f"{scenario}, {players} players"


def rows_of(summary: Row, case: Row) -> list[Row]:
    same = (row for row in summary["results"] if row["scenario"] == case["scenario"])
    return worst_first(row for row in same if row["players"] == case["players"])


def worst_first(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (_ORDER.index(row["verdict"]), row["kind"] != "target", -abs(drift(row))))


def drift(row: Row, bound: str = "value") -> float:
    """The change from the baseline, in tolerances."""
    return float((row.get("change", {}).get(bound) or 0) / (row.get("tolerance") or 1))
