"""Whether a move is legal, and if not, which rule it breaks.

This reads the pieces square by square, as a referee would. Bots use the site maps instead; tests hold the two equal.
"""

from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._game.kernel.board import footprint
from balance._game.kernel.building import wall_room
from balance._game.kernel.cards import sets_held
from balance._game.kernel.ending import has_won_at_once
from balance._game.kernel.moves import colour_of, owner_of, type_of, what_of, where_of
from balance._game.kernel.permits import ship_squares
from balance._game.kernel.phases import hut_sites
from balance._game.kernel.prices import (
    any_row_price,
    bonus_gold_sets,
    building_cost,
    church_cost,
    extra_permit_sets,
    move_price,
    overbuild_price,
    token_cost,
    upgrade_cost,
    upgrade_price,
    wall_cost,
)
from balance._game.kernel.rules import CARD_TYPES, GOLD_CARD, OFF_BOARD, Rules
from balance._game.kernel.sites import kinds_in_supply
from balance._game.kernel.state import State
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, ROWS
from balance._native.bits import has
from balance._native.compiler import compiled
from balance._native.squares import Squares, count, first, holds, without_first

LEGAL = 0
FAULTS: list[tuple[str, str]] = [("", "legal")]  # fault -> (rule, cause)


def _fault(rule: str, cause: str) -> int:
    FAULTS.append((rule, cause))
    return len(FAULTS) - 1


OUT_OF_ORDER = _fault("order", "this step does not come now")
NO_SUCH_THING = _fault("order", "the move names something that this game does not have")
GAME_OVER = _fault("E1", "the game has been won")
OUT_OF_TURNS = _fault("E2", "the game has reached its last turn")
HUT_WAITING = _fault("B7", "a removed hut must be set down first")
BAD_DICE = _fault("R1", "a die shows 1 to 6")
BAD_SHIFT = _fault("R1", "on a repeat the ship moves exactly the set number of rows north or south")
SHIP_STAYS = _fault("R5", "on a 7 the ship must move to another row")
NOT_HALVED = _fault("R3", "only influence that the player holds can be returned")
NOT_HELD = _fault("R5", "the player does not hold that card")
NOT_IN_SPOILS = _fault("R6", "that card is not among the discards that may be looted")
NOT_IN_SUPPLY = _fault("B1", "no such tile is left in the builder's supply")
OUTSIDE = _fault("B1", "the tile does not lie wholly inside the city")
ON_CHURCH = _fault("B1", "the tile covers a church tile or the church site")
TOO_FEW_PERMITS = _fault("B2", "the site holds fewer permits than the tile needs")
NO_OWN_PERMIT = _fault("B3", "the builder owns no permit on the site")
OUTBID = _fault("B3", "the builder's permits do not sum to more than each rival's")
BUILDING_UNPAID = _fault("B4", "the builder cannot pay the cost and the compensation")
OVER_LARGER = _fault("B5", "the tile overlaps a larger building")
OVERBUILD_UNPAID = _fault("B5", "building over a tile of equal area needs more influence of one colour")
NOT_HOMELESS = _fault("B7", "the player has no such hut to set down")
BAD_HUT_SITE = _fault("B7", "a hut goes on empty squares that give no trade points")
NO_WALL_TILE = _fault("W1", "the player's wall stack is used up")
RUN_FULL = _fault("W1", "that run has no room")
WALL_UNPAID = _fault("W1", "the player cannot pay for the wall")
CHURCH_DONE = _fault("C1", "all nine church tiles are laid")
CHURCH_UNPAID = _fault("C1", "the player cannot pay for the church tile")
NOT_DRAWN = _fault("C2", "that tile was not drawn")
WRONG_ROW = _fault("P1", "the square is not in the ship's row")
WRONG_NEIGHBOUR = _fault("P2", "the ship's row is full, but this row is not one that may stand in for it")
ANY_ROW_UNPAID = _fault("P3", "any row needs more influence of one colour")
NOT_MOVABLE = _fault("X1", "only the player's own permits may be moved")
NOT_ON_BOARD = _fault("X1", "that permit is not on the board")
MOVE_NOT_EMPTY = _fault("X1", "the square is not empty")
MOVE_UNPAID = _fault("X1", "moving a permit needs more influence of one colour")
NO_PERMIT_THERE = _fault("X2", "the player has no permit on that square")
UPGRADE_PLACED = _fault("X2", "the new permit is already on the board")
NOT_HIGHER = _fault("X2", "the new permit's value is not higher")
UPGRADE_UNPAID = _fault("X2", "the player cannot pay the influence and the difference in cost")
EXTRA_UNPAID = _fault("X3", "an extra permit needs more influence of each colour")
BONUS_GOLD_UNPAID = _fault("X4", "bonus gold needs more influence of each colour")
OVER_PROTECTED = _fault("H4", "the tile overlaps a protected building")
OVER_LIMIT = _fault("H7", "the hand is over its limit, so the player must first discard")
NOT_RETURNABLE = _fault("H7", "only influence that the player holds can be returned")
GAME_ENDED = _fault("H8", "the game has ended")
GAIN_DUE = _fault("H9", "a power must first pay its gain")
# Three faults each, in the order of _placing_fault.
_PLACING_CAUSES = ("that permit is already on the board", "the square is not empty", "the player cannot pay its cost")
PERMIT_FAULTS, EXTRA_FAULTS = (min(_fault(rule, cause) for cause in _PLACING_CAUSES) for rule in ("P1", "X3"))


