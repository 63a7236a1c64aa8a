"""The board in plain text."""

from balance._game.logs.position import Json
from balance._game.scenario import Scenario
from balance._limits import ROW_NUMBERS

_CELL = 6
_MARGIN = " " * 8

KEY = (
    "On the board, a letter is a player's colour. R(2) is a permit of value 2, R+4 church tile 4, + the church site,",
    "~1 a trade point and > the ship. In a wall, R is a tile and R^ a tower.",
)


def short_names(scenario: Scenario) -> dict[str, str]:
    """Three characters for each kind, all different."""
    names: dict[str, str] = {}
    for number, kind in enumerate(scenario.buildings):
        start = kind[:3]
        is_clear = start.isascii() and start.replace("_", "").isalpha() and start not in names.values()
        names[kind] = start if is_clear else f"#{number}"
    return names


def draw_board(scenario: Scenario, state: Json) -> list[str]:
    columns, walls = range(scenario.board.columns[scenario.game.players]), state["walls"]
    cells = _cells(scenario, state)
    east = dict(zip(ROW_NUMBERS[1:], walls["east_top"], strict=False))
    east |= dict(zip(ROW_NUMBERS[-2::-1], walls["east_bottom"], strict=False))
    lines = [_MARGIN + "".join(f"{col:^{_CELL}}" for col in columns), _side_wall(walls["north"], len(columns))]
    for row in ROW_NUMBERS:
        squares = "".join(f"{cells.get((row, col), '.'):^{_CELL}}" for col in columns)
        ship, wall = ">" if state["ship"] == row else " ", _wall(east[row]) if row in east else ""
        lines.append(f"  {ship} {row:>2} |{squares}| {wall}")
    return [line.rstrip() for line in (*lines, _side_wall(walls["south"], len(columns)))]


def _cells(scenario: Scenario, state: Json) -> dict[tuple[int, int], str]:
    points = {(row, 0): scenario.trade.harbour_points for row in ROW_NUMBERS}
    points |= {(field.row, field.col): field.points for field in scenario.trade.fields}
    cells = {square: f"~{value}" for square, value in points.items() if value}
    cells[scenario.church.site.row, scenario.church.site.col] = "+"
    names = short_names(scenario)
    for building in state["buildings"]:
        tile = scenario.buildings[building["kind"]]
        for row in ROW_NUMBERS[ROW_NUMBERS.index(building["row"]) :][: tile.height]:
            for col in range(building["col"], building["col"] + tile.width):
                cells[row, col] = f"{_letter(building)}:{names[building['kind']]}"
    for permit in state["permits"]:
        cells[permit["row"], permit["col"]] = f"{_letter(permit)}({scenario.permits.values[permit['token']]})"
    for laid in state["church"]:
        cells[laid["row"], laid["col"]] = f"{_letter(laid)}+{laid['tile']}"
    return cells


def _letter(piece: Json) -> str:
    return str(piece["owner"][0].upper())


def _wall(wall: Json) -> str:
    return _letter(wall) + ("^" if wall["tower"] else "")


def _side_wall(run: list[Json], columns: int) -> str:
    tiles = "".join(f"[{_wall(wall)}]" for wall in run)
    return f"{_MARGIN[:-1]}+{tiles:-<{columns * _CELL}}+"
