"""How the rules of two scenarios differ."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from balance._files.words import KeyPath, key_text
from balance._game.scenario.model import Scenario
from balance._game.scenario.writing import rules_data, toml_value


class Change(NamedTuple):
    """`key` is as --set takes it. None stands for absent: a new or removed building, or no income."""

    key: str
    old: Any
    new: Any

    def __str__(self) -> str:
        return f"{self.key}: {toml_value(self.old)} -> {toml_value(self.new)}"


def changes(a: Scenario, b: Scenario) -> list[Change]:
    """The rules that differ, in the order of the file."""
    return list(_between(rules_data(a), rules_data(b), ()))


def _between(old: Any, new: Any, path: KeyPath) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _between(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _between(*pair, (*path, index))
    elif old != new:
        yield Change(key_text(path), old, new)
