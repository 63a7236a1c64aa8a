"""The one name of each piece, and the small phrases that sentences are made of."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from balance._game.scenario.income import cards_of
from balance._game.scenario.model import Scenario

_ACTIONS = {
    "wall": "wall tile",
    "church": "church tile",
    "overbuild": "building over an equal tile",
    "any_row": "placing in any row",
    "move_permit": "moving a permit",
    "upgrade_permit": "upgrading a permit",
    "extra_permit": "placing an extra permit",
    "bonus_gold": "taking bonus gold",
    "take_gold": "taking gold",
}


def token_name(scenario: Scenario, token: int) -> str:
    """The token with that index, by the value printed on it: "4-permit". Equal ones are "2-permit A" and "B"."""
    return token_among(scenario.permits.values, token)


def token_among(values: Sequence[int], token: int) -> str:
    value = values[token]
    letter = f" {chr(ord('A') + values[:token].count(value))}" if values.count(value) > 1 else ""
    return f"{value}-permit{letter}"


def kind_name(kind: str) -> str:
    """A building's or a power's name."""
    return kind.replace("_", " ").strip() or kind


def item_name(scenario: Scenario, item: str) -> str:
    """An item of a bot script, a metric or a price table, such as `permit.3`, `wide_shop` or `any_row`."""
    if item in scenario.buildings:
        return kind_name(item)
    if (token := re.fullmatch(r"permit\.(\d+)", item)) and int(token[1]) < len(scenario.permits.values):
        return token_name(scenario, int(token[1]))
    if item.startswith("power."):
        return f"power {kind_name(item.removeprefix('power.'))}"
    return _ACTIONS.get(item) or kind_name(item)


def item_phrase(scenario: Scenario, item: str) -> str:
    """As a sentence has it: "the hall", "the walls" or "moving a permit"."""
    if item not in scenario.buildings and item in _ACTIONS:
        return {"wall": "the walls", "church": "the church"}.get(item) or _ACTIONS[item]
    if item not in scenario.buildings and item.startswith("power."):
        return f'the power "{kind_name(item.removeprefix("power."))}"'
    return f"the {item_name(scenario, item)}"


def value_words(value: Any) -> str:
    """A rule's value without the marks of a file: "3, 4, 4", "yes" or "gold 2 and influence 1"."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return listed(f"{kind_name(str(key))} {value_words(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(value_words, value)) or "none"
    return "none" if value is None else kind_name(str(value))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    *first, final = [*map(str, words)] or ["none"]
    return f"{', '.join(first)} {last} {final}" if first else final


def cards_text(cards: Any) -> str:
    """An income or a gain."""
    paid = [f"{amount} {card}" for card, amount in cards_of(cards).items() if amount]
    return " and ".join(paid) or "nothing"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowered(text: str) -> str:
    """A label or a sentence, to stand within another."""
    return text[:1].lower() + text[1:]
