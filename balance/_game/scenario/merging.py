"""Plain scenario data: one layer on another, and the values that differ by player count (H1)."""

from collections.abc import Iterator
from typing import Any

from balance._files.shapes import COUNTS, ByCount, Schema
from balance._files.toml import Table
from balance._files.words import KeyPath
from balance._game.scenario.income import cards_of

_ABSENT = object()
_STATED_BY_EACH_TILE = ("copies", "permits", "cost")  # a default would hide an oversight


def merged(base: Table, layer: Table) -> Table:
    """Tables merge; lists and everything else are replaced. Neither argument is changed."""
    return base | {key: _replaced(base.get(key, _ABSENT), value) for key, value in layer.items()}


def at_count(data: Any, players: int | str) -> Any:
    """The data with each table by player count replaced by its entry."""
    if isinstance(data, ByCount):
        return data.get(str(players), _ABSENT)
    if isinstance(data, dict):
        return {key: entry for key, value in data.items() if (entry := at_count(value, players)) is not _ABSENT}
    return data


def count_tables(data: Table, path: KeyPath = ()) -> Iterator[tuple[KeyPath, ByCount]]:
    for key, value in data.items():
        if isinstance(value, ByCount):
            yield (*path, key), value
        elif isinstance(value, dict):
            yield from count_tables(value, (*path, key))


def with_defaults(data: Table, schema: Schema) -> Table:
    """The data with what its tables leave unsaid filled in, so that the next layer can inherit that too."""
    result = {
        key: inner["default"]
        for key, inner in schema.get("properties", {}).items()
        if "default" in inner and key not in _STATED_BY_EACH_TILE
    } | data
    for key, value in result.items():
        inner = schema["properties"][key] if "properties" in schema else schema["additionalProperties"]
        if key == "income" and "properties" in schema:
            result[key] = cards_of(value)
        elif type(value) is dict:
            result[key] = with_defaults(value, table_option(inner))
    return result


def table_option(schema: Schema) -> Schema:
    """Among the forms that a key allows, the table."""
    return next((option for option in schema.get("anyOf", ()) if option.get("type") == "object"), schema)


def _replaced(old: Any, new: Any) -> Any:
    if type(new) is dict:
        return merged(old if type(old) is dict else {}, new)
    if not _differs_by_count(new):
        return new
    entries = {count: _entry(at_count(old, count), new, count) for count in COUNTS}
    first = entries[COUNTS[0]]
    if first is not _ABSENT and all(entry == first for entry in entries.values()):
        return first
    return ByCount({count: entry for count, entry in entries.items() if entry is not _ABSENT})


def _differs_by_count(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, ByCount) or any(map(_differs_by_count, inner))


def _entry(old: Any, new: Any, count: str) -> Any:
    """One count's value. The entries of a list may be tables by count too."""
    if isinstance(new, ByCount):
        return new.get(count, old)
    if not isinstance(new, dict | list):
        return new
    inherited = old if isinstance(old, dict) else dict(enumerate(old)) if isinstance(old, list) else {}
    items = new.items() if isinstance(new, dict) else enumerate(new)
    entries = {key: _entry(inherited.get(key, _ABSENT), value, count) for key, value in items}
    if _ABSENT in entries.values():
        return _ABSENT
    return entries if isinstance(new, dict) else list(entries.values())
