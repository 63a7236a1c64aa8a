"""What a scenario's numbers mean to a player, worked out once. This is how one bot adapts to every rule set.

These are rates of exchange, such as what a cube usually costs. What a move costs is asked of the kernel each time.
"""

import math

import numpy as np

from balance._game.bots.scripted.policy import GOLD, fixed_point
from balance._game.kernel.geometry import Outline, grid_of, mask_of, outlines_of, site_map, site_sums, square_points
from balance._game.kernel.rules import (
    BUILDING_COST,
    CHURCH_COST,
    EAST_WALL_COST,
    KIND_LANES,
    MAP_SIZE,
    MAX_SQUARES,
    SIDE_WALL_COST,
    TOWER,
    Rules,
)
from balance._game.kernel.sites import COUNT_BITS
from balance._game.scenario import Scenario
from balance._limits import (
    CHURCH_SIDE,
    CHURCH_TILES,
    EAST_WALL_SPACES,
    MAX_KINDS,
    MAX_TARGET_CUBES,
    MAX_TOKEN_VALUE,
    MAX_TOKENS,
    MAX_TRADE_THRESHOLD,
    MAX_WALL_STACK,
    ROW_NUMBERS,
    ROWS,
)
from balance._native.lanes import LANES, WIDEST_STRIP
from balance._native.squares import Squares
from balance._native.struct import Struct, Table, field, rare

CERTAIN_BITS = 4
CERTAIN = 1 << CERTAIN_BITS  # in Guide.church_risk and Guide.safety
ANYWHERE = ROWS  # in place of a row, in tables by row
NO_TOWER = 0  # in Guide.tiles_to_tower
_SLOW = 0.8  # of the pace that the guide expects
_MOST_POINTS = 8
_CUBES_NEEDED = 0.8  # of players * target: about what all players hold when one wins
_HUT_GOLD = 1.5  # what a player gains in a round besides step 3, for the pace of the game


class RowSpan(Struct):
    """How the sites of a kind lie around a row."""

    rows: int = field(np.int32)  # times a set of columns, gives those columns in each of its rows
    above: int = field(np.int16)  # squares in its rows before the last
    middle: int = field(np.uint8)  # with 0 and `last`, all of its columns
    last: int = field(np.uint8)


class Guide(Struct):
    cube_price: int = field(np.int64)  # a worth, as are the next three
    step_price: int = field(np.int64)  # of placing one permit: the gold not taken, and a cheap token
    value_price: int = field(np.int64)  # of one more point of permit value
    fee_price: int = field(np.int64)  # the usual compensation for one point of value
    per_cube_price: int = field(np.int64)  # in fixed point, like a weight: cubes for one gold
    rolls_per_cube: int = field(np.int64)  # likewise: how long the leader takes to gain one, in 36 rolls
    slow_pace: int = field(np.int64)  # likewise: the cubes that a slow leader gains in a turn
    token_values: Table = field(np.int16, LANES)
    tokens_in: Table = field(np.int16, 1 << MAX_TOKENS)  # by set of tokens
    best_bid: Table = field(np.int16, 1 << MAX_TOKENS)  # the highest value, as Sites.bids holds it
    # [own bid so far, token]: 0 if any one token would outbid the two together, and CERTAIN if none would
    safety: Table = field(np.int16, MAX_TOKEN_VALUE + 1, LANES)
    tiles_to_tower: Table = field(np.uint8, MAX_WALL_STACK + 1)  # by tiles built; the tower included
    cards_to_tower: Table = field(np.int16, MAX_WALL_STACK + 1)
    points_to_cube: Table = field(np.int16, MAX_TRADE_THRESHOLD + 1)  # by points held
    later_permits: Table = field(np.int16, KIND_LANES)  # after the first
    tile_points: Table = field(np.uint8, MAX_KINDS)  # H5, as far as they can be of use
    most_points: Table = field(np.int16, MAX_KINDS)
    row_chance: Table = field(np.uint8, MAX_KINDS, ROWS + 1)  # the most among the sites that reach into the row
    row_points: Table = field(np.uint8, MAX_KINDS, ROWS + 1)
    smallness: Table = field(np.int16, MAX_KINDS)  # in fixed point: 0 for the largest tiles, which few can remove
    cube_kinds: int = field(np.int64)  # set: those that house a cube
    decisive: Table = field(np.int32, MAX_TARGET_CUBES + 1)  # set of kinds of which one can gain that many cubes
    near_row: Table = field(Squares, ROWS + 1)  # the row and its neighbours; last, the whole city
    trade_border: Table = field(Squares, ROWS + 1)  # likewise, the row's squares in `near_trade` of any small kind
    trading_kinds: Table = field(np.int32, MAX_SQUARES)  # set: those with the square in `near_trade`
    near_trade: Table = field(Squares, MAX_KINDS)  # the squares of its sites that have trade points
    alike: Table = field(np.int32, MAX_KINDS)  # set: the kinds that need the same shape and permits
    row_span: list[RowSpan] = field(RowSpan, MAX_KINDS)
    long_rows: int = rare(np.int64)  # the rows of some kind do not fit the widest strip
    per_tile_left: Table = field(np.int16, CHURCH_TILES)  # in fixed point, by church tiles laid
    picture: Table = field(Squares, CHURCH_TILES)  # by the first tile laid
    chance: Table = field(np.uint8, MAP_SIZE)  # in 36ths: that a roll names one of the site's rows
    points: Table = field(np.uint8, MAP_SIZE)  # trade points, as far as they can be of use
    church_risk: Table = field(np.uint8, CHURCH_TILES + 1, MAP_SIZE)  # by State.church_first


