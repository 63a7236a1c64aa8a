"""The scripted bot's step 2: what to build now, and what to leave for the sake of its plan."""

from balance._game.bots.scripted.choices import colour_to_pay
from balance._game.bots.scripted.endgame import deciding_move
from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.mind import Mind
from balance._game.bots.scripted.monuments import cheapest_wall, church_score, wall_score
from balance._game.bots.scripted.picking import kind_of, site_of, top_project
from balance._game.bots.scripted.planning import make_plan, plan_share, setback
from balance._game.bots.scripted.scans import scan_builds
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.board import footprint
from balance._game.kernel.building import build_price, may_buy_church, open_runs
from balance._game.kernel.counts import WALL_ITEM
from balance._game.kernel.moves import BUILD, CHURCH, NO_MOVE, PASS, move_of
from balance._game.kernel.prices import church_cost
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import State
from balance._native.bits import has
from balance._native.compiler import inlined
from balance._native.either import either


@inlined
def _spoiling(stance: Stance, mind: Mind) -> int:
    """What it costs to build on the plan's site."""
    return plan_share(mind, stance.weights.patience)


@inlined
def _best_building(rules: Rules, stance: Stance, state: State, mind: Mind, score: int) -> tuple[int, int]:
    """Of the latest scan, whose top score is given: that score less what it costs the plan, and its move."""
    project = top_project(state, mind.scores, score)
    kind, site = kind_of(project), site_of(project)
    mind.claimed |= footprint(rules, kind, site)
    if footprint(rules, kind, site) & mind.plan_squares:
        score -= _spoiling(stance, mind)
    else:
        score -= setback(stance, state, mind, build_price(rules, state, kind, site))
    return (score, move_of(BUILD, kind, site, colour_to_pay(state))) if score > 0 else (0, PASS)


@inlined
def choose_build(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    may_wall = (open_runs(rules, state) != 0) & (not has(stance.banned, WALL_ITEM))
    if not (state.buildable | may_wall | may_buy_church(rules, state)):
        return PASS
    move = deciding_move(rules, guide, stance, state, mind)
    if move != NO_MOVE:
        return move
    make_plan(rules, guide, stance, state, mind)
    least = top = 0
    if state.buildable:
        least = 0 if state.permits_of[state.player] & ~mind.plan_squares else _spoiling(stance, mind)
        top = scan_builds(rules, guide, stance, state, mind, least)
    # The processor has time for this while it waits for the scan. Storing it keeps the compiler from putting it off.
    wall, wall_price = wall_score(rules, guide, stance, state, mind)
    mind.wall = either(may_wall, wall, 0)
    best, move = _best_building(rules, stance, state, mind, top) if top > least else (0, PASS)
    if mind.church > best:
        score = church_score(rules, guide, stance, state, mind, best)
        score -= setback(stance, state, mind, church_cost(rules, state, state.player)) if score > best else 0
        if score > best:
            best, move = score, CHURCH
    if mind.wall > best and mind.wall - setback(stance, state, mind, wall_price) > best:
        return cheapest_wall(rules, state)
    return move
