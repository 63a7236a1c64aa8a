"""Where a logged state departs from the one that the rules give."""

import json
from collections import Counter
from typing import NamedTuple

from balance._game.logs.format import State
from balance._game.logs.position import Json

_PIECES = {"buildings": "{kind}", "permits": "token {token}", "church": "church tile {tile}"}


class Difference(NamedTuple):
    field: str
    cause: str
    player: str | None = None


def first_difference(due: Json, state: State, *, any_colours: bool = False) -> Difference | None:
    """Pieces come before the numbers that follow from them. With `any_colours`, only influence totals count."""
    logged = state.model_dump()
    if logged["ship"] != due["ship"]:
        return Difference("ship", _contrast("the ship's row", logged["ship"], due["ship"]))
    for field, what in _PIECES.items():
        label = f"{{owner}}'s {what} at row {{row}}, col {{col}}"
        found, wanted = (Counter(label.format_map(piece) for piece in side[field]) for side in (logged, due))
        if missing := wanted - found:
            return Difference(field, f"the state lacks {next(iter(missing))}")
        if extra := found - wanted:
            return Difference(field, f"the state should not have {next(iter(extra))}")
    for side, run in due["walls"].items():
        if (tiles := logged["walls"][side]) != run:
            field = "towers" if [wall["owner"] for wall in tiles] == [wall["owner"] for wall in run] else "walls"
            return Difference(field, _contrast(f"the {side} wall", _walls(tiles), _walls(run)))
    for field in ("gold", "influence", "trade", "cubes"):
        for colour, figures in due["players"].items():
            has, should, name = logged["players"][colour][field], figures[field], f"{colour}'s {field}"
            if field == "influence" and any_colours:
                has, should, name = sum(has), sum(should), f"{name} in all"
            if has != should:
                return Difference(field, _contrast(name, has, should), colour)
    return None


def _walls(run: list[Json]) -> list[str]:
    return [wall["owner"] + " tower" * wall["tower"] for wall in run]


def _contrast(name: str, logged: object, due: object) -> str:
    return f"the state gives {name} as {json.dumps(logged)}, but the rules give {json.dumps(due)}"
