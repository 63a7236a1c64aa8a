"""What the expert notices about a player that any move can alter: cards, the turn, and the projects within reach."""

import numpy as np

from balance._game.bots.expert import lookups
from balance._game.bots.expert.lookups import MEANS_ROWS, PLAN_ROWS
from balance._game.bots.expert.network import Network, row_of
from balance._game.bots.expert.projects import NO_PRICE, ONE_STEP, OVERBUILDS, Plans
from balance._game.bots.expert.standing import Standing, rival_cubes
from balance._game.bots.expert.terrain import Terrain
from balance._game.kernel.cards import influence_held, longest_colour, sets_held
from balance._game.kernel.prices import affordable_tokens, any_row_price, church_cost, least_token_cost, overbuild_price
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import BONUS, BUILDING, PLACING, ROLLING, State
from balance._limits import CHURCH_TILES, MIN_PLAYERS
from balance._native.bits import has, highest, size
from balance._native.compiler import inlined
from balance._native.either import either
from balance._native.lanes import bits_of, load
from balance._native.squares import Squares, count
from balance._native.struct import Struct, Table, field
from balance._native.wide import Wide, whole

_SOON = 2  # gold that the rolls before a player's next turn may well bring
_CHEAP = 4
_GAINS = (1 << OVERBUILDS) - 1  # the classes of project that differ only in their cubes
_NOT_PLACING, _NO_ACCESS, _BY_INFLUENCE, _AT_SHIP = range(4)


class Means(Struct):
    """Of one player, as one viewer knows them."""

    rows: Table = field(np.int16, MEANS_ROWS + PLAN_ROWS + 1)  # the last counts only in a last round
    gold: int = field(np.int64)
    to_go: int = field(np.int64)
    by_gold: int = field(np.int64)  # cubes that its gold would buy on the walls and the church in one turn
    longest: int = field(np.int64)  # colour; for a rival, a guess from the size of the hand (S4)


@inlined
def _longest_known(state: State, player: int, viewer: int) -> int:
    held = influence_held(state, player)
    return either(player == viewer, longest_colour(state, player), min(held, (held + 2) >> 1))


@inlined
def _step_of(state: State) -> int:
    step = either(state.phase == BUILDING, 1 + int(state.builds > 0), 3 + int(state.phase == BONUS))
    return step * int(state.phase != ROLLING)


@inlined
def note_means(
    rules: Rules,
    terrain: Terrain,
    state: State,
    player: int,
    viewer: int,
    standing: Standing,
    threatened: Squares,
    means: Means,
) -> None:
    """`threatened` comes from the rivals' projects."""
    rows, hand = means.rows, state.in_hand[player]
    gold = means.gold = min(state.gold[player], NO_PRICE - 2 * _SOON)
    to_go = means.to_go = max(rules.target_cubes - state.cubes[player], 1)
    wait = player - state.player + (rules.players if player < state.player else 0)
    rows[0] = row_of(lookups.PURSE, gold, (to_go + 1) >> 1 if to_go > 2 else to_go - 1, 0, 0)
    rows[1] = row_of(lookups.BANK, state.bank >> 2, gold >> 2, 0, 0)
    rows[2] = row_of(lookups.TURN, rules.players - MIN_PLAYERS, wait, _step_of(state), to_go - 1)

    held, means.longest = influence_held(state, player), _longest_known(state, player, viewer)
    sets = sets_held(state, player)
    in_view = row_of(lookups.HAND, means.longest, held - means.longest - sets, sets, 0)
    rows[3] = either(player == viewer, in_view, row_of(lookups.CARDS, held, 0, 0, 0))

    best = terrain.best_bid[hand]
    least, affordable = least_token_cost(rules, state, player, hand), size(affordable_tokens(rules, state, player))
    placed = hand ^ rules.all_tokens
    rows[4] = row_of(lookups.TOKENS, best, least, affordable, 0)
    rows[5] = lookups.PLACED.first + placed
    at_risk = count(threatened & state.permits_of[player])
    rows[6] = row_of(lookups.THREAT, at_risk, count(threatened & state.estate[player]), wait, 0)

    tiles, price = standing.tower_tiles, standing.tower_price
    is_open, cost = state.church_laid < CHURCH_TILES, church_cost(rules, state, player)
    rows[7] = row_of(lookups.TOWER_PRICE, tiles, max(gold - price + 6, 0) if tiles else 0, to_go - 1, 0)
    rows[8] = row_of(lookups.CHURCH_PRICE, int(is_open), max(gold - cost + 8, 0) if is_open else 0, to_go - 1, 0)
    has_tower, has_tile = (tiles > 0) & (tiles <= 2) & (gold >= price), is_open & (gold >= cost)
    has_two = has_tile & (gold >= cost + (min(price, cost) if tiles == 1 else cost))
    means.by_gold = int(has_tower | has_tile) + int(has_two)


