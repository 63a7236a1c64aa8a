"""S4: rearranging what a player cannot see never changes that player's decision."""

import numpy as np
import pytest

from balance._game.interactive.advice import Adviser
from balance._game.kernel import state as phases
from tests.bots.positions import Player, decisions, job_of

# A cheap church and deep hands, so that there is much to hide.
RULES = {"church.cost": 4, "start.influence": 4, "pirates.loot": "choose", "permits.movable": "any"}


def rearranged(state, rules, chance):
    """Deal the rivals other cards, shuffle the unknown church tiles, and change all dice and draws to come."""
    other = state.copy()
    rivals = [seat for seat in range(rules.players) if seat != state.actor]
    unseen = chance.permutation(np.repeat(range(3), state.deck + state.influence[rivals].sum(axis=0)))
    *hands, deck = np.split(unseen, np.cumsum(state.influence[rivals].sum(axis=1)))
    other.influence[rivals] = [np.bincount(hand, minlength=3) for hand in hands]
    other.deck[:] = np.bincount(deck, minlength=3)

    start = rules.church_first_draw if state.phase == phases.LAYING else state.church_laid
    put_under = (rules.church_first_draw - 1) * (state.church_founder == state.actor)
    chance.shuffle(other.church_stack[start : len(other.church_stack) - put_under])

    other.streams[:] = chance.integers(2**62, size=len(other.streams))
    other.streams[phases.BOT_STREAM + state.actor] = state.streams[phases.BOT_STREAM + state.actor]
    return other


@pytest.mark.parametrize(
    "bot", ["random", "balanced", "builder", "trader", "mason", "devout", "raider", "search:32", "expert"]
)
def test_no_decision_depends_on_what_is_hidden(bot):
    player, chance, seen = Player(job_of([bot], **RULES)), np.random.default_rng(1), set()
    games = 2 if bot.startswith("search") else 4
    for position, _ in decisions(job_of(["balanced", "raider", "devout", "random"], **RULES), games):
        state = position.referee.state
        move = player.move_in(state)
        assert position.referee.fault(move) == 0
        assert player.move_in(rearranged(state, position.referee.rules, chance)) == move
        seen.add(phases.PHASES[state.phase])
    assert seen >= {"sailing", "discarding", "looting", "building", "laying", "resettling", "placing", "bonus"}


def test_nor_do_the_experts_odds():
    job, chance = job_of(["expert"], **RULES), np.random.default_rng(1)
    adviser = Adviser(job, job.bots[0], 0)
    for position, _ in decisions(job, games=2):
        state = position.referee.state
        assert adviser.odds(rearranged(state, position.referee.rules, chance)) == adviser.odds(state)


def test_the_same_check_sees_a_change_in_the_bots_own_hand():
    job, changed = job_of(["balanced"], **RULES), 0
    player = Player(job)
    for position, _ in decisions(job, games=2):
        state = position.referee.state
        other = state.copy()
        other.influence[state.actor] = np.roll(state.influence[state.actor], 1)
        changed += player.move_in(other) != player.move_in(state)
    assert changed > 10
