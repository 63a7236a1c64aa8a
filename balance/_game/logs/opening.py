"""An opening line's position, checked piece by piece before the kernel, which checks no bounds, receives it."""

from collections import Counter

from balance._game.kernel.rules import OFF_BOARD
from balance._game.logs.comparing import first_difference
from balance._game.logs.format import BrokenRule, Opening, Piece, State
from balance._game.logs.position import Position
from balance._limits import CHURCH_TILES, EAST_WALL_SPACES, INFLUENCE_COLOURS, ROW_NUMBERS


def set_up(position: Position, opening: Opening) -> None:
    """Fill an empty city. Raises `BrokenRule` unless the game's pieces could be laid out so."""
    state = opening.state
    if state.ship is not None:
        if state.ship not in ROW_NUMBERS:
            raise BrokenRule("R1", f"the ship is in row {state.ship}, which the board does not have")
        position.set_ship(state.ship)
    _deal(position, state)
    taken: dict[int, str] = {}
    _lay_church(position, state, taken)
    _lay_buildings(position, state, taken)
    _lay_permits(position, state, taken)
    _lay_walls(position, state)
    if difference := first_difference(position.snapshot(), state):
        rule = "B8" if difference.field == "trade" else "H6" if position.scenario.start.cubes else "E1"
        raise BrokenRule(rule, difference.cause)
    position.referee.seat_players()
    for colour, names in opening.denied_powers.items():
        position.deny_powers(position.order.index(colour), names)


def _deal(position: Position, state: State) -> None:
    hands, bank = state.hands(position.order), position.scenario.bank
    supplies = [(f"influence of colour {colour}", bank.influence_per_colour) for colour in range(INFLUENCE_COLOURS)]
    for card, (name, supply) in enumerate([*supplies, ("gold", bank.gold)]):
        held = [hand[card] for hand in hands]
        if min(held) < 0:
            raise BrokenRule("S2", f"{position.order[held.index(min(held))]} holds {min(held)} {name}")
        if sum(held) > supply:
            raise BrokenRule("S2", f"the hands hold {sum(held)} {name}, but the game has only {supply}")
    position.set_hands(hands)


def _named(piece: Piece, what: str) -> str:
    return f"{piece.owner}'s {what} at row {piece.row}, col {piece.col}"


def _claim(
    position: Position, taken: dict[int, str], piece: Piece, name: str, rule: str, height: int = 1, width: int = 1
) -> int:
    """Returns the piece's north-west square."""
    rows = ROW_NUMBERS[ROW_NUMBERS.index(piece.row) :][:height] if piece.row in ROW_NUMBERS else ()
    squares = [position.square(row, piece.col + step) for row in rows for step in range(width)]
    if len(rows) < height or OFF_BOARD in squares:
        raise BrokenRule(rule, f"{name} does not lie wholly inside the city")
    for square in squares:
        if square in taken:
            raise BrokenRule(rule, f"{name} overlaps {taken[square]}")
        taken[square] = name
    return squares[0]


def _lay_church(position: Position, state: State, taken: dict[int, str]) -> None:
    site = position.scenario.church.site
    first = next((laid.tile for laid in state.church if (laid.row, laid.col) == (site.row, site.col)), None)
    for laid in state.church:
        name = _named(laid, f"church tile {laid.tile}")
        if first is None:
            raise BrokenRule("C2", f"{name} is laid, but the church site has no tile")
        if not 0 <= first < CHURCH_TILES:
            raise BrokenRule("C1", f"the church has no tile {first}")
        square = _claim(position, taken, laid, name, "C2")
        if position.church_tile_at(square, first) != laid.tile:
            raise BrokenRule("C2", f"{name} is not where it belongs, with tile {first} on the site")
        position.add_church_tile(position.order.index(laid.owner), square, first)
    taken.setdefault(position.square(site.row, site.col), "the church site")


def _lay_buildings(position: Position, state: State, taken: dict[int, str]) -> None:
    used: Counter[tuple[str, str | None]] = Counter()
    for building in state.buildings:
        tile, name = position.scenario.buildings[building.kind], _named(building, building.kind)
        supply = (building.kind, None if tile.supply == "neutral" else building.owner)
        used[supply] += 1
        if used[supply] > tile.copies:
            raise BrokenRule("B1", f"{name} is one more than the {tile.copies} in its supply")
        site = _claim(position, taken, building, name, "B1", tile.height, tile.width)
        position.add_building(position.order.index(building.owner), building.kind, site)


def _lay_permits(position: Position, state: State, taken: dict[int, str]) -> None:
    placed = set()
    for permit in state.permits:
        name = _named(permit, f"token {permit.token}")
        if not 0 <= permit.token < len(position.scenario.permits.values):
            raise BrokenRule("S1", f"{name} is not one of the game's tokens")
        if (permit.owner, permit.token) in placed:
            raise BrokenRule("S1", f"{name} is on the board twice")
        placed.add((permit.owner, permit.token))
        square = _claim(position, taken, permit, name, "P1")
        position.add_permit(position.order.index(permit.owner), permit.token, square)


def _lay_walls(position: Position, state: State) -> None:
    rules, walls = position.scenario.walls, state.walls
    side_spaces = rules.side_spaces[len(position.order)]
    for name, tiles, spaces in (
        ("north", walls.north, side_spaces),
        ("south", walls.south, side_spaces),
        ("east", walls.east_top + walls.east_bottom, EAST_WALL_SPACES),
    ):
        if len(tiles) > spaces:
            raise BrokenRule("W1", f"the {name} wall has {len(tiles)} tiles on {spaces} spaces")
    for colour in position.order:
        towers = [wall.tower for run in walls.by_side().values() for wall in run if wall.owner == colour]
        if len(towers) > len(rules.stack):
            raise BrokenRule("W1", f"{colour} has {len(towers)} wall tiles from a stack of {len(rules.stack)}")
        if sum(towers) != (due := rules.stack[: len(towers)].count("tower")):
            raise BrokenRule("W2", f"{sum(towers)} of {colour}'s {len(towers)} walls are towers; the stack gives {due}")
    for side, run in walls.by_side().items():
        for wall in run:
            position.add_wall(position.order.index(wall.owner), side, wall.tower)
