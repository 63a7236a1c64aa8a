"""The page of `tune`."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from balance._game.scenario import Scenario, with_overrides
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.page import NARROW, WIDE, Plot, Section
from balance._results.result import Result
from balance._studies.opinion.wording import opinion_section, span
from balance._studies.tune.summary import Judged, Summary, main_tables, pick_name, their_row
from balance._studies.varying import as_overrides

_MAX_PANELS = 12
_LOOKS = {
    "met": (charts.BLUE, "o"),
    "undecided": (charts.ORANGE, "s"),
    "unconfirmed": (charts.PINK, "D"),
    "stalls": (charts.RED, "v"),
    "missed": (charts.GREY, "x"),
}
_SEARCH = (
    "The size of a change is the sum of its steps, each as a share of its key's range. Candidates that clearly missed "
    "were dropped after a few games, so their values are rough. `tables/candidates.csv` has them all, with intervals."
)


def rules_to_playtest(result: Result) -> Scenario:
    return with_overrides(result.scenario, as_overrides(result.summary["changed"]), source="--vary")


def sections(result: Result[Summary]) -> list[Section]:
    panels = min(len(result.summary["targets"]), _MAX_PANELS)
    width, down = WIDE if panels > 1 else NARROW, -(-panels // 2)
    caption = "With 95% intervals. The target is shaded, and is met when the whole interval lies inside."
    targets = Plot("targets", caption, partial(_draw_targets, result), (width, 0.5 + 1.6 * down))
    caption = "Each mark is a rule set, the ring is the pick, and the target is shaded."
    candidates = Plot("candidates", caption, partial(_draw_candidates, result), (width, 0.9 + 2.2 * down))
    judged, runners_up = main_tables(result)
    return [
        Section("The pick", "`tuned.toml` holds these rules.", [targets], [judged]),
        Section("The search", _SEARCH, [candidates], [runners_up]),
        *([opinion_section(second["games"])] if (second := result.summary.get("second_opinion")) else []),
    ]


def _panels(result: Result[Summary], figure: Figure) -> list[tuple[Axes, Judged, str]]:
    """Axes for each target, with the target and its unit."""
    targets, panels = result.summary["targets"][:_MAX_PANELS], []
    for place, target in enumerate(targets, 1):
        title = f"{charts.short(target['metric'], 40)}, {target['players']} players"
        ax = figure.add_subplot(-(-len(targets) // 2), min(len(targets), 2), place, title=title)
        unit = result._featured[target["metric"]].unit
        panels.append((ax, target, "%" if unit == SHARE else unit))
    return panels


def _band(target: Mapping[str, Any], unit: str, limits: tuple[float, float]) -> tuple[list[float], list[float]]:
    """The part of the axis to shade, and limits that show it."""
    ends = [None if target[side] is None else target[side] * (100 if unit == "%" else 1) for side in ("min", "max")]
    seen = [*limits, *(end for end in ends if end is not None)]
    margin = 0.06 * (max(seen) - min(seen))
    shown = [min(seen) - margin, max(seen) + margin]
    return [edge if end is None else end for end, edge in zip(ends, shown, strict=True)], shown


def _draw_targets(result: Result[Summary], figure: Figure) -> None:
    charts.set_title(figure, "Before and after, against the targets")
    labels = ["unchanged", pick_name(result.summary)]
    for (ax, target, unit), before in zip(_panels(result, figure), result.summary["unchanged"], strict=False):
        theirs = their_row(result.summary, target)
        rows: dict[str, Any] = {labels[0]: before, labels[1]: target}
        rows |= {"experts": span(theirs)} if theirs else {}
        colours = [charts.GREY, charts.BLUE, charts.RED][: len(rows)]
        charts.dots(ax, list(rows), rows.values(), percent=unit == "%", colours=colours)
        if ax.axison:
            band, limits = _band(target, unit, ax.get_xlim())
            ax.axvspan(*band, color=charts.GREEN, alpha=0.15, linewidth=0)
            ax.set(xlim=limits, xlabel=unit)


def _draw_candidates(result: Result[Summary], figure: Figure) -> None:
    charts.set_title(figure, "Every rule set tried")
    table, marks = result.tables["candidates"], {}
    for ax, target, unit in _panels(result, figure):
        rows = table[table["metric"] == target["metric"]]
        if len(result.summary["by_players"]) > 1:
            rows = rows[rows["players"] == target["players"]]
        scale = 100 if unit == "%" else 1
        for status, (colour, marker) in _LOOKS.items():
            if len(some := rows[rows["status"] == status]):
                values = some["value"].astype(float) * scale
                marks[status] = ax.scatter(some["distance"], values, s=18, color=colour, marker=marker, zorder=3)
        if target["value"] is not None:
            where = result.summary["distance"], target["value"] * scale
            ax.plot(*where, marker="o", markersize=11, fillstyle="none", color=charts.INK)
        band, limits = _band(target, unit, ax.get_ylim())
        ax.axhspan(*band, color=charts.GREEN, alpha=0.15, linewidth=0)
        ax.set(ylim=limits, xlabel="size of the change", ylabel=unit)
    charts.legend(ax, list(marks.values()), list(marks))
