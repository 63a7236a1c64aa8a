"""The page of `sweep`: curves for one key, and heat maps for more."""

import itertools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from balance._game.scenario.wording import key_label, value_words
from balance._report import charts
from balance._report.canvas import Canvas
from balance._report.colours import MUTED
from balance._report.page import Plot, Section
from balance._results.result import Result
from balance._results.text import Key, figure, say
from balance._studies.naming import Names, names_of
from balance._studies.opinion.wording import opinion_section
from balance._studies.sweep.overview import points_tables
from balance._studies.sweep.shapes import Curve, Points, are_numbers, curve_of, todays_value
from balance._studies.sweep.summary import Summary, their_points, varied_keys
from balance._studies.sweep.telling import target_of

_MAX_PLOTS = 12


def sections(result: Result[Summary]) -> list[Section]:
    summary, names = result.summary, names_of(result)
    linked, (own, theirs) = {finding.plot for finding in result._findings}, points_tables(result)
    shown = [name for at, name in enumerate(result._featured) if at < _MAX_PLOTS or name in linked]
    plots = [_plot(result, names, name) for name in shown if summary["points"][1:]]
    text = "Every rule set got the same deals and dice. In the results folder, `tables/points.csv` has more measures."
    found = [Section("Value by value", text, plots, [replace(own, folded=bool(plots))])]
    return [*found, opinion_section([replace(theirs, folded=True)])] if theirs.rows else found


def _plot(result: Result[Summary], names: Names, name: str) -> Plot:
    summary, keys = result.summary, varied_keys(result.summary)
    own: Points = summary["points"]
    asked: Points = their_points(summary)
    today = {key: todays_value(result.summary, result.scenario, key) for key in keys}

    def draw(canvas: Canvas) -> None:
        curves = {key: curve_of(own, key, name, 0) for key in keys}
        main = max(keys, key=lambda key: curves[key].size)
        canvas.paragraph("On average over the other rules" * bool(keys[1:]), MUTED)
        _draw_line(canvas, result, names, name, main, (curves[main], curve_of(asked, main, name, 0)))
        for whose, points in {"the fast bots": own, "the experts": asked}.items():
            if points and keys[1:]:
                canvas.bottom += 10
                canvas.paragraph("Every combination" + f", for {whose}" * bool(asked), bold=True)
                _draw_grid(canvas, result, names, name, points, today)

    is_idle = not any(point["metrics"].get(name, {}).get("value") for point in (*own, *asked))
    on_grid = keys[1:] and all(today[key] in summary["vary"][key] for key in keys)
    caption = say("The frame marks today's rules. " * bool(on_grid), names.label(name), Key(name))
    return Plot(name, names.label(name), caption, draw, folded=is_idle)


def _draw_line(
    canvas: Canvas, result: Result[Summary], names: Names, name: str, key: str, curves: tuple[Curve, Curve]
) -> None:
    """The fast bots' curve, and the experts'."""
    (own, theirs), unit, values = curves, names.unit(name), result.summary["vary"][key]
    label, today = key_label(result.scenario, key), todays_value(result.summary, result.scenario, key)
    counts = {point["players"] for point in result.summary["points"]}
    targets = {target_of(result.scenario, name, count) for count in counts}
    band = charts.Band(*bounds) if len(targets) == 1 and (bounds := targets.pop()) else None
    if not are_numbers(values):  # a line between words or lists would suggest an order
        by_value = [dict(zip(map(repr, curve.values), curve.estimates, strict=True)) for curve in curves]
        rows = [
            charts.Row(
                value_words(value) + " (today)" * (value == today),
                [charts.Mark(by_value[0].get(repr(value)), by_value[1].get(repr(value)))],
            )
            for value in values
        ]
        canvas.paragraph(f"{label}:")
        return charts.rows(canvas, rows, unit, names.axis(name), band=band)
    series = [
        charts.Series("fast bots", own.values, own.estimates),
        charts.Series("experts", theirs.values, theirs.estimates, of_experts=True),
    ]
    # Far outside the values tried, today's would squeeze the curve into a corner.
    is_near = are_numbers([today]) and 2 * min(values) - max(values) <= today <= 2 * max(values) - min(values)
    mark = charts.Reference(today, f"today: {today}") if is_near else None
    axes = (label + f" (today {value_words(today)})" * (not is_near), names.axis(name))
    return charts.curves(canvas, series, axes, unit, labelled=True, upright=mark, band=band)


def _draw_grid(
    canvas: Canvas, result: Result[Summary], names: Names, name: str, points: Points, today: Mapping[str, Any]
) -> None:
    """The last key runs across, and all the others down."""
    found = {repr([point["set"][key] for key in today]): point["metrics"].get(name) or {} for point in points}
    tried = {key: [point["set"][key] for point in points] for key in today}
    *others, across = ([value for value in result.summary["vary"][key] if value in tried[key]] for key in today)
    down, now = list(itertools.product(*others)), tuple(today.values())

    def told(at: list[Any]) -> tuple[float | None, str]:
        one = figure(found.get(repr(at), {}), names.unit(name))
        return one.value, one.pieces()[0] + "%" * (one.pieces()[1] == "%")

    *rows, columns = (key_label(result.scenario, key) for key in today)
    charts.heat_map(
        canvas,
        [[told([*row, value]) for value in across] for row in down],
        [" / ".join(map(value_words, row)) for row in down],
        list(map(value_words, across)),
        (columns, " / ".join(rows)),
        framed=(down.index(now[:-1]), across.index(now[-1])) if now[:-1] in down and now[-1] in across else None,
    )
