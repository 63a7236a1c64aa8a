"""The page of `sweep`: curves for one key, and heat maps for two."""

import itertools
import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.page import NARROW, WIDE, Plot, Section, size_for_rows
from balance._results.result import About, Result
from balance._results.text import value_text
from balance._studies.sweep.summary import Summary, points_table

_MAX_PLOTS = 12
_UNKNOWN = dict.fromkeys(("value", "low", "high"))


def sections(result: Result[Summary]) -> list[Section]:
    summary = result.summary
    keys = [key for key, values in summary["vary"].items() if len(values) > 1] or list(summary["vary"])[:1]
    shown = itertools.islice(result._featured.items(), _MAX_PLOTS)
    plots = [_plot(summary, keys, name, about) for name, about in shown]
    text = "Every point played the same seeds. `tables/points.csv` has every main metric at every point."
    return [Section("Across the grid", text, plots, [points_table(result)])]


def _plot(summary: Summary, keys: Sequence[str], name: str, about: About) -> Plot:
    estimates = [point["metrics"].get(name, _UNKNOWN) for point in summary["points"]]
    title, percent = about.meaning, about.unit == SHARE
    unit = "%" if percent else about.unit
    across = summary["vary"][keys[-1]]
    if len(keys) == 1:
        return Plot(
            name, f"`{name}`, with its 95% interval.", partial(_draw_curve, title, keys[0], across, estimates, unit)
        )
    # The last key changes fastest among the points, so it runs across and all the others down.
    rows = [", ".join(map(value_text, row)) for row in itertools.product(*(summary["vary"][key] for key in keys[:-1]))]
    value, low, high = charts.columns_of(estimates, percent)
    widest = max((width for width in (*(high - value), *(value - low)) if not math.isnan(width)), default=None)
    known = f" Every 95% interval is within ±{widest:.2g}{' points' * percent}." if widest is not None else ""

    def draw(figure: Figure) -> None:
        ax = charts.axes(
            figure, f"{title} ({unit})", x=charts.short(keys[-1], 50), y=charts.short(", ".join(keys[:-1]), 50)
        )
        charts.heat_map(ax, value / (100 if percent else 1), rows, list(map(value_text, across)), percent=percent)

    size = size_for_rows(min(len(rows), 24) + 2, NARROW if len(across) <= 7 else WIDE)
    return Plot(name, f"`{name}`.{known}", draw, size)


def _draw_curve(
    title: str, key: str, values: Sequence[Any], estimates: Sequence[Any], unit: str, figure: Figure
) -> None:
    key = charts.short(key, 50)
    if all(type(value) in (int, float) for value in values):
        x, ordered = zip(*sorted(zip(values, estimates, strict=True), key=lambda pair: pair[0]), strict=True)
        charts.curves(charts.axes(figure, title, x=key, y=unit), x, {title: ordered}, percent=unit == "%")
    else:  # a line between words or lists would suggest an order
        ax = charts.axes(figure, title, x=unit, y=key)
        charts.dots(ax, list(map(value_text, values)), estimates, percent=unit == "%")
