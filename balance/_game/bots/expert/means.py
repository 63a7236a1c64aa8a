"""What the expert notices about a player that any move can alter: cards, the turn, and the projects within reach."""

import numpy as np

from balance._game.bots.expert import lookups
from balance._game.bots.expert.lookups import MEANS_ROWS, PLAN_ROWS
from balance._game.bots.expert.network import Network, row_of, rows_of, up_to
from balance._game.bots.expert.projects import NO_PRICE, ONE_STEP, OVERBUILDS, Plans
from balance._game.bots.expert.standing import Standing
from balance._game.bots.expert.terrain import Terrain
from balance._game.kernel.cards import influence_held, longest_colour, sets_held
from balance._game.kernel.ending import rival_cubes
from balance._game.kernel.prices import affordable_tokens, any_row_price, church_cost, least_token_cost, overbuild_price
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import BONUS, BUILDING, PLACING, ROLLING, State
from balance._limits import CHURCH_TILES, MIN_PLAYERS
from balance._native.bits import has, highest, size
from balance._native.compiler import inlined
from balance._native.either import either
from balance._native.fours import all_four, lanes_of_four
from balance._native.lanes import LANES, Lanes, bits_of, flags_of, larger, load, smaller, spread, store, where
from balance._native.squares import Squares, count
from balance._native.struct import Struct, Table, field
from balance._native.wide import Wide, whole

_SOON = 2  # gold that the rolls before a player's next turn may well bring
_CHEAP = 4
_SEATS = 0x0003_0002_0001_0000  # as four numbers in one
_GAINS = (1 << OVERBUILDS) - 1  # the classes of project that differ only in their cubes
_NOT_PLACING, _NO_ACCESS, _BY_INFLUENCE, _AT_SHIP = range(4)


class Means(Struct):
    """Of all players, as one viewer knows them. Every table is by seat, so that one formula serves all four."""

    rows: Table = field(np.int16, MEANS_ROWS + PLAN_ROWS + 1, LANES)  # the last counts only in a last round
    held: Table = field(np.int16, LANES)  # influence
    longest: Table = field(np.int16, LANES)  # colour; for a rival, a guess from the size of the hand (S4)
    best_bid: Table = field(np.int16, LANES)
    least_cost: Table = field(np.int16, LANES)  # of a token in hand
    affordable: Table = field(np.int16, LANES)  # how many of those
    placed: Table = field(np.int16, LANES)  # set of tokens
    permits_at_risk: Table = field(np.int16, LANES)
    squares_at_risk: Table = field(np.int16, LANES)
    tower_tiles: Table = field(np.int16, LANES)
    tower_price: Table = field(np.int16, LANES)
    church_cost: Table = field(np.int16, LANES)
    to_go: Table = field(np.int16, LANES)
    by_gold: Table = field(np.int16, LANES)  # cubes that its gold would buy on the walls and the church in one turn


@inlined
def _step_of(state: State) -> int:
    step = either(state.phase == BUILDING, 1 + int(state.builds > 0), 3 + int(state.phase == BONUS))
    return step * int(state.phase != ROLLING)


@inlined
def note_seat(
    rules: Rules, terrain: Terrain, state: State, player: int, standing: Standing, threatened: Squares, means: Means
) -> None:
    """`threatened` comes from the rivals' projects."""
    hand = state.in_hand[player]
    means.held[player] = influence_held(state, player)
    means.best_bid[player], means.placed[player] = terrain.best_bid[hand], hand ^ rules.all_tokens
    means.least_cost[player] = least_token_cost(rules, state, player, hand)
    means.affordable[player] = size(affordable_tokens(rules, state, player))
    means.permits_at_risk[player] = count(threatened & state.permits_of[player])
    means.squares_at_risk[player] = count(threatened & state.estate[player])
    means.tower_tiles[player], means.tower_price[player] = standing.tower_tiles, min(standing.tower_price, NO_PRICE)
    means.church_cost[player] = church_cost(rules, state, player)


@inlined
def _note_cards(state: State, viewer: int, means: Means) -> None:
    held, is_viewer = load(means.held, 0), flags_of(1 << viewer)
    longest, sets = longest_colour(state, viewer), sets_held(state, viewer)
    store(means.longest, 0, where(is_viewer, longest, smaller(held, (held + 2) >> 1)))
    in_view = row_of(lookups.HAND, longest, influence_held(state, viewer) - longest - sets, sets, 0)
    store(means.rows[3], 0, where(is_viewer, in_view, up_to(held, lookups.CARDS.a) + lookups.CARDS.first))


@inlined
def _note_monuments(state: State, gold: Lanes, to_go: Lanes, means: Means) -> None:
    tiles, price, cost = load(means.tower_tiles, 0), load(means.tower_price, 0), load(means.church_cost, 0)
    is_open, none = int(state.church_laid < CHURCH_TILES), spread(0)
    after_tower, after_tile = where(tiles > 0, larger(gold - price + 6, 0), 0), larger(gold - cost + 8, 0) * is_open
    store(means.rows[7], 0, rows_of(lookups.TOWER_PRICE, tiles, after_tower, to_go - 1, none))
    store(means.rows[8], 0, rows_of(lookups.CHURCH_PRICE, spread(is_open), after_tile, to_go - 1, none))
    tower, tile = where((tiles > 0) & (tiles <= 2) & (gold >= price), 1, 0), where(gold >= cost, is_open, 0)
    second = where((tiles > 0) & (tiles <= 1), smaller(price, cost), cost)
    store(means.by_gold, 0, larger(tower, tile) + where(gold - cost >= second, tile, 0))


