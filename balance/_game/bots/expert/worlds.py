"""Keeping the brain's copies of the position, and its judge, in step with the game at the least cost."""

from balance._game.bots.expert.brain import EVERY_MAP, Brain, network_of
from balance._game.bots.expert.imagining import hide_secrets
from balance._game.bots.expert.judging import BUILT, KEPT, MOVED, REBUILT, UNKNOWN, estates_changed, look_at
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import State
from balance._limits import MAX_PLAYERS
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined
from balance._native.squares import Squares, first, without_first
from balance._native.struct import are_equal, copy_bytes

_BEFORE_NOTES = State.fields["notes"].offset


@compiled
def copy_parts(rules: Rules, target: State, source: State, maps: int) -> None:
    """All but the notes, and of the site maps only a set: see `maps_changed`."""
    to, sites, size = target.sites, source.sites, 2 * rules.map_size
    copy_bytes(target, source, _BEFORE_NOTES)
    if maps >> MAX_PLAYERS:
        copy_bytes(to.obstacles, sites.obstacles, size)
        copy_bytes(to.all_stakes, sites.all_stakes, size)
    maps &= ((1 << rules.players) - 1) * (1 + (1 << MAX_PLAYERS))
    while maps:
        player = lowest(maps) % MAX_PLAYERS
        if lowest(maps) >= MAX_PLAYERS:
            copy_bytes(to.stakes[player], sites.stakes[player], size)
        else:
            copy_bytes(to.bids[player], sites.bids[player], size)
            if rules.fees_differ:
                copy_bytes(to.fees[player], sites.fees[player], size)
        maps &= maps - 1


@inlined
def _permits_changed(rules: Rules, before: State, after: State, player: int) -> Squares:
    changed, all_tokens = Squares(0), (1 << rules.tokens) - 1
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
def maps_changed(rules: Rules, before: State, after: State) -> int:
    """By a build: the set of players whose permits differ, and MAX_PLAYERS + each whose buildings or tiles do."""
    maps = (estates_changed(rules, before, after) | int(bool(before.church ^ after.church))) << MAX_PLAYERS
    for player in range(MAX_PLAYERS):
        maps |= int(before.in_hand[player] != after.in_hand[player]) << player
    return maps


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


@compiled
def take_in(rules: Rules, brain: Brain, state: State, viewer: int) -> None:
    """Make `state` the position that the brain thinks about. What it held before saves time, and changes no move."""
    world, maps, change, hit = brain.world, 0, MOVED, Squares(0)
    if not brain.is_primed:
        maps, change, hit = EVERY_MAP, UNKNOWN, rules.city
    elif not _has_same_buildings(world, state):
        maps, change, hit = EVERY_MAP, REBUILT, _squares_rebuilt(world, state)
    elif has_other_terms(rules, world, state):
        change = BUILT
    for player in range(rules.players):
        moved = _permits_changed(rules, world, state, player)
        maps, hit = maps | int(bool(moved)) << player, hit | moved
    brain.judge.viewer, brain.is_primed = viewer, True
    look_at(rules, brain.terrain, network_of(brain), brain.judge, world, state, change, hit, KEPT)
    copy_parts(rules, world, state, maps)
    brain.stale_maps |= maps
    hide_secrets(rules, world)
