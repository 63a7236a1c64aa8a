"""Steps 3 and 4 of a turn: a permit or gold (P1 to P4), then a bonus action (X1 to X4)."""

from balance._game.kernel.board import lift_permit, put_permit
from balance._game.kernel.building import may_buy_church, open_runs
from balance._game.kernel.cards import longest_colour, pay_gold, receive_gold, spend_influence, spend_sets
from balance._game.kernel.counts import (
    ANY_ROW_ITEM,
    BONUS_GOLD_ITEM,
    EXTRA_ITEM,
    FOR_ANY_ROW,
    FOR_BONUS_GOLD,
    FOR_EXTRA,
    FOR_MOVE,
    FOR_PERMITS,
    FOR_TAKE_GOLD,
    FOR_UPGRADE,
    MOVE_ITEM,
    MOVED,
    TAKE_GOLD_ITEM,
    UPGRADE_ITEM,
    UPGRADED,
    Counts,
)
from balance._game.kernel.labels import ACTION_ITEM, KIND_ITEM
from balance._game.kernel.prices import (
    affordable_tokens,
    any_row_price,
    bonus_gold_payout,
    bonus_gold_sets,
    builds_per_turn,
    extra_permit_sets,
    move_price,
    take_gold_payout,
    token_cost,
    upgrade_cost,
    upgrade_price,
)
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import State
from balance._limits import ROWS
from balance._native.compiler import compiled, inlined, seldom
from balance._native.lanes import STRIP, load_strip, store, strip_flags, where
from balance._native.squares import Squares


@seldom
def _squares_beside_full_row(rules: Rules, state: State) -> Squares:
    squares = Squares(0)
    for step in range(-1, 2, 2):
        row = state.ship + step
        while rules.nearest_row and 0 <= row < ROWS and not state.empty & rules.row_squares[row]:
            row += step
        if 0 <= row < ROWS:
            squares |= state.empty & rules.row_squares[row]
    return squares


@inlined
def ship_squares(rules: Rules, state: State) -> Squares:
    """P1, P2: where a permit may go without influence."""
    squares = state.empty & rules.row_squares[state.ship]
    return squares if squares else _squares_beside_full_row(rules, state)


@inlined
def count_offers(state: State, tokens: int) -> None:
    """Once a turn, when building is over."""
    offers, items = state.notes.offers, tokens | state.notes.offered << KIND_ITEM
    for part in range(0, ACTION_ITEM, STRIP):
        store(offers, part, load_strip(offers, part) + where(strip_flags(items >> part), 1, 0))


@inlined
def count_placing_choices(rules: Rules, state: State, counts: Counts) -> None:
    """Just before the move of step 3."""
    tokens = affordable_tokens(rules, state, state.player)
    if not state.empty & rules.open_to_ship[state.ship]:
        any_row = longest_colour(state, state.player) >= any_row_price(rules, state, state.player)
        tokens = tokens if any_row and bool(state.empty) else 0
    count_offers(state, tokens)
    counts.placing_turns += 1
    if tokens | state.builds | state.notes.offered == 0:
        could_pay = open_runs(rules, state) != 0 or may_buy_church(rules, state)
        counts.idle_turns += not (could_pay and builds_per_turn(rules, state, state.player) > 0)


@compiled
def _buy_permit(rules: Rules, state: State, counts: Counts, token: int, square: int) -> None:
    cost = token_cost(rules, state, state.player, token)
    pay_gold(state, counts, state.player, cost, FOR_PERMITS)
    put_permit(rules, state, counts, state.player, token, square)
    counts.uses[state.role[state.player], token] += 1
    counts.token_paid[token] += cost
    if not state.notes.is_brief:
        counts.square_permits[square] += 1


@inlined
def _use(state: State, counts: Counts, item: int) -> None:
    counts.uses[state.role[state.player], item] += 1


@inlined
def place_permit(rules: Rules, state: State, counts: Counts, token: int, square: int) -> None:
    counts.events.full_row += rules.row_of[square] != state.ship
    counts.token_picked[token] += 1
    _buy_permit(rules, state, counts, token, square)


@inlined
def place_in_any_row(rules: Rules, state: State, counts: Counts, token: int, square: int, colour: int) -> None:
    spend_influence(state, counts, state.player, colour, any_row_price(rules, state, state.player), FOR_ANY_ROW)
    _use(state, counts, ANY_ROW_ITEM)
    counts.token_picked[token] += 1
    _buy_permit(rules, state, counts, token, square)


@inlined
def take_gold(rules: Rules, state: State, counts: Counts) -> None:
    gold = take_gold_payout(rules, state, state.player)
    counts.events.short_payout += gold > state.bank
    receive_gold(state, counts, state.player, gold, FOR_TAKE_GOLD)
    _use(state, counts, TAKE_GOLD_ITEM)


@compiled
def move_permit(rules: Rules, state: State, counts: Counts, owner: int, token: int, square: int, colour: int) -> None:
    spend_influence(state, counts, state.player, colour, move_price(rules, state, state.player), FOR_MOVE)
    lift_permit(rules, state, counts, state.permit_square[owner, token], MOVED)
    put_permit(rules, state, counts, owner, token, square)
    _use(state, counts, MOVE_ITEM)


@compiled
def upgrade_permit(rules: Rules, state: State, counts: Counts, token: int, square: int, colour: int) -> None:
    cost = upgrade_cost(rules, state, state.player, state.token_at[square], token)
    spend_influence(state, counts, state.player, colour, upgrade_price(rules, state, state.player), FOR_UPGRADE)
    pay_gold(state, counts, state.player, cost, FOR_UPGRADE)
    lift_permit(rules, state, counts, square, UPGRADED)
    put_permit(rules, state, counts, state.player, token, square)
    counts.token_paid[token] += cost
    _use(state, counts, UPGRADE_ITEM)


@compiled
def place_extra_permit(rules: Rules, state: State, counts: Counts, token: int, square: int) -> None:
    spend_sets(state, counts, state.player, extra_permit_sets(rules, state, state.player), FOR_EXTRA)
    _buy_permit(rules, state, counts, token, square)
    _use(state, counts, EXTRA_ITEM)


@compiled
def take_bonus_gold(rules: Rules, state: State, counts: Counts) -> None:
    spend_sets(state, counts, state.player, bonus_gold_sets(rules, state, state.player), FOR_BONUS_GOLD)
    gold = bonus_gold_payout(rules, state, state.player)
    counts.events.short_payout += gold > state.bank
    receive_gold(state, counts, state.player, gold, FOR_BONUS_GOLD)
    _use(state, counts, BONUS_GOLD_ITEM)
