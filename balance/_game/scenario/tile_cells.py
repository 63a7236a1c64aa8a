"""A building's values as the cells of a sheet, and back from what people type there."""

import re
from typing import Any

from balance._files.shapes import ByCount
from balance._game.scenario.income import cards_of, shortest

_BLANKS = ("", "-", "\u2013", "\u2014", "none", "n/a")
_YES = ("yes", "y", "x", "true", "1", "\u00d7", "\u2713", "\u2714", "\u2611")
_NO = ("no", "n", "false", "0", "\u2610")
_COUNT = re.compile(r"(?:^|[\s,;|]+)(\d) *(?:p|players?)? *: *", re.IGNORECASE)
_CARDS = re.compile(r"(?:(\d{1,6}) *[x\u00d7]? *)?(gold|influence)(?: cards?)?")
_BETWEEN_STEPS = r"\s*(?:->|[;|/>\u2192])\s*|,?\s+"

# What to add to the complaint about a cell that is still text after `cell_value`.
ADVICE = {
    "cost": "Write a ladder with spaces, as in 3 4 5.",
    "income": "Write it as in gold, or 2 gold + 1 influence.",
    "cube_rows": "Write the rows with spaces, as in 0 1: a spreadsheet takes 0,1 for a decimal.",
    "protected": "Write yes or x, or leave it empty.",
}


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def name_cell(name: str) -> str:
    """A # would put the row out of use, so an apostrophe goes before it. `tile_name` undoes that."""
    return "'" + name if _needs_apostrophe(name) else name


def tile_name(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_apostrophe(text) else text


def cell_text(key: str, value: Any) -> str | int:
    value = shortest(value) if key == "income" else value
    if isinstance(value, ByCount):
        empty = {"protected": "no", "trade": 0}.get(key, "none")
        cells = {count: cell_text(key, entry) for count, entry in value.items()}
        return "; ".join(f"{count}p: {empty if cell == '' else cell}" for count, cell in cells.items())
    if key == "income":
        return " + ".join(f"{n} {card}" for card, n in value.items()) if isinstance(value, dict) else value or ""
    if key in ("protected", "trade") and not value:
        return ""
    if isinstance(value, list):
        steps = " ".join(map(str, value))  # commas could turn into a decimal number
        return f"[{steps}]" if key == "cost" and len(value) == 1 else steps
    return "yes" if value is True else value


def cell_value(key: str, text: str) -> Any:
    """What a scenario file would say. Text that means nothing is left as it is, to be refused with its key."""
    first, *by_count = _COUNT.split(text.strip("; "))
    counts, entries = by_count[::2], by_count[1::2]
    if first or not counts or len(set(counts)) < len(counts):
        return _plain_value(key, text)
    return {count: _plain_value(key, entry.strip()) for count, entry in zip(counts, entries, strict=True)}


def _needs_apostrophe(name: str) -> bool:
    return name.lstrip("'").startswith(("#", "Err:"))


def _plain_value(key: str, text: str) -> Any:
    word = " ".join(text.lower().split())
    match key:
        case "cube_rows":
            # "0,0" is two cubes, while "0.0" is how some programs write a lone 0.
            return [] if is_blank(word) else [entry for entry in re.split(r"[\s,;|]+", word.strip("[]")) if entry]
        case "income":
            return None if is_blank(word) else _income(word) or text
        case "protected":
            return True if word in _YES else False if word in _NO or is_blank(word) else text
        case "cost" if steps := _ladder(word):
            return steps
    return re.sub(r"^(\d+),0{1,2}$", r"\1", text)


def _income(text: str) -> dict[str, int] | None:
    cards = cards_of(None)
    for part in re.split(r" ?(?:[+,;&]|\band\b) ?|(?<=[a-z]) (?=\d)", text.removeprefix("+").strip()):
        if not (found := _CARDS.fullmatch(part)):
            return None
        cards[found[2]] += int(found[1] or 1)
    return cards


def _ladder(text: str) -> list[str] | None:
    """3,5 may be a decimal and 1 000 a thousand, so neither is taken for one."""
    bracketed = text.startswith("[") and text.endswith("]")
    commas_part = bracketed or text.count(",") > 1
    steps = re.split(_BETWEEN_STEPS + ("|," if commas_part else ""), text.strip("[] "))
    is_ladder = (bracketed or len(steps) > 1) and all(re.fullmatch(r"0|[1-9][0-9]*", step) for step in steps)
    return steps if is_ladder else None
