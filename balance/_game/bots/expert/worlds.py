"""Keeping the brain's copies of the position, and its judge, in step with the game at the least cost."""

from balance._game.bots.expert.brain import EVERY_MAP, Brain, network_of
from balance._game.bots.expert.imagining import hide_secrets
from balance._game.bots.expert.judging import BUILT, KEPT, MOVED, UNKNOWN, look_at, permits_changed
from balance._game.kernel.rules import Rules
from balance._game.kernel.setup import copy_state
from balance._game.kernel.state import State
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.squares import Squares
from balance._native.struct import are_equal, copy_bytes

_BEFORE_NOTES = State.fields["notes"].offset


@compiled
def copy_parts(rules: Rules, target: State, source: State, maps: int) -> None:
    """Of the site maps, only those of the permits of a set of players, unless `maps` is EVERY_MAP."""
    if maps == EVERY_MAP:
        copy_state(rules, target, source)
        return
    copy_bytes(target, source, _BEFORE_NOTES)
    while maps:
        player = lowest(maps)
        maps &= maps - 1
        copy_bytes(target.sites.bids[player], source.sites.bids[player], 2 * rules.map_size)
        if rules.fees_differ:
            copy_bytes(target.sites.fees[player], source.sites.fees[player], 2 * rules.map_size)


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


@compiled
def take_in(rules: Rules, brain: Brain, state: State, viewer: int) -> None:
    """Make `state` the position that the brain thinks about. What it held before saves time, and changes no move."""
    world, maps, change, hit = brain.world, 0, MOVED, Squares(0)
    if not brain.is_primed or not _has_same_buildings(world, state):
        maps, change, hit = EVERY_MAP, UNKNOWN, rules.city
    else:
        change = BUILT if has_other_terms(rules, world, state) else MOVED
        for player in range(rules.players):
            maps |= int(bool(permits_changed(rules, world, state, player))) << player
    brain.judge.viewer, brain.is_primed = viewer, True
    look_at(rules, brain.terrain, network_of(brain), brain.judge, world, state, change, hit, KEPT)
    copy_parts(rules, world, state, maps)
    brain.stale_maps |= maps
    hide_secrets(rules, world)


@inlined
def fresh_trial(rules: Rules, brain: Brain, maps: int) -> State:
    """A copy of the world, for a move that will change those maps."""
    copy_parts(rules, brain.trials[0], brain.world, brain.stale_maps)
    brain.stale_maps = maps
    return brain.trials[0]
