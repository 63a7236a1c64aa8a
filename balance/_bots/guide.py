"""What a scenario's numbers mean to a player, worked out once. This is how one bot adapts to every rule set."""

import numpy as np

from balance._kernel.packing import site_sums, square_points
from balance._kernel.rules import MAP_SIZE, MARGIN, MAX_SHAPES, TOWER, Rules
from balance._limits import (
    CHURCH_SIDE,
    CHURCH_TILES,
    EAST_WALL_SPACES,
    MAX_TOKEN_VALUE,
    MAX_TOKENS,
    MAX_TRADE_THRESHOLD,
    MAX_WALL_STACK,
    ROW_NUMBERS,
    ROWS,
)
from balance._native.squares import Squares, pack
from balance._native.struct import Struct, Table, field
from balance._scenario import Scenario

CERTAIN = 16  # in Guide.church_risk
NO_TOWER = 0  # in Guide.tiles_to_tower
_MAX_BID = MAX_TOKEN_VALUE * MAX_TOKENS
_CUBES_NEEDED = 0.8  # of players * target: about what all players hold when one wins
_HUT_GOLD = 1.5  # what a player gains in a round besides step 3, for the pace of the game


class Guide(Struct):
    cube_price: float = field(np.float64)  # gold
    per_cube_price: float = field(np.float64)  # its reciprocal, as are the other `per_` fields
    per_target: float = field(np.float64)
    rolls_per_cube: float = field(np.float64)  # how long the leader takes to gain one, in 36 rolls
    step_price: float = field(np.float64)  # of placing one permit: the gold not taken, and a cheap token
    value_price: float = field(np.float64)  # of one more point of permit value
    best_value: Table = field(np.int16, 1 << MAX_TOKENS)  # by set of tokens
    total_value: Table = field(np.int16, 1 << MAX_TOKENS)
    safety: Table = field(np.float64, _MAX_BID + 1)  # by own bid: 0 if any token outbids it, 1 if none does
    tiles_to_tower: Table = field(np.uint8, MAX_WALL_STACK + 1)  # by tiles built; the tower included
    cards_to_tower: Table = field(np.int16, MAX_WALL_STACK + 1)
    points_to_cube: Table = field(np.int16, MAX_TRADE_THRESHOLD + 1)  # by points held
    points_of_use: Table = field(np.int16, MAX_TRADE_THRESHOLD + 1)
    most_points: Table = field(np.int16, MAX_SHAPES)
    trade_sites: Table = field(Squares, MAX_SHAPES)
    picture: Table = field(Squares, CHURCH_TILES)  # by the first tile laid
    chance: Table = field(np.int16, MAX_SHAPES, MAP_SIZE)  # in 36ths: that a roll names one of the site's rows
    church_risk: Table = field(np.int16, CHURCH_TILES + 1, MAX_SHAPES, MAP_SIZE)  # by State.church_first


def make_guide(scenario: Scenario, rules: Rules) -> Guide:
    guide = Guide()
    costs, values = np.array(scenario.permits.costs), np.array(scenario.permits.values)
    guide.step_price = rules.take_gold + float(np.sort(costs)[:2].mean())
    guide.value_price = max(float(costs[values.argmax()] - costs.min()), 0) / max(int(np.ptp(values)), 1)
    guide.cube_price = _cube_price(scenario, rules, guide.step_price)
    guide.per_cube_price, guide.per_target = 1 / guide.cube_price, 1 / rules.target_cubes
    guide.rolls_per_cube = rules.players * guide.cube_price / (rules.take_gold + _HUT_GOLD) / 36
    held = (np.arange(1 << MAX_TOKENS)[:, None] >> np.arange(len(values)) & 1) * values
    guide.best_value[:], guide.total_value[:] = held.max(axis=1), held.sum(axis=1)
    guide.safety[:] = 1 - (values > np.arange(_MAX_BID + 1)[:, None]).mean(axis=1) ** 2
    _walls(rules, guide)
    _trade(scenario, rules, guide)
    _maps(rules, guide)
    return guide