@compiled
def _value_and_fees(rules: Rules, state: State, permits: Squares) -> tuple[int, int]:
    value = fees = 0
    while permits:
        value += rules.token_value[state.token_at[first(permits)]]
        fees += rules.token_fee[state.token_at[first(permits)]]
        permits = without_first(permits)
    return value, fees


@compiled
def _build_fault(rules: Rules, state: State, kind: int, site: int, influence: int) -> int:
    player = state.player
    if kind >= rules.kinds or not has(kinds_in_supply(state, player), kind):
        return NOT_IN_SUPPLY
    if not holds(rules.shape[rules.kind[kind].shape].inside, site):
        return OUTSIDE
    squares = footprint(rules, kind, site)
    if squares & state.church or holds(squares, rules.church_site):
        return ON_CHURCH
    if count(squares & state.permits) < rules.kind[kind].printed_permits:
        return TOO_FEW_PERMITS
    own = squares & state.permits_of[player]
    if not own:
        return NO_OWN_PERMIT
    (bid, _), due = _value_and_fees(rules, state, own), building_cost(rules, state, player, kind)
    for rival in range(rules.players):
        theirs = squares & state.permits_of[rival] & ~own
        value, fees = _value_and_fees(rules, state, theirs)
        if theirs and value >= bid:
            return OUTBID
        due += fees
    if state.gold[player] < due:
        return BUILDING_UNPAID
    covered, largest = squares & state.built, 0
    while covered:
        standing = rules.kind[state.kind_at[state.site_of[first(covered)]]]
        if standing.is_protected:
            return OVER_PROTECTED
        largest = max(largest, standing.area)
        covered = without_first(covered)
    if largest > rules.kind[kind].area:
        return OVER_LARGER
    overlaps_equal = largest == rules.kind[kind].area
    return OVERBUILD_UNPAID if overlaps_equal and influence < overbuild_price(rules, state, player) else LEGAL


@compiled
def _building_step_fault(rules: Rules, state: State, move: int, influence: int) -> int:
    gold, what = state.gold[state.player], what_of(move)
    if type_of(move) == moves.BUILD:
        return _build_fault(rules, state, what, where_of(move), influence)
    if type_of(move) == moves.WALL:
        if what >= 4:
            return NO_SUCH_THING
        if state.walls[state.player] >= rules.wall_tiles:
            return NO_WALL_TILE
        if wall_room(rules, state, what) <= 0:
            return RUN_FULL
        return WALL_UNPAID if gold < wall_cost(rules, state, state.player, what) else LEGAL
    if move == moves.CHURCH:
        if state.church_laid == CHURCH_TILES:
            return CHURCH_DONE
        return CHURCH_UNPAID if gold < church_cost(rules, state, state.player) else LEGAL
    return LEGAL if move == moves.PASS else OUT_OF_ORDER


@compiled
def _placing_fault(rules: Rules, state: State, move: int, faults: int) -> int:
    token = what_of(move)
    if token >= rules.tokens:
        return NO_SUCH_THING
    if not has(state.in_hand[state.player], token):
        return faults
    if not holds(state.empty, where_of(move)):
        return faults + 1
    return faults + 2 if state.gold[state.player] < token_cost(rules, state, state.player, token) else LEGAL


@compiled
def _permit_step_fault(rules: Rules, state: State, move: int, influence: int) -> int:
    if type_of(move) != moves.PERMIT and type_of(move) != moves.ANY_ROW:
        return LEGAL if move == moves.TAKE_GOLD else OUT_OF_ORDER
    fault = _placing_fault(rules, state, move, PERMIT_FAULTS)
    if fault:
        return fault
    if type_of(move) == moves.ANY_ROW:
        return ANY_ROW_UNPAID if influence < any_row_price(rules, state, state.player) else LEGAL
    if holds(ship_squares(rules, state), where_of(move)):
        return LEGAL
    return WRONG_ROW if state.empty & rules.row_squares[state.ship] else WRONG_NEIGHBOUR


