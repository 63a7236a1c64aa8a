"""The one way from a command's arguments to its scenarios, which are all checked before any is played."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from balance._errors import InputError
from balance._files.text import exists
from balance._files.toml import read_toml
from balance._files.words import fold, match, shown
from balance._game.bots.engines import ROOTS
from balance._game.bots.scripts.library import style_names
from balance._game.bots.scripts.model import Script
from balance._game.bots.scripts.resolve import BotNames
from balance._game.scenario import Scenario, ScenarioLike, checked_overrides, load_with, shipped_names

_Loaded = TypeVar("_Loaded")
_SCRIPT_KEYS = Script.model_fields.keys() - {"format", "extends", "description"}


def load_scenario(
    scenario: ScenarioLike,
    overrides: Mapping[str, Any] | None = None,
    *,
    players: int | None = None,
    bots: BotNames | None = None,
    games: int | None = None,
    seed: int | None = None,
) -> Scenario:
    """The named options win over `overrides`."""
    named = (("--players", "game.players", players), ("--games", "run.games", games), ("--seed", "run.seed", seed))
    given = {option: {key: value} for option, key, value in named if value is not None}
    return load_with(scenario, {"--set": checked_overrides(overrides)} | given, bots=bots)


def player_counts(players: int | Iterable[int] | None) -> list[int]:
    """Each once, in the order given. Loading a scenario checks them."""
    counts = (
        list(dict.fromkeys(players)) if isinstance(players, Iterable) and not isinstance(players, str) else [players]
    )
    if not counts:
        raise InputError("--players: give one or more player counts, as in 2,3,4.")
    return [count for count in counts if count is not None]


def each_count(players: int | Iterable[int] | None) -> Sequence[int | None]:
    """From the fewest up. None stands for the scenario's own."""
    counts = player_counts(players)
    return sorted(counts, key=str) or (None,)


def is_batch(scenarios: ScenarioLike | Sequence[ScenarioLike]) -> bool:
    return not isinstance(scenarios, Scenario | str | os.PathLike) or is_folder(scenarios)


def load_all(
    scenarios: ScenarioLike | Sequence[ScenarioLike], load: Callable[[ScenarioLike], _Loaded]
) -> list[_Loaded]:
    """Folders stand for the scenarios in them. One error tells of every scenario that is wrong."""
    references = list(_references(scenarios))
    if not references:
        raise InputError("There is no scenario to play. Name at least one.")
    loaded, errors = [], []
    for reference in references:
        try:
            loaded.append(load(reference))
        except InputError as error:
            if len(references) == 1:
                raise
            name = reference.name if isinstance(reference, Scenario) else os.fspath(reference)
            errors.append(str(error) if name in str(error) else f"{name}: {error}")
    if errors:
        count = f"{len(errors)} of {len(references)} scenarios cannot be played, so none was."
        raise InputError("\n".join([count, *errors]))
    return loaded


def _references(scenarios: object) -> Iterator[ScenarioLike]:
    if isinstance(scenarios, Scenario | str | os.PathLike):
        yield from _in_folder(Path(scenarios)) if is_folder(scenarios) else [scenarios]  # type: ignore[arg-type]
    elif isinstance(scenarios, Iterable) and not isinstance(scenarios, bytes | Mapping):
        for reference in scenarios:
            yield from _references(reference)
    else:
        raise InputError(
            f"{shown(scenarios)} is no scenario. Give a name, a path, a loaded scenario or a list of them."
        )


def is_folder(reference: object) -> bool:
    """A shipped scenario or a file wins over a folder of its name, which may well hold its results."""
    if not isinstance(reference, str | os.PathLike) or not os.path.isdir(reference):
        return False
    return not (isinstance(reference, str) and match(reference, shipped_names())) and not exists(
        Path(f"{os.fspath(reference)}.toml")
    )


def _in_folder(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml" and exists(path))
    files = [path for path in files if not path.name.startswith(".")]
    scripts = list(filter(is_bot_script, files))
    if scripts:
        logging.getLogger("balance").warning(f"Passing over bot scripts: {', '.join(map(str, scripts))}")
    if not (found := [path for path in files if path not in scripts]):
        raise InputError(f"{folder} is a folder with no scenario in it. Scenario files end in .toml.")
    return found


def is_bot_script(path: Path) -> bool:
    try:
        data = {fold(key): value for key, value in read_toml(path).items()}
    except InputError:
        return False  # loading it will say what is wrong
    extends_bot = match(str(data.get("extends")).partition(":")[0], (*ROOTS, *style_names()))
    return data.keys() <= Script.model_fields.keys() and bool(extends_bot or data.keys() & _SCRIPT_KEYS)
