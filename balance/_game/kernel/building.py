"""Step 2 of a turn: buildings (B1 to B8), walls (W1, W2) and the church (C1 to C3)."""

from balance._game.kernel.board import footprint, lift_permit, put_building, remove_building
from balance._game.kernel.cards import draw_influence, influence_in_bank, pay_gold, receive_gold, spend_influence
from balance._game.kernel.counts import (
    BUILT_ON,
    CHURCH_ITEM,
    FOR_BUILDINGS,
    FOR_CHURCH,
    FOR_COMPENSATION,
    FOR_OVERBUILD,
    FOR_WALLS,
    LOST_TO_CHURCH,
    OVERBUILD_ITEM,
    TAKEN,
    WALL_ITEM,
    Counts,
)
from balance._game.kernel.labels import KIND_ITEM
from balance._game.kernel.phases import offer_resettling, settle_build
from balance._game.kernel.prices import (
    affordable_runs,
    building_cost,
    church_cost,
    overbuild_price,
    token_fee,
    wall_cost,
    wall_term,
)
from balance._game.kernel.rules import CHURCH_COST, EAST_BOTTOM, EAST_RUNS, EAST_TOP, TOWER, Rules
from balance._game.kernel.sites import COUNT_BITS, COUNT_MASK, forbid_square
from balance._game.kernel.state import LAYING, State
from balance._game.kernel.terms import follow_ladder
from balance._limits import CHURCH_TILES, EAST_WALL_SPACES, ROWS
from balance._native.bits import has
from balance._native.compiler import compiled, inlined
from balance._native.either import either
from balance._native.squares import Squares, first, holds


@inlined
def overlaps_equal(rules: Rules, state: State, kind: int, site: int) -> bool:
    """B5, for a site that nothing forbids."""
    return state.sites.obstacles[rules.kind[kind].origin + site] & COUNT_MASK != 0


@inlined
def build_price(rules: Rules, state: State, kind: int, site: int) -> int:
    """B4: the tile's cost, and the compensation due to rivals."""
    player, at = state.player, rules.kind[kind].origin + site
    cost, bids, fees = building_cost(rules, state, player, kind), state.sites.bids, state.sites.fees
    if rules.fees_differ:
        return cost + fees[player ^ 1, at] + fees[player ^ 2, at] + fees[player ^ 3, at]
    return cost + ((bids[player + 1, at] + bids[player + 2, at] + bids[player + 3, at]) >> COUNT_BITS)


@compiled
def build(rules: Rules, state: State, counts: Counts, kind: int, site: int, colour: int) -> None:
    player, squares = state.player, footprint(rules, kind, site)
    pay_gold(state, counts, player, building_cost(rules, state, player, kind), FOR_BUILDINGS)
    if overlaps_equal(rules, state, kind, site):  # B5
        spend_influence(state, counts, player, colour, overbuild_price(rules, state, player), FOR_OVERBUILD)
        counts.uses[state.role[player], OVERBUILD_ITEM] += 1

    counts.events.shared_site += bool(squares & state.permits & ~state.permits_of[player])
    while squares & state.permits:  # B4
        square = first(squares & state.permits)
        owner, token = state.owner_at[square], state.token_at[square]
        fee = either(owner == player, 0, token_fee(rules, token))
        pay_gold(state, counts, player, fee, FOR_COMPENSATION)
        receive_gold(state, counts, owner, fee, FOR_COMPENSATION)
        counts.token_compensation[token] += fee
        counts.events.compensation += fee > 0
        lift_permit(rules, state, counts, square, BUILT_ON if owner == player else TAKEN)

    while squares & state.built:  # B5, B6
        removed = state.site_of[first(squares & state.built)]
        counts.events.smaller_removed += rules.kind[state.kind_at[removed]].area < rules.kind[kind].area
        remove_building(rules, state, counts, removed)

    put_building(rules, state, counts, player, kind, site, True)
    counts.kind_picked[kind] += not has(state.notes.picked, kind)
    state.notes.picked |= 1 << kind
    settle_build(rules, state, counts, KIND_ITEM + kind)


@compiled
def resettle(rules: Rules, state: State, counts: Counts, kind: int, site: int) -> None:
    state.homeless[state.actor] &= ~(1 << kind)
    put_building(rules, state, counts, state.actor, kind, site, False)
    counts.events.resettled += 1
    offer_resettling(rules, state, counts)


