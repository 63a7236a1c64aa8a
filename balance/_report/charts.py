"""The look that all plots share, and their primitives.

An estimate is (value, low, high) or a mapping with those keys, as in a summary. None and NaN stand for unknown.
With `percent`, shares from 0 to 1 are shown as percentages.
"""

import itertools
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from balance._report.page import NARROW, WIDE, Plot, size_for_rows
from balance._results.text import Words

INK, MUTED, FAINT = "#1f2933", "#5f6b76", "#e4e7ea"
# Okabe and Ito's palette, which colour-blind readers can tell apart. No plot relies on colour alone.
BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#98a2ab"
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, RED, INK, GREY)
PLAYER_COLOURS = {"red": "#c8321f", "blue": "#1565b8", "green": "#4cbf8f", "yellow": "#efc319"}
SEQUENTIAL = LinearSegmentedColormap.from_list("sequential", ["#f7f9fb", "#8fc0df", BLUE, "#08304f"])
DIVERGING = LinearSegmentedColormap.from_list("diverging", ["#b35806", "#f3c78b", "#f7f7f7", "#9cc7e2", "#08599c"])
_DASHES = ("-", "--", "-.", ":")
EXPERTS: dict[str, Any] = {"color": RED, "marker": "D", "markersize": 4, "markerfacecolor": "white", "zorder": 6}
_BOTH = ("fast bots", "experts")
_MARKERS = "osD^vPX*"

STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a name such as $x_{ stays text
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": MUTED,
    "axes.labelsize": 8.5,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.formatter.useoffset": False,
    "figure.titlesize": 10.5,
    "figure.titleweight": "bold",
    "grid.color": FAINT,
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 8.5,
    "ytick.labelsize": 8.5,
}

Estimates = Iterable[Any]
Numbers = npt.NDArray[np.float64]


def short(label: object, width: int = 26) -> str:
    """A label that fits beside a plot. The middle goes, because long names tend to differ at their ends."""
    text = "".join(character if character.isprintable() else " " for character in str(label))
    return text if len(text) <= width else f"{text[: width // 2]}…{text[-((width - 1) // 2) :]}"


def set_title(figure: Figure, title: str) -> None:
    width = figure.get_figwidth()
    figure.suptitle(textwrap.fill(title, int(width * 11)), x=0.08 / width, ha="left")


def axes(figure: Figure, title: str, *, x: str = "", y: str = "") -> Axes:
    """The one pair of axes of a titled plot. `x` and `y` name the units."""
    set_title(figure, title)
    return figure.add_subplot(xlabel=x, ylabel=y)


def columns_of(estimates: Estimates, percent: bool = False) -> tuple[Numbers, Numbers, Numbers]:
    rows = [[e[key] for key in ("value", "low", "high")] if isinstance(e, Mapping) else list(e) for e in estimates]
    value, low, high = np.array(rows, dtype=float).reshape(-1, 3).T * (100 if percent else 1)
    return value, low, high


def say_empty(ax: Axes, text: str = "Nothing to measure in these games") -> None:
    ax.set_axis_off()
    ax.text(0.5, 0.5, text, transform=ax.transAxes, ha="center", va="center", color=MUTED)


