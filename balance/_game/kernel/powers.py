"""H9: who holds which power, and what powers pay."""

from balance._game.kernel.cards import draw_influence, receive_gold
from balance._game.kernel.counts import FOR_POWERS, Counts
from balance._game.kernel.rules import NOBODY, PAYS_GOLD, PAYS_INFLUENCE, TURN_EVENT, Rules
from balance._game.kernel.state import PAUSED, State
from balance._game.kernel.terms import renew_terms
from balance._limits import MAX_PLAYERS
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined, seldom


@compiled
def grant_powers(rules: Rules, state: State, player: int, powers: int, copies: int) -> None:
    """Negative `copies` take them away."""
    powers, terms = powers & ~state.denied_powers[player], 0
    while powers:
        power = lowest(powers)
        powers &= powers - 1
        state.powers[player, power] += copies
        state.held_powers[player] &= ~(1 << power)
        state.held_powers[player] |= int(state.powers[player, power] > 0) << power
        terms |= rules.power[power].terms
    renew_terms(rules, state, player, terms)


@seldom
def deny_powers(rules: Rules, state: State, player: int, powers: int) -> None:
    """For the rest of the game."""
    for power in range(rules.powers):
        if has(powers, power):
            grant_powers(rules, state, player, 1 << power, -state.powers[player, power])
    state.denied_powers[player] |= powers


@inlined
def _pass_on(rules: Rules, state: State, powers: int, old: int, new: int) -> None:
    if powers and old != new:
        if old != NOBODY:
            grant_powers(rules, state, old, powers, -1)
        if new != NOBODY:
            grant_powers(rules, state, new, powers, 1)


@inlined
def _alone_with(rules: Rules, state: State, cubes: int) -> int:
    players = 0
    for player in range(MAX_PLAYERS):
        players |= int(state.cubes[player] == cubes) << player
    players &= (1 << rules.players) - 1
    return NOBODY if players & (players - 1) else lowest(players)


@seldom
def name_first_and_last(rules: Rules, state: State) -> None:
    """As a turn begins."""
    most = fewest = state.cubes[0]
    for seat in range(1, MAX_PLAYERS):  # a loop of a fixed length is quicker
        cubes = state.cubes[min(seat, rules.players - 1)]
        most, fewest = max(most, cubes), min(fewest, cubes)
    first, last = _alone_with(rules, state, most), _alone_with(rules, state, fewest)
    _pass_on(rules, state, rules.first_powers, state.first, first)
    _pass_on(rules, state, rules.last_powers, state.last, last)
    state.first, state.last = first, last


@seldom
def seat_players(rules: Rules, state: State) -> None:
    """Once, when colours are known and the pieces stand."""
    for player in range(rules.players):
        grant_powers(rules, state, player, rules.seat_powers[player] | rules.colour_powers[state.colour[player]], 1)
    name_first_and_last(rules, state)


@compiled
def gain_for(rules: Rules, state: State, player: int, event: int, resource: int) -> int:
    """What the powers that the player holds now would pay for an event, before the bank's limit."""
    cards, powers = 0, state.held_powers[player] & rules.answering[event]
    while powers:
        cards += state.powers[player, lowest(powers)] * rules.power[lowest(powers)].gain[resource]
        powers &= powers - 1
    return cards


@compiled
def pay_next_gain(rules: Rules, state: State, counts: Counts) -> None:
    player, power = state.player, lowest(state.gains_due)
    copies, gain = state.powers[player, power], rules.power[power].gain
    state.gains_due &= ~(1 << power)
    counts.power_gains[power] += 1
    receive_gold(state, counts, player, copies * gain[PAYS_GOLD], FOR_POWERS)
    if gain[PAYS_INFLUENCE]:
        draw_influence(state, counts, player, copies * gain[PAYS_INFLUENCE], FOR_POWERS)


@inlined
def pause(state: State) -> None:
    state.paused_in, state.phase, state.actor = state.phase, PAUSED, state.player


@seldom
def _answer(rules: Rules, state: State, counts: Counts, event: int) -> bool:
    held = state.held_powers[state.player]
    state.gains_due = held & rules.answering[event]
    while held and event == TURN_EVENT:
        counts.power_turns[lowest(held)] += 1
        held &= held - 1
    if state.gains_due and state.stepwise:
        pause(state)
        return False
    while state.gains_due:
        pay_next_gain(rules, state, counts)
    return True


@inlined
def pay_gains(rules: Rules, state: State, counts: Counts, event: int) -> bool:
    """For an event of the active player's. Returns False if the game has paused instead."""
    return _answer(rules, state, counts, event) if rules.powers and state.held_powers[state.player] else True
