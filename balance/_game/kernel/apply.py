"""The one way that a game moves on. `run`, `trace`, `replay` and look-ahead all come through here."""

from balance._game.kernel import moves
from balance._game.kernel.building import build, build_wall, buy_church_tile, found_church, resettle
from balance._game.kernel.counts import Counts
from balance._game.kernel.ending import end_turn, return_card, trim_hand
from balance._game.kernel.moves import NO_MOVE, colour_of, owner_of, type_of, what_of, where_of
from balance._game.kernel.permits import (
    count_offers,
    count_placing_choices,
    move_permit,
    place_extra_permit,
    place_in_any_row,
    place_permit,
    take_bonus_gold,
    take_gold,
    upgrade_permit,
)
from balance._game.kernel.phases import offer_resettling, stop_building
from balance._game.kernel.powers import pay_gains, pay_next_gain
from balance._game.kernel.rolling import give_up_card, move_ship, random_loot, random_roll, roll_dice, take_loot
from balance._game.kernel.rules import NOWHERE, PERMIT_EVENT, Rules
from balance._game.kernel.state import (
    BONUS,
    BUILDING,
    LAYING,
    LOOTING,
    OVER,
    PLACING,
    RESETTLING,
    ROLLING,
    SAILING,
    TRIMMING,
    State,
)
from balance._native.compiler import compiled, inlined


@inlined
def chance_move(rules: Rules, state: State) -> int:
    """The next move if chance makes it, else NO_MOVE."""
    if state.phase == ROLLING:
        return random_roll(state)
    if state.phase == LOOTING and not rules.choose_loot:
        return random_loot(state)
    return NO_MOVE


@inlined
def apply_roll_step(rules: Rules, state: State, counts: Counts, move: int) -> None:
    if state.phase <= SAILING:
        row = what_of(move) if state.phase == SAILING else roll_dice(rules, state, what_of(move) + where_of(move))
        if row != NOWHERE:
            move_ship(rules, state, counts, row)
    elif state.phase == LOOTING:
        take_loot(rules, state, counts, what_of(move))
    else:
        give_up_card(rules, state, counts, what_of(move))


@inlined
def apply_build_step(rules: Rules, state: State, counts: Counts, move: int) -> None:
    if move == moves.PASS:
        stop_building(state)
        return
    if state.phase == RESETTLING:
        resettle(rules, state, counts, what_of(move), where_of(move))
    elif state.phase == LAYING:
        found_church(rules, state, counts, what_of(move))
    elif type_of(move) == moves.BUILD:
        build(rules, state, counts, what_of(move), where_of(move), colour_of(move))
    elif type_of(move) == moves.WALL:
        build_wall(rules, state, counts, what_of(move))
    else:
        buy_church_tile(rules, state, counts)
    if state.phase == OVER:
        count_offers(state, 0)


@inlined
def apply_placing(rules: Rules, state: State, counts: Counts, move: int) -> None:
    count_placing_choices(rules, state, counts)
    if move == moves.TAKE_GOLD:
        take_gold(rules, state, counts)
    elif type_of(move) == moves.PERMIT:
        place_permit(rules, state, counts, what_of(move), where_of(move))
    else:
        place_in_any_row(rules, state, counts, what_of(move), where_of(move), colour_of(move))
    if move == moves.TAKE_GOLD or pay_gains(rules, state, counts, PERMIT_EVENT):
        state.phase = BONUS


@inlined
def apply_bonus(rules: Rules, state: State, counts: Counts, move: int) -> None:
    if move == moves.PASS:
        pass
    elif type_of(move) == moves.MOVE_PERMIT:
        move_permit(rules, state, counts, owner_of(move), what_of(move), where_of(move), colour_of(move))
    elif type_of(move) == moves.UPGRADE_PERMIT:
        upgrade_permit(rules, state, counts, what_of(move), where_of(move), colour_of(move))
    elif type_of(move) == moves.EXTRA_PERMIT:
        place_extra_permit(rules, state, counts, what_of(move), where_of(move))
        if not pay_gains(rules, state, counts, PERMIT_EVENT):
            return
    else:
        take_bonus_gold(rules, state, counts)
    end_turn(rules, state, counts)


@compiled
def _go_on_after_pause(rules: Rules, state: State, counts: Counts) -> None:
    """Take the one step that the game has paused before: a gain if any is due, else the hand limit."""
    if not state.gains_due:
        state.phase = state.paused_in
        trim_hand(rules, state, counts)
        return
    pay_next_gain(rules, state, counts)
    if state.gains_due:
        return
    state.phase = state.paused_in
    if state.phase < PLACING:
        offer_resettling(rules, state, counts)
    elif state.phase == PLACING:
        state.phase = BONUS
    else:
        end_turn(rules, state, counts)


@inlined
def apply_move(rules: Rules, state: State, counts: Counts, move: int) -> None:
    """The move must be legal: see legality.py."""
    if state.phase < BUILDING:
        apply_roll_step(rules, state, counts, move)
    elif state.phase < PLACING:
        apply_build_step(rules, state, counts, move)
    elif state.phase == PLACING:
        apply_placing(rules, state, counts, move)
    elif state.phase == BONUS:
        apply_bonus(rules, state, counts, move)
    elif state.phase == TRIMMING:
        return_card(rules, state, counts, what_of(move))
    else:
        _go_on_after_pause(rules, state, counts)
