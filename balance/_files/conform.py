"""Bring what one file says into its clean spelling, or say what is wrong with it.

A file is checked on its own, before it is merged with what it extends, so that an error names the right file. That is
why this walks the schema and leaves only missing keys to the model.
"""

import math
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from balance._errors import HOW_TO_UPDATE, InputError
from balance._files.shapes import BY_COUNT, COUNTS, DOTTED, ByCount, Schema, choices_of, describe
from balance._files.toml import Table
from balance._files.words import KeyPath, fold, is_name, key_text, match, nearest, shown, suggest
from balance._limits import MAX_NAME_LENGTH, MAX_NESTING

_NO_FIT = object()
# The text "1.000" is left out: it is a thousand in half of the world.
_NUMBER = re.compile(r"[+-]?(?![1-9]\d{0,2}\.\d{3}$)\d{1,20}(\.\d+)?([eE][+-]?\d{1,2})?")


def conform(data: object, schema: Schema, source: str, *, known: Table | None = None, at: KeyPath = ()) -> Any:
    """A clean copy of `data`. Free names, such as a building's, take the spelling that they have in `known`."""
    return _Walk(source, schema).value(data, schema, at, known)


def refuse_newer_format(data: Mapping[Any, Any], supported: int, source: str) -> None:
    """Run before anything else: a newer file's unknown keys are not typos."""
    for key, value in data.items():
        if fold(str(key)) == "format" and isinstance(value, int | float) and value > supported:
            raise InputError(
                f"{source}: format {shown(value)} is newer than format {supported}, which this version of balance "
                f"reads. {HOW_TO_UPDATE}"
            )


class _Walk:
    def __init__(self, source: str, root: Schema) -> None:
        self.source = source
        self.root = root
        self.within_count = False

    def error(self, message: str) -> InputError:
        return InputError(f"{self.source}: {message}")

    def value(self, value: Any, schema: Schema, path: KeyPath, known: Any) -> Any:
        if hasattr(value, "tolist"):  # numpy's numbers and arrays
            value = value.tolist()
        if schema.get(BY_COUNT) and _has_counts(value):
            return self.by_count(value, schema, path)
        options = schema.get("anyOf", [schema])
        for option in options:
            if option.get("type") == "object":
                result = self.table(value, option, path, known) if isinstance(value, Mapping) else _NO_FIT
            elif option.get("type") == "array":
                result = self.entries(value, option, path)
            else:
                result = _scalar(value, option)
            if result is not _NO_FIT:
                return result
        words = [word for option in options for word in choices_of(option) or () if isinstance(word, str)]
        close = nearest(value, words) if isinstance(value, str) else None
        hint = f' Did you mean "{close}"?' if close else ""
        if schema.get(BY_COUNT) and isinstance(value, Mapping):
            hint = f" A table by player count has the keys {', '.join(COUNTS)}."
        if type(value) is int and [option.get("type") for option in options] == ["integer", "array"]:
            schema = options[0]  # the list was not meant
        raise self.error(f"{key_text(path) or 'the content'} must be {describe(schema)}, not {shown(value)}.{hint}")

    def by_count(self, table: Mapping[Any, Any], schema: Schema, path: KeyPath) -> ByCount:
        if self.within_count:
            raise self.error(f"{key_text(path)} is for one player count already, so it takes no table by count.")
        entries = {str(count).strip(): entry for count, entry in table.items()}
        if wrong := [count for count in entries if count not in COUNTS]:
            listed = any(option.get("type") == "array" for option in schema.get("anyOf", [schema]))
            hint = f" An entry of a list is written {key_text((*path, 0))}, counting from 0." if listed else ""
            raise self.error(
                f"{key_text((*path, wrong[0]))} names no player count. Choose from: {', '.join(COUNTS)}.{hint}"
            )
        self.within_count = True
        result = {count: self.value(entries[count], schema, (*path, count), None) for count in sorted(entries)}
        self.within_count = False
        return ByCount(result)

    def entries(self, value: Any, schema: Schema, path: KeyPath) -> Any:
        item = schema["items"]
        if isinstance(value, str) and item.get("type") == "string" and not choices_of(item):
            value = [value]
        if not isinstance(value, list | tuple | range):
            return _NO_FIT
        if not schema.get("minItems", 0) <= len(value) <= schema.get("maxItems", math.inf):
            raise self.error(f"{key_text(path)} has {len(value)} entries, but must be {describe(schema)}.")
        return [self.value(entry, item, (*path, index), None) for index, entry in enumerate(value)]

    def table(self, table: Mapping[Any, Any], schema: Schema, path: KeyPath, known: Any) -> Table:
        known = known if isinstance(known, Mapping) else {}
        fixed = schema.get("properties")
        items = _joined(table, schema["additionalProperties"]) if schema.get(DOTTED) else table.items()
        result: Table = {}
        typed_as: dict[str, str] = {}
        for typed, value in items:
            key = self.fixed_key(str(typed), fixed, path) if fixed else self.name(str(typed), known, path)
            if fold(key) in typed_as:
                spellings = f"{shown(typed_as[fold(key)])} and {shown(typed)}"
                raise self.error(f"{key_text((*path, key))} is given twice, as {spellings}. Keep one.")
            typed_as[fold(key)] = str(typed)
            inner = fixed[key] if fixed else schema["additionalProperties"]
            result[key] = self.value(value, inner, (*path, key), known.get(key))
        return result

    def fixed_key(self, typed: str, keys: dict[str, Schema], path: KeyPath) -> str:
        if (key := match(typed, keys)) is not None:
            return key
        # A right key under the wrong heading is as common as a typo.
        elsewhere = [key_text(found) for found in _fixed_paths(self.root) if fold(str(found[-1])) == fold(typed)]
        if (close := nearest(typed, keys)) and (path or not elsewhere):
            advice = f"Did you mean {key_text((*path, close))}?"
        elif len(elsewhere) == 1 and typed in self.root.get("properties", ()):
            advice = f"{typed} belongs at the top of the file, above every [table]."
        elif elsewhere:
            advice = f"Did you mean {' or '.join(elsewhere)}? {suggest(typed, keys)}"
        else:
            advice = suggest(typed, keys)
        raise self.error(f"unknown key {key_text((*path, typed))}. {advice}")

    def name(self, typed: str, known: Mapping[str, Any], path: KeyPath) -> str:
        name = _clean(typed)
        if not is_name(name):
            raise self.error(
                f"the name {shown(typed)} under {key_text(path)} must be 1 to {MAX_NAME_LENGTH} printable characters."
            )
        return match(name, known) or name


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ").strip()