@inlined
def note_means(rules: Rules, state: State, viewer: int, means: Means) -> None:
    """For each player of whom `note_seat` has just been told."""
    rows, gold, none, seats = means.rows, lanes_of_four(all_four(state.gold)), spread(0), lanes_of_four(_SEATS)
    to_go = larger(spread(rules.target_cubes) - lanes_of_four(all_four(state.cubes)), 1)
    wait = seats - state.player + where(seats < state.player, rules.players, 0)
    store(means.to_go, 0, to_go)
    store(rows[0], 0, rows_of(lookups.PURSE, gold, where(to_go > 2, (to_go + 1) >> 1, to_go - 1), none, none))
    store(rows[1], 0, rows_of(lookups.BANK, spread(state.bank >> 2), gold >> 2, none, none))
    players, step = spread(rules.players - MIN_PLAYERS), spread(_step_of(state))
    store(rows[2], 0, rows_of(lookups.TURN, players, wait, step, to_go - 1))
    _note_cards(state, viewer, means)
    best, least, affordable = load(means.best_bid, 0), load(means.least_cost, 0), load(means.affordable, 0)
    store(rows[4], 0, rows_of(lookups.TOKENS, best, least, affordable, none))
    store(rows[5], 0, load(means.placed, 0) + lookups.PLACED.first)
    permits, squares = load(means.permits_at_risk, 0), load(means.squares_at_risk, 0)
    store(rows[6], 0, rows_of(lookups.THREAT, permits, squares, wait, none))
    _note_monuments(state, gold, to_go, means)


@inlined
def _best_of(classes: int, overbuilds: int) -> int:
    """0 for none, or 1 more than the most cubes among them. `overbuilds` is OVERBUILDS if those count, or else 0."""
    return highest(((classes | classes >> overbuilds) & _GAINS) << 1 | 1)


@inlined
def _spare_gold(plans: Plans, gold: int, first_class: int, gain: int, overbuilds: int) -> int:
    """As the networks count it, after the cheapest project with that gain."""
    plain = first_class + max(gain - 1, 0)
    return either(gain > 0, max(gold - min(plans.prices[plain], plans.prices[plain + overbuilds]) + 6, 0), 0)


@inlined
def is_a_threat(rules: Rules, state: State, player: int, plans: Plans) -> bool:
    """Whether it may soon have the gold for a ready project."""
    return bits_of(load(plans.prices, 0) <= state.gold[player] + _SOON) & ((1 << ONE_STEP) - 1) != 0


@inlined
def has_ready_site(plans: Plans) -> bool:
    """Whether a cheap project with a cube is ready, and needs no influence."""
    return bits_of(load(plans.prices, 0) <= _CHEAP) & _GAINS & ~1 != 0


@inlined
def note_plans(rules: Rules, terrain: Terrain, state: State, player: int, plans: Plans, means: Means) -> None:
    """After `note_means`."""
    rows, gold, to_go, prices = means.rows, state.gold[player], means.to_go[player], load(plans.prices, 0)
    overbuilds = OVERBUILDS * int(means.longest[player] >= overbuild_price(rules, state, player))
    is_building, known = int((player == state.player) & (state.phase == BUILDING)), bits_of(prices < NO_PRICE)
    now, soon = _best_of(bits_of(prices <= gold), overbuilds), _best_of(bits_of(prices <= gold + _SOON), overbuilds)
    rows[MEANS_ROWS, player] = row_of(lookups.READY, now, soon, to_go - 1, is_building)
    gain = _best_of(known, overbuilds)
    spare = _spare_gold(plans, gold, 0, gain, overbuilds)
    rows[MEANS_ROWS + 1, player] = row_of(lookups.READY_PRICE, gain, spare, is_building, means.by_gold[player])

    gain = _best_of(known >> ONE_STEP, overbuilds)
    access = either(means.longest[player] >= any_row_price(rules, state, player), _BY_INFLUENCE, _NO_ACCESS)
    access = either(has(plans.wanted_rows, state.ship & 15), _AT_SHIP, access)  # the ship may be nowhere yet
    is_placing = (player == state.player) & ((state.phase == BUILDING) | (state.phase == PLACING))
    spare, chance = _spare_gold(plans, gold, ONE_STEP, gain, overbuilds), terrain.rows_chance[plans.wanted_rows]
    rows[MEANS_ROWS + 2, player] = row_of(lookups.NEXT_STEP, gain, spare, either(is_placing, access, _NOT_PLACING), 0)
    rows[MEANS_ROWS + 3, player] = row_of(lookups.NEXT_ROLL, gain, (chance + 2) // 3, to_go - 1, 0)


@inlined
def means_total(network: Network, state: State, player: int, means: Means, total: Wide) -> Wide:
    for index in range(MEANS_ROWS):
        total += whole(network.rows[means.rows[index, player]])
    if state.last_round:  # H8
        lead, has_turn = max(state.cubes[player] - rival_cubes(state, player) + 4, 0), player >= state.player
        row = row_of(lookups.LAST_ROUND, lead, int(has_turn), state.gold[player] >> 1, 0)
        means.rows[MEANS_ROWS + PLAN_ROWS, player] = row
        total += whole(network.rows[row])
    return total


@inlined
def plans_total(network: Network, player: int, plans: Plans, means: Means, total: Wide) -> Wide:
    for index in range(MEANS_ROWS, MEANS_ROWS + PLAN_ROWS):
        total += whole(network.rows[means.rows[index, player]])
    return total + whole(plans.pool)
