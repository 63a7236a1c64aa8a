"""Step 1 of a turn: the dice, the ship, production and pirates (R1 to R6)."""

from balance._game.kernel.board import next_player
from balance._game.kernel.cards import (
    draw_card,
    draw_influence,
    influence_held,
    influence_in_bank,
    pay_gold,
    receive_gold,
    shuffle_discards_in,
    spend_influence,
)
from balance._game.kernel.chance import below, coming_below, move_on
from balance._game.kernel.counts import FOR_LOOT, FOR_PIRATES, FOR_PRODUCTION, FOR_SHORTAGE, Counts
from balance._game.kernel.moves import LOOT, ROLL, move_of
from balance._game.kernel.phases import settle_roll
from balance._game.kernel.prices import cards_per_cube, loot_per_tower
from balance._game.kernel.rules import CARD_TYPES, GOLD_CARD, NOWHERE, PAYS_GOLD, PAYS_INFLUENCE, Rules
from balance._game.kernel.state import DICE_STREAM, DISCARDING, HALVING, LOOT_STREAM, LOOTING, SAILING, State
from balance._limits import MAX_PLAYERS, ROWS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined, seldom
from balance._native.either import either
from balance._native.fours import FIELD_BITS, all_four, set_four, sum_of_four

PIRATE_ROLL = 7
ALL_ROWS = (1 << ROWS) - 1


