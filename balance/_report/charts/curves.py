"""Plots with two axes."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from balance._report.canvas import LINE, MARGIN, SMALL, WIDTH, Canvas, Entry
from balance._report.charts.scales import (
    Band,
    Reference,
    Scale,
    limits,
    numbers_of,
    say_empty,
    ticks,
    value_label,
)
from balance._report.colours import BLUE, FAINT, GREY, INK, MUTED, RED, RED_INK, WHITE
from balance._report.fonts import width_of, wrap

_HEIGHT = 150
_MOST_MARKERS, _MOST_LABELS = 12, 7


class Series(NamedTuple):
    label: str
    xs: Sequence[float]
    estimates: Sequence[Any]
    colour: str = BLUE
    dashed: bool = False
    of_experts: bool = False


def frame(
    canvas: Canvas,
    xs: Sequence[float],
    ys: Sequence[float | None],
    axes: tuple[str, str],
    unit: str,
    *,
    from_zero: bool = False,
    level: Reference | None = None,
    upright: Reference | None = None,
    band: Band | None = None,
) -> tuple[Scale, Scale]:
    """Axes that cover those numbers and both references, with `axes` for their names. Returns their scales."""
    canvas.paragraph(axes[1], MUTED, size=SMALL)
    top = canvas.bottom + 8 + 10 * bool(upright)
    y = Scale(*limits([*ys, *(level or ())[:1], *(band or ())[:2]], from_zero=from_zero), top + _HEIGHT, top)
    levels, across = ticks(y.low, y.high, 6, unit), [*xs, *([upright.at] if upright else ())]
    left = MARGIN + 7 + max(width_of(text, SMALL) for text in levels.values())
    x = Scale(*limits(across), left, WIDTH - MARGIN)
    if band:
        start, end = y.span(band)
        canvas.box(x.start, start, x.end, min(end, start - 2), band.colour)
    for at, text in levels.items():
        canvas.rule((x.start, y(at)), (x.end, y(at)), FAINT)
        canvas.text(left - 5, y(at), text, MUTED, "right", size=SMALL)
    canvas.rule((x.start, y.start), (x.end, y.start), GREY)
    is_whole = all(at == int(at) for at in across)
    for at, text in ticks(x.low, x.high, 10 if max(map(abs, across)) < 100 else 6, whole=is_whole).items():
        canvas.rule((x(at), y.start), (x(at), y.start + 3), GREY)
        canvas.text(x(at), y.start + 11, text, MUTED, "center", size=SMALL)
    if level:
        canvas.rule((x.start, y(level.at)), (x.end, y(level.at)), MUTED, dashed=True)
        canvas.text(x.end, y(level.at) - 8, level.label, MUTED, "right", size=SMALL)
    if upright:
        canvas.rule((x(upright.at), top), (x(upright.at), y.start), MUTED, dashed=True)
        canvas.text(x(upright.at), top - 8, upright.label, INK, "center", size=SMALL)
    canvas.bottom = y.start + 20
    for line in wrap(axes[0], x.end - x.start, SMALL):
        canvas.text((x.start + x.end) / 2, canvas.bottom + 7, line, MUTED, "center", size=SMALL)
        canvas.bottom += LINE
    return x, y


def curves(
    canvas: Canvas,
    series: Sequence[Series],
    axes: tuple[str, str],
    unit: str = "",
    *,
    labelled: bool = False,
    ring: float | None = None,
    **look: Any,
) -> None:
    """A line with a band for each series. `labelled` writes the values, and `ring` marks one x of the first series."""
    known = [
        (one, points)
        for one in series
        if (points := {at: found for at, e in zip(one.xs, one.estimates, strict=True) if (found := numbers_of(e))})
    ]
    if not known:
        return say_empty(canvas)
    ys = [end for _, points in known for numbers in points.values() for end in numbers]
    room = 0.08 * (max(ys) - min(ys)) * labelled
    ys += [max(ys) + room, min(ys) - room * (not look.get("from_zero"))]
    x, y = frame(canvas, [at for _, points in known for at in points], ys, axes, unit, **look)
    for one, points in known:
        edge = [(x(at), y(high)) for at, (_, _, high) in points.items()]
        edge += [(x(at), y(low)) for at, (_, low, _) in reversed(points.items())]
        canvas.area(edge, RED if one.of_experts else one.colour, 0.18)
    for one, points in known:
        _draw_line(canvas, one, [(x(at), y(value)) for at, (value, _, _) in points.items()])
    if labelled:
        _write_values(canvas, known, x, y, unit)
    if ring in known[0][1]:
        canvas.marker(x(ring), y(known[0][1][ring][0]), INK, "ring", 9)
    entries = [
        Entry(one.label, RED, "diamond") if one.of_experts else Entry(one.label, one.colour, _stroke(one))
        for one, _ in known
    ]
    canvas.legend([*(entries if entries[1:] else ()), *([look["band"].entry] if look.get("band") else ())])
    return None


def _stroke(one: Series) -> Any:
    return "dashes" if one.dashed else "line"


def _draw_line(canvas: Canvas, one: Series, places: Sequence[tuple[float, float]]) -> None:
    colour = RED if one.of_experts else one.colour
    canvas.line(places, colour, 1.2 if one.of_experts else 2, dashed=one.dashed)
    if one.of_experts or len(places) <= _MOST_MARKERS:
        for place in places[:: math.ceil(len(places) / _MOST_MARKERS)]:
            canvas.marker(*place, colour, "diamond" if one.of_experts else "dot", 3.2)


def _write_values(
    canvas: Canvas, known: Sequence[tuple[Series, dict[float, Any]]], x: Scale, y: Scale, unit: str
) -> None:
    """Of the ends, the extremes and as many more as there is room for, each on the side away from the other curve."""
    for one, points in known:
        by_value, taken = sorted(points, key=lambda at: points[at][0]), list[float]()
        rest = points if len(points) <= _MOST_LABELS else ()
        for at in itertools.chain((min(points), max(points), by_value[0], by_value[-1]), rest):
            text = value_label(points[at], unit)
            if all(abs(x(at) - other) > width_of(text, SMALL) + 4 for other in taken):
                taken.append(x(at))
                others = [(theirs[at][0], other.of_experts) for other, theirs in known if at in theirs]
                is_top = (points[at][0], one.of_experts) == max(others)
                height = min(y(points[at][0]) + (-12 if is_top else 13), y.start - 7)
                reach = width_of(text, SMALL) / 2
                canvas.box(x(at) - reach, height - 6, x(at) + reach, height + 6, WHITE, 0.7)
                canvas.text(x(at), height, text, RED_INK if one.of_experts else one.colour, "center", size=SMALL)