def make_guide(scenario: Scenario, rules: Rules) -> Guide:
    guide = Guide()
    costs, values = np.array(scenario.permits.costs), np.array(scenario.permits.values)
    step_price = scenario.actions.take_gold + float(np.sort(costs)[:2].mean())
    value_price = max(float(costs[values.argmax()] - costs.min()), 0) / max(int(np.ptp(values)), 1)
    cube_price = _cube_price(scenario, rules, step_price)
    guide.cube_price, guide.step_price = round(GOLD * cube_price), round(GOLD * step_price)
    guide.value_price = round(GOLD * value_price)
    guide.fee_price = round(GOLD * int(rules.token_fee.sum()) / max(int(values.sum()), 1))
    guide.per_cube_price = fixed_point(1 / cube_price)
    gold_a_round = scenario.actions.take_gold + _HUT_GOLD
    guide.rolls_per_cube = fixed_point(rules.players * cube_price / gold_a_round / 36)
    guide.slow_pace = fixed_point(_SLOW * gold_a_round / (rules.players * cube_price))
    _tokens(values, guide)
    _walls(rules, guide)
    _trade(scenario, rules, guide)
    _maps(scenario, rules, guide)
    _kinds(scenario, rules, guide)
    return guide


def _usual(rules: Rules, term: int, supply: float) -> float:
    """A price over the first half of its ladder (H2), which is about as far as games climb."""
    return float(rules.ladders[term, : max(math.ceil(supply / 2), 1)].mean())


def _cube_price(scenario: Scenario, rules: Rules, step_price: float) -> float:
    """The mean price of the cheapest cubes that a game needs. It moves smoothly with every cost."""
    offers = [(_usual(rules, CHURCH_COST, CHURCH_TILES), float(CHURCH_TILES))]  # (price, cubes on offer)
    for term, tile in enumerate(scenario.buildings.values(), BUILDING_COST):
        if tile.cube_rows and tile.supply != "starter":
            copies = tile.copies * (rules.players if tile.supply == "player" else 1)
            price = (_usual(rules, term, tile.copies) + max(tile.permits, 1) * step_price) / len(tile.cube_rows)
            offers.append((price, copies * len(tile.cube_rows)))
    if towers := scenario.walls.stack.count("tower"):
        tiles, side_spaces = rules.wall_tiles / towers, 2 * rules.side_spaces
        side_towers = min(side_spaces / tiles, towers * rules.players)
        offers.append((tiles * _usual(rules, SIDE_WALL_COST, side_spaces), side_towers))
        offers.append((tiles * _usual(rules, EAST_WALL_COST, EAST_WALL_SPACES), EAST_WALL_SPACES / tiles))
    needed, taken, paid = _CUBES_NEEDED * rules.players * rules.target_cubes, 0.0, 0.0
    for price, cubes in sorted(offers):
        if taken and price > 3 * max(paid / taken, 3):
            price = 3 * max(paid / taken, 3)  # what is priced out of the game should not lift every other worth
        bought = min(cubes, needed - taken)
        taken, paid = taken + bought, paid + bought * price
    return min(max(paid / taken, 1.0), 60.0)


def _tokens(values: Table, guide: Guide) -> None:
    guide.token_values[: values.size] = values
    held = np.arange(1 << MAX_TOKENS)[:, None] >> np.arange(values.size) & 1
    guide.tokens_in[:], guide.best_bid[:] = held.sum(axis=1), (held * values).max(axis=1) << COUNT_BITS
    bids = np.add.outer(np.arange(MAX_TOKEN_VALUE + 1), values)
    guide.safety[:, : values.size] = np.floor(CERTAIN * (1 - (values > bids[..., None]).mean(axis=2) ** 2))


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
    # Points are of use only as far as thresholds that this board's squares and tiles can reach.
    on_tiles = sum(tile.trade * tile.copies for tile in scenario.buildings.values())
    reachable = thresholds[:-1][thresholds[:-1] <= square_points(scenario).sum() + on_tiles]
    useful = min(reachable.max(initial=0), _MOST_POINTS)
    guide.points[:] = np.minimum(rules.points, useful)
    guide.tile_points[: rules.kinds] = [min(tile.trade, useful) for tile in scenario.buildings.values()]


