"""The projects on one permit: each kind of building, on each site that covers it. No hand of cards plays a part."""

import numpy as np

from balance._game.bots.expert.lookups import CLAIM, GAIN, PROJECT_ROWS, RUIN, TILE
from balance._game.bots.expert.network import Network, onto, up_to
from balance._game.bots.expert.terrain import FAN_BLOCKS, FAN_LANES, POINTS_SHIFT, SCALE_BITS, Fan, Terrain
from balance._game.kernel.prices import building_cost
from balance._game.kernel.rules import Rules
from balance._game.kernel.sites import COUNT_BITS, COUNT_MASK, FORBIDDEN, kinds_in_supply
from balance._game.kernel.state import State
from balance._limits import MAX_TILE_SIDE, MAX_TRADE_THRESHOLD
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.either import either
from balance._native.lanes import (
    LANES,
    Lanes,
    bits_of,
    excess,
    flags_of,
    gather,
    larger,
    load,
    smaller,
    spread,
    store,
    where,
)
from balance._native.squares import Squares, window
from balance._native.struct import Struct, Table, field
from balance._native.wide import WIDTH, Wide, filled, keep, upper, whole

# A project's class is its cubes, up to 3, plus these.
OVERBUILDS, ONE_STEP = 4, 8
NO_PRICE = 30_000
_SPAN = 2 * MAX_TILE_SIDE - 1  # the rows, and the columns, that projects on one square can reach
_MOST_COST = 2_000  # keeps sums inside int16


class Offer(Struct):
    """For one player, the cheapest kind that is left of each group, by lane of the fan."""

    lanes: Table = field(np.uint16, FAN_BLOCKS)  # by block: the set that has one
    cost: Table = field(np.int16, FAN_LANES)
    cubes: Table = field(np.int16, FAN_LANES)
    trade: Table = field(np.int16, FAN_LANES)
    tile_row: Table = field(np.int16, FAN_LANES)


class Plans(Struct):
    """What some projects come to together."""

    pool: Table = field(np.int16, WIDTH)  # the largest of each column, or 0
    prices: Table = field(np.int16, LANES)  # by class, up to those one permit short: the least
    wanted_rows: int = field(np.int64)  # set: those in which one more permit would make a project with cubes ready
    threatened: Squares = field(Squares)  # under the ready projects that would take something from a rival


class Prospect(Struct):
    plans: Plans = field(Plans)
    is_rough: int = field(np.int64)  # if so, it leaves out threats, and projects that are two permits short
    live: Table = field(np.uint16, FAN_BLOCKS)  # by block: the set of lanes that hold a project
    classes: Table = field(np.int16, LANES)  # of the block last looked at, like the next
    prices: Table = field(np.int16, LANES)
    rows: Table = field(np.int16, FAN_BLOCKS, PROJECT_ROWS, LANES)


@compiled
def make_offer(rules: Rules, terrain: Terrain, state: State, player: int, offer: Offer) -> None:
    fan = terrain.fan
    for block in range(fan.blocks):
        offer.lanes[block] = 0
    for part in range(fan.parts):
        kinds = fan.kinds[part] & kinds_in_supply(state, player)
        if not kinds:
            continue
        kind = lowest(kinds)
        while kinds:
            if building_cost(rules, state, player, lowest(kinds)) < building_cost(rules, state, player, kind):
                kind = lowest(kinds)
            kinds &= kinds - 1
        at, own = fan.block[part] * LANES, flags_of(fan.lanes[part])
        cost, row = (
            min(building_cost(rules, state, player, kind), _MOST_COST),
            terrain.kind_slot[kind] * TILE.b * TILE.c,
        )
        offer.lanes[fan.block[part]] |= fan.lanes[part]
        store(offer.cost, at, where(own, cost, load(offer.cost, at)))
        store(offer.cubes, at, where(own, rules.kind[kind].cubes, load(offer.cubes, at)))
        store(offer.trade, at, where(own, rules.kind[kind].trade, load(offer.trade, at)))
        store(offer.tile_row, at, where(own, TILE.first + row, load(offer.tile_row, at)))


@inlined
def clear_plans(plans: Plans) -> None:
    keep(plans.pool, filled(0))
    store(plans.prices, 0, spread(NO_PRICE))
    plans.wanted_rows, plans.threatened = 0, Squares(0)


@inlined
def join_plans(joint: Plans, one: Plans, other: Plans) -> None:
    keep(joint.pool, upper(whole(one.pool), whole(other.pool)))
    store(joint.prices, 0, smaller(load(one.prices, 0), load(other.prices, 0)))
    joint.wanted_rows, joint.threatened = one.wanted_rows | other.wanted_rows, one.threatened | other.threatened


@inlined
def project_vector(network: Network, prospect: Prospect, block: int, lane: int) -> Wide:
    total = whole(network.rows[prospect.rows[block, 0, lane]])
    for part in range(1, PROJECT_ROWS):
        total += whole(network.rows[prospect.rows[block, part, lane]])
    return total


@inlined
def _reached(values: Lanes, threshold: int) -> Lanes:
    return where(values >= threshold, 1, 0)


