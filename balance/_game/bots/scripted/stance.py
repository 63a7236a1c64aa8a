"""What things are worth to the scripted bot at each stage of a game, worked out once and remembered."""

import numpy as np

from balance._game.bots.scripted.guide import ANYWHERE, CERTAIN, Guide
from balance._game.bots.scripted.picking import SITE_BITS, project_of
from balance._game.bots.scripted.policy import (
    GOLD,
    WEIGHT_BITS,
    Attitude,
    Facts,
    Policy,
    Weights,
    priorities_applying,
    take_attitude,
    weighted,
    worth,
)
from balance._game.bots.scripts.vocabulary import WEIGHTS
from balance._game.kernel.counts import CHURCH_ITEM, OVERBUILD_ITEM
from balance._game.kernel.labels import ITEMS, KIND_ITEM
from balance._game.kernel.rules import KIND_LANES, MAP_GAP, PAYS_GOLD, PAYS_INFLUENCE, Rules
from balance._game.kernel.state import State
from balance._limits import MAX_KINDS, ROWS
from balance._native.bits import has
from balance._native.compiler import inlined, seldom
from balance._native.lanes import LANES, capped_sum, load, store
from balance._native.struct import Struct, Table, as_table, copy_bytes, field

SHORTLISTS = 256
ALL_KINDS = (1 << MAX_KINDS) - 1
_STANCES = 32
_STAGE_BITS = 7
_USUAL_GOLD = 32
_LEAST_GOLD = GOLD // 8
# These keep a site's sum inside int16, whatever the scenario and the weights.
_MAX_CUBE = 64 * GOLD
_MAX_RATE = 10 * GOLD
_MAX_STEP = 25 * GOLD
_MAX_KIND = 500 * GOLD
_MAX_FEE = 3 * GOLD
_BANNED = -(1 << 30)
_WEIGHT_COUNT = len(WEIGHTS)


