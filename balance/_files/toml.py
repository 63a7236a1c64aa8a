"""TOML to plain data, with messages that name the line and the cause."""

import re
import tomllib
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.text import read_text
from balance._limits import MAX_NESTING

Table = dict[str, Any]

# tomllib takes quadratic time over a dotted key, so endless ones are caught before it starts.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')"""
_ENDLESS_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}", re.MULTILINE)

# What a line that TOML rejects looks like, and the fix. The first that fits is given.
_HINTS = (
    (r"[\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb]", 'Replace the curly quotes with straight ones (").'),
    (r"[\u2000-\u200b\u202f\u3000\ufeff]", "Replace the invisible or unusual space with a plain one."),
    (r"[\u2013\u2014\u2212]", "Replace the long dash with a plain minus sign."),
    (r"^\s*```", "Remove the ``` lines that came with the pasted text."),
    (r"^\s*(;|//)", "Start a comment with #."),
    (r"=\s*-?\d+,\d+\s*(#|$)", "Write decimals with a point, thousands with no comma, and lists in [brackets]."),
    (r"=\s*0\d", "Write the number without leading zeros."),
    (r"\"[^\"]*\\[^\"]*\"", "Write paths with / instead of \\."),
    (r"^[^=\"'#]*[^\x00-\x7f]", 'Put a name with accents in quotes, as in [buildings."café"].'),
    (r"^\s*[\w.]+\s*:", "Write key = value, with an equals sign."),
    (r"^\s*\[?[\w.]+( +\w+)+\s*[=\]]", "Put a name with spaces in quotes, or join its words with _."),
    (r"=\s*\[?\s*[A-Za-z]", 'Put words in quotes, as in shortage = "pay".'),
)


def read_toml(path: Path) -> Table:
    # Text pasted from a web page brings non-breaking spaces, which TOML rejects between a key and its value.
    return parse_toml(read_text(path).replace("\u00a0", " "), str(path))


def parse_toml(text: str, source: str) -> Table:
    too_deep = InputError(f"{source}: tables and lists are nested deeper than the limit of {MAX_NESTING}.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_message(str(error), text, source)) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise InputError(f"{source}: a number has far too many digits.") from None
    if _deeper_than(data, MAX_NESTING):
        raise too_deep
    return data


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(item, levels - 1) for item in inner)


def _syntax_message(complaint: str, text: str, source: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = re.search(r"at line (\d+)", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1][:200]
    cause = complaint.rpartition(" (at ")[0] or complaint
    if "overwrite" in cause or "twice" in cause or "Duplicate" in cause:
        hint = "Give each key and table once."
    else:
        hint = next((fix for pattern, fix in _HINTS if re.search(pattern, line)), "")
    visible = "".join(character if character.isprintable() else " " for character in line).strip()
    return f"{source}, line {number}: not valid TOML: {cause[:200]}. {hint}".rstrip() + f"\n    {visible}"
