"""Keys and values as they are typed after --set."""

import json
import re
from typing import Any

from balance._errors import InputError
from balance._files.toml import parse_toml
from balance._files.words import KeyPath, shown
from balance._limits import MAX_NESTING

_NAME = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^.\[\]"']+)"""
_INDEX = r"\[ *[0-9]{1,6} *\]"
_KEY = re.compile(rf"{_NAME}(?:\.{_NAME}|{_INDEX})*")
_PART = re.compile(rf"{_INDEX}|{_NAME}")
_SETTING = re.compile(r"""((?:"(?:[^"\\]|\\.)*"|'[^']*'|[^="'])+)=(.*)""", re.DOTALL)
# The shell strips the quotes from --set game.colours=["red","blue"].
_BARE_WORD = re.compile(r"(?<=[\[,=])\s*(?!true\b|false\b)([^\W\d][\w.:/-]*)\s*(?=[,\]}])")


def parse_key(key: str, source: str = "--set") -> KeyPath:
    """`permits.costs[4]` as `("permits", "costs", 4)`. A part with dots or brackets goes in quotes."""
    parts = _PART.findall(key.strip()) if isinstance(key, str) and _KEY.fullmatch(key.strip()) else []
    if not 0 < len(parts) <= MAX_NESTING:
        raise InputError(
            f"{source}: {shown(key)} is not a key. Keys look like church.cost or permits.costs[4], counting from 0."
        )
    return tuple(map(_part, parts))


def parse_value(text: str) -> Any:
    """A TOML value. A bare word is a string."""
    text = text.strip()
    for attempt in (text, _BARE_WORD.sub(r'"\1"', text)):
        try:
            data = parse_toml(f"value = {attempt}", "--set")
        except InputError:
            continue
        if len(data) == 1:
            return data["value"]
    if text.startswith(("[", "{", '"', "'")):
        raise InputError(
            f'--set: {shown(text)} is not a TOML value. Values look like 6, "pay", [0,1,2] or {{row=8,col=2}}, '
            f"nested at most {MAX_NESTING} deep."
        )
    return text


def parse_setting(text: str) -> tuple[str, Any]:
    """The key, as typed, and the value of `KEY=VALUE`."""
    parts = _SETTING.fullmatch(text)
    if not parts or not parts[2].strip():
        raise InputError(f"{shown(text)} is not a setting. Write KEY=VALUE, as in church.cost=6.")
    return parts[1].strip(), parse_value(parts[2])


def _part(text: str) -> str | int:
    if text.startswith("["):
        return int(text[1:-1])
    if text.startswith('"'):
        try:
            return str(json.loads(text))
        except ValueError:
            return text[1:-1]
    return text[1:-1] if text.startswith("'") else text.strip()
