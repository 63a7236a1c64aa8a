"""The scripted bot's plan: the best build that it cannot make yet, which it saves permits and gold for."""

from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.mind import NO_PROJECT, UNDECIDED, Mind, take_stock
from balance._game.bots.scripted.monuments import church_score, most_for_church
from balance._game.bots.scripted.picking import WORTHLESS, Pick, kind_of, pick_above, site_of
from balance._game.bots.scripted.policy import GOLD, weighted
from balance._game.bots.scripted.scans import project_score, scan_projects
from balance._game.bots.scripted.sites import standing_at
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.board import footprint
from balance._game.kernel.building import build_price, overlaps_equal
from balance._game.kernel.prices import church_cost, gold_within_limit
from balance._game.kernel.rules import Rules
from balance._game.kernel.sites import kinds_in_supply, placed_tokens
from balance._game.kernel.state import State
from balance._native.bits import has
from balance._native.compiler import compiled, inlined
from balance._native.either import either
from balance._native.squares import Squares, holds

_MAX_CHARGE = 100 * GOLD  # less than any preference


@inlined
def _moment(state: State) -> int:
    return (state.turn << 8) | state.builds


@inlined
def _adopt(rules: Rules, state: State, mind: Mind, pick: Pick) -> None:
    kind, site = kind_of(pick.project), site_of(pick.project)
    mind.projects[state.player], mind.plan_score = pick.project, pick.score
    mind.plan_gold = build_price(rules, state, kind, site)
    _, mind.plan_lacking, mind.plan_permits = standing_at(rules, state, kind, site)
    mind.plan_overbuilds = overlaps_equal(rules, state, kind, site)
    mind.plan_squares = footprint(rules, kind, site)
    mind.claimed |= mind.plan_squares
    mind.last_scores[state.player] = pick.score + mind.effort if mind.plan_permits > 0 else 0


@compiled
def _review_project(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, project: int) -> None:
    """Keep to last turn's project while it pays, and otherwise look for another around the bot's permits."""
    player, score = state.player, 0
    if project != UNDECIDED and has(kinds_in_supply(state, player) & stance.wanted, kind_of(project)):
        score = project_score(rules, guide, stance, state, mind, project)
        if score <= 0 and has(state.buildable, kind_of(project)):  # it is ready, and so no longer a plan
            mind.projects[player] = UNDECIDED
            return
    if score <= 0:
        score, project = pick_above(state, mind.scores, scan_projects(rules, guide, stance, state, mind), 0)
    if score > 0:
        _adopt(rules, state, mind, Pick(score, project))


@compiled
def _plan_church(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, waiting: int) -> None:
    """Save for a tile instead, if that is better after what it costs to wait."""
    score = church_score(rules, guide, stance, state, mind, mind.plan_score + waiting) - waiting
    if score > mind.plan_score:
        mind.plan_score, mind.plan_gold = score, church_cost(rules, state, state.player)
        mind.plan_permits, mind.plan_lacking, mind.plan_squares = 0, 0, Squares(0)


@inlined
def make_plan(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> None:
    take_stock(rules, guide, stance, state, mind)
    mind.planned_at = _moment(state)
    mind.plan_score = mind.plan_gold = mind.plan_permits = mind.plan_lacking = mind.plan_overbuilds = 0
    mind.last_scores[state.player] = 0
    mind.plan_squares = mind.claimed = Squares(0)
    project, mind.projects[state.player] = mind.projects[state.player], NO_PROJECT
    if min(project - NO_PROJECT, placed_tokens(rules, state)) > 0:  # one branch for both
        _review_project(rules, guide, stance, state, mind, project)
    short = church_cost(rules, state, state.player) - state.gold[state.player]
    most, waiting = most_for_church(rules, stance, state, mind), short * stance.worths.shortfall
    mind.church = either(short <= 0, most, 0)
    if min(short, most - waiting - mind.plan_score) > 0:
        _plan_church(rules, guide, stance, state, mind, waiting)


@inlined
def plan_pick(state: State, mind: Mind) -> Pick:
    """The plan, scored as a site to add a permit to."""
    is_open = (mind.plan_permits > 0) & bool(mind.plan_squares & state.empty)
    return Pick(
        either(is_open, mind.plan_score + mind.effort, WORTHLESS), either(is_open, mind.projects[state.player], 0)
    )


@inlined
def recall_plan(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> None:
    if mind.planned_at != _moment(state):
        make_plan(rules, guide, stance, state, mind)


@inlined
def plan_share(mind: Mind, weight: int) -> int:
    return min(weighted(mind.plan_score, weight), _MAX_CHARGE)


@inlined
def lacks_only_gold(rules: Rules, state: State, mind: Mind) -> bool:
    """And can save more: at the hand limit (H7), only income can bring the rest."""
    wanted = gold_within_limit(rules, state, state.player, mind.plan_gold)
    return (mind.plan_permits == 0) & (wanted > state.gold[state.player])


@inlined
def setback(stance: Stance, state: State, mind: Mind, price: int) -> int:
    """What spending that much gold now costs the plan."""
    eaten = min(mind.plan_gold + price - state.gold[state.player], price)
    return plan_share(mind, stance.weights.saving) * eaten // (mind.plan_gold + 1) if eaten > 0 else 0


@inlined
def note_permit(rules: Rules, state: State, mind: Mind, pick: Pick, token: int, square: int) -> None:
    """A project that is about to get a permit becomes the plan, if it is the better one."""
    if pick.score > mind.plan_score:
        _adopt(rules, state, mind, pick)
    elif mind.projects[state.player] == NO_PROJECT:
        mind.projects[state.player] = UNDECIDED
    if holds(mind.plan_squares, square):
        mind.plan_permits = max(mind.plan_permits - 1, 0)
        mind.plan_lacking = max(mind.plan_lacking - rules.token_value[token], 0)
