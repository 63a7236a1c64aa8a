"""An offer is a legal move with its price, in one int."""

from balance._game.kernel import moves, prices
from balance._game.kernel.building import build_price, overlaps_equal
from balance._game.kernel.moves import colour_of, move_of, type_of, what_of, where_of
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import State
from balance._native.compiler import compiled

PAID_IN_SETS = (moves.EXTRA_PERMIT, moves.BONUS_GOLD)  # any other move's influence is of one colour


@compiled
def _gold_due(rules: Rules, state: State, move: int) -> int:
    player, move_type, what = state.player, type_of(move), what_of(move)
    if move_type == moves.BUILD:
        return build_price(rules, state, what, where_of(move))
    if move_type == moves.WALL:
        return prices.wall_cost(rules, state, player, what)
    if move_type == moves.CHURCH:
        return prices.church_cost(rules, state, player)
    if move_type == moves.PERMIT or move_type == moves.ANY_ROW or move_type == moves.EXTRA_PERMIT:
        return prices.token_cost(rules, state, player, what)
    if move_type == moves.UPGRADE_PERMIT:
        return prices.upgrade_cost(rules, state, player, state.token_at[where_of(move)], what)
    return 0


@compiled
def _influence_due(rules: Rules, state: State, move: int) -> int:
    player, move_type = state.player, type_of(move)
    if move_type == moves.BUILD and overlaps_equal(rules, state, what_of(move), where_of(move)):
        return prices.overbuild_price(rules, state, player)
    if move_type == moves.ANY_ROW:
        return prices.any_row_price(rules, state, player)
    if move_type == moves.MOVE_PERMIT:
        return prices.move_price(rules, state, player)
    if move_type == moves.UPGRADE_PERMIT:
        return prices.upgrade_price(rules, state, player)
    if move_type == moves.EXTRA_PERMIT:
        return prices.extra_permit_sets(rules, state, player)
    if move_type == moves.BONUS_GOLD:
        return prices.bonus_gold_sets(rules, state, player)
    return 0


@compiled
def offer_of(rules: Rules, state: State, move: int) -> int:
    """The move must be legal. If it costs no influence it loses its colour, so that equal moves are equal ints."""
    influence = _influence_due(rules, state, move)
    if influence == 0:
        move -= move_of(0, 0, 0, colour_of(move))
    return move | (_gold_due(rules, state, move) << 32) | (influence << 48)


def move_in(offer: int) -> int:
    return offer & 0xFFFF_FFFF


def gold_in(offer: int) -> int:
    return (offer >> 32) & 0xFFFF


def influence_in(offer: int) -> int:
    """Cards of the move's colour, or sets."""
    return offer >> 48
