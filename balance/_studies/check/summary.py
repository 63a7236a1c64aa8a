"""The summary of `check`, and its results in words for the terminal, check.md, junit.xml and the page alike."""

from collections.abc import Iterable, Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from balance._metrics.declaration import SHARE
from balance._report.page import TableView
from balance._results.result import Head, Interval, Result, RuleChange, SecondOpinion, Weighed
from balance._results.text import Text, Words, amount, figure, say, target_text
from balance._studies.opinion.wording import HEADERS as OPINION_HEADERS
from balance._studies.opinion.wording import cells as opinion_cells

Row = Mapping[str, Any]  # an entry of a check's `results` or `cases`

HEADERS = ("Verdict", "Metric", "Now", "Must be", "Change")
CASE_HEADERS = ("Scenario", "Players", "Verdict", "Games", "Pass", "Fail", "Inconclusive")
_ORDER = ("fail", "inconclusive", "pass")
TABLES = ()
_MOST_ROWS = 20
_ALWAYS_ASKED = {"seat_gap": SHARE, "turns.mean": "turns", "shortage.rate": SHARE}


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
    not_judged: list[str]


class Judged(Interval):
    scenario: str
    players: int
    kind: str  # a target has `min` and `max`; a baseline has `baseline`, `change` and `tolerance`
    metric: str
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


def main_tables(result: Result) -> list[TableView]:
    summary, tables = result.summary, []
    for case in summary["cases"]:
        rows = [row for row in rows_of(summary, case) if row["verdict"] != "pass" or row["kind"] == "target"]
        title = case_label(case["scenario"], case["players"])
        title += f": the worst {_MOST_ROWS} of {len(rows)}" * (len(rows) > _MOST_ROWS)
        tables.append(TableView(title, HEADERS, list(map(cells, rows[:_MOST_ROWS]))))
    return [
        *tables,
        *their_tables(summary),
        TableView("Verdicts", CASE_HEADERS, [case_cells(summary, case) for case in summary["cases"]]),
    ]


def their_tables(summary: Row) -> list[TableView]:
    tables = []
    for case in summary.get("second_opinion", {}).get("cases", ()):
        units = _ALWAYS_ASKED | {
            row["metric"]: row["unit"] for row in rows_of(summary, case) if row["kind"] == "target"
        }
        rows = [
            [name, *opinion_cells(case["metrics"][name], unit)]
            for name, unit in units.items()
            if name in case["metrics"]
        ]
        title = f"{case_label(case['scenario'], case['players'])}: the second opinion, which fails no check"
        tables.append(TableView(title, ["Metric", *OPINION_HEADERS], rows))
    return tables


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


def cells(row: Row) -> list[Words]:
    """Under HEADERS."""
    now = figure(row, row["unit"])
    if row["kind"] == "target":
        open_ended = row["min"] is None and row["max"] is None
        wanted = "anything" if open_ended else target_text(row["min"], row["max"], row["unit"])
        return [row["verdict"], row["metric"], now, wanted, ""]
    change, unit = row["change"], row["unit"]
    wanted = f"{amount(row['baseline']['value'], unit)} ± {_tolerance_text(row['tolerance'], unit)}"
    moved = figure(change, unit if unit == SHARE else "", change=True)
    return [row["verdict"], row["metric"], now, wanted, moved]


def sentence(row: Row) -> Text:
    _, metric, now, wanted, moved = cells(row)
    if row["kind"] == "target":
        return say(f"{metric} is ", now, f", and its target is {wanted}.")
    baseline, tolerance = amount(row["baseline"]["value"], row["unit"]), _tolerance_text(row["tolerance"], row["unit"])
    against = f" from the baseline's {baseline}, with a tolerance of {tolerance}."
    return say(f"{metric} is ", now, ": a change of ", moved, against)


def case_cells(summary: Row, case: Row) -> list[str]:
    """Under CASE_HEADERS."""
    verdicts = [row["verdict"] for row in rows_of(summary, case)]
    verdict = case["verdict"] or ("recorded" if summary["updated"] else "nothing to judge")
    counts = [str(verdicts.count(name)) for name in ("pass", "fail", "inconclusive")]
    return [case["scenario"], str(case["players"]), verdict, f"{case['games']:,}", *counts]


def cause(case: Row, detail: str = "") -> str:
    """Which of the rules, the bots and the toolkit have changed since the baseline."""
    changed = [f"the {part}" for part, changes in case["changed"].items() if changes]
    same = [f"the {part}" for part, changes in case["changed"].items() if not changes]
    if not changed:
        return "The rules, the bots and the toolkit are those of the baseline."
    return (
        f"Changed since the baseline: {' and '.join(changed)}{detail}."
        + f" Unchanged: {' and '.join(same)}." * bool(same)
    )


def _tolerance_text(tolerance: float, unit: str) -> str:
    shown = float(f"{tolerance * (100 if unit == SHARE else 1):.2g}")
    return f"{shown} points" if unit == SHARE else f"{shown:g}"
