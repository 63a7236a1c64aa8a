"""Numbers to places on a canvas, and what all kinds of plot share."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from balance._metrics.declaration import SHARE
from balance._report.canvas import Canvas, Entry
from balance._report.colours import MUTED, RED
from balance._results.text import POINTS, amount, figure

EXPERTS = Entry("experts", RED, "diamond")
TARGET_COLOUR = "#cdeadf"


class Reference(NamedTuple):
    """A dashed line."""

    at: float
    label: str = ""


class Band(NamedTuple):
    """A shaded range. An end that is None is open."""

    low: float | None
    high: float | None
    label: str = "target"
    colour: str = TARGET_COLOUR

    def room(self, seen: Iterable[float | None]) -> list[float]:
        """Numbers within it for an axis to reach, so that an open end shows as more than a sliver."""
        low, high = limits(seen)
        if self.low is None and self.high is not None:
            return [max(self.high - (high - low) / 4, min(self.high, 0))]
        return [self.low + (high - low) / 4] if self.high is None and self.low is not None else []

    @property
    def entry(self) -> Entry:
        return Entry(self.label, self.colour, "bar")


class Bare(NamedTuple):
    """In place of an estimate: a value with no interval of its own, shown with the digits that another supports."""

    value: float
    beside: Any


class Scale(NamedTuple):
    low: float
    high: float
    start: float  # the places of those two
    end: float

    def __call__(self, number: float) -> float:
        return self.start + (self.end - self.start) * (number - self.low) / (self.high - self.low)

    def span(self, band: Band) -> tuple[float, float]:
        return self(self.low if band.low is None else band.low), self(self.high if band.high is None else band.high)


def limits(numbers: Iterable[float | None], *, from_zero: bool = False) -> tuple[float, float]:
    """With a margin, except at a zero that bars start from."""
    known = [number for number in numbers if number is not None and math.isfinite(number)] + [0.0] * from_zero
    low, high = min(known, default=0), max(known, default=0)
    margin = 0.07 * (high - low) or 0.1 * abs(high) or 0.01
    return low if from_zero and not low else low - margin, high + margin


def ticks(low: float, high: float, most: int, unit: str = "", *, whole: bool = False) -> dict[float, str]:
    """Round numbers in the range, with their labels."""
    factor = 100 if unit in (SHARE, POINTS) else 1
    rough = max((high - low) * factor / most, whole)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= rough)
    digits, sign = max(-math.floor(math.log10(step) + 1e-9), 0), "%" * (unit == SHARE)
    steps = range(math.ceil(low * factor / step - 1e-9), math.floor(high * factor / step + 1e-9) + 1)
    return {count * step / factor: f"{count * step:z,.{digits}f}{sign}" for count in steps}


def numbers_of(estimate: Any) -> tuple[float, float, float] | None:
    """An unknown interval shrinks to the value."""
    if isinstance(estimate, Bare):
        return estimate.value, estimate.value, estimate.value
    value, low, high = figure(estimate if estimate is not None else {}).numbers
    return None if value is None else (value, value if low is None else low, value if high is None else high)


def value_label(estimate: Any, unit: str) -> str:
    if isinstance(estimate, Bare):
        return amount(estimate.value, unit, figure(estimate.beside, unit))
    number, _, _ = figure(estimate if estimate is not None else {}, unit).pieces()
    return number + "%" * (unit == SHARE) if number else "–"


def say_empty(canvas: Canvas) -> None:
    canvas.bottom += 6
    canvas.paragraph("There is nothing to measure in these games.", MUTED)
