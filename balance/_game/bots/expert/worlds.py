"""Keeping the brain's copies of the position, and its judge, in step with the game at the least cost."""

from balance._game.bots.expert.brain import EVERY_PART, Brain, network_of
from balance._game.bots.expert.imagining import hide_secrets
from balance._game.bots.expert.judging import BUILT, KEPT, MOVED, REBUILT, UNKNOWN, estates_changed, look_at
from balance._game.kernel.rules import Rules
from balance._game.kernel.setup import copy_bids
from balance._game.kernel.state import Sites, State
from balance._limits import MAX_PLAYERS
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined
from balance._native.lanes import load, store
from balance._native.squares import Squares, count, first, without_first
from balance._native.struct import are_equal, copy_bytes, copy_entries

_BEFORE_BUILDINGS, _BEFORE_POWERS, _BEFORE_NOTES = (State.fields[name].offset for name in ("built", "powers", "notes"))
_STAKES = ((1 << MAX_PLAYERS) - 1) << MAX_PLAYERS
_BUILDINGS = 1 << (2 * MAX_PLAYERS)
_FEW_SQUARES = 3  # around more, a whole map is copied sooner


@inlined
def _copy_bids_around(rules: Rules, to: Sites, sites: Sites, player: int, squares: Squares) -> None:
    """Those of the sites over these squares, which are all that differ."""
    stencil, size = rules.permit_stencil, rules.map_size
    if rules.fees_differ:
        copy_entries(to.fees[player], sites.fees[player], size)
    if count(squares) > _FEW_SQUARES:
        copy_bids(rules, to, sites, player)
        return
    while squares:
        for patch in range(stencil.patches):
            at = stencil.start[patch] + first(squares)
            bids = load(sites.bids[player], at)
            store(to.bids[player], at, bids)
            store(to.bids[player + MAX_PLAYERS], at, bids)
        squares = without_first(squares)


@compiled
def copy_parts(rules: Rules, target: State, source: State, parts: int, permits: Squares) -> None:
    """What any move can change, and of the rest only a set: see `parts_changed`. Only these permits may differ."""
    to, sites, size = target.sites, source.sites, rules.map_size
    if parts == EVERY_PART or rules.powers or (parts & _BUILDINGS and rules.changing):
        copy_bytes(target, source, _BEFORE_NOTES)
    else:
        copy_bytes(target, source, _BEFORE_POWERS if parts & _BUILDINGS else _BEFORE_BUILDINGS)
    if parts & _STAKES:
        copy_entries(to.obstacles, sites.obstacles, size)
        copy_entries(to.all_stakes, sites.all_stakes, size)
    parts &= ((1 << rules.players) - 1) * (1 + (1 << MAX_PLAYERS))
    while parts:
        player = lowest(parts) % MAX_PLAYERS
        if lowest(parts) >= MAX_PLAYERS:
            copy_entries(to.stakes[player], sites.stakes[player], size)
        else:
            _copy_bids_around(rules, to, sites, player, permits)
        parts &= parts - 1


@inlined
def _permits_changed(rules: Rules, before: State, after: State, player: int) -> Squares:
    changed, all_tokens = Squares(0), rules.all_tokens
    was, now = before.permit_square[player], after.permit_square[player]
    if before.in_hand[player] == after.in_hand[player] and are_equal(was, now):
        return changed
    was_placed, now_placed = before.in_hand[player] ^ all_tokens, after.in_hand[player] ^ all_tokens
    tokens = was_placed | now_placed
    while tokens:
        token = lowest(tokens)
        tokens &= tokens - 1
        left, came = (
            Squares(int(has(was_placed, token))) << was[token],
            Squares(int(has(now_placed, token))) << now[token],
        )
        changed |= left ^ came
    return changed


@inlined
def parts_changed(rules: Rules, before: State, after: State) -> int:
    """By a build: a set of each player whose bids differ, MAX_PLAYERS + each whose stakes do, and _BUILDINGS."""
    parts = (estates_changed(rules, before, after) | int(bool(before.church ^ after.church))) << MAX_PLAYERS
    for player in range(MAX_PLAYERS):
        parts |= int(before.in_hand[player] != after.in_hand[player]) << player
    return parts | _BUILDINGS


@inlined
def has_other_terms(rules: Rules, one: State, other: State) -> bool:
    return bool(rules.powers) and not are_equal(one.powers, other.powers)


@inlined
def _has_same_buildings(one: State, other: State) -> bool:
    return (
        not (one.built ^ other.built) | (one.church ^ other.church)
        and one.church_first == other.church_first
        and are_equal(one.walls, other.walls)
        and are_equal(one.run_length, other.run_length)
        and are_equal(one.cubes, other.cubes)
        and are_equal(one.trade, other.trade)
        and are_equal(one.estate, other.estate)
        and are_equal(one.kind_at, other.kind_at)
        and are_equal(one.site_of, other.site_of)
        and are_equal(one.income, other.income)
        and are_equal(one.row_cubes, other.row_cubes)
    )


@inlined
def _squares_rebuilt(before: State, after: State) -> Squares:
    changed, both = (before.built ^ after.built) | (before.church ^ after.church), before.built & after.built
    for player in range(MAX_PLAYERS):
        changed |= before.estate[player] ^ after.estate[player]
    while both:
        square = first(both)
        both = without_first(both)
        site = after.site_of[square]
        if (before.site_of[square] != site) | (before.kind_at[site] != after.kind_at[site]):
            changed |= Squares(1) << square
    return changed


@inlined
def _parts_rebuilt(before: State, after: State, hit: Squares) -> int:
    """Like `parts_changed`, after any number of builds, and without the bids."""
    owners, left, came = 0, hit & (before.built | before.church), hit & (after.built | after.church)
    for player in range(MAX_PLAYERS):
        owners |= int(bool(hit & (before.estate[player] | after.estate[player]))) << player
        left, came = left & ~before.estate[player], came & ~after.estate[player]
    return _BUILDINGS | (_STAKES if left | came else owners << MAX_PLAYERS)  # no table says whose a hut is


@compiled
def take_in(rules: Rules, brain: Brain, state: State, viewer: int) -> None:
    """Make `state` the position that the brain thinks about. What it held before saves time, and changes no move."""
    world, parts, change, hit = brain.world, 0, MOVED, Squares(0)
    if not brain.is_primed:
        parts, change, hit = EVERY_PART, UNKNOWN, rules.city
    elif not _has_same_buildings(world, state):
        change, hit = REBUILT, _squares_rebuilt(world, state)
        parts = _parts_rebuilt(world, state, hit)
    elif has_other_terms(rules, world, state):
        change = BUILT
    permits = Squares(0) if brain.is_primed else rules.city
    for player in range(rules.players):
        moved = _permits_changed(rules, world, state, player)
        parts, permits = parts | int(bool(moved)) << player, permits | moved
    brain.judge.viewer, brain.is_primed = viewer, True
    look_at(rules, brain.terrain, network_of(brain), brain.judge, world, state, change, hit | permits, KEPT)
    copy_parts(rules, world, state, parts, permits)
    brain.stale_parts |= parts
    brain.stale_permits |= permits
    hide_secrets(rules, world)
