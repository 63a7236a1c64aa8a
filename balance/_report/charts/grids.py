"""Heat maps."""

import math
from collections.abc import Mapping, Sequence

from balance._report.canvas import LINE, MARGIN, SMALL, WIDTH, Canvas
from balance._report.charts.scales import say_empty
from balance._report.colours import DIVERGING, INK, MUTED, SEQUENTIAL, ink_on, shade
from balance._report.fonts import width_of, wrap
from balance._report.page import Plot
from balance._results.text import amount

_WIDEST_LABEL, _WIDEST_CELL, _TALLEST_GRID = 112, 90, 900
_SIZES = (SMALL, 11, 10)
Cell = tuple[float | None, str]  # what sets its colour, and what it says


def heat_map(
    canvas: Canvas,
    cells: Sequence[Sequence[Cell]],
    down: Sequence[str],
    across: Sequence[str],
    axes: tuple[str, str] = ("", ""),
    *,
    centre: float | None = None,
    framed: tuple[int, int] | None = None,
) -> None:
    """With a `centre`, blue is above it and orange below. A grid too fine for its texts gets a colour scale instead.

    `axes` names the columns and the rows, and `framed` is a row and a column.
    """
    known = sorted((value, text) for row in cells for value, text in row if value is not None and not math.isnan(value))
    if not known:
        return say_empty(canvas)
    low, high, colours = known[0][0], known[-1][0], SEQUENTIAL if centre is None else DIVERGING
    if centre is not None:
        reach = max(high - centre, centre - low) or 1
        low, high = centre - reach, centre + reach

    def colour_of(value: float) -> str:
        return shade(colours, 0.1 + 0.8 * (value - low) / (high - low or 1))

    for name, text in zip(("Across", "Down"), axes, strict=True):
        canvas.paragraph(text and f"{name}: {text}", MUTED, size=SMALL)
    labels = [wrap(label, _WIDEST_LABEL, SMALL, most=3 if len(down) <= 30 else 1) for label in down]
    left = MARGIN + 8 + max(width_of(line, SMALL) for lines in labels for line in lines)
    width, tall = min((WIDTH - MARGIN - left) / len(across), _WIDEST_CELL), min(22, _TALLEST_GRID / len(down))
    longest = max({text for _, text in known}, key=lambda text: width_of(text, SMALL))
    size = next((size for size in _SIZES if width_of(longest, size) + 3 <= width and tall >= LINE), None)
    _head(canvas, across, left, width)
    for place, (lines, row) in enumerate(zip(labels, cells, strict=True)):
        top, height = canvas.bottom, max(tall, (LINE - 1) * len(lines) + 3) if lines[1:] else tall
        for at, line in enumerate(lines if place % math.ceil(LINE / tall) == 0 else ()):
            y = top + height / 2 + (LINE - 1) * (at - (len(lines) - 1) / 2)
            canvas.text(left - 6, y, line, align="right", size=SMALL)
        for column, (value, text) in enumerate(row):
            start, gap = left + column * width, min(1, width / 8, height / 8)
            inset = 2.5 * (framed == (place, column))
            if inset:
                canvas.box(start, top, start + width - gap, top + height - gap, INK)
            if value is not None and not math.isnan(value):
                ends = start + width - gap - inset, top + height - gap - inset
                canvas.box(start + inset, top + inset, *ends, colour_of(value))
                if size:
                    canvas.text(
                        start + width / 2, top + height / 2, text, ink_on(colour_of(value)), "center", size=size
                    )
        canvas.bottom += height
    if not size:
        _colour_scale(canvas, [colour_of(known[0][0] + (known[-1][0] - known[0][0]) * at / 19) for at in range(20)])
        canvas.text(96, canvas.bottom - 6, known[0][1], MUTED, "right", size=SMALL)
        canvas.text(304, canvas.bottom - 6, known[-1][1], MUTED, size=SMALL)
    return None


def _head(canvas: Canvas, labels: Sequence[str], left: float, width: float) -> None:
    """Level if every word fits its column, and otherwise upright."""
    if all(width_of(word, SMALL) <= width - 3 for label in labels for word in label.split()):
        wrapped = [wrap(label, width - 3, SMALL) for label in labels]
        canvas.bottom += 6 + LINE * max(map(len, wrapped))
        for column, lines in enumerate(wrapped):
            for at, line in enumerate(reversed(lines)):
                y = canvas.bottom - 9 - LINE * at
                canvas.text(left + (column + 0.5) * width, y, line, align="center", size=SMALL)
        return
    texts = {at: wrap(labels[at], 130, SMALL, most=1)[0] for at in range(0, len(labels), math.ceil(LINE / width))}
    canvas.bottom += 10 + max(width_of(text, SMALL) for text in texts.values())
    for column, text in texts.items():
        canvas.text(left + (column + 0.5) * width, canvas.bottom - 3, text, align="center", size=SMALL, upright=True)


def _colour_scale(canvas: Canvas, colours: Sequence[str]) -> None:
    canvas.bottom += 22
    for at, colour in enumerate(colours):
        canvas.box(100 + 10 * at, canvas.bottom - 12, 110 + 10 * at, canvas.bottom, colour)


def habit_plot(name: str, title: str, uses: Mapping[str, Sequence[float]], bots: Sequence[str]) -> Plot:
    """For each item, its uses by each bot."""

    def cells(row: Sequence[float]) -> list[Cell]:
        mean = sum(row) / len(row)
        # The 0.2 keeps a large ratio between two tiny numbers from taking the strongest colour.
        return [((number - mean) / (mean + 0.2), amount(number, "", most=1)) for number in row]

    def draw(canvas: Canvas) -> None:
        heat_map(canvas, list(map(cells, uses.values())), list(uses), bots, centre=0)

    caption = "Times per game, by one player. Blue is more than the bots' average for that row, and orange less."
    return Plot(name, title, caption, draw)
