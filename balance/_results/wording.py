"""Items, values and bots as people read them."""

from collections.abc import Iterable, Mapping
from typing import Any

from balance._game.scenario import toml_value
from balance._metrics.declaration import SHARE
from balance._results.text import listing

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
