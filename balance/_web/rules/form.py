"""The editor's sections, in the order in which a designer reaches for them."""

from collections.abc import Collection

from balance._files.shapes import COUNTS
from balance._files.words import KeyPath, key_text
from balance._game.scenario import Scenario
from balance._game.scenario.merging import at_count
from balance._game.scenario.model import NOT_RULES
from balance._game.scenario.schema import resolved_schema
from balance._game.scenario.wording.names import kind_name
from balance._limits import MAX_KINDS, MAX_TOKENS
from balance._web.rules.fields import Fields
from balance._web.rules.powers import powers_of
from balance._web.tasks import Json

_Plan = dict[str, tuple[str, list[tuple[str, ...]]]]
# Whole sections of the scenario, or single keys. All that is not named here follows, under its own title.
_FIRST: _Plan = {
    "permits": ("Permits", [("permits", "costs"), ("permits",)]),
    "buildings": ("Tiles", []),
    "start": ("Hands", [("start", "gold"), ("start", "influence")]),
    "walls": ("Walls", [("walls",)]),
    "church": ("Church", [("church",)]),
    "powers": ("House rules", [("game", "ending"), ("game", "church_ends"), ("start", "cubes"), ("hand",)]),
    "board": ("Board", [("board",), ("trade",)]),
}
_LAST: _Plan = {"run": ("Games and bots", [("run",), ("expert",)])}
_NEW_TILE = {"supply": "neutral", "copies": 3, "width": 2, "height": 1, "permits": 1, "cost": 4, "cube_rows": [0]}


def form_of(start: Scenario, rules: Scenario, by_count: Collection[str]) -> list[Json]:
    fields, schema, shown = Fields(start, rules, by_count), resolved_schema()["properties"], set[KeyPath]()
    others: _Plan = {
        key: (about["title"], [(key,)]) for key, about in schema.items() if key not in (*NOT_RULES, *_FIRST)
    }
    others |= {key: (schema[key]["title"], [(key,)]) for key in _FIRST if "properties" in schema[key]}
    sections: dict[str, Json] = {}
    for name, (title, places) in [*_FIRST.items(), *others.items(), *_LAST.items()]:
        paths = [(top, key) for top, *named in places for key in named or schema[top].get("properties", ())]
        fresh = [path for path in dict.fromkeys(paths) if path not in shown]
        shown.update(fresh)
        if fresh or not places:
            section = sections.setdefault(name, {"name": name, "title": title, "fields": []})
            section["fields"] += [fields.at(path, schema[path[0]]["properties"][path[1]]) for path in fresh]
    sections["permits"] |= _token_counts(fields)
    sections["buildings"] |= _tiles(fields, start)
    sections["powers"] |= powers_of(fields)
    return list(sections.values())


def _token_counts(fields: Fields) -> Json:
    """The lists of the permits grow and shrink together."""
    permits = fields.data["permits"]
    lists = {
        f"permits.{key}.{count}": entries
        for key in permits
        for count in COUNTS
        if isinstance(entries := at_count(permits[key], count), list)
    }
    lengths, sizes = [len(entries) for entries in lists.values()], {}
    if max(lengths) < MAX_TOKENS:
        sizes["longer"] = {key: [*entries, entries[-1] + 1] for key, entries in lists.items()}
    if min(lengths) > 1:
        sizes["shorter"] = {key: entries[:-1] for key, entries in lists.items()}
    return sizes


def _tiles(fields: Fields, start: Scenario) -> Json:
    schema = resolved_schema()["properties"]["buildings"]["additionalProperties"]
    tiles = [
        fields.at(("buildings", kind), schema, kind_name(kind))
        | {"name": kind, "tile": tile.model_dump(mode="json"), "isNew": kind not in start.buildings}
        for kind, tile in fields.rules.buildings.items()
    ]
    gone = [kind for kind in start.buildings if kind not in fields.rules.buildings]
    removed = [{"key": key_text(("buildings", kind)), "caption": kind_name(kind)} for kind in gone]
    return {"tiles": tiles, "removed": removed, "newTile": _NEW_TILE if len(tiles) < MAX_KINDS else None}