@inlined
def wall_room(rules: Rules, state: State, run: int) -> int:
    if run < EAST_TOP:
        return rules.side_spaces - state.run_length[run]
    return EAST_WALL_SPACES - state.run_length[EAST_TOP] - state.run_length[EAST_BOTTOM]


@inlined
def open_runs(rules: Rules, state: State) -> int:
    """W1: the set of runs that the active player can add to."""
    runs = ~state.full_runs & affordable_runs(rules, state, state.player)
    return runs * int(state.walls[state.player] < rules.wall_tiles)


@inlined
def next_east_row(state: State, run: int) -> int:
    return 1 + state.run_length[run] if run == EAST_TOP else ROWS - 2 - state.run_length[run]


@compiled
def put_wall(rules: Rules, state: State, player: int, run: int, is_tower: bool) -> None:
    if is_tower:
        state.towers[player] += 1
        state.cubes[player] += 1
        if run >= EAST_TOP:
            state.row_cubes[player, next_east_row(state, run)] += 1
    state.run_length[run] += 1
    state.walls[player] += 1
    state.full_runs |= (1 << run if run < EAST_TOP else EAST_RUNS) * int(wall_room(rules, state, run) <= 0)
    follow_ladder(rules, state, wall_term(run))


@compiled
def build_wall(rules: Rules, state: State, counts: Counts, run: int) -> None:
    player = state.player
    tile = rules.wall_stack[state.walls[player]]
    pay_gold(state, counts, player, wall_cost(rules, state, player, run), FOR_WALLS)
    put_wall(rules, state, player, run, tile == TOWER)
    counts.events.east_wall += run >= EAST_TOP
    counts.events.tower += tile == TOWER
    if tile != TOWER:
        counts.events.short_payout += tile > influence_in_bank(state)
        draw_influence(state, counts, player, tile, FOR_WALLS)
    settle_build(rules, state, counts, WALL_ITEM)


@inlined
def may_buy_church(rules: Rules, state: State) -> bool:
    return (state.church_laid < CHURCH_TILES) & (state.gold[state.player] >= church_cost(rules, state, state.player))


@inlined
def church_square(rules: Rules, first_tile: int, tile: int) -> int:
    return rules.church_site - rules.church_offset[first_tile] + rules.church_offset[tile]


@compiled
def put_church_tile(rules: Rules, state: State, player: int, square: int) -> None:
    if square != rules.church_site:  # the site is forbidden from the start
        forbid_square(rules, state, square)
    state.church |= Squares(1) << square
    state.owner_at[square] = player
    state.church_laid += 1
    state.church_tiles[player] += 1
    state.cubes[player] += 1
    state.row_cubes[player, rules.row_of[square]] += 1
    follow_ladder(rules, state, CHURCH_COST)


@compiled
def _lay_top_tile(rules: Rules, state: State, counts: Counts) -> None:
    square = church_square(rules, state.church_first, state.church_stack[state.church_laid])
    if holds(state.permits, square):  # C3
        lift_permit(rules, state, counts, square, LOST_TO_CHURCH)
    if holds(state.built, square):
        remove_building(rules, state, counts, state.site_of[square])
        counts.events.church_removal += 1
    put_church_tile(rules, state, state.player, square)
    settle_build(rules, state, counts, CHURCH_ITEM)


@compiled
def buy_church_tile(rules: Rules, state: State, counts: Counts) -> None:
    pay_gold(state, counts, state.player, church_cost(rules, state, state.player), FOR_CHURCH)
    if state.church_laid == 0:
        state.phase = LAYING
    else:
        _lay_top_tile(rules, state, counts)


@compiled
def found_church(rules: Rules, state: State, counts: Counts, tile: int) -> None:
    """C2: `tile` goes on the site, and the others that were drawn go under the stack."""
    stack, position = state.church_stack, 0
    for _ in range(rules.church_first_draw):
        drawn = stack[position]
        if drawn == tile:
            position += 1
            continue
        for later in range(position, CHURCH_TILES - 1):
            stack[later] = stack[later + 1]
        stack[CHURCH_TILES - 1] = drawn
    state.church_first = tile
    state.church_founder = state.player
    counts.events.church_founded += 1
    _lay_top_tile(rules, state, counts)
