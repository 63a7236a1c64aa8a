"""Reading and changing single keys of a scenario."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.shapes import COUNTS
from balance._files.toml import Table
from balance._files.words import KeyPath, described, fold, key_text, match, nearest, shown, suggest
from balance._game.bots.scripts.resolve import settle_bots
from balance._game.scenario.draft import Draft
from balance._game.scenario.income import cards_of, is_income, shortest
from balance._game.scenario.keys import parse_key
from balance._game.scenario.merging import at_count, count_tables
from balance._game.scenario.model import NOT_RULES, Scenario
from balance._game.scenario.writing import full_data
from balance._limits import MAX_PLAYERS

_BY_SEAT = (("start", "gold"), ("start", "influence"), ("start", "cubes"))


def with_overrides(scenario: Scenario, overrides: Mapping[str, Any], *, source: str = "--set") -> Scenario:
    """A copy with these keys changed, in the order given, and everything checked again. Errors start with `source`."""
    data = full_data(scenario)
    draft = Draft(data, [(scenario.name, data)], list(scenario._extras.passed_over))
    apply_overrides(draft, overrides, source)
    return settle_bots(draft.finish(), draft.source_of)


def value_at(scenario: Scenario, key: str, *, source: str = "--set") -> Any:
    """What a key such as `start.gold[2]` or `game.target_cubes.3` holds, as plain data.

    A key that names no player count is read at the scenario's own.
    """
    path = parse_key(key, source)
    try:
        return _locate(scenario.model_dump(mode="json"), path, source)[1]
    except InputError:
        count, rest = _split_count(path)
        if count is None:
            raise
    found, value = _locate(at_count(full_data(scenario), count), rest, source)
    return shortest(value) if is_income(found) else value


def checked_overrides(overrides: object) -> Mapping[str, Any]:
    """The `overrides` argument of a public function."""
    if isinstance(overrides, Mapping):
        return overrides
    if overrides is None or (isinstance(overrides, list | tuple | str) and not overrides):
        return {}
    if hasattr(overrides, "to_dict") and getattr(overrides, "ndim", 0) == 1:  # a row of a DataFrame
        return dict(overrides.to_dict())
    raise InputError(
        f'overrides must be a dict of keys and values, as in {{"church.cost": 6}}, not {described(overrides)}.'
    )


def apply_overrides(draft: Draft, overrides: Mapping[str, Any], source: str) -> None:
    for key, value in checked_overrides(overrides).items():
        path = parse_key(key, source)
        if match(str(path[0]), ["extends"]):
            raise InputError(f"{source}: extends can only be set in a file. Name that scenario in the command instead.")
        one_card = len(path) > 3 and fold(str(path[2])) == "income" and path[3] not in COUNTS
        draft.add(_layer(draft, path, value, source), source, Path(), whole_incomes=not one_card)


def _split_count(path: KeyPath) -> tuple[str | None, KeyPath]:
    """The player count in `game.target_cubes.3`, `permits.costs.3[4]` or `permits.costs[4].3`, and the rest."""
    for place in (_first_index(path) - 1, len(path) - 1):
        if place > 1 and path[place] in COUNTS and match(str(path[0]), set(NOT_RULES) - {"targets"}) is None:
            return str(path[place]), path[:place] + path[place + 1 :]
    return None, path


def _first_index(path: KeyPath) -> int:
    return next((place for place, part in enumerate(path) if isinstance(part, int)), len(path))


def _layer(draft: Draft, path: KeyPath, value: Any, source: str) -> Any:
    """What a file would say to set this key."""
    if _first_index(path) == len(path):
        return _nested({}, path, value, source)
    data, (count, path) = draft.inherited(), _split_count(path)
    to_list = path[: _first_index(path)]
    found, whole = _locate(data, to_list, source)
    needs_counts = [found, ("permits", "values"), ("permits", "costs")] if isinstance(whole, str) else [found]
    if count is None and not any(key in needs_counts for key, _ in count_tables(data)):
        return _nested(data, path, value, source)
    lists = {
        each: _locate(_nested(at_count(data, each), path, value, source), to_list, source)[1]
        for each in ([count] if count else COUNTS)
    }
    return _nested({}, to_list, lists, source)


def _nested(data: Table, path: KeyPath, value: Any, source: str) -> Any:
    """The value under its key. Lists are replaced whole, so an index brings the rest of its list."""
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
                raise InputError(f"{source}: {key_text(found)} is {shown(value)}, not a list. {_whole(found, value)}")
            if part >= len(value):
                raise InputError(
                    f"{source}: {key_text((*found, part))} is past the end of a list of {len(value)}. "
                    "Entries count from 0; to add one, set the whole list."
                )
        else:
            value = cards_of(value) if is_income(found) else value
            part, path = _key_in(value, part, path, found, source)
        found, value = (*found, part), value[part]
    return found, value


def _whole(path: KeyPath, value: Any) -> str:
    if isinstance(value, int) and len(path) > 1 and path[-1] in ("cost", "side_cost", "east_cost"):
        return f"Set it whole, or first make it a ladder, as in {key_text(path)}=[{value},{value},{value}]."
    return "Set it whole."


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
    if path in _BY_SEAT and isinstance(value, int):
        return [value] * MAX_PLAYERS  # every seat, so that the result suits any player count
    if path == ("permits", "compensation") and isinstance(value, str):
        return data["permits"].get(value + "s", [])
    return value
