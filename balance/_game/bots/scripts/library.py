"""Find a bot by its name or path, and follow what it extends."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from balance._errors import InputError
from balance._files.conform import conform, refuse_newer_format
from balance._files.shapes import Schema, schema_of
from balance._files.text import exists, path_from
from balance._files.toml import read_toml
from balance._files.words import KeyPath, fold, is_name, key_text, match, shown, suggest
from balance._game.bots.engines import ROOTS
from balance._game.bots.networks import NETWORKS, read_networks
from balance._game.bots.scripts.bot import EXPERT, EXPERTS, Bot
from balance._game.bots.scripts.extending import Origin, extend
from balance._game.bots.scripts.model import SCRIPT_FORMAT, Script
from balance._game.bots.scripts.vocabulary import DEFAULT_SEARCH_BUDGET
from balance._limits import MAX_EXTENDS_DEPTH, MAX_NAME_LENGTH, MAX_SEARCH_BUDGET

_STYLES = Path(__file__).parent / "styles"


@cache
def style_names() -> tuple[str, ...]:
    """The names of the shipped styles."""
    return tuple(sorted(path.stem for path in _STYLES.glob("*.toml")))


def is_path(reference: str) -> bool:
    return reference.lower().endswith(".toml") or "/" in reference or "\\" in reference


@dataclass(frozen=True)
class Library:
    """The bots that one scenario can use: its own tables, the built-in ones, and files."""

    tables: Mapping[str, Script]
    items: Collection[str]
    source_of: Callable[[KeyPath], str]  # the file that set a key of the scenario
    powers: Collection[str] = ()  # as items

    def find(self, reference: str, asked_by: str) -> Bot:
        if (name := match(reference, self.tables)) is not None:
            return self._table(name, ())
        return self._outside(reference, asked_by, Path(), ())

    def _outside(self, reference: str, asked_by: str, folder: Path, chain: tuple[str, ...]) -> Bot:
        if engine := _engine(reference, asked_by):
            return engine
        if style := match(reference, style_names()):
            # A shipped style means the same under every scenario, whatever its tables are called.
            return replace(self, tables={})._script(_style(style), _STYLES / f"{style}.toml", chain)
        if is_path(reference):
            path = path_from(folder, reference)
            if not exists(path):
                raise InputError(f"{asked_by}: there is no bot script at {path}.")
            return self._script(_read(path), path, chain)
        if exists(folder / f"{reference}.toml"):
            advice = f"For the script of that name, write {reference}.toml."
        else:
            names = list(dict.fromkeys([*ROOTS, *style_names(), *self.tables]))
            advice = f"{suggest(reference, names)} Or give the path of a .toml script."
        raise InputError(f"{asked_by}: unknown bot {shown(reference)}. {advice}")

    def _table(self, name: str, chain: tuple[str, ...]) -> Bot:
        key = key_text(("bots", name))
        origin = Origin(self.source_of(("bots", name)), key + ".", self.items, self.powers)
        return self._extended(self.tables[name], name, origin, Path(), (*chain, key))

    def _script(self, script: Script, path: Path, chain: tuple[str, ...]) -> Bot:
        name = path.stem.strip()
        if not is_name(name):
            raise InputError(f"{path}: a bot is named by its file: use 1 to {MAX_NAME_LENGTH} printable characters.")
        origin = Origin(str(path), "", self.items, self.powers)
        if script.networks is not None:
            networks = path_from(path.parent, script.networks).absolute()
            if not exists(networks):
                raise origin.error(
                    "networks", f"names {networks}, which is not there. Keep that file beside the script."
                )
            read_networks(networks)
            script = script.model_copy(update={"networks": str(networks)})
        return self._extended(script, name, origin, path.parent, (*chain, str(path.resolve())))

    def _extended(self, script: Script, name: str, origin: Origin, folder: Path, chain: tuple[str, ...]) -> Bot:
        if chain[-1] in chain[:-1]:
            raise origin.error("extends", f"forms a loop: {' -> '.join(chain)}.")
        if len(chain) > MAX_EXTENDS_DEPTH:
            raise origin.error("extends", f"is more than {MAX_EXTENDS_DEPTH} scripts deep, which is the limit.")
        asked_by = f"{origin.source}: {origin.prefix}extends"
        # A table may take a built-in bot's name and extend that bot.
        table = match(script.extends, self.tables)
        if table is None or _engine(table, asked_by) or (table == name and match(name, style_names())):
            parent = self._outside(script.extends, asked_by, folder, chain)
        else:
            parent = self._table(table, chain)
        return extend(parent, script, name, origin)


def _engine(reference: str, asked_by: str) -> Bot | None:
    word, colon, budget = reference.partition(":")
    match fold(word), colon:
        case "random", "":
            return Bot("random", engine="random")
        case "balanced", "":
            return Bot("balanced")
        case "expert", "":
            return EXPERT
        case "expert", ":":
            if budget.strip() not in map(str, range(1, NETWORKS + 1)):
                raise InputError(f"{asked_by}: there is no {shown(reference)}. Use expert:1 to expert:{NETWORKS}.")
            return EXPERTS[int(budget) - 1]
        case "search", "":
            return Bot("search", engine="search", budget=DEFAULT_SEARCH_BUDGET)
        case "search", ":":
            if not (re.fullmatch(r" *[0-9]{1,9} *", budget) and 1 <= int(budget) <= MAX_SEARCH_BUDGET):
                raise InputError(
                    f"{asked_by}: the budget in {shown(reference)} must be a whole number from 1 to "
                    f"{MAX_SEARCH_BUDGET}, as in search:{DEFAULT_SEARCH_BUDGET}."
                )
            return Bot(f"search:{int(budget)}", engine="search", budget=int(budget))
    return None


def _read(path: Path) -> Script:
    data = read_toml(path)
    if not data:
        raise InputError(f'{path}: the script sets nothing. For the default bot, write extends = "balanced".')
    refuse_newer_format(data, SCRIPT_FORMAT, str(path))
    return Script.model_validate(conform(data, _schema(), str(path)))


@cache
def _style(name: str) -> Script:
    return _read(_STYLES / f"{name}.toml")


@cache
def _schema() -> Schema:
    return schema_of(Script)