def _kinds(scenario: Scenario, rules: Rules, guide: Guide) -> None:
    outlines, kinds = outlines_of(rules, scenario), rules.kind[: rules.kinds]
    largest = max((kind.area for kind in kinds if kind.copies), default=1)
    needs = [(kind.shape, kind.permits) for kind in kinds]
    for index, kind in enumerate(kinds):
        guide.later_permits[index] = kind.permits - 1
        guide.cube_kinds |= bool(kind.cubes) << index
        guide.smallness[index] = 0 if kind.is_protected else fixed_point(max(1 - kind.area / largest, 0))
        guide.alike[index] = sum(1 << other for other, need in enumerate(needs) if need == needs[index])
        span = guide.row_span[index]
        span.rows = sum(1 << row * rules.columns for row in range(kind.height))
        span.above, span.middle, span.last = (kind.height - 1) * rules.columns, kind.width // 2, kind.width - 1
        guide.long_rows |= kind.height * rules.columns > WIDEST_STRIP
        _best_sites(rules, guide, index, outlines[kind.shape], kind.cubes)


def _best_sites(rules: Rules, guide: Guide, kind: int, outline: Outline, cubes: int) -> None:
    """Upper bounds, by which the bot passes over most kinds without a look at their sites."""
    sites = slice(outline.origin, outline.origin + ROWS * rules.columns)
    for by_row, by_site in ((guide.row_chance, guide.chance), (guide.row_points, guide.points)):
        from_row = by_site[sites].reshape(ROWS, -1).max(axis=1).tolist()
        reaching = [max(from_row[max(row - outline.height + 1, 0) : row + 1]) for row in range(ROWS)]
        by_row[kind] = [*reaching, max(from_row)]
    site_points = rules.points[sites].astype(np.int64) + rules.kind[kind].trade * (guide.chance[sites] > 0)
    points = guide.most_points[kind] = site_points.max()
    from_trade = rules.trade_cubes[points:] - rules.trade_cubes[: -points or None]
    guide.decisive[: cubes + int(from_trade.max()) + 1] |= 1 << kind
    covered = np.add.outer(np.flatnonzero(site_points), outline.squares)
    near_trade = np.flatnonzero(np.bincount(covered.ravel()))  # np.unique would load more of numpy
    guide.near_trade[kind] = mask_of(near_trade)
    guide.trading_kinds[near_trade] |= 1 << kind
    if outline.squares.size <= 2:
        guide.trade_border[:] |= np.vstack([rules.row_squares, rules.city]) & guide.near_trade[kind]


def _maps(scenario: Scenario, rules: Rules, guide: Guide) -> None:
    outlines, ways = outlines_of(rules, scenario), np.array([6 - abs(7 - number) for number in ROW_NUMBERS])
    by_square = np.repeat(ways[:, None], rules.columns, axis=1)
    guide.chance[:] = site_map(outlines, [site_sums(outline, by_square) // outline.width for outline in outlines])
    guide.per_tile_left[:] = [fixed_point(1 / left) for left in range(CHURCH_TILES, 0, -1)]
    grid = grid_of(rules)
    guide.near_row[:] = [*(mask_of(grid[max(row - 1, 0) : row + 2]) for row in range(ROWS)), rules.city]
    # A church that costs far more than other cubes will not be built, and threatens nothing.
    dearness = GOLD * _usual(rules, CHURCH_COST, CHURCH_TILES) / guide.cube_price
    likelihood = round(CERTAIN * min(max(2.5 - dearness, 0), 1))
    site_row, site_column = divmod(rules.church_site, rules.columns)
    for tile in range(CHURCH_TILES):
        picture, top, left = np.zeros_like(by_square), site_row - tile // CHURCH_SIDE, site_column - tile % CHURCH_SIDE
        picture[top : top + CHURCH_SIDE, left : left + CHURCH_SIDE] = 1
        guide.picture[tile] = mask_of(np.flatnonzero(picture))
        guide.church_risk[tile] = likelihood * site_map(outlines, [site_sums(each, picture) > 0 for each in outlines])
    guide.church_risk[CHURCH_TILES] = guide.church_risk[:CHURCH_TILES].sum(axis=0) // CHURCH_TILES