def _cube_price(scenario: Scenario, rules: Rules, step_price: float) -> float:
    """The mean price of the cheapest cubes that a game needs. It moves smoothly with every cost."""
    offers = [(float(rules.church_cost), float(CHURCH_TILES))]  # (price, cubes on offer)
    for tile in scenario.buildings.values():
        if tile.cube_rows and tile.supply != "starter":
            copies = tile.copies * (rules.players if tile.supply == "player" else 1)
            price = (tile.cost + max(tile.permits, 1) * step_price) / len(tile.cube_rows)
            offers.append((price, copies * len(tile.cube_rows)))
    if towers := scenario.walls.stack.count("tower"):
        tiles = rules.wall_tiles / towers
        offers.append((tiles * scenario.walls.side_cost, min(2 * rules.side_spaces / tiles, towers * rules.players)))
        offers.append((tiles * scenario.walls.east_cost, EAST_WALL_SPACES / tiles))
    needed, taken, paid = _CUBES_NEEDED * rules.players * rules.target_cubes, 0.0, 0.0
    for price, cubes in sorted(offers):
        if taken and price > 3 * max(paid / taken, 3):
            price = 3 * max(paid / taken, 3)  # what is priced out of the game should not lift every other worth
        bought = min(cubes, needed - taken)
        taken, paid = taken + bought, paid + bought * price
    return min(max(paid / taken, 1.0), 60.0)


def _walls(rules: Rules, guide: Guide) -> None:
    for built in reversed(range(rules.wall_tiles)):
        if rules.wall_stack[built] == TOWER:
            guide.tiles_to_tower[built] = 1
        elif guide.tiles_to_tower[built + 1] != NO_TOWER:
            guide.tiles_to_tower[built] = guide.tiles_to_tower[built + 1] + 1
            guide.cards_to_tower[built] = guide.cards_to_tower[built + 1] + rules.wall_stack[built]


def _trade(scenario: Scenario, rules: Rules, guide: Guide) -> None:
    held = np.arange(MAX_TRADE_THRESHOLD + 1)
    thresholds = np.array([*sorted(scenario.trade.thresholds), 2 * MAX_TRADE_THRESHOLD])
    guide.points_to_cube[:] = thresholds[np.searchsorted(thresholds, held, side="right")] - held
    # Points are of use only as far as thresholds that this board's squares can reach.
    reachable = thresholds[:-1][thresholds[:-1] <= square_points(scenario).sum()]
    guide.points_of_use[:] = np.clip(reachable.max(initial=0) - held, 0, 12)
    for index, shape in enumerate(rules.shape):
        guide.most_points[index] = shape.points.max()
        guide.trade_sites[index] = pack(sum(1 << int(at) for at in np.flatnonzero(shape.points[MARGIN:])))


def _maps(rules: Rules, guide: Guide) -> None:
    ways = np.array([6 - abs(7 - number) for number in ROW_NUMBERS])
    by_square = np.repeat(ways[:, None], rules.columns, axis=1)
    site_row, site_column = divmod(rules.church_site, rules.columns)
    pictures = np.zeros((CHURCH_TILES, ROWS, rules.columns), np.int64)
    for tile, picture in enumerate(pictures):
        top, left = site_row - tile // CHURCH_SIDE, site_column - tile % CHURCH_SIDE
        picture[top : top + CHURCH_SIDE, left : left + CHURCH_SIDE] = 1
        guide.picture[tile] = pack(sum(1 << int(square) for square in np.flatnonzero(picture)))
    for index, shape in enumerate(rules.shape):
        if shape.area:
            guide.chance[index] = site_sums(shape, by_square) // shape.width
            risk = np.array([site_sums(shape, picture) > 0 for picture in pictures]) * CERTAIN
            guide.church_risk[:, index] = [*risk, risk.sum(axis=0) // CHURCH_TILES]
