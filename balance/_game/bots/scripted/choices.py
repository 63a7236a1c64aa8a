"""Small look-ups that several decisions share."""

from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.counts import OVERBUILD_ITEM
from balance._game.kernel.prices import gold_within_limit
from balance._game.kernel.rules import Rules
from balance._game.kernel.sites import can_overbuild
from balance._game.kernel.state import State
from balance._native.bits import has
from balance._native.compiler import inlined


@inlined
def colour_to_pay(state: State) -> int:
    """The influence colour that the actor holds most of."""
    hand = state.influence[state.actor]
    later = 2 if hand[1] < hand[2] else 1
    return later if hand[0] < max(hand[1], hand[2]) else 0


@inlined
def would_overbuild(rules: Rules, stance: Stance, state: State) -> bool:
    return can_overbuild(rules, state) & (not has(stance.banned, OVERBUILD_ITEM))


@inlined
def gold_kept(rules: Rules, state: State, payout: int) -> int:
    """Of a payout late in the turn: what the bank has, and the hand limit (H7) leaves."""
    held = state.gold[state.player]
    kept = gold_within_limit(rules, state, state.player, held + min(payout, state.bank)) - held
    return max(kept, 0) if rules.limits_hands else kept