@inlined
def _best_of(classes: int, may_overbuild: bool) -> int:
    """0 for none, or 1 more than the most cubes among them."""
    gains = (classes | (classes >> OVERBUILDS if may_overbuild else 0)) & _GAINS
    return highest(gains << 1 | 1)


@inlined
def _price_of(plans: Plans, first_class: int, gain: int, may_overbuild: bool) -> int:
    plain = first_class + max(gain - 1, 0)
    return min(plans.prices[plain], plans.prices[plain + OVERBUILDS * int(may_overbuild)])


@inlined
def is_a_threat(rules: Rules, state: State, player: int, plans: Plans) -> bool:
    """Whether it may soon have the gold for a ready project."""
    gold = min(state.gold[player], NO_PRICE - 2 * _SOON)
    return bits_of(load(plans.prices, 0) <= gold + _SOON) & ((1 << ONE_STEP) - 1) != 0


@inlined
def has_ready_site(plans: Plans) -> bool:
    """Whether a cheap project with a cube is ready, and needs no influence."""
    return bits_of(load(plans.prices, 0) <= _CHEAP) & _GAINS & ~1 != 0


@inlined
def note_plans(rules: Rules, terrain: Terrain, state: State, player: int, plans: Plans, means: Means) -> None:
    """After `note_means`."""
    rows, gold, to_go, prices = means.rows, means.gold, means.to_go, load(plans.prices, 0)
    strong = means.longest >= overbuild_price(rules, state, player)
    is_building = int((player == state.player) & (state.phase == BUILDING))
    now, soon = _best_of(bits_of(prices <= gold), strong), _best_of(bits_of(prices <= gold + _SOON), strong)
    rows[MEANS_ROWS] = row_of(lookups.READY, now, soon, to_go - 1, is_building)
    known = bits_of(prices < NO_PRICE)
    gain = _best_of(known, strong)
    spare = max(gold - _price_of(plans, 0, gain, strong) + 6, 0)
    rows[MEANS_ROWS + 1] = row_of(lookups.READY_PRICE, gain, either(gain > 0, spare, 0), is_building, means.by_gold)

    gain = _best_of(known >> ONE_STEP, strong)
    access = either(means.longest >= any_row_price(rules, state, player), _BY_INFLUENCE, _NO_ACCESS)
    access = either(has(plans.wanted_rows, state.ship & 15), _AT_SHIP, access)  # the ship may be nowhere yet
    is_placing = (player == state.player) & ((state.phase == BUILDING) | (state.phase == PLACING))
    access = either(is_placing, access, _NOT_PLACING)
    spare = max(gold - _price_of(plans, ONE_STEP, gain, strong) + 6, 0)
    rows[MEANS_ROWS + 2] = row_of(lookups.NEXT_STEP, gain, either(gain > 0, spare, 0), access, 0)
    rows[MEANS_ROWS + 3] = row_of(
        lookups.NEXT_ROLL, gain, (terrain.rows_chance[plans.wanted_rows] + 2) // 3, to_go - 1, 0
    )


@inlined
def means_total(network: Network, state: State, player: int, means: Means, total: Wide) -> Wide:
    for index in range(MEANS_ROWS):
        total += whole(network.rows[means.rows[index]])
    if state.last_round:  # H8
        lead, has_turn = max(state.cubes[player] - rival_cubes(state, player) + 4, 0), player >= state.player
        means.rows[MEANS_ROWS + PLAN_ROWS] = row_of(lookups.LAST_ROUND, lead, int(has_turn), means.gold >> 1, 0)
        total += whole(network.rows[means.rows[MEANS_ROWS + PLAN_ROWS]])
    return total


@inlined
def plans_total(network: Network, plans: Plans, means: Means, total: Wide) -> Wide:
    for index in range(MEANS_ROWS, MEANS_ROWS + PLAN_ROWS):
        total += whole(network.rows[means.rows[index]])
    return total + whole(plans.pool)
