"""The tables that compare, sweep, price and tune show both on the terminal and on their pages."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from balance._metrics.declaration import SHARE
from balance._report.page import TableView
from balance._results.result import Result
from balance._results.wording import amount, figure, point_text, target_text, value_text

_MOST_MOVED, _MOST_POINTS = 12, 40


def main_tables(result: Result) -> list[TableView]:
    """What fits a terminal."""
    match result.summary["command"]:
        case "compare":
            names = list(dict.fromkeys([*result._extras["leading"], *moved_metrics(result)[:_MOST_MOVED]]))
            tables = [differences_table(result, "The main differences (b less a)", names)]
            return [*tables, robust_table(result, result._extras["leading"])] if "robust" in result.summary else tables
        case "sweep":
            return [points_table(result, _MOST_POINTS)]
        case "price":
            return [prices_table(result)]
    return [targets_table(result), runners_up_table(result)]


def estimate_text(row: Mapping[str, Any] | None, unit: str, *, change: bool = False) -> str:
    """Without the unit's name, which a table states once."""
    if row is None or row["value"] is None:
        return "-"
    return figure(row["value"], row["low"], row["high"], unit if unit == SHARE else "", change=change)


def moved_metrics(result: Result) -> list[str]:
    """Those judged higher or lower, the largest against its tolerance first."""
    rows = {name: row for name, row in result.summary["differences"].items() if row["verdict"] in ("higher", "lower")}
    return sorted(rows, key=lambda name: rows[name]["tolerance"] / abs(rows[name]["value"]))


def metric_units(result: Result) -> dict[str, str]:
    table = result.tables["differences"]
    return dict(zip(table["metric"], table["unit"], strict=True))


def differences_table(result: Result, title: str, names: Iterable[str], *, folded: bool = False) -> TableView:
    units, rows = metric_units(result), []
    for name in names:
        row, unit = result.summary["differences"][name], units[name]
        change = estimate_text(row, unit, change=True)
        rows.append([name, amount(row["a"], unit), amount(row["b"], unit), change, row["verdict"]])
    return TableView(title, ["Metric", "a", "b", "Difference (95% interval)", "Verdict"], rows, folded)


def robust_table(result: Result, names: Iterable[str], *, folded: bool = False) -> TableView:
    agreement, by_bots = result.summary["robust"]["agreement"], result.summary["robust"]["differences"]
    rows = [
        [name, *(found[name]["verdict"] if name in found else "-" for found in by_bots.values()), agreement[name]]
        for name in names
        if name in agreement
    ]
    title = "Verdicts by bot" + ", for every metric" * folded
    return TableView(title, ["Metric", *by_bots, "Overall"], rows, folded)


def points_table(result: Result, most: int | None = None) -> TableView:
    """With `most`, that many rows at most, and bare values where intervals would not fit a line."""
    shown, points = result._extras["shown"], result.summary["points"]
    bare = most is not None and len(shown) > 3

    def cell(estimate: Mapping[str, Any] | None, unit: str) -> str:
        known = estimate is not None and estimate["value"] is not None
        return amount(estimate["value"], unit) if bare and estimate and known else estimate_text(estimate, unit)

    rows = [
        [*map(value_text, point["set"].values()), *(cell(point["metrics"].get(n), shown[n]["unit"]) for n in shown)]
        for point in points[:most]
    ]
    title = "Points" if len(rows) == len(points) else f"The first {len(rows)} of {len(points)} points"
    title += " (tables/points.csv has every metric, with its interval)" * (most is not None)
    return TableView(title, [*result.summary["vary"], *shown], rows, folded=len(rows) > _MOST_POINTS)


def prices_table(result: Result) -> TableView:
    rows = [
        [
            name,
            f"{entry['cost']} {entry['unit'].removesuffix('s' * (entry['cost'] == 1))}",
            amount(entry["used"]["value"], ""),
            estimate_text(entry["ban_effect"], SHARE, change=True).replace(" points", ""),
            estimate_text(entry["gold"], "", change=True),
            str(entry["break_even"]),
            entry["flag"] or "",
        ]
        for name, entry in result.summary["prices"].items()
    ]
    headers = ["Item", "Cost", "Uses", "Ban effect", "In gold", "Break-even", "Flag"]
    return TableView("Prices (uses per game; points of win rate that a ban loses)", headers, rows)


def targets_table(result: Result) -> TableView:
    rows = []
    for row, before in zip(result.summary["targets"], result.summary["unchanged"], strict=True):
        unit = result._extras["about"][row["metric"]]["unit"]
        aim = [row["metric"], str(row["players"]), target_text(row["min"], row["max"], unit)]
        rows.append([*aim, estimate_text(before, unit), estimate_text(row, unit), "yes" if row["met"] else "no"])
    headers = ["Metric", "Players", "Target", "Unchanged", "Tuned" if result.summary["met"] else "Nearest", "Met"]
    return TableView("Targets, on fresh seeds, under the rules in tuned.toml", headers, rows)


def runners_up_table(result: Result) -> TableView:
    def weakest(targets: Sequence[Mapping[str, Any]]) -> str:
        row = min(targets, key=lambda target: target["met"])
        where = f" ({row['players']} players)" * (len(result.summary["by_players"]) > 1)
        return f"{row['metric']}{where} {estimate_text(row, result._extras['about'][row['metric']]['unit'])}"

    rows = [
        [point_text(one["changed"]) or "unchanged", f"{one['distance']:.2f}", one["status"], weakest(one["targets"])]
        for one in result.summary["runners_up"]
    ]
    return TableView("Runners-up, as the search saw them", ["Change", "Size", "Status", "For example"], rows)
