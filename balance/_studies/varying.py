"""The keys that `sweep` and `tune` vary, and the values that each takes."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from balance._errors import InputError
from balance._files.words import fold, shown
from balance._game.scenario import parse_key, parse_value, toml_value
from balance._results.result import plain
from balance._results.text import value_text

_Value = TypeVar("_Value")
MAX_VALUES = 1_000  # of one key
PLAYERS_KEY = "game.players"

# KEY=VALUES as after --vary, or by key the values, which may be such a text too.
Vary = Mapping[str, Any] | Iterable[str] | str

_RANGE = re.compile(r"(-?[0-9]{1,18}) *\.\. *(-?[0-9]{1,18})(?: *: *([0-9]{1,18}))?")
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|.""", re.DOTALL)
_FORMS = "as in church.cost=3,5,7 or church.cost=4..8"


def read_axes(vary: Vary) -> dict[str, list[Any]]:
    """Each key as typed, with its different values in the order given."""
    if not isinstance(vary, Iterable) or not vary:
        raise InputError(f"--vary: give at least one key and its values, {_FORMS}.")
    given = vary.items() if isinstance(vary, Mapping) else map(_setting, [vary] if isinstance(vary, str) else vary)
    axes = [(key, _values(key, values)) for key, values in given]
    paths = {index: _folded_path(key) for index, (key, _) in enumerate(axes)}
    for first, second in itertools.permutations(paths, 2):
        if paths[second][: len(paths[first])] == paths[first]:
            raise InputError(f"--vary: {axes[first][0]} and {axes[second][0]} set the same rule. Keep one of them.")
    return dict(axes)


def scenario_key(key: str) -> str:
    """`players` is short for game.players."""
    return PLAYERS_KEY if isinstance(key, str) and fold(key) == "players" else key


def varies_players(axes: Iterable[str]) -> bool:
    return any(_folded_path(key) == ("game", "players") for key in axes)


def as_overrides(point: Mapping[str, Any]) -> dict[str, Any]:
    return {scenario_key(key): value for key, value in point.items()}


def cells(point: Mapping[str, Any]) -> dict[str, Any]:
    """For a table: numbers stay numbers, and lists become text."""
    return {key: value if isinstance(value, int | float) else value_text(value) for key, value in point.items()}


def spread(values: Sequence[_Value], most: int) -> list[_Value]:
    """That many at most, evenly spaced from the first to the last."""
    count = min(most, len(values))
    return [values[round(at * (len(values) - 1) / max(count - 1, 1))] for at in range(count)]


def vary_arguments(axes: Mapping[str, list[Any]]) -> list[str]:
    """The options that `read_axes` reads back as these axes."""

    def spelled(values: list[Any]) -> str:
        steps = all(type(value) is int and value == values[0] + step for step, value in enumerate(values))
        return f"{values[0]}..{values[-1]}" if steps and len(values) > 2 else ",".join(map(toml_value, values))

    return [word for key, values in axes.items() for word in ("--vary", f"{key}={spelled(values)}")]


def _folded_path(key: str) -> tuple[str, ...]:
    return tuple(fold(str(part)) for part in parse_key(scenario_key(key), "--vary"))


def _setting(text: object) -> tuple[str, str]:
    key, *values = _split(text, "=") if isinstance(text, str) else [""]
    if not values:
        raise InputError(f"--vary: {shown(text)} has no values. Write KEY=VALUES, {_FORMS}.")
    return key, "=".join(values)


def _values(key: str, given: Any) -> list[Any]:
    if isinstance(given, str):
        given = (value for word in _split(given, ",") for value in _expanded(key, word))
    elif isinstance(given, Mapping) or not isinstance(given, Iterable):
        given = [given]
    values = [plain(value) for value in itertools.islice(given, MAX_VALUES + 1)]
    if not 0 < len(values) <= MAX_VALUES:
        raise InputError(f"--vary: {key} has {'too many' if values else 'no'} values. Give 1 to {MAX_VALUES:,}.")
    values = [int(value) if isinstance(value, float) and value.is_integer() else value for value in values]
    return list({repr(value): value for value in values}.values())


def _expanded(key: str, word: str) -> Iterable[Any]:
    if bounds := _RANGE.fullmatch(word):
        first, last, step = int(bounds[1]), int(bounds[2]), int(bounds[3] or 1)
        if first > last or not step:
            raise InputError(f"--vary: the range {word} of {key} is empty. Write it from low to high, as in 0..4.")
        return range(first, last + 1, step)
    if not word or re.fullmatch(r"[-0-9. :]*\.\.[-0-9. :]*", word):
        raise InputError(
            f"--vary: {shown(word)} is not a value of {key}, nor a range of whole numbers such as 0..4 or 0..20:5."
        )
    try:
        return [parse_value(word)]
    except InputError as error:
        raise InputError(str(error).replace("--set", f"--vary {key}", 1)) from None


def _split(text: str, separator: str) -> Iterator[str]:
    """At the separators that are outside brackets and quotes."""
    depth, word = 0, ""
    for token in _TOKEN.findall(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == separator and not depth:
            yield word.strip()
            word = ""
        else:
            word += token
    yield word.strip()
