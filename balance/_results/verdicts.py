"""The results of a check in words, the same on the terminal, in check.md, in junit.xml and on the page."""

from collections.abc import Iterable, Mapping
from typing import Any

from balance._metrics.declaration import SHARE
from balance._results.wording import amount, figure, target_text

Row = Mapping[str, Any]  # an entry of a check's `results` or `cases`

HEADERS = ("Verdict", "Metric", "Now", "Must be", "Change")
CASE_HEADERS = ("Scenario", "Players", "Verdict", "Games", "Pass", "Fail", "Inconclusive")
_ORDER = ("fail", "inconclusive", "pass")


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


def cells(row: Row) -> list[str]:
    """Under HEADERS."""
    now = figure(row["value"], row["low"], row["high"], row["unit"])
    if row["kind"] == "target":
        open_ended = row["min"] is None and row["max"] is None
        wanted = "anything" if open_ended else target_text(row["min"], row["max"], row["unit"])
        return [row["verdict"], row["metric"], now, wanted, ""]
    change, unit = row["change"], row["unit"]
    wanted = f"{amount(row['baseline']['value'], unit)} ± {_tolerance_text(row['tolerance'], unit)}"
    moved = figure(change["value"], change["low"], change["high"], unit if unit == SHARE else "", change=True)
    return [row["verdict"], row["metric"], now, wanted, moved]


def sentence(row: Row) -> str:
    _, metric, now, wanted, moved = cells(row)
    if row["kind"] == "target":
        return f"{metric} is {now}, and its target is {wanted}."
    baseline, tolerance = wanted.split(" ± ")
    return f"{metric} is {now}: a change of {moved} from the baseline's {baseline}, with a tolerance of {tolerance}."


def case_cells(summary: Row, case: Row) -> list[str]:
    """Under CASE_HEADERS."""
    verdicts = [row["verdict"] for row in rows_of(summary, case)]
    verdict = case["verdict"] or ("recorded" if summary["updated"] else "nothing to judge")
    counts = [str(verdicts.count(name)) for name in ("pass", "fail", "inconclusive")]
    return [case["scenario"], str(case["players"]), verdict, f"{case['games']:,}", *counts]


def cause(case: Row) -> str:
    """Which of the rules, the bots and the toolkit have changed since the baseline."""
    changed = [f"the {part}" for part, changes in case["changed"].items() if changes]
    same = [f"the {part}" for part, changes in case["changed"].items() if not changes]
    if not changed:
        return "The rules, the bots and the toolkit are those of the baseline."
    return f"Changed since the baseline: {' and '.join(changed)}." + f" Unchanged: {' and '.join(same)}." * bool(same)


def _tolerance_text(tolerance: float, unit: str) -> str:
    shown = float(f"{tolerance * (100 if unit == SHARE else 1):.2g}")
    return f"{shown} points" if unit == SHARE else f"{shown:g}"
