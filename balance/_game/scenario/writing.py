"""Scenarios as plain data and as TOML."""

from collections.abc import Mapping
from typing import Any

from balance._files.toml import Table
from balance._game.scenario.model import NOT_RULES, Scenario

_ONE_ENTRY_A_LINE = (("board", "huts"),)


def to_data(scenario: Scenario) -> dict[str, Any]:
    """Every key, resolved, in types that JSON and TOML hold. It needs no other file."""
    data = scenario.model_dump(mode="json", exclude_none=True, exclude={"bots"})
    data["bots"] = {
        name: {"extends": script.extends} | script.model_dump(mode="json", exclude_defaults=True)
        for name, script in scenario.bots.items()
    }
    return data


def rules_data(scenario: Scenario) -> dict[str, Any]:
    """The part of `to_data` that says how the game is played."""
    return scenario.model_dump(mode="json", exclude_none=True, exclude=set(NOT_RULES))


def to_toml(scenario: Scenario) -> str:
    """A complete file that loads to an equal scenario."""
    return toml_text({key: value for key, value in to_data(scenario).items() if value != {} or key == "buildings"})


def toml_text(data: Mapping[str, Any]) -> str:
    """All or part of a scenario, laid out like standard.toml."""
    lines = [_line(key, value) for key, value in data.items() if not isinstance(value, dict)]
    for key, value in data.items():
        if key == "bots":
            for name, script in value.items():
                lines += _section((key, name), script)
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
