"""Figures, items and values as people read them. A sentence keeps its figures as numbers until a front words it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, isnan, log10
from typing import Any

from balance._game.scenario import toml_value
from balance._game.scenario.wording.names import capital, lowered
from balance._metrics.declaration import SHARE

POINTS = "share, in points"  # the unit of a difference between two shares
_MOST_DIGITS = 4


@dataclass(frozen=True)
class Figure:
    """Reads as "27.8% (27.5 to 28.1)" or "67.1 turns (67.0 to 67.2)".

    It has no more digits than its interval supports, nor than a reader can use, however many games were played.
    """

    value: float | None
    low: float | None
    high: float | None
    unit: str
    change: bool = False  # it is signed, and a share's is in points

    @property
    def numbers(self) -> tuple[float | None, float | None, float | None]:
        return self.value, self.low, self.high

    @property
    def bare(self) -> str:
        """Without the interval."""
        return "{}{}".format(*self.pieces())

    @property
    def supported_digits(self) -> int:
        """After the point: down to the first digit of the interval's half-width, or the second if that is a 1."""
        if self.low is None or self.high is None or self.low >= self.high:
            return _MOST_DIGITS
        return max(-floor(round(log10((self.high - self.low) * _scale(self.unit) / 4), 9)), 0)

    def pieces(self) -> tuple[str, str, str]:
        """The number, its unit and its interval."""
        if self.value is None:
            return "", "not measured", ""
        scale, in_points = _scale(self.unit), self.unit == POINTS or (self.unit == SHARE and self.change)
        value, unit = self.value * scale, " points" if in_points else "%" if scale > 1 else f" {self.unit}".rstrip()
        if self.low is None or self.high is None or self.low == self.high:
            digits = 0 if value == round(value) else _useful_digits(value, self.unit)
            return self._number(value, digits), unit, "(too few games for an interval)" * (None in self.numbers)
        low, high = self.low * scale, self.high * scale
        digits = min(self.supported_digits, _useful_digits(max(abs(value), (high - low) / 2), self.unit))
        digits *= any(number != round(number) for number in (value, low, high))
        if digits < self.supported_digits:  # rounded outwards, so that it never looks narrower than it is
            low, high = (way(round(end * 10**digits, 9)) / 10**digits for way, end in ((floor, low), (ceil, high)))
        unit = " point" if unit == " points" and self._number(value, digits).lstrip("+-") == "1" else unit
        return self._number(value, digits), unit, f"({self._number(low, digits)} to {self._number(high, digits)})"

    def _number(self, number: float, digits: int) -> str:
        return f"{number:{'+' if self.change else ''}z,.{digits}f}" if round(number, digits) else "0"

    def __str__(self) -> str:
        return "{}{} {}".format(*self.pieces()).rstrip()


def _scale(unit: str) -> int:
    return 100 if unit in (SHARE, POINTS) else 1


def _useful_digits(size: float, unit: str) -> int:
    """A tenth of a percent, or three digits of anything else; but always the first that is not 0."""
    usual = 0 if abs(size) >= 100 else 1 if abs(size) >= 10 or _scale(unit) > 1 else 2
    return min(max(usual, -floor(log10(abs(size))) if size else 0), _MOST_DIGITS)


def figure(estimate: Mapping[str, Any] | Sequence[Any], unit: str = "", *, change: bool = False) -> Figure:
    """Of an `Estimate`, or of a summary's entry."""
    numbers = map(estimate.get, ("value", "low", "high")) if isinstance(estimate, Mapping) else estimate
    value, low, high = (None if number is None or isnan(number) else float(number) for number in numbers)
    return Figure(value, low, high, unit, change)


@dataclass(frozen=True)
class Key:
    """What to type for the thing that was just named. A page has it in small print."""

    name: str

    def __str__(self) -> str:
        return f" ({self.name})"


@dataclass(frozen=True)
class Link:
    text: str
    path: str  # from the results folder

    def __str__(self) -> str:
        return self.text


Part = str | Figure | Key | Link  # a finding is stored, and has only the first two


@dataclass(frozen=True)
class Text:
    parts: tuple[Part, ...]

    @property
    def keys(self) -> list[str]:
        return [part.name for part in self.parts if isinstance(part, Key)]

    @property
    def unkeyed(self) -> "Text":
        return Text(tuple(part for part in self.parts if not isinstance(part, Key)))

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


Words = Part | Text


def say(*words: Words) -> Text:
    return Text(tuple(part for some in words for part in (some.parts if isinstance(some, Text) else [some]) if part))


def joined(separator: str, items: Iterable[Words]) -> Text:
    return say(*[words for item in items for words in (separator, item)][1:])


def listing(items: Sequence[Words], most: int | None = None) -> Text:
    """As in "a, b and c", or past `most` "a, b and 5 more"."""
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return say(joined(", ", items[:-1]), " and " * (len(items) > 1), *items[-1:])


def within(words: Words) -> Text:
    """A sentence, to follow an opening of one's own."""
    first, *rest = say(words).parts
    return say(lowered(first) if isinstance(first, str) else first, *rest)


def sentence(*words: Words) -> Text:
    """With a capital and a full stop."""
    first, *rest = say(*words).parts
    return say(capital(first) if isinstance(first, str) else first, *rest, ".")


def amount(value: float, unit: str, beside: Figure | None = None, most: int = _MOST_DIGITS) -> str:
    """A bare value, as in "27.8%" or "67.1", with no more digits than the figure `beside` it supports."""
    value *= _scale(unit)
    digits = min(_useful_digits(value, unit), beside.supported_digits if beside else most, most)
    return (f"{value:z,.{digits}f}" if round(value, digits) else "0") + "%" * (unit == SHARE)


def unit_words(unit: str) -> str:
    """What follows an `amount`."""
    return "" if unit in (SHARE, "") else " points" if unit == POINTS else f" {unit}"


def target_text(low: float | None, high: float | None, unit: str) -> str:
    """As in "at most 3%" or "60 to 90 turns"."""
    sign, given = "%" * (unit == SHARE), (end * _scale(unit) for end in (low, high) if end is not None)
    if not (ends := [f"{float(f'{end:.3g}') if end < 100 else round(end):,g}{sign}" for end in given]):
        return "anything"
    bounds = " to ".join(ends) if ends[1:] else f"at {'most' if low is None else 'least'} {ends[0]}"
    return bounds + (" point" if unit == POINTS and ends == ["1"] else unit_words(unit))


def played_by(bots: Iterable[str]) -> str:
    return f"{listing(list(dict.fromkeys(bots)))} bots"


def value_text(value: Any) -> str:
    """As --set takes it."""
    return value if isinstance(value, str) else toml_value(value)


def point_text(point: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={value_text(value)}" for key, value in point.items())
