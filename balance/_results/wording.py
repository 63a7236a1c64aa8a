"""Numbers as people read them, with no more digits than their interval supports."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from balance._game.scenario import toml_value
from balance._metrics.declaration import SHARE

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


def is_unknown(number: float | None) -> bool:
    return number is None or math.isnan(number)


def _decimals(value: float, low: float | None, high: float | None) -> int:
    if low is None or high is None or math.isnan(high - low) or high == low:
        return 0 if value == round(value) else 1 if abs(value) >= 10 else 2
    if value == round(value) and low == round(low) and high == round(high):
        return 0
    return min(max(-math.floor(math.log10((high - low) / 2)), 1 if abs(value) < 100 else 0), 4)


def figure(value: float | None, low: float | None, high: float | None, unit: str, *, change: bool = False) -> str:
    """As in "27.8% (27.5 to 28.1)" or "67.1 turns (67.0 to 67.2)". A `change` is signed, and a share's is in points."""
    if value is None or math.isnan(value):
        return "not measured"
    scale, sign = 100 if unit == SHARE else 1, "+" if change else ""
    low, high = (None if bound is None else bound * scale for bound in (low, high))
    style = f"{sign}z,.{_decimals(value * scale, low, high)}f"
    suffix = (" points" if change else "%") if unit == SHARE else f" {unit}" if unit else ""
    text = f"{value * scale:{style}}{suffix}"
    if is_unknown(low) or is_unknown(high):
        return f"{text} (too few games for an interval)"
    return text if low == high else f"{text} ({low:{style}} to {high:{style}})"


def amount(value: float, unit: str) -> str:
    """A bare value, as in "27.8%" or "67.1"."""
    if unit == SHARE:
        return f"{value:z.1%}"
    return f"{value:z,.{1 if abs(value) >= 10 else 2}f}"


def target_text(low: float | None, high: float | None, unit: str) -> str:
    """As in "at most 3%" or "60 to 90"."""
    ends = [f"{100 * end:g}%" if unit == SHARE else f"{end:g}" for end in (low, high) if end is not None]
    return " to ".join(ends) if len(ends) > 1 else f"at {'most' if low is None else 'least'} {ends[0]}"


def listing(words: Sequence[str], most: int | None = None) -> str:
    """As in "a, b and c", or past `most` "a, b and 5 more"."""
    if most is not None and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def played_by(bots: Iterable[str]) -> str:
    return f"{listing(list(dict.fromkeys(bots)))} bots"


def value_text(value: Any) -> str:
    return value if isinstance(value, str) else toml_value(value)


def point_text(point: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={value_text(value)}" for key, value in point.items())


def short_figure(value: float, low: float, high: float, unit: str) -> str:
    """Like `figure`, but with three digits at most, however many games were played. Cut bounds are rounded outwards."""
    if math.isnan(value + low + high) or low == high:
        return figure(value, low, high, unit)
    scale, suffix = (100, "%") if unit == SHARE else (1, f" {unit}" if unit else "")
    value, low, high = value * scale, low * scale, high * scale
    if not value:
        return f"0{suffix} (0 to {np.format_float_positional(high, 2, fractional=False, trim='-')})"
    most = max(2 - math.floor(math.log10(abs(value))), 0)
    if _decimals(value, low, high) <= most:
        return figure(value / scale, low / scale, high / scale, unit)
    low, high = math.floor(low * 10**most) / 10**most, math.ceil(round(high * 10**most, 9)) / 10**most
    return f"{value:,.{most}f}{suffix} ({low:,.{most}f} to {high:,.{most}f})"
