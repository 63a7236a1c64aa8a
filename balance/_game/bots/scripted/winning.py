"""Gaining enough cubes within this turn: by one building or two, with any walls and church tiles after them."""

from balance._game.bots.scripted.choices import colour_to_pay, would_overbuild
from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.mind import REMEMBERED_BUILDS, Mind
from balance._game.bots.scripted.monuments import cheapest_wall, side_room, walls_price
from balance._game.bots.scripted.picking import lot
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.board import footprint, supply_of, trade_cubes, trade_points
from balance._game.kernel.building import build_price, overlaps_equal, wall_room
from balance._game.kernel.counts import CHURCH_ITEM, WALL_ITEM
from balance._game.kernel.moves import BUILD, CHURCH, NO_MOVE, move_of, what_of, where_of
from balance._game.kernel.prices import (
    affordable_kinds,
    building_cost,
    builds_per_turn,
    church_cost,
    church_tiles_cost,
    wall_cost,
)
from balance._game.kernel.rules import EAST_TOP, NO_LIMIT, NORTH, TOWER, Rules
from balance._game.kernel.sites import open_sites, placed_tokens
from balance._game.kernel.state import State
from balance._limits import CHURCH_TILES, MAX_COST
from balance._native.bits import has, lowest, size
from balance._native.compiler import compiled, inlined, seldom
from balance._native.either import either
from balance._native.squares import Squares, count, first, without_first

_NO_FINISH, _BY_WALL, _BY_CHURCH = range(3)
_NO_WIN, _WITH_MORE_BUILDS, _AT_ONCE = range(3)


@seldom
def _finish(rules: Rules, stance: Stance, state: State, cubes: int, gold: int, builds: int) -> int:
    """How walls and church tiles alone can gain that many cubes, if they can."""
    built, side, east = state.walls[state.player], side_room(rules, state), wall_room(rules, state, EAST_TOP)
    most_walls = 0 if has(stance.banned, WALL_ITEM) else min(builds, rules.wall_tiles - built, side + east)
    church_left = 0 if has(stance.banned, CHURCH_ITEM) else CHURCH_TILES - state.church_laid
    way, towers = _NO_FINISH, 0
    for walls in range(most_walls + 1):
        towers += walls > 0 and rules.wall_stack[built + walls - 1] == TOWER
        tiles = max(cubes - towers, 0)
        price = walls_price(rules, state, walls, side, east) + church_tiles_cost(rules, state, state.player, tiles)
        if walls + tiles <= builds and tiles <= church_left and price <= gold:
            way = _BY_WALL if walls else _BY_CHURCH  # the most walls, as a church tile may land on an own cube
            if tiles == 0:
                break
    return way


@compiled
def _build_effect(rules: Rules, state: State, kind: int, site: int) -> tuple[int, int]:
    """The change in the builder's cubes on buildings, and in trade points."""
    cubes, points = rules.kind[kind].cubes, trade_points(rules, kind, site)
    covered = footprint(rules, kind, site) & state.built
    while covered:
        other = state.site_of[first(covered)]
        if state.owner_at[other] == state.player:
            cubes -= rules.kind[state.kind_at[other]].cubes
            points -= trade_points(rules, state.kind_at[other], other)
        covered &= ~footprint(rules, state.kind_at[other], other)
    return cubes, points


@inlined
def _cubes_gained(rules: Rules, state: State, cubes: int, points: int) -> int:
    held = state.trade[state.player]
    return cubes + trade_cubes(rules, max(held + points, 0)) - trade_cubes(rules, held)


@compiled
def _wins_with_seen(rules: Rules, state: State, mind: Mind, last: int, needed: int) -> bool:
    """Whether the build seen last and an earlier one can both be made, and win."""
    kind, site = what_of(mind.seen_moves[last]), where_of(mind.seen_moves[last])
    for seen in range(last):
        other, other_site = what_of(mind.seen_moves[seen]), where_of(mind.seen_moves[seen])
        cubes, points = mind.seen_cubes[seen] + mind.seen_cubes[last], mind.seen_points[seen] + mind.seen_points[last]
        if (
            _cubes_gained(rules, state, cubes, points) >= needed
            and mind.seen_gold[seen] + mind.seen_gold[last] <= state.gold[state.player]
            and not footprint(rules, kind, site) & footprint(rules, other, other_site)
            and (other != kind or state.supply[supply_of(rules, state.player, kind), kind] > 1)
            and not (overlaps_equal(rules, state, kind, site) and overlaps_equal(rules, state, other, other_site))
        ):
            return True
    return False


