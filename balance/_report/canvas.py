"""A picture that grows downwards, as wide as a phone can show, and its PNG file.

Lengths are in pixels of a page. It paints with Pillow, whose text is ten times as fast as matplotlib's.
"""

import functools
import io
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from balance._report.colours import INK, MUTED, WHITE
from balance._report.fonts import SCALE, stencil, width_of, wrap

WIDTH, MARGIN = 400, 4
SIZE, SMALL, LINE = 13, 12, 15  # of type, and from one line of it to the next
Point = tuple[float, float]
Align = Literal["left", "center", "right"]
Shape = Literal["dot", "diamond", "square", "ring", "bar", "line", "dashes"]  # the last three only in a legend
_SMOOTH = 2  # slanted edges are drawn this many times too large, and shrunk
_DASH, _GAP = 5, 3


class Entry(NamedTuple):
    """Of a legend."""

    label: str
    colour: str
    shape: Shape


class Written(NamedTuple):
    text: str
    left: float
    right: float


class Canvas:
    def __init__(self) -> None:
        self.bottom = 0.0  # of what is drawn so far
        self.written: list[Written] = []
        self._strokes: list[Callable[[Image.Image], object]] = []

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = INK,
        align: Align = "left",
        *,
        size: float = SIZE,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """One line, moved inwards if it would cross an edge. `y` is its middle, or the foot of `upright` text."""
        mask = stencil(text, size, bold)
        mask = mask.rotate(90, expand=True) if upright else mask
        width, height = mask.width / SCALE, mask.height / SCALE
        left = max(min(x - width * ("left", "center", "right").index(align) / 2, WIDTH - width), 0)
        self.written.append(Written(text, left, left + width))
        self._stamp(mask, left, y - (height if upright else height / 2), colour)

    def paragraph(self, text: str, colour: str = INK, *, size: float = SIZE, bold: bool = False) -> None:
        for line in wrap(text, WIDTH - 2 * MARGIN, size, bold) if text else ():
            self.text(MARGIN, self.bottom + size * 0.7, line, colour, size=size, bold=bold)
            self.bottom += size * 1.35

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, opacity: float = 1) -> None:
        (x0, x1), (y0, y1) = (sorted(round(end * SCALE) for end in ends) for ends in ((left, right), (top, bottom)))
        if x0 < x1 and y0 < y1:
            fill = f"{colour}{round(255 * opacity):02x}"
            self._strokes.append(lambda image: ImageDraw.Draw(image, "RGBA").rectangle((x0, y0, x1 - 1, y1 - 1), fill))

    def rule(self, start: Point, end: Point, colour: str, width: float = 1, *, dashed: bool = False) -> None:
        """A level or an upright line."""
        across, down = (0, width / 2) if start[1] == end[1] else (width / 2, 0)
        for piece in _dashes([start, end]) if dashed else [(start, end)]:
            (x0, y0), (x1, y1) = sorted(piece)
            self.box(x0 - across, y0 - down, x1 + across, y1 + down, colour)

    def line(self, points: Sequence[Point], colour: str, width: float = 2, *, dashed: bool = False) -> None:
        def draw(pen: ImageDraw.ImageDraw, place: Callable[[Point], Point]) -> None:
            for piece in _dashes(points) if dashed else [points]:
                pen.line(list(map(place, piece)), 255, round(width * SCALE * _SMOOTH), joint="curve")

        self._smoothly(points, colour, draw)

    def area(self, points: Sequence[Point], colour: str, opacity: float) -> None:
        self._smoothly(points, colour, lambda pen, place: pen.polygon(list(map(place, points)), round(255 * opacity)))

    def marker(self, x: float, y: float, colour: str, shape: Shape = "dot", radius: float = 4.5) -> None:
        """A diamond is hollow."""
        layers = [(radius + 1.5, colour), (radius - 0.8, WHITE)] if shape == "diamond" else [(radius, colour)]
        for reach, paint in layers:
            mask = _marker(shape, reach)
            self._stamp(mask, x - mask.width / SCALE / 2, y - mask.height / SCALE / 2, paint)

    def legend(self, entries: Sequence[Entry]) -> None:
        x: float = WIDTH
        for label, colour, shape in entries:
            (text,) = wrap(label, WIDTH - 40, SMALL, most=1)
            if x + 22 + width_of(text, SMALL) > WIDTH:
                x, self.bottom = MARGIN, self.bottom + LINE + 3
            y = self.bottom - LINE / 2
            if shape == "bar":
                self.box(x + 2, y - 5, x + 16, y + 5, colour)
            elif shape in ("line", "dashes"):
                self.rule((x, y), (x + 18, y), colour, 2, dashed=shape == "dashes")
            else:
                self.marker(x + 9, y, colour, shape, 4)
            self.text(x + 21, y, text, MUTED, size=SMALL)
            x += 34 + width_of(text, SMALL)

    @property
    def height(self) -> int:
        return math.ceil(self.bottom) + MARGIN

    def png(self) -> bytes:
        image = Image.new("RGB", (WIDTH * SCALE, self.height * SCALE), WHITE)
        for stroke in self._strokes:
            stroke(image)
        # With a palette the file is a fifth of the size, and is written in a third of the time.
        image, stream = image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE), io.BytesIO()
        palette, ground = image.getpalette() or [], 3 * int(image.getpixel((0, image.height - 1)))  # type: ignore[arg-type]
        palette[ground : ground + 3] = 255, 255, 255
        image.putpalette(palette)
        image.save(stream, "png", compress_level=3)
        return stream.getvalue()

    def _stamp(self, mask: Image.Image, left: float, top: float, colour: str) -> None:
        self._strokes.append(lambda image: image.paste(colour, (round(left * SCALE), round(top * SCALE)), mask))

    def _smoothly(
        self,
        points: Sequence[Point],
        colour: str,
        draw: Callable[[ImageDraw.ImageDraw, Callable[[Point], Point]], object],
    ) -> None:
        if len(points) < 2:
            return
        xs, ys = zip(*points, strict=True)
        left, top, zoom = math.floor(min(xs)) - 3, math.floor(min(ys)) - 3, SCALE * _SMOOTH
        mask = Image.new("L", (math.ceil(max(xs) + 3 - left) * zoom, math.ceil(max(ys) + 3 - top) * zoom))
        draw(ImageDraw.Draw(mask), lambda point: ((point[0] - left) * zoom, (point[1] - top) * zoom))
        self._stamp(mask.reduce(_SMOOTH), left, top, colour)


