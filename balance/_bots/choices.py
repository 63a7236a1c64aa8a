"""Small look-ups that several decisions share."""

from balance._bots.policy import Stance
from balance._kernel.building import overlaps_equal
from balance._kernel.chance import any_member
from balance._kernel.counts import OVERBUILD_ITEM
from balance._kernel.rules import MARGIN, Rules
from balance._kernel.sites import COUNT_BITS, COUNT_MASK
from balance._kernel.state import BOT_STREAM, State
from balance._native.bits import has
from balance._native.compiler import compiled, inlined
from balance._native.squares import Squares, first, without_first


@inlined
def by_lot(state: State, members: int) -> int:
    return any_member(state, BOT_STREAM + state.actor, members)


@inlined
def colour_to_pay(state: State) -> int:
    """The influence colour that the actor holds most of."""
    hand = state.influence[state.actor]
    return 0 if hand[0] >= max(hand[1], hand[2]) else 1 if hand[1] >= hand[2] else 2


@compiled
def sites_within_bans(rules: Rules, stance: Stance, state: State, kind: int) -> Squares:
    """For a kind in `state.buildable`."""
    sites = rest = state.open_sites[kind]
    while rest and has(stance.banned, OVERBUILD_ITEM):
        if overlaps_equal(rules, state, kind, first(rest)):
            sites &= ~(Squares(1) << first(rest))
        rest = without_first(rest)
    return sites


@inlined
def standing_at(rules: Rules, state: State, kind: int, site: int) -> tuple[int, int, int]:
    """The active player's bid on one site, the value that it lacks (B3), and the permits still needed."""
    bids, player, at = state.sites[rules.kind[kind].shape].bids, state.player, MARGIN + site
    own, left, facing, right = bids[player, at], bids[player ^ 1, at], bids[player ^ 2, at], bids[player ^ 3, at]
    highest = max(left, facing, right)
    lacking = max((highest >> COUNT_BITS) + min(highest, 1) - (own >> COUNT_BITS), 0)
    permits = max(
        rules.kind[kind].permits - (own + left + facing + right & COUNT_MASK), int((lacking > 0) | (own == 0))
    )
    return own >> COUNT_BITS, lacking, permits
