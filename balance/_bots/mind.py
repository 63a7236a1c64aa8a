"""The scripted bot's working memory: what things are worth to it in this position, and the best sites seen."""

import numpy as np

from balance._bots.guide import CERTAIN, Guide
from balance._bots.policy import GOLD, Stance, rival_cubes
from balance._kernel.cards import influence_held, longest_colour
from balance._kernel.chance import any_square
from balance._kernel.counts import OVERBUILD_ITEM
from balance._kernel.rules import MAP_SIZE, PAYS_GOLD, PAYS_INFLUENCE, Rules
from balance._kernel.sites import EQUAL_BUILDING, FORBIDDEN
from balance._kernel.state import BOT_STREAM, State
from balance._limits import MAX_TRADE_THRESHOLD
from balance._native.bits import has
from balance._native.compiler import inlined
from balance._native.lanes import Lanes, bits_of, largest, store
from balance._native.squares import Squares
from balance._native.struct import Struct, Table, field

WORTHLESS = -30_000  # the score of what cannot be done
MAX_RATE = 1_000  # keeps products inside int16: each rate multiplies a count of at most MAX_COUNTED
MAX_COUNTED = 32
REMEMBERED_BUILDS = 64
_COMFORTABLE_HAND = 6  # influence cards beyond this are worth little


class Pick(Struct):
    """The best score of a scan so far, and all the sites that have it."""

    kinds: Table = field(np.int16, MAP_SIZE)  # by site
    sites: Squares = field(Squares)
    score: int = field(np.int32)


class Mind(Struct):
    best: Pick = field(Pick)
    second: Pick = field(Pick)

    gold: int = field(np.int32)
    card: int = field(np.int32)
    cube: int = field(np.int32)
    income: Table = field(np.int32, 3)  # by what a building pays, for each 36th of chance
    point: int = field(np.int32)
    trade_step: int = field(np.int32)
    points_to_cube: int = field(np.int32)
    points_of_use: int = field(np.int32)
    raid: int = field(np.int32)  # for each unit of Sites.stakes, as is `pride`
    pride: int = field(np.int32)
    church_fear: int = field(np.int32)
    fee: int = field(np.int32)
    contest: int = field(np.int32)
    building: int = field(np.int32)
    square: int = field(np.int32)
    overbuild: int = field(np.int32)
    obstacle_limit: int = field(np.int32)
    effort: int = field(np.int32)
    delay: int = field(np.int32)
    shortfall: int = field(np.int32)
    outbidding: int = field(np.int32)

    # The plan: the best build that the bot cannot make yet.
    planned_at: int = field(np.int64)  # the turn and builds that it was made for; 0 for none
    plan_score: int = field(np.int32)  # 0 for no plan
    plan_gold: int = field(np.int32)
    plan_permits: int = field(np.int32)  # still to be placed
    plan_overbuilds: int = field(np.uint8)
    plan_squares: Squares = field(Squares)
    claimed: Squares = field(Squares)  # squares whose permits have a purpose this turn

    # Builds seen while looking for a win with two.
    seen_moves: Table = field(np.int32, REMEMBERED_BUILDS)
    seen_cubes: Table = field(np.int16, REMEMBERED_BUILDS)
    seen_points: Table = field(np.int16, REMEMBERED_BUILDS)
    seen_gold: Table = field(np.int16, REMEMBERED_BUILDS)


@inlined
def worth(gold: float) -> int:
    return int(gold * GOLD)


@inlined
def rate(points: float) -> int:
    return min(int(points), MAX_RATE)


@inlined
def gold_worth(guide: Guide, stance: Stance, state: State) -> int:
    surplus = max(state.gold[state.actor] * guide.per_cube_price - 1.0, 0.0)
    return worth(max(1.0 - stance.weights.surplus * surplus, 0.125))


@inlined
def card_worth(stance: Stance, state: State) -> int:
    return worth(stance.weights.influence) >> int(influence_held(state, state.actor) > _COMFORTABLE_HAND)


@inlined
def appraise(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> None:
    weights, player = stance.weights, state.actor
    leading = min(max(state.cubes[player], rival_cubes(state, player)), rules.target_cubes)
    cube = GOLD * guide.cube_price * max(weights.cube + weights.urgency * leading * guide.per_target, 0.0)
    rolls = GOLD * guide.rolls_per_cube * max(rules.target_cubes - leading - 1, 0)
    points = min(state.trade[player], MAX_TRADE_THRESHOLD)
    gold = mind.gold = gold_worth(guide, stance, state)
    mind.card = card_worth(stance, state)
    mind.cube = min(int(cube), 2 * MAX_RATE)
    mind.income[PAYS_GOLD] = rate(rolls * weights.income)
    mind.income[PAYS_INFLUENCE] = rate(rolls * weights.influence_income)
    mind.point = rate(cube * weights.trade)
    mind.trade_step = rate(cube * weights.trade_step)
    mind.points_to_cube = guide.points_to_cube[points]
    mind.points_of_use = guide.points_of_use[points]
    mind.raid = rate(cube * weights.raid / 4)
    mind.pride = rate(cube * weights.pride / 4)
    mind.church_fear = rate(cube * weights.church_fear / CERTAIN)
    mind.fee = int(gold * weights.compensation)
    mind.contest = worth(weights.contest)
    mind.building = worth(weights.building)
    mind.square = worth(weights.size)
    lacking = max(rules.overbuild_price - longest_colour(state, player), 0)
    mind.overbuild = rate((rules.overbuild_price + 3 * lacking) * mind.card + lacking * GOLD)
    mind.overbuild -= stance.likes[OVERBUILD_ITEM]
    mind.obstacle_limit = EQUAL_BUILDING if has(stance.banned, OVERBUILD_ITEM) else FORBIDDEN
    mind.effort = rate(gold * guide.step_price * weights.effort)
    mind.delay = worth(weights.delay)
    mind.shortfall = worth(weights.shortfall)
    mind.outbidding = rate(gold * guide.value_price * weights.outbidding)


@inlined
def clear(pick: Pick) -> None:
    pick.score = WORTHLESS
    pick.sites = Squares(0)


@inlined
def offer(pick: Pick, start: int, scores: Lanes, kinds: Lanes) -> None:
    top = largest(scores)
    kept = Squares(0) if top > pick.score else pick.sites
    pick.score = max(top, pick.score)
    pick.sites = kept | Squares(bits_of(scores >= pick.score)) << start
    store(pick.kinds, start, kinds)


@inlined
def any_of(state: State, squares: Squares) -> int:
    """Ties are broken by lot, so that no colour or side of the board is favoured."""
    return any_square(state, BOT_STREAM + state.actor, squares)
