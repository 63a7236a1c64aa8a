"""A network's columns must stay in use: one that is never positive can learn nothing more."""

import numpy as np
import pytest

import balance
from balance._game.bots.expert import lookups
from balance._game.bots.expert.learning import Learner
from balance._game.bots.expert.network import ONE, unpacked
from balance._game.bots.expert.playing import Memory, take_lesson
from balance._game.bots.expert.slots import rows_in_use, slots_for
from balance._game.bots.expert.terrain import survey
from balance._game.bots.networks import shipped_networks
from balance._game.kernel.packing import pack_rules
from balance._game.play.loop import Game
from balance._game.play.match import Match


def classroom(number):
    memory, match, networks = Memory(), Match(), shipped_networks()
    match.rules.become(pack_rules(balance.load("standard")))
    memory.brain.terrain.become(survey(match.rules, *slots_for(networks, match.rules)))
    memory.brain.networks[0].become(unpacked(networks.weights[number]))
    return memory, match


def hidden_layers(memory, match, game):
    memory.lesson.index = game
    take_lesson(match, Game(), memory)
    return memory.lesson.record["verdicts"]["hidden"][: 4 * memory.lesson.steps].copy()


@pytest.mark.parametrize("number", range(4))
def test_a_shipped_network_has_hardly_an_idle_column(number):
    memory, match = classroom(number)
    hidden = np.concatenate([hidden_layers(memory, match, game) for game in range(20)])
    assert (hidden > 0).any(axis=0).sum() >= 28


def test_teaching_wakes_a_column_that_is_never_positive():
    memory, match = classroom(0)
    network = memory.brain.networks[0]
    network.rows[:, 5] = 0
    network.rows[lookups.ROOM.first : lookups.TOKEN_COST.first, 5] = -ONE // 20
    learner = Learner(network, rows_in_use(shipped_networks()))
    was_positive = []
    for game in range(4):
        was_positive.append((hidden_layers(memory, match, game)[:, 5] > 0).any())
        learner.study(memory.lesson, memory.brain.terrain.rule_facts, np.eye(4)[memory.lesson.state.winner], 0.85)
        learner.improve(0.004, 0.2)
    assert not was_positive[0]
    assert any(was_positive)
