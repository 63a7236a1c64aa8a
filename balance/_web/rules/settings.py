"""The difference between two scenarios, as the keys and values that --set and --change take."""

from collections.abc import Iterator
from typing import Any

from balance._errors import InputError
from balance._files.words import KeyPath, key_text
from balance._game.scenario import Scenario, changes, layer_between, parse_key, toml_value, with_overrides
from balance._game.scenario.income import is_income
from balance._game.scenario.model import NOT_RULES
from balance._game.scenario.schema import REMOVABLE

Settings = dict[str, Any]


def settle(start: Scenario, wanted: Scenario) -> tuple[Settings, Scenario]:
    """The settings that turn `start` into `wanted`, and what they give, which is what a command would play."""
    layer = layer_between(start, wanted)
    whole = with_overrides(start, layer) if layer else start
    rest = {key_text(path): value for key in layer if key in NOT_RULES for path, value in leaves(layer[key], (key,))}
    single = {key: _as_set(parse_key(key), new) for key, _, new in changes(start, wanted)} | rest
    try:
        if not layer or with_overrides(start, single) == whole:
            return single, whole
    except InputError:
        pass  # a key at a time is easier to read, but cannot say everything
    return layer, whole


def leaves(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """Of a layer. An income counts as one value, since it is replaced whole."""
    if isinstance(value, dict) and value and not is_income(path):
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def is_rule(key: str) -> bool:
    return parse_key(key)[0] not in NOT_RULES


def without(settings: Settings, key: KeyPath) -> Settings:
    """Less those that are part of that key, or that it is part of."""
    return {
        name: value
        for name, value in settings.items()
        if any(a != b for a, b in zip(parse_key(name), key, strict=False))
    }


def as_options(option: str, settings: Settings) -> list[str]:
    return [word for key, value in settings.items() for word in (option, f"{key}={toml_value(value)}")]


def _as_set(path: KeyPath, value: Any) -> Any:
    if value is not None:
        return value
    if len(path) == 2 and path[0] in REMOVABLE:
        return False
    return 0 if path[0] == "powers" and path[2] == "adjust" else "none"
