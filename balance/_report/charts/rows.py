"""Plots with a row for each thing: dots or bars with their intervals and values."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from balance._report.canvas import LINE, MARGIN, SIZE, SMALL, WIDTH, Canvas, Entry
from balance._report.charts.scales import (
    EXPERTS,
    Band,
    Reference,
    Scale,
    limits,
    numbers_of,
    say_empty,
    ticks,
    value_label,
)
from balance._report.colours import BLUE, FAINT, INK, MUTED, RED, RED_INK, SKY, WHITE, ink_on
from balance._report.fonts import width_of, wrap
from balance._report.page import Plot
from balance._results.text import Words

_WIDEST_LABEL = 140
_MARK, _BETWEEN = 16, 8  # the height of a mark, and the gap between rows


class Mark(NamedTuple):
    estimate: Any
    experts: Any = None
    colour: str | None = None


class Row(NamedTuple):
    label: str
    marks: Sequence[Mark]


def simple_rows(
    estimates: Mapping[str, Any], experts: Sequence[Any] | None = None, colours: Sequence[str] | None = None
) -> list[Row]:
    """One mark for each label."""
    nothing = [None] * len(estimates)
    marks = map(Mark, estimates.values(), experts or nothing, colours or nothing)
    return [Row(label, [mark]) for label, mark in zip(estimates, marks, strict=True)]


def row_plot(name: str, title: str, caption: Words, some: Sequence[Row], unit: str, axis: str, **look: Any) -> Plot:
    return Plot(name, title, caption, lambda canvas: rows(canvas, some, unit, axis, **look))


def rows(
    canvas: Canvas,
    some: Sequence[Row],
    unit: str,
    axis: str,
    *,
    bars: bool = False,
    reference: Reference | None = None,
    band: Band | None = None,
    covering: Sequence[float] = (),
    legend: Sequence[Entry] | None = (),
) -> None:
    """`axis` says what is counted, and it reaches at least to `covering`. A `legend` of None leaves out all of it."""
    marks = [mark for row in some for mark in row.marks]
    known = [numbers for mark in marks for one in mark[:2] if (numbers := numbers_of(one))]
    if not known:
        return say_empty(canvas)
    asked = any(numbers_of(mark.experts) for mark in marks)
    labels, left = _labels([row.label for row in some])
    own, theirs = (max(width_of(value_label(mark[at], unit), SMALL) for mark in marks) + 8 for at in (0, 1))
    columns = (WIDTH - MARGIN - theirs, WIDTH - MARGIN) if asked else (WIDTH - MARGIN,)
    seen = [*(end for numbers in known for end in numbers), *covering, *(reference or ())[:1], *(band or ())[:2]]
    x = Scale(*limits([*seen, *(band.room(seen) if band else ())], from_zero=bars), left, columns[0] - own - 2)

    top = canvas.bottom + 4 + LINE * bool(reference and reference.label)
    heights = [
        max(_MARK * len(row.marks), LINE * len(lines)) + _BETWEEN for row, lines in zip(some, labels, strict=True)
    ]
    _ground(canvas, x, top, top + sum(heights), unit, axis, reference, band)
    for row, lines, height in zip(some, labels, heights, strict=True):
        _write_label(canvas, lines, left, top + height / 2)
        for place, mark in enumerate(row.marks):
            y = top + height / 2 + _MARK * (place - (len(row.marks) - 1) / 2)
            _draw_mark(canvas, x, y, mark, bars)
            for right, estimate, colour in zip(columns, mark, (INK, RED_INK), strict=False):
                canvas.text(right, y, value_label(estimate, unit), colour, "right", size=SMALL)
        top += height
    if legend is not None:
        colour, *others = {mark.colour or (SKY if bars else BLUE) for mark in marks}
        fast = [Entry("fast bots", MUTED if others else colour, "bar" if bars else "dot")] * asked
        canvas.legend([*(legend or fast), *[EXPERTS] * asked, *([band.entry] if band else ())])
    return None


def stacked_rows(canvas: Canvas, shares: Mapping[str, Sequence[float]], parts: Sequence[Entry]) -> None:
    """Each row's shares of a whole, with their percentages where those fit."""
    labels, left = _labels(list(shares))
    x = Scale(0, 1, left, WIDTH - MARGIN)
    canvas.bottom += 4
    for lines, row in zip(labels, shares.values(), strict=True):
        height, start = max(LINE * len(lines), 22) + 4, 0.0
        y = canvas.bottom + height / 2
        _write_label(canvas, lines, left, y)
        for share, part in zip(row, parts, strict=True):
            if share > 0:
                canvas.box(x(start), y - 11, x(start + share), y + 11, part.colour)
                canvas.rule((x(start), y - 11), (x(start), y + 11), WHITE)
                if x(share) - x(0) > width_of(text := f"{share:.0%}", SMALL) + 3:
                    canvas.text(x(start + share / 2), y, text, ink_on(part.colour), "center", size=SMALL)
                start += share
        canvas.bottom += height
    canvas.legend(parts)


def _labels(labels: Sequence[str]) -> tuple[list[list[str]], float]:
    """Their lines, and where the marks begin."""
    wrapped = [wrap(label, _WIDEST_LABEL, SIZE, most=4) for label in labels]
    return wrapped, MARGIN + 10 + max(width_of(line, SIZE) for lines in wrapped for line in lines)


def _write_label(canvas: Canvas, lines: Sequence[str], left: float, middle: float) -> None:
    for place, line in enumerate(lines):
        canvas.text(left - 8, middle + LINE * (place - (len(lines) - 1) / 2), line, align="right")


def _ground(
    canvas: Canvas,
    x: Scale,
    top: float,
    foot: float,
    unit: str,
    axis: str,
    reference: Reference | None,
    band: Band | None,
) -> None:
    if band:
        start, end = x.span(band)
        canvas.box(start, top, max(end, start + 2), foot, band.colour)
    widest = max(width_of(text, SMALL) for text in ticks(x.low, x.high, 5, unit).values())
    for at, text in ticks(x.low, x.high, max(min(int((x.end - x.start) / (widest + 8)), 6), 2), unit).items():
        canvas.rule((x(at), top), (x(at), foot), FAINT)
        canvas.text(x(at), foot + 9, text, MUTED, "center", size=SMALL)
    if reference:
        canvas.rule((x(reference.at), top), (x(reference.at), foot), MUTED, dashed=True)
        canvas.text(x(reference.at), top - 8, reference.label, MUTED, "center", size=SMALL)
    canvas.bottom = foot + 18
    for line in wrap(axis, WIDTH - 2 * MARGIN, SMALL) if axis else ():
        canvas.text((x.start + x.end) / 2, canvas.bottom + 7, line, MUTED, "center", size=SMALL)
        canvas.bottom += LINE


def _draw_mark(canvas: Canvas, x: Scale, y: float, mark: Mark, is_bar: bool) -> None:
    theirs = numbers_of(mark.experts)
    if own := numbers_of(mark.estimate):
        value, low, high = (x(number) for number in own)
        middle = y - 3 * (bool(theirs) and not is_bar)
        if is_bar:
            canvas.box(x(0), y - 7, value, y + 7, mark.colour or SKY)
        canvas.rule((low, middle), (high, middle), INK, 1)
        if not is_bar:
            canvas.marker(value, middle, mark.colour or BLUE)
    if theirs:
        value, low, high = (x(number) for number in theirs)
        lower = y + (3 if is_bar else 5)
        canvas.rule((low, lower), (high, lower), RED, 1)
        canvas.marker(value, lower, RED, "diamond", 3.5)