class Stance(Struct):
    """An attitude, and what its weights come to at one stage."""

    key: int = field(np.int64)  # of the stage and priorities that it was made for; 0 until it is made
    banned: int = field(np.int64)
    wanted: int = field(np.int64)  # set of kinds that are not banned
    cube: int = field(np.int64)
    trade_step: int = field(np.int64)
    raid: int = field(np.int64)  # for each unit of Sites.stakes, as is `pride`
    pride: int = field(np.int64)
    own_stake: int = field(np.int64)  # below 0: `pride`, and the `raid` that the bot's own stakes do not earn
    church_risk: int = field(np.int64)  # for each unit of Guide.church_risk
    rival_bid: int = field(np.int64)  # for each point of a rival permit's value
    church: int = field(np.int64)  # a tile, before its price and what it removes
    overbuild: int = field(np.int64)  # the liking for it; far below 0 if it is banned
    effort: int = field(np.int64)
    token: int = field(np.int64)  # the highest liking for any token, or 0
    per_ambition: int = field(np.int64)  # in fixed point: 1 / the most of a site's score that a permit can earn
    weights: Weights = field(Weights)
    worths: Weights = field(Weights)  # of those weights that are in gold
    gold_worths: Table = field(np.int16, _USUAL_GOLD)  # by the gold in hand
    likes: Table = field(np.int16, ITEMS)
    # What each kind of building is worth before its price, whatever stands on the board:
    # On the best site. By kind // LANES, row or anywhere, whether it has trade points, and kind % LANES.
    in_row: Table = field(np.int16, KIND_LANES // LANES, ROWS + 1, 2, LANES)
    spoils: Table = field(np.int16, KIND_LANES)  # about the most that it can gain by what it covers
    fair: Table = field(np.int16, KIND_LANES)  # halfway between the best site and one with no income or trade
    sites: Table = field(np.int16, (MAX_KINDS << SITE_BITS) + 2 * MAP_GAP)  # by MAP_GAP + project
    shortlists: Table = field(np.int64, SHORTLISTS)  # a cache: see mind.py
    shortlist_costs: Table = field(np.int64, SHORTLISTS)


class Outlook(Struct):
    """One bot's stances. All zeros at first."""

    facts: Facts = field(Facts)
    attitude: Attitude = field(Attitude)
    applied: int = field(np.int64)  # set of priorities that have applied in this game
    stances: list[Stance] = field(Stance, _STANCES)  # a cache


@inlined
def stage_of(rules: Rules, guide: Guide, state: State) -> int:
    """The leader's cubes. Time counts too, or bots that all put income first would wait for each other for ever."""
    leading = max(state.cubes[0], state.cubes[1], state.cubes[2], state.cubes[3])
    return min(max(leading, weighted(state.turn, guide.slow_pace)), rules.target_cubes - 1)


@seldom
def _appraise_gold(guide: Guide, stance: Stance, held: int) -> int:
    surplus = max(weighted(held * GOLD, guide.per_cube_price) - worth(stance.weights.comfort), 0)
    return max(GOLD - weighted(surplus, stance.weights.surplus), _LEAST_GOLD)


@inlined
def gold_worth(guide: Guide, stance: Stance, held: int) -> int:
    return stance.gold_worths[held] if held < _USUAL_GOLD else _appraise_gold(guide, stance, held)


@inlined
def best_anywhere(stance: Stance, kind: int) -> int:
    return stance.in_row[kind // LANES, ANYWHERE, 1, kind % LANES]


@inlined
def _appraise_kind(rules: Rules, guide: Guide, stance: Stance, to_go: int, kind: int) -> None:
    weights, tile = stance.weights, rules.kind[kind]
    risk = weighted(guide.smallness[kind], weights.fragility) * to_go // rules.target_cubes
    cube = max(stance.cube - weighted(stance.cube, risk), 0)
    cards = tile.income[PAYS_GOLD] * weights.income + tile.income[PAYS_INFLUENCE] * weights.influence_income
    point = min(weighted(cube, weights.trade), _MAX_STEP)
    plain = tile.cubes * weighted(cube, weights.housed_cube) + worth(tile.area * weights.size + weights.building)
    plain = min(plain + guide.tile_points[kind] * point, _MAX_KIND) + stance.likes[KIND_ITEM + kind]
    income = min(worth(weighted(guide.rolls_per_cube * to_go, cards)), _MAX_RATE)
    for site in range(0, ROWS * rules.columns, LANES):
        yields = load(guide.chance, tile.origin + site) * income + load(guide.points, tile.origin + site) * point
        store(stance.sites, MAP_GAP + project_of(kind, site), capped_sum(yields, plain))
    in_row, lane = stance.in_row[kind // LANES], kind % LANES
    for row in range(ROWS + 1):
        in_row[row, 0, lane] = plain + guide.row_chance[kind, row] * income
        in_row[row, 1, lane] = in_row[row, 0, lane] + guide.row_points[kind, row] * point
    stance.fair[kind] = (plain + best_anywhere(stance, kind)) // 2
    stance.spoils[kind] = (4 * stance.raid + max(4 * stance.rival_bid, 0)) * (tile.area - 1) // 2


@seldom
def appraise(rules: Rules, guide: Guide, attitude: Attitude, stance: Stance, stage: int) -> None:
    weights = attitude.weights
    for index in range(_WEIGHT_COUNT):
        weight = as_table(weights)[index]
        as_table(stance.weights)[index], as_table(stance.worths)[index] = weight, worth(weight)
    copy_bytes(stance.likes, attitude.likes, 2 * ITEMS)
    stance.banned, stance.wanted = attitude.banned, ALL_KINDS & ~(attitude.banned >> KIND_ITEM)
    cubes = max(weights.cube + weights.urgency * stage // rules.target_cubes, 0)
    cube = stance.cube = min(weighted(guide.cube_price, cubes), _MAX_CUBE)
    stance.trade_step = weighted(cube, weights.trade_step)
    stance.raid = min(weighted(cube, weights.raid) // 4, _MAX_RATE)
    stance.pride = min(weighted(cube, weights.pride) // 4, _MAX_RATE)
    stance.own_stake = -(stance.pride + stance.raid)
    stance.church_risk = -min(weighted(cube, weights.church_fear) // CERTAIN, _MAX_RATE)
    fee = min(weighted(guide.fee_price, weights.compensation), _MAX_FEE)
    stance.rival_bid = min(worth(weights.contest) - fee, _MAX_FEE)
    stance.church = cube + worth(weights.church) + stance.likes[CHURCH_ITEM]
    stance.overbuild = _BANNED if has(stance.banned, OVERBUILD_ITEM) else stance.likes[OVERBUILD_ITEM]
    stance.effort = min(weighted(guide.step_price, weights.effort), _MAX_STEP)
    stance.per_ambition = (1 << (2 * WEIGHT_BITS)) // (weights.ambition + 2 * (weights.bid + weights.top_bid) + 1)
    for held in range(_USUAL_GOLD):
        stance.gold_worths[held] = _appraise_gold(guide, stance, held)
    stance.token = 0
    for token in range(rules.tokens):
        stance.token = max(stance.token, stance.likes[token])
    for kind in range(rules.kinds):
        _appraise_kind(rules, guide, stance, rules.target_cubes - stage - 1, kind)
    for slot in range(SHORTLISTS):
        stance.shortlists[slot] = 0


@inlined
def stance_now(rules: Rules, guide: Guide, policy: Policy, state: State, outlook: Outlook, stage: int) -> Stance:
    applying = 0
    if policy.priorities:
        applying = priorities_applying(rules, policy, state, outlook.facts)
        outlook.applied |= applying
    stance = outlook.stances[(stage + 11 * applying) & (_STANCES - 1)]
    key = (applying << _STAGE_BITS) | (stage + 1)
    if stance.key != key:
        take_attitude(policy, outlook.attitude, applying)
        appraise(rules, guide, outlook.attitude, stance, stage)
        stance.key = key
    return stance


@inlined
def priorities_behind(stance: Stance) -> int:
    return stance.key >> _STAGE_BITS