def _scalar(value: Any, schema: Schema) -> Any:
    choices = choices_of(schema)
    match schema.get("type"):
        case "null":
            return None if value is None or (isinstance(value, str) and fold(value) == "none") else _NO_FIT
        case "boolean":
            return value if isinstance(value, bool) and (not choices or value in choices) else _NO_FIT
        case "integer" | "number":
            number = _number(value, whole=schema["type"] == "integer")
            if number is None or (choices and number not in choices):
                return _NO_FIT
            return number if schema.get("minimum", -math.inf) <= number <= schema.get("maximum", math.inf) else _NO_FIT
    if isinstance(value, os.PathLike) or (type(value) is int and value.bit_length() < 64):
        value = str(value)
    if not isinstance(value, str):
        return _NO_FIT
    if choices:
        return match(value, choices) or _NO_FIT
    text = _clean(value)
    if "maxLength" in schema and not is_name(text):
        return _NO_FIT
    return text


def _number(value: Any, *, whole: bool) -> float | None:
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        value = int(value) if value.strip(" +-").isdecimal() else float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e30:  # NaN fails too
        return None
    if not whole:
        return float(value)
    return math.floor(value) if value == math.floor(value) else None


def _has_counts(value: Any) -> bool:
    return isinstance(value, Mapping) and any(str(key).strip().isdecimal() for key in value)


def _is_plain_by_count(table: Mapping[Any, Any]) -> bool:
    return _has_counts(table) and not any(isinstance(entry, Mapping) for entry in table.values())


def _joined(table: Mapping[Any, Any], entry: Schema, levels: int = MAX_NESTING) -> Iterator[tuple[str, Any]]:
    """The table's entries, with the parts of unquoted dotted names joined again."""
    for key, value in table.items():
        is_prefix = isinstance(value, Mapping) and bool(value) and levels > 0
        if is_prefix and entry.get("type") == "object":
            is_prefix = all(isinstance(inner, Mapping) and not _is_plain_by_count(inner) for inner in value.values())
        elif is_prefix and entry.get(BY_COUNT):
            is_prefix = not _is_plain_by_count(value)
        if is_prefix:
            yield from ((f"{key}.{rest}", inner) for rest, inner in _joined(value, entry, levels - 1))
        else:
            yield str(key), value


def _fixed_paths(schema: Schema, path: KeyPath = ()) -> Iterator[KeyPath]:
    for key, inner in schema.get("properties", {}).items():
        yield (*path, key)
        yield from _fixed_paths(inner, (*path, key))
