"""A scenario's board and pieces, as the data that board.js draws."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from balance._game.scenario import Scenario
from balance._game.scenario.wording import kind_name, token_name
from balance._game.scenario.wording.names import cards_text
from balance._limits import ROW_NUMBERS, WALL_RUNS
from balance._report.colours import PLAYER_COLOURS, ink_on


def board_data(scenario: Scenario) -> dict[str, Any]:
    players = scenario.game.players
    points = {(row, 0): scenario.trade.harbour_points for row in ROW_NUMBERS}
    points |= {(field.row, field.col): field.points for field in scenario.trade.fields}
    return {
        "rows": ROW_NUMBERS,
        "trade": [[points.get((row, col), 0) for col in range(scenario.board.columns[players])] for row in ROW_NUMBERS],
        "churchSite": [scenario.church.site.row, scenario.church.site.col],
        "sideSpaces": scenario.walls.side_spaces[players],
        "target": scenario.game.target_cubes,
        "kinds": [
            {
                "name": kind_name(kind),
                "width": tile.width,
                "height": tile.height,
                "cubes": tile.cube_rows,
                "pays": cards_text(tile.pays.model_dump()),
                "trade": tile.trade,
                "protected": tile.protected,
            }
            for kind, tile in scenario.buildings.items()
        ],
        "colours": {name: [colour, ink_on(colour)] for name, colour in PLAYER_COLOURS.items()},
    }


def pieces_of(scenario: Scenario, state: Mapping[str, Any], order: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """Those of a log's state, as (type, seat, what, row, col). A wall tile has its run and its place there instead."""
    kinds = list(scenario.buildings)
    for piece in state["buildings"]:
        yield "building", order.index(piece["owner"]), kinds.index(piece["kind"]), piece["row"], piece["col"]
    for piece in state["permits"]:
        value = token_name(scenario, piece["token"]).replace("-permit", "").replace(" ", "")  # as in 3, or 2A
        yield "permit", order.index(piece["owner"]), value, piece["row"], piece["col"]
    for piece in state["church"]:
        yield "church", order.index(piece["owner"]), piece["tile"], piece["row"], piece["col"]
    for run in WALL_RUNS:
        for place, piece in enumerate(state["walls"][run]):
            yield "wall", order.index(piece["owner"]), piece["tower"], run, place
