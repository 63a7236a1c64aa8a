"""A plot turned into a PNG file. The user's matplotlib settings neither affect it nor are changed."""

import io
import threading
import warnings

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from balance._report.charts import STYLE
from balance._report.page import Plot

DOTS_PER_INCH = 180
_DRAWING = threading.Lock()  # matplotlib's settings and its fonts belong to the whole process


def png_of(plot: Plot) -> bytes:
    with _DRAWING, matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the page's own text still shows the name
        figure = Figure(figsize=plot.size, dpi=DOTS_PER_INCH, layout="constrained")
        canvas = FigureCanvasAgg(figure)
        plot.draw(figure)
        canvas.draw()  # type: ignore[no-untyped-call]
    image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    stream = io.BytesIO()
    image.convert("RGB").save(stream, "png")
    return stream.getvalue()
