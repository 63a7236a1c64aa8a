"""A scenario while it is put together from layers: files, spreadsheets and overrides."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from balance._errors import InputError
from balance._files.conform import conform
from balance._files.shapes import COUNTS
from balance._files.text import exists, path_from
from balance._files.toml import Table
from balance._files.words import KeyPath, key_text, match, nearest, shown, suggest
from balance._game.bots.scripts.library import is_path
from balance._game.scenario.income import cards_of
from balance._game.scenario.merging import at_count, count_tables, merged, with_defaults
from balance._game.scenario.model import NOT_RULES, Extras, Scenario
from balance._game.scenario.powers import checked_powers
from balance._game.scenario.schema import REMOVABLE, file_schema, resolved_schema
from balance._game.scenario.shipped import standard_kinds
from balance._game.scenario.soundness import first_fault
from balance._game.scenario.tiles import missing_keys, read_tiles


@dataclass
class Draft:
    data: Table = field(default_factory=dict)
    layers: list[tuple[str, Table]] = field(default_factory=list)  # who said what, oldest first
    passed_over: list[str] = field(default_factory=list)

    def add(self, written: Mapping[str, Any], source: str, folder: Path, *, whole_incomes: bool = True) -> None:
        """Check a layer and merge it in. The paths in it are relative to `folder`."""
        kinds = dict.fromkeys(standard_kinds()) | self.data.get("buildings", {})
        layer = conform(written, file_schema(), source, known=self.data | {"buildings": kinds})
        layer.pop("extends", None)
        starters = self._starters()
        if "buildings_file" in layer:
            self._take_sheet(path_from(folder, layer.pop("buildings_file")), kinds, source)
        self._spell_kinds(layer)
        self._check_removals(layer, source)
        self._anchor_scripts(layer, folder)
        for tile in layer.get("buildings", {}).values():
            if whole_incomes and tile and "income" in tile:  # { gold = 1 } replaces an income, as "gold" does
                tile["income"] = cards_of(tile["income"])
        self.data = merged(self.inherited(), layer)
        self.layers.append((source, layer))
        self._drop_removed(starters)

    def inherited(self) -> Table:
        """What the next layer builds on: the data so far, with its rules' defaults."""
        if not self.layers:
            return self.data
        rules = {key: value for key, value in self.data.items() if key not in NOT_RULES or key == "targets"}
        filled = with_defaults({"hand": {}} | rules, resolved_schema())
        return self.data | {key: filled[key] for key in (*rules, "hand")}

    def source_of(self, *keys: KeyPath) -> str:
        """The layers that last set these keys. The bottom one is named only when no other had a part."""
        setters = {
            max((index for index, (_, layer) in enumerate(self.layers) if _sets(layer, key)), default=0) for key in keys
        }
        return ", ".join(dict.fromkeys(self.layers[index][0] for index in sorted(setters - {0} or {0})))

    def finish(self) -> Scenario:
        """The scenario, with everything but its bots checked."""
        self._check_tiles_are_whole()
        self._check_counts_are_whole()
        data = dict(self.data)
        if data.get("powers") and "game" in data:
            data["powers"] = checked_powers(data["powers"], data.get("buildings", {}), self.source_of)
        by_count = dict(count_tables(data))
        if by_count:
            data = at_count(data, data.get("game", {}).get("players", COUNTS[-1]))
            for name in {path[1] for path in by_count if path[0] == "targets"}:
                if all(bound is None for bound in data["targets"][name].values()):
                    del data["targets"][name]  # it is for other player counts
        try:
            scenario = Scenario.model_validate(data)
        except ValidationError as error:
            raise self._explain(error) from None
        scenario._extras = Extras(by_count, tuple(self.passed_over))
        if fault := first_fault(scenario):
            raise InputError(f"{self.source_of(*fault.keys)}: {fault.message}")
        return scenario

    def _starters(self) -> list[str]:
        return [kind for kind, tile in self.data.get("buildings", {}).items() if tile.get("supply") == "starter"]

    def _take_sheet(self, path: Path, kinds: Table, source: str) -> None:
        if not exists(path):
            raise InputError(f"{source}: buildings_file names {path}, but there is no such file.")
        read, notices = read_tiles(path, kinds)
        tiles, self.passed_over = merged({}, read), notices  # an earlier sheet's notices went with its tiles
        if not any(tile["supply"] == "starter" for tile in tiles.values()):
            tiles = {kind: self.data["buildings"][kind] for kind in self._starters()} | tiles
        self.data = self.data | {"buildings": tiles}
        self.layers.append((str(path), {"buildings": tiles}))

    def _check_removals(self, layer: Table, source: str) -> None:
        for section, sort in REMOVABLE.items():
            inherited = self.data.get(section, {})
            for name, value in layer.get(section, {}).items():
                if value is False and name not in inherited:
                    raise InputError(
                        f"{source}: there is no {sort} {shown(name)} to remove. {suggest(name, inherited)}"
                    )

    def _spell_kinds(self, layer: Table) -> None:
        """Give a kind one spelling, wherever the layer names it."""
        inherited = self.data.get("buildings", {})
        if "buildings" in layer:
            layer["buildings"] = _respelled(layer["buildings"], inherited)
        huts = layer.get("board", {}).get("huts", {})
        for colour in huts:
            huts[colour] = _respelled(huts[colour], inherited | layer.get("buildings", {}))

    def _anchor_scripts(self, layer: Table, folder: Path) -> None:
        """Make the paths of bot scripts independent of the file that names them."""
        tables = self.data.get("bots", {}) | layer.get("bots", {})

        def anchored(reference: str) -> str:
            return str(path_from(folder, reference)) if is_path(reference) and reference not in tables else reference

        if folder == Path():
            return
        if "bots" in layer.get("run", {}):
            layer["run"]["bots"] = [anchored(reference) for reference in layer["run"]["bots"]]
        for script in layer.get("bots", {}).values():
            if "extends" in script:
                script["extends"] = anchored(script["extends"])
            if "networks" in script:
                script["networks"] = str(path_from(folder, script["networks"]).absolute())

    def _drop_removed(self, former_starters: list[str]) -> None:
        for section in REMOVABLE.keys() & self.data.keys():
            self.data[section] = {name: value for name, value in self.data[section].items() if value is not False}
        if (gone := set(former_starters) - set(self._starters())) and "huts" in self.data.get("board", {}):
            huts = {
                colour: {kind: square for kind, square in squares.items() if kind not in gone}
                for colour, squares in self.data["board"]["huts"].items()
            }
            self.data["board"] = self.data["board"] | {"huts": huts}

    def _check_tiles_are_whole(self) -> None:
        if "game" not in self.data:
            return  # the file lacks `extends`, which is the better thing to say
        tiles = self.data.get("buildings", {})
        for kind, tile in tiles.items():
            if missing := missing_keys(tile):
                close = nearest(kind, [other for other in tiles if not missing_keys(tiles[other])])
                hint = f"Did you mean {key_text(('buildings', close))}?" if close else self._extends_hint(kind)
                key = ("buildings", kind)
                raise InputError(
                    f"{self.source_of(key)}: {key_text(key)} is a new building, so it needs {', '.join(missing)}. "
                    f"{hint}".rstrip()
                )

    def _check_counts_are_whole(self) -> None:
        for key, table in count_tables(self.data):
            if missing := [count for count in COUNTS if count not in table]:
                none = ' Write "none" for a count without a bound.' if key[0] == "targets" else ""
                raise InputError(
                    f"{self.source_of(key)}: {key_text(key)} has no value for {' or '.join(missing)} players, and "
                    f"inherits none. Give one for each of {', '.join(COUNTS)}.{none}"
                )

    def _extends_hint(self, kind: str) -> str:
        return 'To change the standard one, add extends = "standard" at the top.' * (kind in standard_kinds())

    def _explain(self, error: ValidationError) -> InputError:
        problems = error.errors()
        missing = [problem["loc"] for problem in problems if problem["type"] == "missing"]
        if not missing:
            key = problems[0]["loc"]
            return InputError(f"{self.source_of(key)}: {key_text(key)}: {problems[0]['msg']}.")
        first = missing[0]
        listing = ", ".join(map(key_text, missing[:6])) + f" and {len(missing) - 6} more" * (len(missing) > 6)
        if len(first) > 3:  # inside a list entry or a hut's square, which no parent would fill in
            starters = [] if first[:2] != ("board", "huts") or first[3] in self._starters() else self._starters()
            advice = suggest(str(first[3]), starters) if starters else "Add what is missing."
            return InputError(f"{self.source_of(first[:-1])}: missing {listing}. {advice}")
        return InputError(
            f"{self.layers[0][0]}: missing {listing}. A scenario without `extends` must give every rule. "
            'To change only some, add extends = "standard" at the top.'
        )


def _respelled(table: Table, names: Iterable[str]) -> Table:
    spellings = list(names)
    return {match(name, spellings) or name: value for name, value in table.items()}


def _sets(layer: Any, key: KeyPath) -> bool:
    for part in key:
        if not isinstance(layer, dict):
            return True
        if part not in layer:
            return False
        layer = layer[part]
    return True
