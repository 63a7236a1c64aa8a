"""What the expert works out once from a scenario: tables by site, and the rows that stand for its prices."""

from collections.abc import Sequence

import numpy as np

from balance._game.bots.expert import lookups
from balance._game.bots.expert.lookups import TOP_BID
from balance._game.bots.expert.network import RowList, row_of
from balance._game.kernel.geometry import Outline, grid_of, mask_of, site_map, site_sums
from balance._game.kernel.rules import (
    BONUS_GOLD_SETS,
    BUILDING_COST,
    BUILDS_PER_TURN,
    CHURCH_COST,
    MAP_SIZE,
    MAX_SQUARES,
    SIDE_WALL_COST,
    TAKE_GOLD_PAYOUT,
    TOKEN_COST,
    TOWER,
    Rules,
)
from balance._limits import (
    CHURCH_SIDE,
    CHURCH_TILES,
    MAX_KINDS,
    MAX_TILE_SIDE,
    MAX_TOKENS,
    MAX_TRADE_THRESHOLD,
    MAX_WALL_STACK,
    ROW_NUMBERS,
    ROWS,
)
from balance._native.lanes import LANES, PAIRED
from balance._native.squares import Squares
from balance._native.struct import Struct, Table, field

SCALE_BITS = 6
NEVER = 999  # points to a trade cube, when there is none left
ROLL_CHANCES = tuple(6 - abs(number - 7) for number in ROW_NUMBERS)  # in 36ths, by row
FAN_BLOCKS = MAX_KINDS * MAX_TILE_SIDE // (LANES - PAIRED)  # a tile has at most one unpaired site in each row
FAN_LANES = FAN_BLOCKS * LANES
_MAX_PARTS = 4 * MAX_KINDS
POINTS_SHIFT = 8  # in Terrain.ground
SAFE, MAYBE, IN_PICTURE = range(3)  # whether the church will reach a site


class Fan(Struct):
    """All the ways for a tile to cover one square, a lane each. Kinds that need the same site form one group."""

    parts: int = field(np.uint8)  # each the lanes of one group in one block
    blocks: int = field(np.uint8)  # of 16 lanes
    kinds: Table = field(np.int32, _MAX_PARTS)  # by part, as are the next two: a set
    block: Table = field(np.uint8, _MAX_PARTS)
    lanes: Table = field(np.uint16, _MAX_PARTS)  # set
    offset: Table = field(np.int16, FAN_LANES)  # from the square to the lane's site, in a site map
    area: Table = field(np.int16, FAN_LANES)
    permits: Table = field(np.int16, FAN_LANES)
    # By block, quarter of it and set of that quarter's lanes: the squares under them. The square itself is `centre`.
    under: Table = field(np.int64, FAN_BLOCKS, 4, 16)
    centre: int = field(np.uint8)


class Terrain(Struct):
    rule_facts: RowList = field(RowList)
    kind_slot: Table = field(np.uint8, MAX_KINDS)
    power_slot: Table = field(np.uint8, lookups.POWER_SLOTS)
    bid_scale: int = field(np.int16)  # in fixed point: TOP_BID / the highest value
    best_bid: Table = field(np.uint8, 1 << MAX_TOKENS)  # by set of tokens: 1 more than the top scaled value, or 0
    most_gain: int = field(np.int16)  # the most cubes that one build can bring
    enough_gold: int = field(np.int64)  # with so much, it takes no more in place of a permit
    tiles_to_tower: Table = field(np.uint8, MAX_WALL_STACK + 1)  # by tiles built; 0 if no tower is left
    to_cube: Table = field(np.int16, MAX_TRADE_THRESHOLD + 1, 4)  # by points held: to the next three; over the last
    picture: Table = field(Squares, CHURCH_TILES + 1)  # by State.church_first
    roll_chance: Table = field(np.int16, MAP_SIZE)
    church_risk: Table = field(np.int16, CHURCH_TILES + 1, MAP_SIZE)  # by State.church_first
    ground: Table = field(np.int16, CHURCH_TILES + 1, MAP_SIZE)  # both, as part of a TILE row; above that, the points
    rows_chance: Table = field(np.uint8, 1 << ROWS)  # by set of rows
    around: Table = field(Squares, MAX_SQUARES)  # the squares that touch one, corners too
    fan: Fan = field(Fan)


