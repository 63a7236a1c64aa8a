"""Keeping each player's terms up to date as ladders are climbed (H2) and powers come and go (H9)."""

from balance._game.kernel.rules import (
    BUILDING_COST,
    CHURCH_COST,
    EAST_BOTTOM,
    EAST_TOP,
    EAST_WALL_COST,
    NEUTRAL,
    NO_LIMIT,
    NORTH,
    SIDE_WALL_COST,
    SOUTH,
    Rules,
)
from balance._game.kernel.state import State
from balance._limits import MAX_LADDER
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined, seldom

# Terms must fit int16. Nobody can pay, be paid or hold this much of one resource, so stopping here changes no game.
_MAX_ADJUSTMENT = 30_000


@inlined
def _standing(rules: Rules, state: State, player: int, term: int) -> int:
    """How many of the things with this ladder count against the player."""
    if term == CHURCH_COST:
        return state.church_laid
    if term == SIDE_WALL_COST:
        return state.run_length[NORTH] + state.run_length[SOUTH]
    if term == EAST_WALL_COST:
        return state.run_length[EAST_TOP] + state.run_length[EAST_BOTTOM]
    kind = term - BUILDING_COST
    return rules.kind[kind].copies - state.supply[NEUTRAL if rules.kind[kind].is_neutral else player, kind]


@inlined
def _adjustment(rules: Rules, state: State, player: int, term: int) -> int:
    adjustment, powers = 0, state.held_powers[player] & rules.adjusting[term]
    while powers:
        power = lowest(powers)
        powers &= powers - 1
        adjustment += state.powers[player, power] * rules.power[power].adjust[term]
    return min(adjustment, _MAX_ADJUSTMENT)


@inlined
def _at_step(rules: Rules, term: int, step: int, adjustment: int) -> int:
    return min(max(rules.ladders[term, min(step, MAX_LADDER - 1)] + adjustment, 0), NO_LIMIT)


@inlined
def _renew(rules: Rules, state: State, player: int, term: int) -> None:
    step = _standing(rules, state, player, term) if has(rules.laddered, term) else 0
    state.terms[player, term] = _at_step(rules, term, step, _adjustment(rules, state, player, term))


@seldom
def cost_of_climbing(rules: Rules, state: State, player: int, term: int, steps: int) -> int:
    """The next few steps of a ladder, together."""
    start, adjustment, cost = _standing(rules, state, player, term), _adjustment(rules, state, player, term), 0
    for step in range(start, start + steps):
        cost += _at_step(rules, term, step, adjustment)
    return cost


@compiled
def renew_terms(rules: Rules, state: State, player: int, terms: int) -> None:
    while terms:
        _renew(rules, state, player, lowest(terms))
        terms &= terms - 1


@seldom
def _renew_for_all(rules: Rules, state: State, term: int) -> None:
    for player in range(rules.players):
        _renew(rules, state, player, term)


@inlined
def follow_ladder(rules: Rules, state: State, term: int) -> None:
    """After one of the things that it counts has come or gone."""
    if has(rules.laddered, term):
        _renew_for_all(rules, state, term)