@compiled
def _bonus_fault(rules: Rules, state: State, move: int, influence: int) -> int:
    player, token, square = state.player, what_of(move), where_of(move)
    if token >= rules.tokens or owner_of(move) >= rules.players:
        return NO_SUCH_THING
    if type_of(move) == moves.MOVE_PERMIT:
        if owner_of(move) != player and not rules.move_any_permit:
            return NOT_MOVABLE
        if has(state.in_hand[owner_of(move)], token):
            return NOT_ON_BOARD
        if not holds(state.empty, square):
            return MOVE_NOT_EMPTY
        return MOVE_UNPAID if influence < move_price(rules, state, player) else LEGAL
    if type_of(move) == moves.UPGRADE_PERMIT:
        if not holds(state.permits_of[player], square):
            return NO_PERMIT_THERE
        if not has(state.in_hand[player], token):
            return UPGRADE_PLACED
        if rules.token_value[token] <= rules.token_value[state.token_at[square]]:
            return NOT_HIGHER
        cost = upgrade_cost(rules, state, player, state.token_at[square], token)
        return UPGRADE_UNPAID if influence < upgrade_price(rules, state, player) or state.gold[player] < cost else LEGAL
    if type_of(move) == moves.EXTRA_PERMIT:
        if sets_held(state, player) < extra_permit_sets(rules, state, player):
            return EXTRA_UNPAID
        return _placing_fault(rules, state, move, EXTRA_FAULTS)
    if move == moves.BONUS_GOLD:
        return BONUS_GOLD_UNPAID if sets_held(state, player) < bonus_gold_sets(rules, state, player) else LEGAL
    return LEGAL if move == moves.PASS else OUT_OF_ORDER


@compiled
def _roll_step_fault(state: State, move: int) -> int:
    phase, move_type, what = state.phase, type_of(move), what_of(move)
    if phase == phases.ROLLING and move_type == moves.ROLL:
        return LEGAL if 1 <= what <= 6 and 1 <= where_of(move) <= 6 else BAD_DICE
    if phase == phases.SAILING and move_type == moves.SAIL:
        if what < ROWS and has(state.ship_rows, what):
            return LEGAL
        return SHIP_STAYS if state.roll == 7 else BAD_SHIFT
    if phase == phases.LOOTING and move_type == moves.LOOT:
        return LEGAL if what < CARD_TYPES and state.spoils[what] else NOT_IN_SPOILS
    if (phase == phases.HALVING or phase == phases.DISCARDING) and move_type == moves.GIVE_UP:
        if what < INFLUENCE_COLOURS and state.influence[state.actor, what]:
            return LEGAL
        if phase == phases.HALVING:
            return NOT_HALVED
        return LEGAL if what == GOLD_CARD and state.gold[state.actor] else NOT_HELD
    return OUT_OF_ORDER


@compiled
def fault_of(rules: Rules, state: State, move: int) -> int:
    """LEGAL, or an index into FAULTS. Any int may be passed."""
    phase, what = state.phase, what_of(move)
    if phase == phases.OVER:
        if state.winner < 0:
            return OUT_OF_TURNS
        return GAME_OVER if has_won_at_once(rules, state) else GAME_ENDED
    if move < 0 or where_of(move) > OFF_BOARD or colour_of(move) >= INFLUENCE_COLOURS:
        return NO_SUCH_THING
    if phase < phases.BUILDING:
        return _roll_step_fault(state, move)
    if phase == phases.PAUSED:
        if move == moves.GO_ON:
            return LEGAL
        return GAIN_DUE if state.gains_due else OVER_LIMIT
    if phase == phases.TRIMMING:
        if type_of(move) != moves.GIVE_UP:
            return OVER_LIMIT
        return LEGAL if what < INFLUENCE_COLOURS and state.influence[state.actor, what] else NOT_RETURNABLE
    if phase == phases.LAYING:
        for drawn in range(rules.church_first_draw):
            if type_of(move) == moves.LAY and state.church_stack[drawn] == what:
                return LEGAL
        return NOT_DRAWN if type_of(move) == moves.LAY else OUT_OF_ORDER
    if phase == phases.RESETTLING:
        if type_of(move) != moves.RESETTLE:
            return HUT_WAITING
        if what >= rules.kinds or not has(state.homeless[state.actor], what):
            return NOT_HOMELESS
        return LEGAL if holds(hut_sites(rules, state, what), where_of(move)) else BAD_HUT_SITE
    influence = state.influence[state.player, colour_of(move)]
    if phase == phases.BUILDING:
        return _building_step_fault(rules, state, move, influence)
    if phase == phases.PLACING:
        return _permit_step_fault(rules, state, move, influence)
    return _bonus_fault(rules, state, move, influence)
