"""How two scenarios differ: as a list of changed rules, and as a file that turns one into the other."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from balance._files.shapes import COUNTS, ByCount, Schema
from balance._files.toml import Table
from balance._files.words import KeyPath, key_text
from balance._game.scenario.income import is_income, shortest
from balance._game.scenario.merging import at_count, count_tables, table_option
from balance._game.scenario.model import NOT_RULES, Scenario
from balance._game.scenario.schema import REMOVABLE, resolved_schema
from balance._game.scenario.writing import as_written, full_data, toml_value


class Change(NamedTuple):
    """`key` is as --set takes it. None stands for absent: a new or removed building or power, or no income."""

    key: str
    old: Any
    new: Any

    def __str__(self) -> str:
        return f"{self.key}: {toml_value(self.old)} -> {toml_value(self.new)}"


def changes(a: Scenario, b: Scenario, *, as_played: bool = False) -> list[Change]:
    """The rules that differ, in the order of the file.

    A value by player count is compared count by count, or with `as_played` only at each scenario's own count.
    """
    old, new = (one.model_dump(mode="json") if as_played else full_data(one) for one in (a, b))
    rules = {key: schema for key, schema in resolved_schema()["properties"].items() if key not in NOT_RULES}
    return [change for key, schema in rules.items() for change in _between(old[key], new[key], (key,), schema)]


def layer_between(parent: Scenario, child: Scenario) -> Table:
    """What a file that extends `parent` must say to give `child`, apart from its name. `toml_text` writes it."""
    old, new = full_data(parent), full_data(child)
    bots = {name: script for name, script in new.pop("bots").items() if old["bots"].get(name) != script}
    layer = _layer(old, new | {"name": parent.name}, (), resolved_schema())
    return layer | ({"bots": bots} if bots else {})


def _between(old: Any, new: Any, path: KeyPath, schema: Schema) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, ByCount) or isinstance(new, ByCount) or _income_by_count(old, new, path):
        for count in COUNTS:
            pair = at_count(old, count), at_count(new, count)
            if not is_income(path):
                yield from _between(*pair, (*path, count), schema)
            elif shortest(pair[0]) != shortest(pair[1]):
                yield Change(key_text((*path, count)), *map(shortest, pair))
    elif isinstance(old, dict) and isinstance(new, dict) and not is_income(path):
        for key in old | new:
            yield from _between(old.get(key), new.get(key), (*path, key), _inner(schema, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, entries in enumerate(zip(old, new, strict=True)):
            yield from _between(*entries, (*path, index), schema.get("items", {}))
    else:
        yield Change(key_text(path), as_written(old, schema), as_written(new, schema))


def _layer(old: Table, new: Table, path: KeyPath, schema: Schema) -> Table:
    layer: Table = {}
    for key, value in new.items():
        inner = _inner(schema, key)
        if type(value) is dict and type(old.get(key)) is dict and not is_income((*path, key)):
            if differing := _layer(old[key], value, (*path, key), inner):
                layer[key] = differing
        elif key not in old or old[key] != value:
            layer[key] = as_written(shortest(value) if is_income((*path, key)) else value, inner)
    gone = [key for key in old if key not in new]
    if len(path) == 1 and path[0] in REMOVABLE:
        layer |= dict.fromkeys(gone, False)
    elif path[:1] == ("powers",):
        layer |= dict.fromkeys(gone, 0)  # an inherited adjustment
    return layer


def _inner(schema: Schema, key: str) -> Schema:
    table = table_option(schema)
    inner: Schema = table["properties"][key] if "properties" in table else table["additionalProperties"]
    return inner


def _income_by_count(old: Any, new: Any, path: KeyPath) -> bool:
    return is_income(path) and any(count_tables({"old": old, "new": new}))
