"""Every move that the rules allow."""

from tests.model.house import amount, church_cost, tile_cost, token_cost, wall_cost
from tests.model.table import COLOURS, ROWS, SIDES, shifted


def legal_moves(table):
    """The actor's choices. There are none before the dice are rolled or after the game."""
    sources = {
        "roll": [],
        "ship": [ship_moves],
        "pirates": [discards],
        "halve": [discards],
        "loot": [loot],
        "build": [builds, placings],
        "lay_church": [first_church_tiles],
        "resettle": [resettlings],
        "bonus": [bonuses],
        "power": [next_gain],
        "over_limit": [lambda table: [("trim",)]],
        "trim": [discards],
        "over": [],
    }
    return {move for source in sources[table.step] for move in source(table)}


def ship_moves(table):
    if table.dice == 7:  # R5
        return [("ship", row) for row in ROWS if row != table.ship]
    ship = table.rules["ship"]
    if table.dice != (table.ship if ship["repeat"] == "ship_row" else table.previous_dice):  # R1
        return [("ship", table.dice)]
    rows = [shifted(table.ship, -ship["repeat_shift"]), shifted(table.ship, ship["repeat_shift"])]
    return [("ship", row) for row in rows if row]


def discards(table):
    cards = COLOURS if table.step in ("halve", "trim") else ["gold", *COLOURS]
    return [("discard", card) for card in cards if table.hands[table.actor][card]]


def next_gain(table):
    return [("power", table.gains[0])]


def loot(table):
    return [("loot", card) for owner, card in table.booty if owner != table.active]


def ways_to_pay(table, price):
    """The colours in which the active player can pay that many cards of one colour."""
    if price == 0:
        return [None]
    return [colour for colour in COLOURS if table.hands[table.active][colour] >= price]


def has_sets(table, sets):
    return all(table.hands[table.active][colour] >= sets for colour in COLOURS)


def can_afford(table, gold):
    return table.hands[table.active]["gold"] >= gold


def builds(table):
    if table.has_stopped_building or table.builds >= amount(table, "game.builds_per_turn"):
        return
    for kind in table.rules["buildings"]:
        if table.in_supply(table.active, kind) > 0 and can_afford(table, tile_cost(table, kind)):  # B1
            for row, col in table.all_squares():
                for pay in ways_to_build(table, kind, row, col):
                    yield ("build", kind, row, col, pay)
    if len(table.walls_of(table.active)) < len(table.rules["walls"]["stack"]):  # W1
        for side in SIDES:
            if has_room(table, side) and can_afford(table, wall_cost(table, side)):
                yield ("wall", side)
    if table.church_stack and can_afford(table, church_cost(table)):  # C1
        yield ("church",)


def ways_to_build(table, kind, row, col):
    tile, squares = table.tile(kind), table.footprint(kind, row, col)
    if squares is None or any(square == table.site or square in table.church for square in squares):  # B1
        return []
    permits = [table.permits[square] for square in squares if square in table.permits]
    if len(permits) < tile.get("permits", 0):  # B2
        return []
    bids = {}
    for owner, token in permits:
        bids[owner] = bids.get(owner, 0) + table.rules["permits"]["values"][token]
    own_bid = bids.pop(table.active, None)
    if own_bid is None or any(bid >= own_bid for bid in bids.values()):  # B3
        return []
    owed = sum(compensation(table, token) for owner, token in permits if owner != table.active)
    if not can_afford(table, tile_cost(table, kind) + owed):  # B4
        return []
    if any(table.tile(building.kind).get("protected") for building in table.overlapped(squares)):  # H4
        return []
    areas = [table.area(building.kind) for building in table.overlapped(squares)]
    if any(area > table.area(kind) for area in areas):  # B5
        return []
    return ways_to_pay(table, amount(table, "influence.overbuild") if table.area(kind) in areas else 0)


def compensation(table, token):
    permits = table.rules["permits"]
    if permits["compensation"] == "value":
        return permits["values"][token]
    if permits["compensation"] == "cost":
        return permits["costs"][token]
    return permits["compensation"][token]


def has_room(table, side):
    if side in ("north", "south"):
        return len(table.walls[side]) < table.rules["walls"]["side_spaces"]
    return len(table.walls["east_top"]) + len(table.walls["east_bottom"]) < 8


def first_church_tiles(table):
    """C2."""
    return [("lay_church", tile) for tile in table.church_stack[: table.rules["church"]["first_draw"]]]


def hut_sites(table, kind):
    """B7."""
    room = {square for square in table.empty_squares() if table.points_of(square) == 0}
    return [corner for corner in room if (squares := table.footprint(kind, *corner)) and set(squares) <= room]


def resettlings(table):
    kinds = [kind for owner, kind in table.homeless if owner == table.actor]
    return [("resettle", kind, row, col) for kind in kinds for row, col in hut_sites(table, kind)]


def rows_for_a_permit(table):
    with_room = {row for row, _ in table.empty_squares()}
    if table.ship in with_room:  # P1
        return {table.ship}
    if table.rules["permits"]["full_row"] == "adjacent":  # P2
        return {shifted(table.ship, -1), shifted(table.ship, 1)}
    north = [row for row in with_room if row < table.ship]
    south = [row for row in with_room if row > table.ship]
    return {max(north, default=None), min(south, default=None)}


def affordable_tokens(table):
    return [token for token in table.unplaced(table.active) if can_afford(table, token_cost(table, token))]


def placings(table):
    yield ("take_gold",)  # P4
    rows, empty = rows_for_a_permit(table), table.empty_squares()
    for token in affordable_tokens(table):
        for row, col in empty:
            if row in rows:
                yield ("permit", token, row, col, False, None)
            for pay in ways_to_pay(table, amount(table, "influence.any_row")):  # P3
                yield ("permit", token, row, col, True, pay)


def upgrade_cost(table, old, new):
    return max(0, token_cost(table, new) - token_cost(table, old))


def bonuses(table):
    yield ("end_turn",)
    values, empty = table.rules["permits"]["values"], table.empty_squares()
    for square, (owner, token) in table.permits.items():
        if owner == table.active or table.rules["permits"]["movable"] == "any":  # X1
            for pay in ways_to_pay(table, amount(table, "influence.move_permit")):
                yield from (("bonus_move", owner, token, row, col, pay) for row, col in empty)
        if owner == table.active:  # X2
            for new in table.unplaced(owner):
                if values[new] > values[token] and can_afford(table, upgrade_cost(table, token, new)):
                    for pay in ways_to_pay(table, amount(table, "influence.upgrade_permit")):
                        yield ("bonus_upgrade", new, *square, pay)
    if has_sets(table, amount(table, "influence.extra_permit_sets")):  # X3
        yield from (("bonus_permit", token, row, col) for token in affordable_tokens(table) for row, col in empty)
    if has_sets(table, amount(table, "influence.bonus_gold_sets")):  # X4
        yield ("bonus_gold",)
