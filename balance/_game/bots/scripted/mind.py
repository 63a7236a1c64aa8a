"""The scripted bot's working memory: what its cards are worth just now, and its plan."""

import numpy as np

from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.picking import WORTHLESS, Scores
from balance._game.bots.scripted.policy import GOLD, GOLD_BITS, weighted
from balance._game.bots.scripted.stance import ALL_KINDS, SHORTLISTS, Stance, best_anywhere, gold_worth
from balance._game.kernel.cards import influence_held, longest_colour
from balance._game.kernel.prices import (
    building_cost,
    building_costs,
    hand_gold_limit,
    overbuild_price,
    take_gold_payout,
)
from balance._game.kernel.rules import BUILDING_COST, KIND_LANES, Rules
from balance._game.kernel.sites import kinds_in_supply
from balance._game.kernel.state import State
from balance._limits import MAX_COST, MAX_KINDS, MAX_PLAYERS, MAX_TOKENS
from balance._native.bits import highest, lowest
from balance._native.compiler import inlined, seldom
from balance._native.lanes import LANES, excess, smaller, store
from balance._native.squares import Squares
from balance._native.struct import Struct, Table, copy_bytes, field

UNDECIDED, NO_PROJECT = -1, -2
AIMLESS = -8 * GOLD  # the score of a permit with no site in view; only a liking or a ban leads to one
REMEMBERED_BUILDS = 64
_COMFORTABLE_HAND = 6  # influence cards beyond this are worth little
_OUT_OF_REACH = 150 * GOLD
_SHORTLIST = 4
_MAX_SHORT = 64
_SCATTER = 0x61C88647  # spreads keys over a cache
_DIGEST_BASE, _DIGEST_MASK = 1009, (1 << 53) - 1  # a prime above any cost, and what leaves room to multiply by it


class Mind(Struct):
    gold: int = field(np.int64)
    card: int = field(np.int64)
    effort: int = field(np.int64)
    overbuild: int = field(np.int64)
    church: int = field(np.int64)  # the most that a tile can score; 0 without the gold
    wall: int = field(np.int64)  # what the next wall tile scores; 0 if it cannot be built
    begun: int = field(np.int64)  # what it charges for a permit on a site that it has begun
    fresh: int = field(np.int64)  # and on any other
    shortlist: int = field(np.int64)  # set of kinds that it makes plans for

    prices: Table = field(np.int16, KIND_LANES)
    later_prices: Table = field(np.int16, KIND_LANES)  # with what it costs to wait for the gold

    # The plan: the best build that the bot cannot make yet.
    projects: Table = field(np.int16, MAX_PLAYERS)  # by seat, from turn to turn; or UNDECIDED, or NO_PROJECT
    last_scores: Table = field(np.int32, MAX_PLAYERS)  # as a site to add a permit to; 0 if it needs none
    forgone: Table = field(np.int16, MAX_PLAYERS)  # gold that the hand limit has cost since the last build
    planned_at: int = field(np.int64)  # the turn and builds that the rest was worked out for; 0 for none
    plan_score: int = field(np.int64)  # 0 for no plan
    plan_gold: int = field(np.int64)
    plan_permits: int = field(np.int64)  # still to be placed
    plan_lacking: int = field(np.int64)  # the value that it needs to outbid its rivals there (B3)
    plan_overbuilds: int = field(np.int64)
    plan_squares: Squares = field(Squares)
    claimed: Squares = field(Squares)  # squares whose permits have a purpose this turn

    kinds_around: Table = field(np.int32, MAX_TOKENS + 1)  # set: those worth a look at each own permit
    scores: Scores = field(Scores)

    # Builds seen while looking for a win with two.
    seen_moves: Table = field(np.int32, REMEMBERED_BUILDS)
    seen_cubes: Table = field(np.int16, REMEMBERED_BUILDS)
    seen_points: Table = field(np.int16, REMEMBERED_BUILDS)
    seen_gold: Table = field(np.int16, REMEMBERED_BUILDS)


_REMEMBERED_BYTES = Mind.fields["kinds_around"].offset  # the rest does not outlast a decision


@inlined
def forget(mind: Mind) -> None:
    mind.planned_at = 0
    for seat in range(MAX_PLAYERS):
        mind.projects[seat], mind.last_scores[seat], mind.forgone[seat] = UNDECIDED, 0, 0


@inlined
def mix_minds(mind: Mind, others: Mind, own: Mind, seat: int, player: int) -> None:
    """Give `mind` one seat's memory from `own`, and the rest from `others`, in this player's turn."""
    copy_bytes(mind, own if seat == player else others, _REMEMBERED_BYTES)
    for each in range(MAX_PLAYERS):
        source = own if each == seat else others
        mind.projects[each], mind.last_scores[each] = source.projects[each], source.last_scores[each]
        mind.forgone[each] = source.forgone[each]


