"""The scripted bot's plan, and its step 2: what to build now and what to save for."""

from balance._bots.choices import colour_to_pay, standing_at
from balance._bots.guide import NO_TOWER, Guide
from balance._bots.mind import WORTHLESS, Mind, any_of, appraise, worth
from balance._bots.policy import Stance
from balance._bots.sites import scan_own_sites
from balance._bots.winning import cheapest_wall, side_room, walls_price, winning_move
from balance._kernel.board import footprint
from balance._kernel.building import compensation_due, may_buy_church, open_runs, overlaps_equal, wall_room
from balance._kernel.counts import CHURCH_ITEM, WALL_ITEM
from balance._kernel.moves import BUILD, CHURCH, NO_MOVE, PASS, move_of
from balance._kernel.rules import EAST_TOP, Rules
from balance._kernel.state import State
from balance._limits import CHURCH_TILES
from balance._native.bits import has
from balance._native.compiler import compiled, inlined
from balance._native.squares import Squares, count


@inlined
def _church_score(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    if state.church_laid == CHURCH_TILES or has(stance.banned, CHURCH_ITEM):
        return WORTHLESS
    score = mind.cube - rules.church_cost * mind.gold + worth(stance.weights.church) + stance.likes[CHURCH_ITEM]
    if state.church_laid:  # the next tile lands on any square of the picture that is left
        left, player = guide.picture[state.church_first] & ~state.church, state.player
        own = count(left & state.estate[player])
        rivals = count(left & (state.estate[player ^ 1] | state.estate[player ^ 2] | state.estate[player ^ 3]))
        score += int(4 * (rivals * mind.raid - own * mind.pride) / (CHURCH_TILES - state.church_laid))
    return score


@inlined
def _wall_score(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> tuple[int, int]:
    """The worth of building on to the next tower, or of one tile for its cards alone; and the next tile's price."""
    built, side, east = state.walls[state.player], side_room(rules, state), wall_room(rules, state, EAST_TOP)
    liking = worth(stance.weights.wall) + stance.likes[WALL_ITEM]
    price = walls_price(rules, 1, side, east)
    score = max(rules.wall_stack[built], 0) * mind.card - price * mind.gold + liking
    tiles = guide.tiles_to_tower[built]
    if tiles != NO_TOWER and tiles <= side + east:
        lost_to_rivals = min(int((tiles - 1) * stance.weights.wall_race), side + east - tiles, side - 1)
        total = walls_price(rules, tiles, side - max(lost_to_rivals, 0), east)
        gain = mind.cube + guide.cards_to_tower[built] * mind.card - total * mind.gold
        score = max(score, gain + (tiles - 1) * worth(stance.weights.wall) + liking)
    return score, price


@inlined
def _moment(state: State) -> int:
    return state.turn << 4 | state.builds


@compiled
def make_plan(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> None:
    """Also leaves the best building to be had now in `mind.best`."""
    appraise(rules, guide, stance, state, mind)
    scan_own_sites(rules, guide, stance, state, mind)
    mind.planned_at = _moment(state)
    mind.plan_score = mind.plan_gold = mind.plan_permits = mind.plan_overbuilds = 0
    mind.plan_squares = mind.claimed = Squares(0)
    if mind.second.score > 0:
        site = any_of(state, mind.second.sites)
        kind = mind.second.kinds[site]
        mind.plan_score = mind.second.score
        mind.plan_gold = rules.kind[kind].cost + compensation_due(rules, state, kind, site)
        _, _, mind.plan_permits = standing_at(rules, state, kind, site)
        mind.plan_overbuilds = overlaps_equal(rules, state, kind, site)
        mind.plan_squares = mind.claimed = footprint(rules, kind, site)
    short = rules.church_cost - state.gold[state.player]
    if short > 0:
        score = _church_score(rules, guide, stance, state, mind) - short * mind.shortfall
        if score > mind.plan_score:
            mind.plan_score, mind.plan_gold, mind.plan_permits = score, rules.church_cost, 0
            mind.plan_squares = Squares(0)


@inlined
def recall_plan(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> None:
    if mind.planned_at != _moment(state):
        make_plan(rules, guide, stance, state, mind)


@inlined
def setback(stance: Stance, state: State, mind: Mind, price: int) -> int:
    """What spending that much gold now costs the plan."""
    eaten = min(max(mind.plan_gold + price - state.gold[state.player], 0), price)
    return int(mind.plan_score * stance.weights.saving * eaten / (mind.plan_gold + 1))


@inlined
def choose_build(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    may_wall = open_runs(rules, state) != 0 and not has(stance.banned, WALL_ITEM)
    if not (state.buildable or may_wall or may_buy_church(rules, state)):
        return PASS
    best = winning_move(rules, guide, stance, state, mind)
    if best != NO_MOVE:
        return best
    make_plan(rules, guide, stance, state, mind)
    best, best_score = PASS, 0
    if mind.best.score > 0:
        site = any_of(state, mind.best.sites)
        kind = mind.best.kinds[site]
        price = rules.kind[kind].cost + compensation_due(rules, state, kind, site)
        if footprint(rules, kind, site) & mind.plan_squares:
            score = mind.best.score - int(mind.plan_score * stance.weights.patience)
        else:
            score = mind.best.score - setback(stance, state, mind, price)
        if score > best_score:
            best, best_score = move_of(BUILD, kind, site, colour_to_pay(state)), score
        else:
            mind.claimed |= footprint(rules, kind, site)
    if may_buy_church(rules, state):
        score = _church_score(rules, guide, stance, state, mind) - setback(stance, state, mind, rules.church_cost)
        if score > best_score:
            best, best_score = CHURCH, score
    if may_wall:
        score, price = _wall_score(rules, guide, stance, state, mind)
        if score - setback(stance, state, mind, price) > best_score:
            return cheapest_wall(rules, state)
    return best
