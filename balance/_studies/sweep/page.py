"""The page of `sweep`: curves for one key, and heat maps for two."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from matplotlib.figure import Figure

from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.page import NARROW, WIDE, Plot, Section, size_for_rows
from balance._results.result import About, Result
from balance._results.text import value_text
from balance._studies.opinion.wording import opinion_section, span
from balance._studies.sweep.summary import Summary, points_table, their_table

_MAX_PLOTS = 12
_UNKNOWN = dict.fromkeys(("value", "low", "high"))


def sections(result: Result[Summary]) -> list[Section]:
    summary = result.summary
    keys = [key for key, values in summary["vary"].items() if len(values) > 1] or list(summary["vary"])[:1]
    shown = itertools.islice(result._featured.items(), _MAX_PLOTS)
    plots = [_plot(summary, keys, name, about) for name, about in shown]
    text = "Every point played the same seeds. `tables/points.csv` has every main metric at every point."
    found = [Section("Across the grid", text, plots, [points_table(result)])]
    if second := summary.get("second_opinion"):
        values = {
            key: [one for one in summary["vary"][key] if any(point["set"][key] == one for point in second["points"])]
            for key in keys
        }
        featured = itertools.islice(result._featured.items(), _MAX_PLOTS if keys[1:] else 0)
        maps = [_heat_map(f"{name}-experts", values, second["points"], name, about) for name, about in featured]
        found.append(replace(opinion_section(second["games"], their_table(result)), plots=maps))
    return found


def _plot(summary: Summary, keys: Sequence[str], name: str, about: About) -> Plot:
    if keys[1:]:
        return _heat_map(name, {key: summary["vary"][key] for key in keys}, summary["points"], name, about)
    key, percent, asked = (
        keys[0],
        about.unit == SHARE,
        summary["second_opinion"]["points"] if "second_opinion" in summary else [],
    )
    values, unit = summary["vary"][key], "%" if percent else about.unit
    fast = {repr(point["set"][key]): point["metrics"].get(name, _UNKNOWN) for point in summary["points"]}
    theirs = {repr(point["set"][key]): span(point["metrics"].get(name)) for point in asked}

    def draw(figure: Figure) -> None:
        if all(type(value) in (int, float) for value in values):
            ax, x = charts.axes(figure, about.meaning, x=charts.short(key, 50), y=unit), sorted(values)
            some = [value for value in x if repr(value) in theirs]
            second = (some, [theirs[repr(value)] for value in some]) if asked else None
            charts.curves(ax, x, {name: [fast[repr(value)] for value in x]}, percent=percent, second=second)
        else:  # a line between words or lists would suggest an order
            ax, marks = (
                charts.axes(figure, about.meaning, x=unit, y=charts.short(key, 50)),
                [theirs.get(value, span(None)) for value in fast],
            )
            charts.dots(
                ax, list(map(value_text, values)), fast.values(), percent=percent, second=marks if asked else None
            )

    return Plot(name, f"`{name}`, with its 95% interval.", draw)


def _heat_map(
    plot: str, axes: Mapping[str, list[Any]], points: Sequence[Mapping[str, Any]], name: str, about: About
) -> Plot:
    """The last key runs across, and all the others down."""
    (*down, last), percent = axes, about.unit == SHARE
    found = {repr(tuple(point["set"][key] for key in axes)): point["metrics"].get(name, _UNKNOWN) for point in points}
    value, low, high = charts.columns_of(
        (found.get(repr(at), _UNKNOWN) for at in itertools.product(*axes.values())), percent
    )
    rows = [", ".join(map(value_text, row)) for row in itertools.product(*(axes[key] for key in down))]
    widest = max((width for width in (*(high - value), *(value - low)) if not math.isnan(width)), default=None)
    known = f" Every 95% interval is within ±{widest:.2g}{' points' * percent}." if widest is not None else ""
    title = f"{about.meaning} ({'%' if percent else about.unit})" + ", for the experts" * (plot != name)

    def draw(figure: Figure) -> None:
        ax = charts.axes(figure, title, x=charts.short(last, 50), y=charts.short(", ".join(down), 50))
        charts.heat_map(ax, value / (100 if percent else 1), rows, list(map(value_text, axes[last])), percent=percent)

    return Plot(
        plot, f"`{name}`.{known}", draw, size_for_rows(min(len(rows), 24) + 2, NARROW if len(axes[last]) <= 7 else WIDE)
    )