@inlined
def card_worth(stance: Stance, state: State, player: int) -> int:
    usual = stance.worths.influence
    return usual >> 1 if influence_held(state, player) > _COMFORTABLE_HAND else usual


@inlined
def _overbuild_charge(rules: Rules, stance: Stance, state: State, mind: Mind) -> int:
    cards = overbuild_price(rules, state, state.player)
    lacking = max(cards - longest_colour(state, state.player), 0)
    price = (cards + 3 * lacking) * mind.card + lacking * GOLD - stance.overbuild
    return min(max(price, -_OUT_OF_REACH), _OUT_OF_REACH)


@inlined
def _price_kinds(rules: Rules, stance: Stance, state: State, mind: Mind, held: int, part: int) -> None:
    costs = smaller(building_costs(rules, state, state.player, part), MAX_COST)
    prices = costs * mind.gold + weighted(mind.gold, stance.weights.overhead)
    store(mind.prices, part, prices)
    store(mind.later_prices, part, prices + smaller(excess(costs, held), _MAX_SHORT) * stance.worths.shortfall)


@inlined
def _count_gold(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, held: int, felt: int) -> None:
    mind.gold = gold_worth(guide, stance, felt)
    mind.effort = (stance.effort * mind.gold) >> GOLD_BITS
    _price_kinds(rules, stance, state, mind, held, 0)
    if rules.many_kinds:
        _price_kinds(rules, stance, state, mind, held, LANES)


@seldom
def _shortlist(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, kinds: int, held: int) -> int:
    """The few most promising kinds, no two of which need the same site and permits."""
    _count_gold(rules, guide, stance, state, mind, held, held)
    listed = 0
    for _ in range(_SHORTLIST):
        best, best_kind, rest = WORTHLESS, -1, kinds
        while rest:
            kind = lowest(rest)
            rest &= rest - 1
            price, later = mind.later_prices[kind], rules.kind[kind].permits - 1
            promise = stance.fair[kind] - price - mind.effort * later // 2  # rivals may place some permits
            if promise > best and best_anywhere(stance, kind) - price > AIMLESS:
                best, best_kind = promise, kind
        if best_kind >= 0:
            listed |= 1 << best_kind
            kinds &= ~guide.alike[best_kind]
    return listed


@seldom
def _costs_digest(rules: Rules, state: State, kinds: int) -> int:
    digest = 0
    while kinds:
        cost = min(building_cost(rules, state, state.player, lowest(kinds)), MAX_COST)
        digest = (digest * _DIGEST_BASE + cost) & _DIGEST_MASK
        kinds &= kinds - 1
    return digest


@inlined
def _gold_forgone(rules: Rules, state: State, mind: Mind) -> int:
    """A bot that finds everything too dear gives in as its gold piles up. Under H7 it counts what would have."""
    player = state.player
    lost = state.gold[player] + take_gold_payout(rules, state, player) - hand_gold_limit(rules, state, player)
    mind.forgone[player] = 0 if state.builds else min(mind.forgone[player] + max(lost, 0), MAX_COST)
    return mind.forgone[player]


@inlined
def take_stock(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> None:
    """Shortlists are remembered by the kinds on offer, their costs, and the gold in hand to within a power of 2."""
    held, kinds = state.gold[state.player], kinds_in_supply(state, state.player) & stance.wanted
    felt = held + _gold_forgone(rules, state, mind) if rules.limits_hands else held
    wealth = highest(felt | 3)
    key = (wealth << MAX_KINDS) | kinds
    changing = (rules.changing >> BUILDING_COST) & kinds
    costs = _costs_digest(rules, state, changing) if changing else 0
    offer = ((kinds * _SCATTER) >> MAX_KINDS) ^ (costs << 3)
    slot = (offer + wealth) & (SHORTLISTS - 1)  # side by side, for the processor's cache
    if (stance.shortlists[slot] >> MAX_KINDS) != key or (changing and stance.shortlist_costs[slot] != costs):
        typical_gold = 3 << (wealth - 1)
        listed = _shortlist(rules, guide, stance, state, mind, kinds, typical_gold)
        stance.shortlists[slot], stance.shortlist_costs[slot] = (key << MAX_KINDS) | listed, costs
    mind.shortlist, mind.card = stance.shortlists[slot] & ALL_KINDS, card_worth(stance, state, state.player)
    mind.overbuild = _overbuild_charge(rules, stance, state, mind)
    _count_gold(rules, guide, stance, state, mind, held, felt)
