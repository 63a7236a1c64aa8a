"""Figures, items and values as people read them. A sentence keeps its figures as numbers until a front words it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from balance._game.scenario import toml_value
from balance._metrics.declaration import SHARE

POINTS = "share, in points"  # the unit of a difference between two shares


@dataclass(frozen=True)
class Figure:
    """Reads as "27.8% (27.5 to 28.1)" or "67.1 turns (67.0 to 67.2)": no more digits than the interval supports."""

    value: float | None
    low: float | None
    high: float | None
    unit: str
    change: bool = False  # it is signed, and a share's is in points
    short: bool = False  # three digits at most, however many games were played; cut bounds are rounded outwards

    def pieces(self) -> tuple[str, str, str]:
        """The number, its unit and its interval."""
        if self.value is None:
            return "", "not measured", ""
        scale, unit = (100, "%") if self.unit in (SHARE, POINTS) else (1, f" {self.unit}".rstrip())
        unit = " points" if self.unit == POINTS or (self.unit == SHARE and self.change) else unit
        value, sign = self.value * scale, "+" if self.change else ""
        if self.low is None or self.high is None or self.low == self.high:
            digits = 0 if value == round(value) else 1 if abs(value) >= 10 else 2
            return (
                f"{value:{sign}z,.{digits}f}",
                unit,
                "(too few games for an interval)" * (None in (self.low, self.high)),
            )
        low, high = self.low * scale, self.high * scale
        if self.short and not value:
            return "0", unit, f"(0 to {np.format_float_positional(high, 2, fractional=False, trim='-')})"
        digits = min(max(-math.floor(math.log10((high - low) / 2)), 1 if abs(value) < 100 else 0), 4)
        digits *= any(number != round(number) for number in (value, low, high))
        if self.short and digits > (most := max(2 - math.floor(math.log10(abs(value))), 0)):
            digits, low, high = (
                most,
                math.floor(low * 10**most) / 10**most,
                math.ceil(round(high * 10**most, 9)) / 10**most,
            )
        style = f"{sign}z,.{digits}f"
        return f"{value:{style}}", unit, f"({low:{style}} to {high:{style}})"

    def __str__(self) -> str:
        return "{}{} {}".format(*self.pieces()).rstrip()


def figure(
    estimate: Mapping[str, Any] | Sequence[Any], unit: str = "", *, change: bool = False, short: bool = False
) -> Figure:
    """Of an `Estimate`, or of a summary's entry."""
    numbers = map(estimate.get, ("value", "low", "high")) if isinstance(estimate, Mapping) else estimate
    value, low, high = (None if number is None or math.isnan(number) else float(number) for number in numbers)
    return Figure(value, low, high, unit, change, short)


@dataclass(frozen=True)
class Text:
    parts: tuple[str | Figure, ...]

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


Words = str | Figure | Text


def say(*words: Words) -> Text:
    return Text(tuple(part for some in words for part in (some.parts if isinstance(some, Text) else [some]) if part))


def joined(separator: str, items: Iterable[Words]) -> Text:
    return say(*[words for item in items for words in (separator, item)][1:])


def listing(items: Sequence[Words], most: int | None = None) -> Text:
    """As in "a, b and c", or past `most` "a, b and 5 more"."""
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return say(joined(", ", items[:-1]), " and " * (len(items) > 1), *items[-1:])


_ITEM_WORDS = {
    "wall": "walls",
    "church": "the church",
    "overbuild": "building over an equal",
    "any_row": "placing in any row",
    "move_permit": "moving a permit",
    "upgrade_permit": "upgrading a permit",
    "extra_permit": "the extra permit",
    "bonus_gold": "bonus gold",
    "take_gold": "taking gold",
}


def item_words(item: str) -> str:
    """A token, building or action, as a sentence names it."""
    return _ITEM_WORDS.get(item) or item.replace("permit.", "permit ")


def amount(value: float, unit: str) -> str:
    """A bare value, as in "27.8%" or "67.1"."""
    if unit == SHARE:
        return f"{value:z.1%}"
    return f"{value:z,.{1 if abs(value) >= 10 else 2}f}"


def target_text(low: float | None, high: float | None, unit: str) -> str:
    """As in "at most 3%" or "60 to 90"."""
    ends = [f"{100 * end:g}%" if unit == SHARE else f"{end:g}" for end in (low, high) if end is not None]
    return " to ".join(ends) if len(ends) > 1 else f"at {'most' if low is None else 'least'} {ends[0]}"


def played_by(bots: Iterable[str]) -> str:
    return f"{listing(list(dict.fromkeys(bots)))} bots"


def value_text(value: Any) -> str:
    return value if isinstance(value, str) else toml_value(value)


def point_text(point: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={value_text(value)}" for key, value in point.items())
