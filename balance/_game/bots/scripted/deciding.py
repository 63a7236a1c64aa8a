"""The scripted bot, which `balanced` and every style are weights for."""

from balance._game.bots.scripted.bonus import choose_bonus
from balance._game.bots.scripted.building import choose_build
from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.mind import Mind
from balance._game.bots.scripted.placing import choose_placement
from balance._game.bots.scripted.reactions import (
    choose_discard,
    choose_first_tile,
    choose_hut_site,
    choose_loot,
    choose_row,
)
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import BONUS, BUILDING, LAYING, LOOTING, PLACING, RESETTLING, SAILING, State
from balance._native.compiler import inlined


@inlined
def scripted_move(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    if state.phase == BUILDING:
        return choose_build(rules, guide, stance, state, mind)
    if state.phase == PLACING:
        return choose_placement(rules, guide, stance, state, mind)
    if state.phase == BONUS:
        return choose_bonus(rules, guide, stance, state, mind)
    return reaction(rules, guide, stance, state, mind)


@inlined
def reaction(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    if state.phase == SAILING:
        return choose_row(rules, guide, stance, state, mind)
    if state.phase == RESETTLING:
        return choose_hut_site(rules, guide, state, mind)
    if state.phase == LAYING:
        return choose_first_tile(rules, guide, state)
    if state.phase == LOOTING:
        return choose_loot(guide, stance, state)
    return choose_discard(guide, stance, state)
