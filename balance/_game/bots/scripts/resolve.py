"""The bots that a scenario's games are played by."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from balance._errors import InputError
from balance._files.words import KeyPath, fold, match
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.library import Library, is_path, style_names
from balance._game.bots.scripts.model import Script
from balance._game.bots.scripts.vocabulary import item_names, power_item
from balance._game.bots.scripts.writer import script_data

if TYPE_CHECKING:  # scenarios hold scripts, so at run time the import goes the other way
    from balance._game.scenario.model import Scenario

__all__ = ["BotNames", "resolve_bots", "settle_bots", "style_names", "with_bots"]

# Names and paths; one string may hold several, parted by commas as in --bots.
BotNames = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def resolve_bots(scenario: Scenario, names: BotNames | None = None) -> tuple[Bot, ...]:
    """One bot for each name, by default those of `run.bots`."""
    library = _library(scenario, lambda _: scenario.name)
    if names is None:
        return _find_all(library, scenario.run.bots, f"{scenario.name}: run.bots")
    return _find_all(library, _references(names, scenario), "--bots")


def with_bots(scenario: Scenario, names: BotNames) -> Scenario:
    """The scenario with `run.bots` set, and the scripts that it names copied in under [bots]."""
    return _inlined(scenario, _library(scenario, lambda _: scenario.name), _references(names, scenario), "--bots")


def settle_bots(scenario: Scenario, source_of: Callable[[KeyPath], str], names: BotNames | None = None) -> Scenario:
    """Check every bot of a newly read scenario, and copy in what it takes from files."""
    library = _library(scenario, source_of)
    if names is None:
        return _inlined(scenario, library, scenario.run.bots, f"{source_of(('run', 'bots'))}: run.bots")
    return _inlined(scenario, library, _references(names, scenario), "--bots")


def _library(scenario: Scenario, source_of: Callable[[KeyPath], str]) -> Library:
    buildable = [kind for kind, building in scenario.buildings.items() if building.supply != "starter"]
    items = item_names(len(scenario.permits.values), buildable)
    return Library(scenario.bots, items, source_of, list(map(power_item, scenario.powers)))


def _references(names: BotNames, scenario: Scenario) -> list[str]:
    if isinstance(names, str):
        names = [names] if names in scenario.bots else names.split(",")
    elif isinstance(names, os.PathLike):
        names = [names]
    elif not isinstance(names, Iterable):
        raise InputError(f'bots is {names!r}; give a name such as "balanced", the path of a script, or a list of them.')
    references = [str(name).strip() for name in names]
    if not references or not all(references):
        raise InputError("--bots: a name is empty. Give names or files parted by commas, as in balanced,random.")
    return references


def _find_all(library: Library, references: list[str], asked_by: str) -> tuple[Bot, ...]:
    bots = tuple(library.find(reference, asked_by) for reference in references)
    first: dict[str, Bot] = {}
    for bot in bots:
        if first.setdefault(fold(bot.name), bot) != bot:
            raise _name_clash(bot.name, asked_by)
    return bots


def _inlined(scenario: Scenario, library: Library, references: list[str], asked_by: str) -> Scenario:
    own = {name: library.find(name, asked_by) for name in scenario.bots}
    tables = dict(scenario.bots)
    for name, script in scenario.bots.items():
        if _needs_file(script.extends, scenario):
            tables[name] = Script.model_validate(script_data(own[name]) | {"description": script.description})
    bots = _find_all(library, references, asked_by)
    for reference, bot in zip(references, bots, strict=True):
        if _needs_file(reference, scenario) and match(bot.name, tables) is None:
            tables[bot.name] = Script.model_validate(script_data(bot))
    # A file's name may be taken by a table, or hide a style that a table extends.
    settled = Library(tables, library.items, library.source_of, library.powers)
    for bot in (*own.values(), *bots):
        if settled.find(bot.name, asked_by) != bot:
            raise _name_clash(bot.name if bot in bots else tables[bot.name].extends, asked_by)
    run = scenario.run.model_copy(update={"bots": [bot.name for bot in bots]})
    return scenario.model_copy(update={"run": run, "bots": tables})


def _needs_file(reference: str, scenario: Scenario) -> bool:
    return is_path(reference) and match(reference, scenario.bots) is None


def _name_clash(name: str, asked_by: str) -> InputError:
    return InputError(
        f"{asked_by}: two different bots are named {name}. A bot from a file is named by the file, so rename one."
    )