@inlined
def _describe(
    rules: Rules,
    terrain: Terrain,
    state: State,
    player: int,
    offer: Offer,
    square: int,
    added: int,
    block: int,
    out: Prospect,
) -> tuple[int, int]:
    """One block's rows, classes and prices. Returns the lanes one permit short of cubes, and those that threaten."""
    sites, fan, at, scale = state.sites, terrain.fan, block * LANES, terrain.bid_scale
    own, one = (
        gather(sites.bids[player], square, fan.offset, at) + added,
        gather(sites.bids[player ^ 1], square, fan.offset, at),
    )
    two = three = spread(0)
    if rules.players > 2:
        two, three = (
            gather(sites.bids[player ^ 2], square, fan.offset, at),
            gather(sites.bids[player ^ 3], square, fan.offset, at),
        )
    obstacles, rivals = gather(sites.obstacles, square, fan.offset, at), one + two + three
    permits, covered, needed = (own + rivals) & COUNT_MASK, obstacles >> COUNT_BITS, load(fan.permits, at)
    unbuilt = excess(load(fan.area, at), covered)
    live = offer.lanes[block] & bits_of((obstacles < FORBIDDEN) & (unbuilt >= needed))  # B1, B2, B5

    missing, top_rival, bid = excess(needed, permits), larger(larger(one, two), three), own >> COUNT_BITS
    margin = where(top_rival > 0, bid - (top_rival >> COUNT_BITS) - 1, 0)  # B3: below 0 if outbid
    steps = up_to(larger(missing, where(margin < 0, 1, 0)), GAIN.a)
    lead = where(top_rival > 0, onto((margin * scale >> SCALE_BITS) + 4, CLAIM.b - 1) + 1, 0)
    claim = (up_to(missing, CLAIM.a) * CLAIM.b + lead) * CLAIM.c + up_to(excess(unbuilt, permits), CLAIM.c)
    claim = claim * CLAIM.d + up_to(bid * scale >> SCALE_BITS, CLAIM.d)

    fees = rivals >> COUNT_BITS
    if rules.fees_differ:
        fees = spread(0)
        for rival in range(1, 4):
            fees += gather(sites.fees[player ^ rival], square, fan.offset, at)
    own_stake = gather(sites.stakes[player], square, fan.offset, at)
    rival_stake = gather(sites.all_stakes, square, fan.offset, at) - own_stake
    overbuilds = _reached(obstacles & COUNT_MASK, 1)
    ruin = (steps + steps + overbuilds) * RUIN.b + up_to((own_stake + 3) >> 2, RUIN.b)
    ruin = ruin * RUIN.c + up_to((rival_stake + smaller(covered, 1) + 3) >> 2, RUIN.c)  # a hut has no stake
    ruin = ruin * RUIN.d + up_to((fees + 1) >> 1, RUIN.d)

    ground = gather(terrain.ground[state.church_first], square, fan.offset, at)
    points, price = (ground >> POINTS_SHIFT) + load(offer.trade, at), fees + load(offer.cost, at)
    to_cube = terrain.to_cube[min(state.trade[player], MAX_TRADE_THRESHOLD)]
    cubes = _reached(points, to_cube[0]) + _reached(points, to_cube[1]) + _reached(points, to_cube[2])
    cubes = up_to(excess(cubes + load(offer.cubes, at), own_stake >> 2), GAIN.b)
    gain = ((steps * GAIN.b + cubes) * GAIN.c + up_to(points, GAIN.c)) * GAIN.d + onto(price - 1, GAIN.d)

    store(out.rows[block, 0], 0, (ground & ((1 << POINTS_SHIFT) - 1)) + load(offer.tile_row, at))
    store(out.rows[block, 1], 0, claim + CLAIM.first)
    store(out.rows[block, 2], 0, gain + GAIN.first)
    store(out.rows[block, 3], 0, ruin + RUIN.first)
    store(out.classes, 0, steps * ONE_STEP + overbuilds * OVERBUILDS + cubes)
    store(out.prices, 0, price)
    is_ready = bits_of(steps <= 0)
    wanting = live & ~is_ready & bits_of((steps <= 1) & (cubes > 0))
    out.live[block] = either(out.is_rough != 0, live & bits_of(steps <= 1), live)
    return wanting, live & is_ready & bits_of(rivals + rival_stake > 0)


@inlined
def _squares_under(fan: Fan, block: int, lanes: int) -> int:
    squares = 0
    for quarter in range(4):
        squares |= fan.under[block, quarter, lanes >> 4 * quarter & 15]
    return squares


@compiled
def _add_block(
    rules: Rules,
    terrain: Terrain,
    network: Network,
    state: State,
    player: int,
    offer: Offer,
    square: int,
    added: int,
    block: int,
    out: Prospect,
) -> None:
    wanting, threatening = _describe(rules, terrain, state, player, offer, square, added, block, out)
    fan, plans, live = terrain.fan, out.plans, out.live[block]
    pool, prices = whole(plans.pool), load(plans.prices, 0)
    while live:
        lane = lowest(live)
        live &= live - 1
        pool = upper(pool, project_vector(network, out, block, lane))
        prices = where(flags_of(1 << out.classes[lane]), smaller(prices, out.prices[lane]), prices)
    keep(plans.pool, pool)
    store(plans.prices, 0, prices)

    ahead, behind = max(square - fan.centre, 0), max(fan.centre - square, 0)  # from the fan's squares to the board's
    if not out.is_rough:
        plans.threatened |= Squares(_squares_under(fan, block, threatening) >> behind) << ahead
    wanted, rows = _squares_under(fan, block, wanting) & (window(state.empty, ahead) << behind) & ~(1 << fan.centre), 0
    for row in range(_SPAN):
        rows |= int((wanted >> (row * rules.columns)) & ((1 << _SPAN) - 1) != 0) << row
    plans.wanted_rows |= (rows << rules.row_of[square]) >> (MAX_TILE_SIDE - 1)


@inlined
def find_projects(
    rules: Rules,
    terrain: Terrain,
    network: Network,
    state: State,
    player: int,
    offer: Offer,
    square: int,
    added: int,
    out: Prospect,
) -> None:
    """Add them to `out.plans`, as if each site over the square had `added` more in the player's `Sites.bids`."""
    for block in range(terrain.fan.blocks):
        _add_block(rules, terrain, network, state, player, offer, square, added, block, out)
