"""The scripted bot's builds that decide the game, under each way of ending it (E1, H8)."""

from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.mind import Mind
from balance._game.bots.scripted.monuments import ends_game, would_lead_after_church
from balance._game.bots.scripted.stance import Stance
from balance._game.bots.scripted.winning import move_to_gain
from balance._game.kernel.building import may_buy_church
from balance._game.kernel.counts import CHURCH_ITEM
from balance._game.kernel.ending import ranks_above
from balance._game.kernel.moves import CHURCH, NO_MOVE, PASS
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import State
from balance._limits import MAX_TARGET_CUBES
from balance._native.bits import has
from balance._native.compiler import compiled, inlined, seldom


@inlined
def _leads(rules: Rules, state: State) -> bool:
    rivals_above = 0
    for rival in range(rules.players):
        rivals_above += ranks_above(state, rival, state.player)
    return rivals_above == 0


@compiled
def _move_to_gain_most(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, least: int) -> int:
    best = NO_MOVE
    for cubes in range(least, MAX_TARGET_CUBES + 1):
        move = move_to_gain(rules, guide, stance, state, mind, cubes)
        if move == NO_MOVE:
            break
        best = move
    return best


@seldom
def _closing_move(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, needed: int) -> int:
    """H8. When the round is played out, the target is no win: the bot takes all the cubes that its last turn offers."""
    if rules.plays_round_out:
        move = _move_to_gain_most(rules, guide, stance, state, mind, 1 if state.last_round else max(needed, 1))
    else:
        move = move_to_gain(rules, guide, stance, state, mind, needed)
    if move != NO_MOVE:
        return move
    if state.last_round:
        return PASS if _leads(rules, state) else NO_MOVE  # gold breaks ties
    may_end = ends_game(rules, state) and may_buy_church(rules, state) and not has(stance.banned, CHURCH_ITEM)
    return CHURCH if may_end and would_lead_after_church(rules, state) else NO_MOVE


@inlined
def deciding_move(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    """NO_MOVE if the usual worths should choose."""
    needed = rules.target_cubes - state.cubes[state.player]
    if rules.plays_round_out | rules.church_ends:
        return _closing_move(rules, guide, stance, state, mind, needed)
    return move_to_gain(rules, guide, stance, state, mind, needed)
