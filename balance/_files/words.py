"""Matching words as people type them, and quoting keys and values in messages."""

import difflib
import json
import re
import unicodedata
from collections.abc import Collection, Mapping

from balance._limits import MAX_NAME_LENGTH

KeyPath = tuple[str | int, ...]

_LONGEST_QUOTE = 80
_DEVICE = re.compile(r"^(con|prn|aux|nul|(?:com|lpt)[0-9\u00b9\u00b2\u00b3])(?= *(?:\.|$))", re.IGNORECASE)


def fold(word: str) -> str:
    """The form in which `Small Hut` equals `small_hut`, and `color` equals `colour`."""
    plain = unicodedata.normalize("NFKC", word).strip().casefold()
    return re.sub(r"[\s-]", "_", plain).replace("color", "colour")


def is_name(text: str) -> bool:
    # Python counts the joiners as unprintable, but emoji and Persian need them.
    visible = text.replace("\u200c", "").replace("\u200d", "")
    return bool(visible) and visible.isprintable() and len(text) <= MAX_NAME_LENGTH


def match(word: str, choices: Collection[str]) -> str | None:
    """The choice that the word spells, if any."""
    if word in choices:
        return word
    folded = fold(word)
    return next((choice for choice in choices if fold(choice) == folded), None)


def nearest(word: str, choices: Collection[str], *, cutoff: float = 0.6) -> str | None:
    by_fold = {fold(choice): choice for choice in choices}
    close = difflib.get_close_matches(fold(word[:_LONGEST_QUOTE]), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def suggest(word: str, choices: Collection[str]) -> str:
    """A sentence or two for a word that is none of the choices."""
    close = nearest(word, choices)
    listing = f"Choose from: {', '.join(choices)}." if choices else "There is nothing to choose from."
    return f"Did you mean {close}? {listing}" if close else listing


def key_text(path: KeyPath) -> str:
    """A key as `--set` takes it, such as `permits.costs[4]`."""
    text = ""
    for part in path:
        if isinstance(part, int):
            text += f"[{part}]"
        else:
            text += "." * bool(text) + (part if re.fullmatch(r"[\w-]{1,100}", part) else _quoted(part))
    return text


def shown(value: object) -> str:
    """A value as TOML spells it, cut short if it is long."""
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError):
        return "an unreadable value"
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def described(value: object) -> str:
    """A Python argument of the wrong type."""
    return "None" if value is None else f"a value of type {type(value).__name__}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def file_name(name: str) -> str:
    """A name that is one harmless part of a path on any system."""
    plain = re.sub(r"[^\w.-]+", "-", name).encode()[:120].decode(errors="ignore").strip(".-") or "unnamed"
    return _DEVICE.sub(r"\1_", plain)


def is_device_name(name: str) -> bool:
    """Whether Windows takes a file of this name for a device, as it does con and con.toml."""
    return _DEVICE.match(name) is not None
