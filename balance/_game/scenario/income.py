"""The spellings of a building's income: a word for one card, or a number of each sort (H3)."""

from typing import Any

from balance._files.shapes import COUNTS, ByCount
from balance._files.words import KeyPath

CARDS = ("gold", "influence")


def is_income(path: KeyPath) -> bool:
    return path[:1] == ("buildings",) and path[2:] == ("income",)


def cards_of(income: Any) -> dict[str, Any]:
    """Any spelling as a table with both sorts of card."""
    if isinstance(income, ByCount):
        return {card: ByCount({count: cards_of(entry)[card] for count, entry in income.items()}) for card in CARDS}
    if isinstance(income, dict):
        return dict.fromkeys(CARDS, 0) | income
    return {card: int(card == income) for card in CARDS}


def shortest(income: Any) -> Any:
    """None for no card, a word for one, and otherwise a table of those that it pays; or one such for each count."""
    cards = cards_of(income)
    if any(isinstance(amount, ByCount) for amount in cards.values()):
        spread = {card: n if isinstance(n, ByCount) else dict.fromkeys(COUNTS, n) for card, n in cards.items()}
        return ByCount({count: shortest({card: spread[card][count] for card in CARDS}) for count in COUNTS})
    paid = {card: amount for card, amount in cards.items() if amount}
    return next(iter(paid)) if list(paid.values()) == [1] else paid or None
