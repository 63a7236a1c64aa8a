"""Reading and changing single keys of a scenario."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.toml import Table
from balance._files.words import KeyPath, key_text, match, nearest, shown, suggest
from balance._game.bots.scripts.resolve import settle_bots
from balance._game.scenario.draft import Draft
from balance._game.scenario.keys import parse_key
from balance._game.scenario.model import Scenario
from balance._game.scenario.writing import to_data
from balance._limits import MAX_PLAYERS


def with_overrides(scenario: Scenario, overrides: Mapping[str, Any], *, source: str = "--set") -> Scenario:
    """A copy with these keys changed, in the order given, and everything checked again. Errors start with `source`."""
    data = to_data(scenario)
    draft = Draft(data, [(scenario.name, data)])
    apply_overrides(draft, overrides, source)
    return settle_bots(draft.finish(), draft.source_of)


def value_at(scenario: Scenario, key: str, *, source: str = "--set") -> Any:
    """What a key such as `church.cost` or `start.gold[2]` holds, as plain data."""
    return _locate(scenario.model_dump(mode="json"), parse_key(key, source), source)[1]


def apply_overrides(draft: Draft, overrides: Mapping[str, Any], source: str) -> None:
    for key, value in overrides.items():
        path = parse_key(key, source)
        if match(str(path[0]), ["extends"]):
            raise InputError(f"{source}: extends can only be set in a file. Name that scenario in the command instead.")
        draft.add(_layer(draft.data, path, value, source), source, Path())


def _layer(data: Table, path: KeyPath, value: Any, source: str) -> Any:
    """What a file would say to set this key. Lists are replaced whole, so an index brings the rest of its list."""
    for depth in reversed(range(len(path))):
        part = path[depth]
        if isinstance(part, str):
            value = {part: value}
            continue
        found, old = _locate(data, path[: depth + 1], source)
        entries = list(_as_list(data, *_locate(data, found[:-1], source)))
        entries[part] = _updated(old, value)
        value = entries
    return value


def _updated(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, Mapping)):
        return new
    spelled = {match(str(key), old) or key: value for key, value in new.items()}
    return old | {key: _updated(old.get(key), value) for key, value in spelled.items()}


def _locate(data: Table, path: KeyPath, source: str) -> tuple[KeyPath, Any]:
    """The path in its clean spelling, and the value there."""
    found: KeyPath = ()
    value: Any = data
    while path:
        part, path = path[0], path[1:]
        if isinstance(part, int):
            value = _as_list(data, found, value)
            if not isinstance(value, list):
                raise InputError(f"{source}: {key_text(found)} is {shown(value)}, not a list. Set it whole.")
            if part >= len(value):
                raise InputError(
                    f"{source}: {key_text((*found, part))} is past the end of a list of {len(value)}. "
                    "Entries count from 0; to add one, set the whole list."
                )
        else:
            part, path = _key_in(value, part, path, found, source)
        found, value = (*found, part), value[part]
    return found, value


def _key_in(table: Any, typed: str, rest: KeyPath, found: KeyPath, source: str) -> tuple[str, KeyPath]:
    if not isinstance(table, dict):
        raise InputError(f"{source}: {key_text(found)} is {shown(table)}, which has no key {typed}.")
    for extra in range(len(rest) + 1):  # a metric's name holds dots
        if (key := match(".".join(map(str, (typed, *rest[:extra]))), table)) is not None:
            return key, rest[extra:]
    close = nearest(typed, table)
    advice = f"Did you mean {key_text((*found, close))}?" if close else suggest(typed, table)
    raise InputError(f"{source}: unknown key {key_text((*found, typed))}. {advice}")


def _as_list(data: Table, path: KeyPath, value: Any) -> Any:
    """The list that a shorthand stands for."""
    if path in (("start", "gold"), ("start", "influence")) and isinstance(value, int):
        return [value] * MAX_PLAYERS  # every seat, so that the result suits any player count
    if path == ("permits", "compensation") and isinstance(value, str):
        return data["permits"].get(value + "s", [])
    return value
