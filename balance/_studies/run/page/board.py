"""Heat maps on a drawing of the board."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from balance._limits import ROW_NUMBERS, ROWS
from balance._report import charts
from balance._report.page import NARROW, Plot, Section
from balance._studies.run.page.figures import Figures

_SEA, _WALL = "#d9e8ee", "#a79c8a"
_MAPS = {
    "permits": ("Where permits are placed", "Permits placed on each square"),
    "built": ("Where buildings go up", "Builds that cover each square"),
    "removed": ("Where buildings are demolished", "Removals, of huts too, that clear each square"),
}


def heat_maps(run: Figures) -> Section:
    text = (
        "The sea is to the west, and rows carry their dice numbers. Coloured frames mark where each colour's huts "
        "start, ✚ the church site, and ◆ a square with trade points."
    )
    return Section("The board", text, [_heat_map(run, event) for event in _MAPS])


def _grid(run: Figures, column: str) -> charts.Numbers:
    return run.result.tables["board"][column].to_numpy(dtype=float).reshape(ROWS, -1)


def _heat_map(run: Figures, event: str) -> Plot:
    (title, caption), rates = _MAPS[event], _grid(run, event)

    def draw(canvas: Figure) -> None:
        ax = charts.axes(canvas, title, x="times per game")
        shades = charts.SEQUENTIAL(rates / (rates.max() or 1))
        ax.pcolormesh(shades, edgecolors="white", linewidth=0.8)
        for (row, col), rate in np.ndenumerate(rates):
            text = f"{rate:.{2 if rates.max() < 1 else 1 if rates.max() < 10 else 0}f}"
            charts.cell_text(ax, col + 0.5, row + 0.5, text, charts.ink_on(shades[row, col]))
        _draw_board(run, ax, shades)

    reach = np.maximum(_grid(run, f"{event}_high") - rates, rates - _grid(run, f"{event}_low")).max()
    widest = np.format_float_positional(reach, 1, fractional=False, trim="-")
    precision = "One game gives no intervals." if np.isnan(reach) else f"The widest interval is about ±{widest}."
    return Plot(f"board_{event}", f"{caption}. {precision}", draw, (NARROW, 4.4))


def _draw_board(run: Figures, ax: Axes, shades: charts.Numbers) -> None:
    scenario, columns = run.scenario, shades.shape[1]
    ax.add_patch(Rectangle((-0.9, -0.1), 0.9, ROWS + 0.2, color=_SEA, linewidth=0))
    ax.plot([0, columns + 0.1, columns + 0.1, 0], [-0.1, -0.1, ROWS + 0.1, ROWS + 0.1], color=_WALL, linewidth=3)
    for row, number in enumerate(ROW_NUMBERS):
        charts.cell_text(ax, -0.45, row + 0.5, str(number), charts.INK)
    site = ROW_NUMBERS.index(scenario.church.site.row), scenario.church.site.col
    for marker, size, squares in (("D", 6, np.argwhere(_grid(run, "trade_points"))), ("P", 26, np.array([site]))):
        inks = [charts.ink_on(shades[row, col]) for row, col in squares]
        ax.scatter(squares[:, 1] + 0.2, squares[:, 0] + 0.19, size, inks, marker=marker, linewidths=0)
    for colour in run.named("win_rate.colour."):
        for kind, place in scenario.board.huts.get(colour, {}).items():
            tile, corner = scenario.buildings[kind], (place.col + 0.04, ROW_NUMBERS.index(place.row) + 0.04)
            for edge, line in (("white", 2.8), (charts.PLAYER_COLOURS[colour], 1.6)):
                ax.add_patch(Rectangle(corner, tile.width - 0.08, tile.height - 0.08, fill=False, ec=edge, lw=line))
            ink = charts.ink_on(shades[ROW_NUMBERS.index(place.row), place.col])
            charts.cell_text(ax, corner[0] + 0.17, corner[1] + 0.19, colour[0].upper(), ink, size=5.5)
    for col in range(columns):
        charts.cell_text(ax, col + 0.5, ROWS + 0.5, str(col), charts.MUTED)
    ax.set(xlim=(-0.9, columns + 0.25), ylim=(ROWS + 0.75, -0.25), xticks=[], yticks=[], aspect="equal")
    ax.spines[:].set_visible(False)