@functools.cache
def _marker(shape: Shape, radius: float) -> Image.Image:
    zoom = 4
    side = round(2 * radius * SCALE) * zoom
    image = Image.new("L", (side, side))
    pen, whole = ImageDraw.Draw(image), (0, 0, side - 1, side - 1)
    if shape == "diamond":
        pen.polygon([(side / 2, 0), (side, side / 2), (side / 2, side), (0, side / 2)], 255)
    elif shape == "square":
        pen.rectangle((side / 10, side / 10, side * 0.9, side * 0.9), 255)
    else:
        pen.ellipse(whole, 0 if shape == "ring" else 255, 255, round(1.5 * SCALE * zoom))
    return image.reduce(zoom)


def _dashes(points: Sequence[Point]) -> Iterator[Sequence[Point]]:
    gone = 0.0  # into the current dash and its gap
    for (x0, y0), (x1, y1) in itertools.pairwise(points):
        length = math.hypot(x1 - x0, y1 - y0)
        for dash in range(math.ceil((gone + length) / (_DASH + _GAP))):
            start = dash * (_DASH + _GAP) - gone
            ends = max(start, 0), min(start + _DASH, length)
            if ends[0] < ends[1]:
                yield [(x0 + (x1 - x0) * end / length, y0 + (y1 - y0) * end / length) for end in ends]
        gone = (gone + length) % (_DASH + _GAP)