def legend(ax: Axes, handles: Sequence[Any], labels: Sequence[str]) -> None:
    """Below the plot, where it hides nothing."""
    names, figure = [short(label) for label in labels], ax.get_figure(root=True)
    assert figure is not None
    across = max(int(figure.get_figwidth() * 14 / (max(map(len, names)) + 7)), 1)
    rows = -(-len(names) // across)
    figure.legend(handles, names, loc="outside lower center", ncols=-(-len(names) // rows), columnspacing=1.2)


def number_text(value: float, percent: bool = False) -> str:
    digits = 0 if abs(value) >= 100 or not value else 1 if percent or abs(value) >= 10 else 2
    return f"{value:z,.{digits}f}" + "%" * percent


def label_rows(ax: Axes, labels: Sequence[object]) -> None:
    """One row for each label, the first on top."""
    ax.set_yticks(range(len(labels)), [short(label) for label in labels])
    ax.set_ylim(max(len(labels), 1) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.grid(axis="x")


def _reference(ax: Axes, at: float | None, label: str, percent: bool, *, upright: bool) -> None:
    if at is None:
        return
    at *= 100 if percent else 1
    (ax.axvline if upright else ax.axhline)(at, color=MUTED, linewidth=1, linestyle=(0, (4, 3)), zorder=2)
    if label and upright:
        ax.text(at, 1.01, label, transform=ax.get_xaxis_transform(), ha="center", va="bottom", size=8, color=MUTED)
    elif label:
        ax.text(1, at, label, transform=ax.get_yaxis_transform(), ha="right", va="bottom", size=8, color=MUTED)


def dots(
    ax: Axes,
    labels: Sequence[object],
    estimates: Estimates,
    *,
    percent: bool = False,
    reference: float | None = None,
    reference_label: str = "",
    colours: str | Sequence[str] | None = None,
    as_bars: bool = False,
    second: Estimates | None = None,
) -> None:
    """A row for each label: a dot or a bar from zero, its interval and its value. `second` is the experts'."""
    (value, low, high), rows = columns_of(estimates, percent), range(len(labels))
    if np.isnan(value).all():
        return say_empty(ax)
    _reference(ax, reference, reference_label, percent, upright=True)
    label_rows(ax, labels)
    ax.hlines(rows, low, high, color=INK, linewidth=1.3, zorder=3)
    for row, number in enumerate(value):
        text = "n/a" if np.isnan(number) else number_text(number, percent)
        ax.text(1.02, row, text, transform=ax.get_yaxis_transform(), va="center", size=8.5)
    if second is not None:
        theirs, least, most = columns_of(second, percent)
        below = np.array(rows) + 0.3
        ax.hlines(below, least, most, color=RED, linewidth=1, zorder=5)
        mark = Patch(color=SKY) if as_bars else Line2D([], [], color=GREY, marker="o", linestyle="")
        legend(ax, [mark, *ax.plot(theirs, below, linestyle="", **EXPERTS)], _BOTH)
    if as_bars:
        ax.barh(rows, np.nan_to_num(value), height=0.66, color=colours or SKY)
        if not (value < 0).any() and ax.get_xlim()[0] < 0 and not (low < 0).any():
            ax.set_xlim(left=0)
    else:
        ax.scatter(value, rows, s=42, c=colours or BLUE, edgecolors="white", linewidths=0.6, zorder=4)
        ax.margins(x=0.08)


def row_plot(name: str, title: str, unit: str, caption: Words, rows: Mapping[str, Any], **look: Any) -> Plot:
    """A whole plot of `dots`, for estimates by label."""

    def draw(figure: Figure) -> None:
        dots(axes(figure, title, x=unit), list(rows), rows.values(), **look)

    return Plot(name, caption, draw, size_for_rows(len(rows) + bool(look.get("second"))))


def habit_plot(name: str, title: str, uses: Mapping[str, Sequence[float]], bots: Sequence[str]) -> Plot:
    """For each item, its uses by each bot."""

    def draw(figure: Figure) -> None:
        cells, texts = np.array(list(uses.values())), [list(map(number_text, row)) for row in uses.values()]
        mean, ax = cells.mean(axis=1, keepdims=True), axes(figure, title, x="times per game, by one player")
        # The 0.2 keeps a large ratio between two tiny numbers from taking the strongest colour.
        heat_map(ax, (cells - mean) / (mean + 0.2), list(uses), bots, centre=0, texts=texts)

    size = size_for_rows(len(uses) + 1, NARROW if len(bots) <= 6 else WIDE)
    return Plot(name, "Blue is more than the bots' average for that row, and orange less.", draw, size)


def curves(
    ax: Axes,
    x: Sequence[Any],
    series: Mapping[str, Estimates],
    *,
    percent: bool = False,
    reference: float | None = None,
    reference_label: str = "",
    colours: Sequence[str] = PALETTE,
    second: tuple[Sequence[float], Estimates] | None = None,
) -> None:
    """A line with a band for each series, and a legend if there are several. An `x` of words is evenly spaced.

    `second` is the experts' curve for the first series, with an `x` of its own.
    """
    numbers = [columns_of(estimates, percent) for estimates in series.values()]
    if all(np.isnan(value).all() for value, _, _ in numbers):
        return say_empty(ax)
    if any(isinstance(point, str) for point in x):
        ax.set_xticks(range(len(x)), [short(point, 16) for point in x], rotation=30, ha="right")
        x = range(len(x))
    else:
        whole = all(point == int(point) for point in x)
        ax.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1))
    lines = []
    looks = zip(itertools.cycle(colours), itertools.cycle(_DASHES), itertools.cycle(_MARKERS))
    for (value, low, high), (colour, dashes, marker) in zip(numbers, looks, strict=False):
        ax.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
        lines += ax.plot(x, value, color=colour, linestyle=dashes, marker=marker if len(x) <= 12 else "", markersize=4)
    _reference(ax, reference, reference_label, percent, upright=False)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.grid(axis="y")
    if second is not None:
        theirs, least, most = columns_of(second[1], percent)
        ax.fill_between(second[0], least, most, color=RED, alpha=0.12, linewidth=0)
        lines += ax.plot(second[0], theirs, linewidth=1, markevery=len(theirs) // 12 + 1, **EXPERTS)
        legend(ax, lines, [*series, f"{next(iter(series))}, experts"] if len(series) > 1 else _BOTH)
    elif len(series) > 1:
        legend(ax, lines, list(series))


def ink_on(colour: Any) -> str:
    """The text colour that can be read on that ground."""
    return "white" if np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) < 0.55 else INK


def cell_text(ax: Axes, x: float, y: float, text: str, colour: str, size: float = 8) -> None:
    ax.text(x, y, text, ha="center", va="center", size=size, color=colour, in_layout=False)


def heat_map(
    ax: Axes,
    values: npt.ArrayLike,
    rows: Sequence[object],
    columns: Sequence[object],
    *,
    percent: bool = False,
    centre: float | None = None,
    texts: Sequence[Sequence[str]] | None = None,
) -> None:
    """Cells that show their values, or `texts`. With a `centre`, blue is above it and orange below.

    A grid too fine for numbers gets a colour scale instead.
    """
    scale = 100 if percent else 1
    cells = np.array(values, dtype=float).reshape(len(rows), len(columns)) * scale
    if np.isnan(cells).all():
        return say_empty(ax)
    low, high = float(np.nanmin(cells)), float(np.nanmax(cells))
    if centre is not None:
        reach = max(high - centre * scale, centre * scale - low) or 1
        low, high = centre * scale - reach, centre * scale + reach
    shades = (SEQUENTIAL if centre is None else DIVERGING).with_extremes(bad="white")
    mesh = ax.pcolormesh(cells, cmap=shades, vmin=low, vmax=max(high, low + 1e-9), edgecolors="white", linewidth=0.8)
    figure = ax.get_figure(root=True)
    assert figure is not None
    names = [short(column, 18) for column in columns]
    across, down = -(-len(columns) // 20), -(-len(rows) // int(figure.get_figheight() * 5))
    crowded = max(map(len, names)) * len(names[::across]) > figure.get_figwidth() * 8
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    ax.set_xticks(np.arange(len(columns))[::across] + 0.5, names[::across], color=INK, **slant)
    ax.set_yticks(np.arange(len(rows))[::down] + 0.5, [short(row) for row in rows][::down])
    ax.invert_yaxis()
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    if len(columns) > figure.get_figwidth() * 2 or down > 1:
        figure.colorbar(mesh, ax=ax, format="{x:g}" + "%" * percent)
        return
    for (row, column), cell in np.ndenumerate(cells):
        if not np.isnan(cell):
            text = number_text(cell, percent) if texts is None else texts[row][column]
            cell_text(ax, column + 0.5, row + 0.5, text, ink_on(shades(mesh.norm(cell))))