@seldom
def _winning_building(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, needed: int, builds: int
) -> int:
    gold, kinds = state.gold[state.player], state.buildable & stance.wanted
    best, best_rank, ties, seen, most_cubes, most_points = NO_MOVE, _WITH_MORE_BUILDS, 0, 0, -MAX_COST, -MAX_COST
    while kinds:
        kind = lowest(kinds)
        kinds &= kinds - 1
        if needed > 0 and not (rules.kind[kind].cubes or state.permits_of[state.player] & guide.near_trade[kind]):
            continue
        sites = open_sites(rules, state, kind, would_overbuild(rules, stance, state))
        while sites:
            site = first(sites)
            sites = without_first(sites)
            move = move_of(BUILD, kind, site, colour_to_pay(state))
            cubes, points = _build_effect(rules, state, kind, site)
            short = needed - _cubes_gained(rules, state, cubes, points)
            rank = _AT_ONCE if short <= 0 else _NO_WIN
            if short > 0 and builds > 1 and (cubes > 0 or points > 0):
                price = build_price(rules, state, kind, site)
                mind.seen_moves[seen], mind.seen_gold[seen] = move, price
                mind.seen_cubes[seen], mind.seen_points[seen] = cubes, points
                finishes = (
                    short < builds and _finish(rules, stance, state, short, gold - price, builds - 1) != _NO_FINISH
                )
                may_pair = _cubes_gained(rules, state, cubes + most_cubes, points + most_points) >= needed
                if finishes or (may_pair and _wins_with_seen(rules, state, mind, seen, needed)):
                    rank = _WITH_MORE_BUILDS
                most_cubes, most_points = max(most_cubes, cubes), max(most_points, points)
                seen = min(seen + 1, REMEMBERED_BUILDS - 1)
            if rank >= best_rank:
                ties = 1 if rank > best_rank else ties + 1
                best_rank = rank
                if lot(state, ties) == 0:
                    best = move
    return best


@inlined
def _most_points(guide: Guide, trading: int, kind: int) -> int:
    return either(has(trading, kind), guide.most_points[kind], 0)


@compiled
def _could_gain(rules: Rules, guide: Guide, state: State, kinds: int, needed: int, builds: int) -> bool:
    """Whether that many cubes could be had if each kind found its best site. Two need gold and permits for both."""
    player, tokens, trading, around = state.player, placed_tokens(rules, state), 0, Squares(0)
    may_repeat = (builds > 1) & (size(tokens) > 1)
    while tokens:
        square = state.permit_square[player, lowest(tokens)]
        tokens &= tokens - 1
        trading, around = trading | guide.trading_kinds[square], around | rules.neighbours[square]
    wall = min(wall_cost(rules, state, player, NORTH), wall_cost(rules, state, player, EAST_TOP))
    has_tower = 0 < guide.tiles_to_tower[state.walls[player]] < builds
    next_cube = min(church_cost(rules, state, player), either(has_tower, wall, NO_LIMIT))
    kinds &= guide.cube_kinds | trading
    while kinds:
        kind = lowest(kinds)
        cubes, points = rules.kind[kind].cubes, _most_points(guide, trading, kind)
        left = state.gold[player] - building_cost(rules, state, player, kind)
        if _cubes_gained(rules, state, cubes, points) + either(left >= next_cube, builds - 1, 0) >= needed:
            return True
        others = either(may_repeat, kinds, 0) & affordable_kinds(rules, state, player, left)
        others &= rules.kinds_for_permits[count(state.permits & around) - rules.kind[kind].permits]
        while others:
            other = lowest(others)
            others &= others - 1
            more_cubes, more_points = rules.kind[other].cubes, _most_points(guide, trading, other)
            if _cubes_gained(rules, state, cubes + more_cubes, points + more_points) >= needed:
                return True
        kinds &= kinds - 1
    return False


@inlined
def _could_win_by_building(rules: Rules, guide: Guide, state: State, needed: int, builds: int) -> bool:
    """Two upper bounds, which spare most turns the search."""
    half = (needed + 1) >> 1
    by_best_building = either(builds > 1, min(needed - (builds - 1), half), needed)  # the rest by walls, or by a second
    if not state.buildable & guide.decisive[max(by_best_building, 0)]:
        return False
    return needed <= 0 or _could_gain(rules, guide, state, state.buildable, needed, builds)


@inlined
def move_to_gain(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, needed: int) -> int:
    """The first build of a way to gain that many cubes, or NO_MOVE."""
    builds = builds_per_turn(rules, state, state.player) - state.builds
    if _could_win_by_building(rules, guide, state, needed, builds):
        move = _winning_building(rules, guide, stance, state, mind, needed, builds)
        if move != NO_MOVE:
            return move
    if needed > builds:
        return NO_MOVE
    way = _finish(rules, stance, state, max(needed, 1), state.gold[state.player], builds)
    return cheapest_wall(rules, state) if way == _BY_WALL else CHURCH if way == _BY_CHURCH else NO_MOVE
