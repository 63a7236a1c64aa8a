"""The order of a turn: what comes next after each step, until building is over."""

from balance._game.kernel.board import next_player
from balance._game.kernel.counts import CHURCH_ITEM, Counts
from balance._game.kernel.ending import church_has_ended, reach_the_end
from balance._game.kernel.powers import pay_gains
from balance._game.kernel.prices import builds_per_turn
from balance._game.kernel.rules import TURN_EVENT, Rules
from balance._game.kernel.sites import buildable_kinds
from balance._game.kernel.state import BUILDING, OVER, PLACING, RESETTLING, State
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined, seldom
from balance._native.squares import Squares


@inlined
def stop_building(state: State) -> None:
    state.phase = PLACING
    state.buildable = 0


@inlined
def offer_builds(rules: Rules, state: State) -> None:
    state.actor = state.player
    if state.builds >= builds_per_turn(rules, state, state.player):
        stop_building(state)
        return
    state.phase = BUILDING
    state.buildable = buildable_kinds(rules, state) if state.permits_of[state.player] else 0
    state.notes.offered |= state.buildable


@inlined
def settle_roll(rules: Rules, state: State, counts: Counts) -> None:
    if pay_gains(rules, state, counts, TURN_EVENT):
        offer_builds(rules, state)


@compiled
def hut_sites(rules: Rules, state: State, kind: int) -> Squares:
    """B7: where a hut could be set down."""
    tile = rules.kind[kind]
    free, sites = state.empty & ~rules.trade_squares, rules.shape[tile.shape].inside
    for row in range(tile.height):
        for column in range(tile.width):
            sites &= free >> (row * rules.columns + column)
    return sites


@inlined
def largest_hut(rules: Rules, state: State) -> int:
    """Of those that the actor must set down."""
    huts = state.homeless[state.actor]
    kind = lowest(huts)
    while huts:
        if rules.kind[lowest(huts)].area > rules.kind[kind].area:
            kind = lowest(huts)
        huts &= huts - 1
    return kind


@seldom
def offer_resettling(rules: Rules, state: State, counts: Counts) -> None:
    """B7: the next owner of a removed hut sets it down; then building goes on."""
    owner = state.player
    for _ in range(rules.players):
        huts = state.homeless[owner]
        while huts:
            kind = lowest(huts)
            huts &= huts - 1
            if not hut_sites(rules, state, kind):
                state.homeless[owner] &= ~(1 << kind)
                counts.events.hut_lost += 1
        if state.homeless[owner]:
            state.phase = RESETTLING
            state.actor = owner
            return
        owner = next_player(rules, owner)
    offer_builds(rules, state)


@inlined
def settle_build(rules: Rules, state: State, counts: Counts, item: int) -> None:
    state.builds += 1
    counts.uses[state.role[state.player], item] += 1
    counts.built_turn[item] += state.turn
    if state.cubes[state.player] >= rules.target_cubes or (item == CHURCH_ITEM and church_has_ended(rules, state)):
        reach_the_end(rules, state, counts)
        if state.phase == OVER:
            return
    if not pay_gains(rules, state, counts, item):
        return
    if state.homeless[0] | state.homeless[1] | state.homeless[2] | state.homeless[3]:
        offer_resettling(rules, state, counts)
    else:
        offer_builds(rules, state)