def survey(rules: Rules, kind_slots: Sequence[int], power_slots: Sequence[int]) -> Terrain:
    """The slots say where the network keeps each kind and each power."""
    terrain = Terrain()
    terrain.kind_slot[: rules.kinds], terrain.power_slot[: rules.powers] = kind_slots, power_slots
    _tokens(terrain, rules)
    _cubes(terrain, rules)
    terrain.enough_gold = _enough_gold(rules)
    _maps(terrain, rules)
    _fan(terrain.fan, rules)
    rows = _rule_rows(terrain, rules)
    terrain.rule_facts.count, terrain.rule_facts.rows[: len(rows)] = len(rows), rows
    return terrain


def _tokens(terrain: Terrain, rules: Rules) -> None:
    values = rules.token_value[: rules.tokens]
    terrain.bid_scale = -(-(TOP_BID << SCALE_BITS) // max(int(values.max()), TOP_BID))
    held = np.arange(1 << MAX_TOKENS)[:, None] >> np.arange(rules.tokens) & 1
    terrain.best_bid[:] = np.where(held, (values * terrain.bid_scale >> SCALE_BITS) + 1, 0).max(axis=1)


def _cubes(terrain: Terrain, rules: Rules) -> None:
    stack = rules.wall_stack[: rules.wall_tiles].tolist()
    for built in range(len(stack)):
        terrain.tiles_to_tower[built] = stack[built:].index(TOWER) + 1 if TOWER in stack[built:] else 0
    held = np.arange(MAX_TRADE_THRESHOLD + 1)
    thresholds = np.array(
        [0, *np.repeat(held, np.diff(rules.trade_cubes, prepend=0)), *[MAX_TRADE_THRESHOLD + NEVER] * 3]
    )
    reached = np.searchsorted(thresholds, held, side="right")
    for ahead in range(3):
        terrain.to_cube[:, ahead] = np.minimum(thresholds[reached + ahead] - held, NEVER)
    terrain.to_cube[:, 3] = held - thresholds[reached - 1]
    gains = [1]
    for kind in rules.kind[: rules.kinds]:
        points = int(rules.points[kind.origin : kind.origin + ROWS * rules.columns].max()) + kind.trade
        from_trade = rules.trade_cubes[np.minimum(held + points, MAX_TRADE_THRESHOLD)] - rules.trade_cubes
        gains.append(kind.cubes + int(from_trade.max()))
    terrain.most_gain = max(gains)


def _enough_gold(rules: Rules) -> int:
    """For the dearest token, a turn of the dearest builds, or the dearest building on rivals' permits."""
    if rules.powers or rules.plays_round_out or rules.church_ends:  # gold may have other uses, or break a tie
        return rules.bank_gold + 1
    dearest, top_fee = rules.ladders.max(axis=1).tolist(), int(rules.token_fee.max())
    tiles = [(dearest[BUILDING_COST + kind], tile) for kind, tile in enumerate(rules.kind[: rules.kinds])]
    build = max(*dearest[SIDE_WALL_COST : CHURCH_COST + 1], *(cost for cost, _ in tiles))
    taken_over = (cost + (tile.permits - 1) * top_fee for cost, tile in tiles)
    return int(max(*dearest[TOKEN_COST : TOKEN_COST + rules.tokens], dearest[BUILDS_PER_TURN] * build, *taken_over))


def _maps(terrain: Terrain, rules: Rules) -> None:
    grid = grid_of(rules)
    shapes = {kind.origin: (kind.height, kind.width) for kind in rules.kind[: rules.kinds]}
    outlines = [Outline(*shape, True, origin, grid[: shape[0], : shape[1]].ravel()) for origin, shape in shapes.items()]

    def under_sites(by_square: Table) -> Table:
        return site_map(outlines, [site_sums(outline, by_square) for outline in outlines])

    by_row = np.broadcast_to(np.array(ROLL_CHANCES)[:, None], grid.shape).copy()
    terrain.roll_chance[:] = site_map(outlines, [site_sums(outline, by_row) // outline.width for outline in outlines])
    for (row, column), square in np.ndenumerate(grid):
        terrain.around[square] = mask_of(grid[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2])
    pictures = np.zeros((CHURCH_TILES, *grid.shape), np.int64)
    for tile, picture in enumerate(pictures):
        top, left = np.subtract(divmod(rules.church_site, rules.columns), divmod(tile, CHURCH_SIDE))
        picture[top : top + CHURCH_SIDE, left : left + CHURCH_SIDE] = 1
        terrain.picture[tile] = mask_of(grid[picture > 0])
        terrain.church_risk[tile] = np.where(under_sites(picture), IN_PICTURE, SAFE)
    likely = 3 * pictures.sum(axis=0) > CHURCH_TILES
    terrain.picture[CHURCH_TILES] = mask_of(grid[likely])
    terrain.church_risk[CHURCH_TILES] = np.where(under_sites(likely.astype(np.int64)), MAYBE, SAFE)
    chance = np.minimum(terrain.roll_chance // 2, lookups.TILE.c - 1)
    points = np.minimum(rules.points, 99).astype(np.int64)
    terrain.ground[:] = terrain.church_risk * lookups.TILE.c + chance + (points << POINTS_SHIFT)
    terrain.rows_chance[:] = (np.arange(1 << ROWS)[:, None] >> np.arange(ROWS) & 1) @ ROLL_CHANCES


def _groups(rules: Rules) -> list[list[int]]:
    """A kind that each player has a few of joins any group with its site and permits, whatever their cubes."""
    groups: dict[tuple[int, int, int], list[int]] = {}
    tiles = [(index, tile) for index, tile in enumerate(rules.kind[: rules.kinds]) if not tile.is_hut]
    for index, tile in sorted(tiles, key=lambda entry: not entry[1].is_neutral):
        key = (tile.shape, tile.permits, tile.cubes)
        if not tile.is_neutral and not tile.cubes:
            key = next((other for other in groups if other[:2] == key[:2]), key)
        groups.setdefault(key, []).append(index)
    return list(groups.values())


def _fan(fan: Fan, rules: Rules) -> None:
    """Each block takes as many sites as fit, two neighbours at a time where `gather` wants them so."""
    fan.centre = (MAX_TILE_SIDE - 1) * (rules.columns + 1)
    parts: dict[tuple[int, int], int] = {}
    paired = (block + lane for block in range(0, FAN_LANES, LANES) for lane in range(PAIRED))
    single = (block + lane for block in range(0, FAN_LANES, LANES) for lane in range(PAIRED, LANES))
    for kinds in _groups(rules):
        tile = rules.kind[kinds[0]]
        under = grid_of(rules)[: tile.height, : tile.width]
        for (_, column), back in np.ndenumerate(under[:, ::-1]):
            lane = next(paired if column < tile.width - tile.width % 2 else single)
            fan.offset[lane], fan.area[lane], fan.permits[lane] = tile.origin - back, tile.area, tile.permits
            footprint = sum(1 << int(fan.centre - back + square) for square in under.ravel())
            fan.under[lane // LANES, lane % LANES // 4, np.arange(16) >> lane % 4 & 1 > 0] |= footprint
            part = (sum(1 << kind for kind in kinds), lane // LANES)
            parts[part] = parts.get(part, 0) | 1 << (lane % LANES)
    fan.parts, fan.blocks = len(parts), max((block + 1 for _, block in parts), default=0)
    for index, ((kinds_set, block), lanes) in enumerate(parts.items()):
        fan.kinds[index], fan.block[index], fan.lanes[index] = kinds_set, block, lanes


def _rule_rows(terrain: Terrain, rules: Rules) -> list[int]:
    printed = rules.ladders[:, 0].tolist()
    settings = [
        *printed[SIDE_WALL_COST : CHURCH_COST + 1],
        *printed[TAKE_GOLD_PAYOUT : BONUS_GOLD_SETS + 1],
        max(rules.target_cubes - 3, 0),
        rules.bank_gold // 8,
        rules.influence_per_colour // 2,
        rules.pay_after_shortage,
        rules.move_any_permit,
    ]
    rows = [row_of(lookups.SETTING, index, int(value), 0, 0) for index, value in enumerate(settings)]
    for token in range(rules.tokens):
        rows.append(row_of(lookups.TOKEN_COST, token, printed[TOKEN_COST + token], 0, 0))
        rows.append(row_of(lookups.TOKEN_FEE, token, int(rules.token_fee[token]), 0, 0))
    for kind, tile in enumerate(rules.kind[: rules.kinds]):
        if not tile.is_hut:
            rows.append(row_of(lookups.KIND_COST, int(terrain.kind_slot[kind]), printed[BUILDING_COST + kind], 0, 0))
    return rows
