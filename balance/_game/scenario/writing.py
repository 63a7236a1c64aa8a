"""Scenarios as plain data and as TOML."""

from collections.abc import Mapping
from typing import Any

from balance._files.shapes import ByCount, Schema
from balance._files.toml import Table
from balance._game.scenario.fields import OPTIONAL
from balance._game.scenario.income import cards_of, is_income, shortest
from balance._game.scenario.merging import table_option
from balance._game.scenario.model import NOT_RULES, Scenario, Target
from balance._game.scenario.schema import resolved_schema

_ONE_ENTRY_A_LINE = (("board", "huts"),)


def to_data(scenario: Scenario) -> dict[str, Any]:
    """Every key in use, at every player count, in types that JSON and TOML hold. It needs no other file."""
    data = full_data(scenario)
    bots = data.pop("bots")
    return {**as_written(data, resolved_schema()), "bots": bots}


def full_data(scenario: Scenario) -> Table:
    """Like `to_data`, with the unused keys too, and a `ByCount` for each value that differs by player count."""
    data = scenario.model_dump(mode="json", exclude={"bots"})
    for path, entries in scenario._extras.by_count.items():
        if path[0] == "targets":  # it may have no bound at this player count
            data["targets"].setdefault(path[1], dict.fromkeys(Target.model_fields))
        table = data
        for depth, key in enumerate(map(str, path[:-1])):
            if is_income(path[: depth + 1]):
                table[key] = cards_of(table[key])
            table = table[key]
        table[str(path[-1])] = entries
    data["bots"] = {
        name: {"extends": script.extends} | script.model_dump(mode="json", exclude_defaults=True)
        for name, script in scenario.bots.items()
    }
    return data


def rules_data(scenario: Scenario) -> dict[str, Any]:
    """How the game is played at the scenario's own player count: plain values, and only the house rules in use."""
    return dict(as_written(scenario.model_dump(mode="json", exclude=set(NOT_RULES)), resolved_schema()))


def as_written(value: Any, schema: Schema) -> Any:
    """A value of `full_data` as a file gives it, without the keys that are not in use."""
    if isinstance(value, ByCount):
        return {count: "none" if entry is None else entry for count, entry in value.items()}
    if not isinstance(value, dict):
        return value
    schema, result = table_option(schema), {}
    for key, inner in value.items():
        about = schema["properties"][key] if "properties" in schema else schema["additionalProperties"]
        written = as_written(shortest(inner) if key == "income" and "properties" in schema else inner, about)
        if written is not None and not (about.get(OPTIONAL) and written == about.get("default", {})):
            result[key] = written
    return result


def to_toml(scenario: Scenario) -> str:
    """A complete file that loads to an equal scenario."""
    return toml_text({key: value for key, value in to_data(scenario).items() if value != {} or key == "buildings"})


def toml_text(data: Mapping[str, Any]) -> str:
    """All or part of a scenario, laid out like standard.toml."""
    lines = [_line(key, value) for key, value in data.items() if not isinstance(value, dict)]
    for key, value in data.items():
        if key in ("powers", "bots"):
            if removed := {name: table for name, table in value.items() if table is False}:
                lines += _section((key,), removed)
            for name in value:
                lines += [] if name in removed else _section((key, name), value[name])
        elif isinstance(value, dict):
            lines += _section((key,), value)
    return "\n".join(lines).lstrip("\n") + "\n"


def toml_value(value: Any) -> str:
    """One value on one line."""
    import tomlkit

    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {toml_value(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return str(tomlkit.item("none" if value is None else value).as_string())


def _section(path: tuple[str, ...], table: Table) -> list[str]:
    inner = [key for key in table if (*path, key) in _ONE_ENTRY_A_LINE]
    lines = ["", f"[{'.'.join(map(_key, path))}]", *(_line(key, table[key]) for key in table if key not in inner)]
    return lines + [line for key in inner for line in _section((*path, key), table[key])]


def _line(key: str, value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return f"{_key(key)} = [\n" + "".join(f"    {toml_value(entry)},\n" for entry in value) + "]"
    return f"{_key(key)} = {toml_value(value)}"


def _key(key: str) -> str:
    import tomlkit

    return tomlkit.key(str(key)).as_string()
