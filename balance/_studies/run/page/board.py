"""Heat maps on a drawing of the board."""

import math

from balance._limits import ROW_NUMBERS, ROWS
from balance._report.canvas import MARGIN, WIDTH, Canvas
from balance._report.colours import MUTED, PLAYER_COLOURS, SEQUENTIAL, WHITE, ink_on, shade
from balance._report.page import Plot, Section
from balance._results.text import amount, figure
from balance._studies.run.page.figures import Figures

_SEA, _WALL = "#d9e8ee", "#a79c8a"
_SHORE, _LARGEST_SQUARE = 28, 40
_MAPS = {
    "permits": ("Where permits are placed", "Permits placed on each square"),
    "built": ("Where buildings go up", "Builds that cover each square"),
    "removed": ("Where buildings are removed", "Removals, of huts too, that clear each square"),
}
_KEY = "Frames mark where each colour's huts start, ✚ the church site, and ◆ trade points."


def heat_maps(run: Figures) -> Section:
    text = "Which squares matter. The sea is to the west, and rows carry their dice numbers."
    return Section("The board", text, [_heat_map(run, event) for event in _MAPS])


def _heat_map(run: Figures, event: str) -> Plot:
    (title, caption), squares = _MAPS[event], run.records("board")
    most = max(squares, key=lambda square: square[event])
    widest = figure([most[event + end] for end in ("", "_low", "_high")])
    digits = min(widest.supported_digits, 2 if most[event] < 1 else 1 if most[event] < 10 else 0)
    columns, site = len(squares) // ROWS, run.scenario.church.site
    side = min((WIDTH - _SHORE - 3 * MARGIN) / columns, _LARGEST_SQUARE)

    def draw(canvas: Canvas) -> None:
        left, top = MARGIN + _SHORE, canvas.bottom + 6
        right, foot = left + columns * side, top + ROWS * side
        canvas.box(left, top - 3, right + 3, foot + 3, _WALL)
        canvas.box(left, top, right, foot, WHITE)
        canvas.box(MARGIN, top - 3, left, foot + 3, _SEA)
        for square in squares:
            x, y = left + square["col"] * side, top + ROW_NUMBERS.index(square["row"]) * side
            ground = shade(SEQUENTIAL, square[event] / (most[event] or 1))
            canvas.box(x + 0.5, y + 0.5, x + side - 0.5, y + side - 0.5, ground)
            text, size = f"{square[event]:.{digits}f}", 11 if side > 32 else 9
            canvas.text(x + side / 2, y + side * 0.6, text, ink_on(ground), "center", size=size)
            sign = "✚" if (square["row"], square["col"]) == (site.row, site.col) else "◆" * bool(square["trade_points"])
            canvas.text(x + side - 3, y + 8, sign, ink_on(ground), "right", size=9)
        for row, number in enumerate(ROW_NUMBERS):
            canvas.text(MARGIN + _SHORE / 2, top + (row + 0.5) * side, str(number), align="center", size=12)
        for col in range(columns):
            canvas.text(left + (col + 0.5) * side, foot + 13, str(col), MUTED, "center", size=12)
        _frame_huts(run, canvas, left, top, side)
        canvas.bottom = foot + 22

    reach = max(square[f"{event}_high"] - square[event] for square in squares)
    precision = "One game gives no intervals." if math.isnan(reach) else f"All are within ±{amount(reach, '')}."
    return Plot(f"board_{event}", title, f"{caption}, per game. {precision} {_KEY}", draw, folded=True)


def _frame_huts(run: Figures, canvas: Canvas, left: float, top: float, side: float) -> None:
    for colour in run.named("win_rate.colour."):
        for kind, place in run.scenario.board.huts.get(colour, {}).items():
            tile, paint = run.scenario.buildings[kind], PLAYER_COLOURS[colour]
            x0, y0 = left + place.col * side + 2, top + ROW_NUMBERS.index(place.row) * side + 2
            x1, y1 = x0 + tile.width * side - 4, y0 + tile.height * side - 4
            for edge in (((x0, y0), (x1, y0)), ((x0, y1), (x1, y1)), ((x0, y0), (x0, y1)), ((x1, y0), (x1, y1))):
                canvas.rule(*edge, paint, 2)
            canvas.box(x0 - 1, y0 - 1, x0 + 10, y0 + 10, paint)
            canvas.text(x0 + 4.5, y0 + 4.5, colour[0].upper(), ink_on(paint), "center", size=9)