@inlined
def coming_roll(state: State) -> int:
    """For the game loop, and never for a bot."""
    outcome = coming_below(state, DICE_STREAM, 36)
    return move_of(ROLL, outcome // 6 + 1, outcome % 6 + 1, 0)


@inlined
def random_roll(state: State) -> int:
    roll = coming_roll(state)
    move_on(state, DICE_STREAM)
    return roll


@inlined
def roll_dice(rules: Rules, state: State, total: int) -> int:
    """Returns the ship's new row, or NOWHERE if the roller must choose it."""
    row = total - 2 - int(total > PIRATE_ROLL)
    repeated = total == state.roll if rules.repeat_by_roll else row == state.ship
    state.roll = total
    if not either(total == PIRATE_ROLL, 1, int(repeated)):
        return row
    here = (1 << (state.ship + 1)) >> 1  # no row at all while the ship is off the board
    shifted = here << rules.repeat_shift | here >> rules.repeat_shift
    state.ship_rows = ALL_ROWS & either(total == PIRATE_ROLL, ~here, shifted)  # R5, R1
    state.phase = SAILING
    return NOWHERE


@inlined
def _count_payment(state: State, resource: int, due: int) -> None:
    set_four(state.notes.produced[resource], all_four(state.notes.produced[resource]) + due)
    state.notes.payments[resource, state.ship] += 1


@compiled
def _pay_while_cards_last(rules: Rules, state: State, counts: Counts, resource: int) -> None:
    player = state.player
    for _ in range(rules.players):
        due = state.income[state.ship, resource, player]
        if resource == PAYS_GOLD:
            state.notes.produced[resource, player] += min(due, state.bank)
            receive_gold(state, counts, player, due, FOR_PRODUCTION)
        else:
            state.notes.produced[resource, player] += min(due, influence_in_bank(state))
            draw_influence(state, counts, player, due, FOR_PRODUCTION)
        player = next_player(rules, player)


@seldom
def _gold_shortage(rules: Rules, state: State, counts: Counts) -> None:
    counts.events.gold_shortage += 1
    for player in range(rules.players):
        pay_gold(state, counts, player, state.gold[player] // 2, FOR_SHORTAGE)
    if rules.pay_after_shortage:
        _pay_while_cards_last(rules, state, counts, PAYS_GOLD)


@inlined
def _call_on_debtor(state: State, phase: int) -> bool:
    """Hand the decision to the first player, from the roller on, who still owes a card."""
    debtors = 0
    for player in range(MAX_PLAYERS):
        debtors |= int(state.owed[player] != 0) << player
    if debtors:
        twice_round = debtors | debtors << MAX_PLAYERS
        state.actor, state.phase = (state.player + lowest(twice_round >> state.player)) % MAX_PLAYERS, phase
    return debtors != 0


@seldom
def _go_on_halving(rules: Rules, state: State, counts: Counts) -> None:
    if not _call_on_debtor(state, HALVING):
        shuffle_discards_in(state)
        if rules.pay_after_shortage:
            _pay_while_cards_last(rules, state, counts, PAYS_INFLUENCE)
        settle_roll(rules, state, counts)


@inlined
def _produce(rules: Rules, state: State, counts: Counts) -> None:
    gold, influence = all_four(state.income[state.ship, PAYS_GOLD]), all_four(state.income[state.ship, PAYS_INFLUENCE])
    counts.events.production += (gold | influence) != 0
    if sum_of_four(gold) > state.bank:  # R3
        _gold_shortage(rules, state, counts)
    else:  # R2
        set_four(state.gold, all_four(state.gold) + gold)
        state.bank -= sum_of_four(gold)
        counts.gold_in[FOR_PRODUCTION] += sum_of_four(gold)
        _count_payment(state, PAYS_GOLD, gold)

    if influence and sum_of_four(influence) > influence_in_bank(state):  # R3
        counts.events.influence_shortage += 1
        for player in range(rules.players):
            state.owed[player] = influence_held(state, player) // 2
        _go_on_halving(rules, state, counts)
        return
    _count_payment(state, PAYS_INFLUENCE, influence)
    while influence:
        player = lowest(influence) // FIELD_BITS
        influence -= 1 << (FIELD_BITS * player)
        draw_card(state, counts, player, FOR_PRODUCTION)
    settle_roll(rules, state, counts)


@inlined
def pirate_loss(rules: Rules, state: State, player: int, row: int) -> int:
    held = state.gold[player] + influence_held(state, player)
    return min(state.row_cubes[player, row] * cards_per_cube(rules, state, player), held)


@inlined
def _spoils_left(state: State) -> int:
    return state.spoils[0] + state.spoils[1] + state.spoils[2] + state.spoils[3]


@compiled
def _go_on_raiding(rules: Rules, state: State, counts: Counts) -> None:
    if _call_on_debtor(state, DISCARDING):
        return
    if min(state.loot_left, _spoils_left(state)):
        state.actor = state.player
        state.phase = LOOTING
        return
    for card in range(CARD_TYPES):
        state.spoils[card] = 0
    settle_roll(rules, state, counts)


@inlined
def move_ship(rules: Rules, state: State, counts: Counts, row: int) -> None:
    state.ship = row
    if state.roll != PIRATE_ROLL:
        counts.events.repeat += state.phase == SAILING
        _produce(rules, state, counts)
        return
    counts.events.pirates += 1
    for player in range(MAX_PLAYERS):
        state.owed[player] = pirate_loss(rules, state, player, row)  # R5
    state.loot_left = state.towers[state.player] * loot_per_tower(rules, state, state.player)  # R6
    _go_on_raiding(rules, state, counts)


@compiled
def give_up_card(rules: Rules, state: State, counts: Counts, card: int) -> None:
    """The card goes to the bank or the discard pile at once. `spoils` says what loot may take back from there."""
    player = state.actor
    flow = FOR_SHORTAGE if state.phase == HALVING else FOR_PIRATES
    state.owed[player] -= 1
    if card == GOLD_CARD:
        pay_gold(state, counts, player, 1, flow)
    else:
        spend_influence(state, counts, player, card, 1, flow)
    if state.phase == HALVING:
        _go_on_halving(rules, state, counts)
        return
    if player != state.player or not rules.choose_loot:
        state.spoils[card] += 1
    _go_on_raiding(rules, state, counts)


@compiled
def random_loot(state: State) -> int:
    position, card = below(state, LOOT_STREAM, _spoils_left(state)), 0
    for earlier in range(CARD_TYPES - 1):
        position -= state.spoils[earlier]
        card += position >= 0
    return move_of(LOOT, card, 0, 0)


@compiled
def take_loot(rules: Rules, state: State, counts: Counts, card: int) -> None:
    state.spoils[card] -= 1
    state.loot_left -= 1
    if card == GOLD_CARD:
        receive_gold(state, counts, state.player, 1, FOR_LOOT)
    else:
        state.discards[card] -= 1
        state.influence[state.player, card] += 1
        counts.influence_in[FOR_LOOT] += 1
    _go_on_raiding(rules, state, counts)
