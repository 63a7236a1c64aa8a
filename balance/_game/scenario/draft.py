"""A scenario while it is put together from layers: files, spreadsheets and overrides."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from balance._errors import InputError
from balance._files.conform import conform
from balance._files.text import exists, path_from
from balance._files.toml import Table
from balance._files.words import KeyPath, key_text, match, nearest, shown, suggest
from balance._game.bots.scripts.library import is_path
from balance._game.scenario.model import Scenario
from balance._game.scenario.schema import file_schema
from balance._game.scenario.shipped import standard_kinds
from balance._game.scenario.soundness import first_fault
from balance._game.scenario.tiles import missing_keys, read_tiles


@dataclass
class Draft:
    data: Table = field(default_factory=dict)
    layers: list[tuple[str, Table]] = field(default_factory=list)  # who said what, oldest first

    def add(self, written: Mapping[str, Any], source: str, folder: Path) -> None:
        """Check a layer and merge it in. The paths in it are relative to `folder`."""
        kinds = dict.fromkeys(standard_kinds()) | self.data.get("buildings", {})
        layer = conform(written, file_schema(), source, known=self.data | {"buildings": kinds})
        layer.pop("extends", None)
        starters = self._starters()
        if "buildings_file" in layer:
            self._take_sheet(path_from(folder, layer.pop("buildings_file")), kinds, source)
        self._spell_kinds(layer, source)
        self._anchor_scripts(layer, folder)
        self.data = _merged(self.data, layer)
        self.layers.append((source, layer))
        self._drop_removed(starters)

    def source_of(self, *keys: KeyPath) -> str:
        """The layers that last set these keys. The bottom one is named only when no other had a part."""
        setters = {
            max((index for index, (_, layer) in enumerate(self.layers) if _sets(layer, key)), default=0) for key in keys
        }
        return ", ".join(dict.fromkeys(self.layers[index][0] for index in sorted(setters - {0} or {0})))

    def finish(self) -> Scenario:
        """The scenario, with everything but its bots checked."""
        self._check_tiles_are_whole()
        try:
            scenario = Scenario.model_validate(self.data)
        except ValidationError as error:
            raise self._explain(error) from None
        if fault := first_fault(scenario):
            raise InputError(f"{self.source_of(*fault.keys)}: {fault.message}")
        return scenario

    def _starters(self) -> list[str]:
        return [kind for kind, tile in self.data.get("buildings", {}).items() if tile.get("supply") == "starter"]

    def _take_sheet(self, path: Path, kinds: Table, source: str) -> None:
        if not exists(path):
            raise InputError(f"{source}: buildings_file names {path}, but there is no such file.")
        tiles = read_tiles(path, kinds)
        if not any(tile["supply"] == "starter" for tile in tiles.values()):
            tiles = {kind: self.data["buildings"][kind] for kind in self._starters()} | tiles
        self.data = self.data | {"buildings": tiles}
        self.layers.append((str(path), {"buildings": tiles}))

    def _spell_kinds(self, layer: Table, source: str) -> None:
        """Give a kind one spelling, wherever the layer names it."""
        inherited = self.data.get("buildings", {})
        if "buildings" in layer:
            layer["buildings"] = _respelled(layer["buildings"], inherited)
        for kind, tile in layer.get("buildings", {}).items():
            if tile is False and kind not in inherited:
                raise InputError(f"{source}: there is no building {shown(kind)} to remove. {suggest(kind, inherited)}")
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

    def _drop_removed(self, former_starters: list[str]) -> None:
        if "buildings" in self.data:
            self.data["buildings"] = {kind: tile for kind, tile in self.data["buildings"].items() if tile is not False}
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


def _merged(base: Table, layer: Table) -> Table:
    """Tables merge; lists and everything else are replaced. Neither argument is changed."""
    result = dict(base)
    for key, value in layer.items():
        old = result.get(key)
        result[key] = _merged(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return result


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
