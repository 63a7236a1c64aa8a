"""`Game` under every house rule at once."""

import pytest

import balance
from balance import Game, InputError
from tests.game.test_game import finished
from tests.rules.house_rules import EVERY_HOUSE_RULE

RULES = balance.load("standard", EVERY_HOUSE_RULE | {"bots.poor.ban": ["power.alms", "power.masons"]})


def test_the_bots_play_the_game_of_the_run():
    bots = ["poor", "search:4", "random", "mason"]
    traced = balance.trace(RULES, game=3, bots=bots)
    assert finished(Game(RULES, index=3, bots=bots)).log() == traced
    assert {"power", "discard"} <= {line["action"]["type"] for line in traced[1:-1]}
    assert traced[0]["denied_powers"] == {traced[0]["order"][traced[0]["bots"].index("poor")]: ["alms", "masons"]}


def test_a_log_can_be_played_on_from_just_before_a_gain_or_a_discard():
    log = balance.trace(RULES, game=1, bots="poor,random,random,balanced")
    for action in ("power", "discard"):
        step = next(number for number, line in enumerate(log[1:-1]) if line["action"]["type"] == action)
        played = finished(Game.from_log(log, step)).log()
        assert balance.replay(played).legal
        assert action == "discard" or played[step + 1]["action"] == log[step + 1]["action"]


def test_a_hand_over_its_limit_is_trimmed_by_the_players_choice():
    game = Game(balance.load("standard", {"hand.gold": 0, "hand.influence": 5, "start.influence": 9}), seed=2)
    player = game.actor
    for move in ("pass", "take_gold", "pass"):
        game.play({"type": move})
    assert (game.actor, game.state["players"][player]["gold"]) == (player, 0)
    with pytest.raises(InputError, match="rule H7"):
        game.play({"type": "give_up", "card": "gold"})
    while game.turn == 1:
        assert {move.action["type"] for move in game.legal_moves()} == {"give_up"}
        game.play(game.legal_moves()[0])
    (line,) = (line for line in game.log()[1:] if line["action"]["type"] == "discard")
    assert (line["turn"], line["player"], sum(line["state"]["players"][player]["influence"])) == (1, player, 5)


def test_it_tells_the_powers_held_their_prices_and_the_last_round():
    power = {"holder": "seat.1", "adjust": {"church.cost": -6}}
    game = Game(balance.load("standard", {"powers.devout": power, "start.cubes": 9, "game.ending": "round"}), seed=2)
    assert list(game.powers.values()) == [{"devout": 1}, {}, {}, {}]
    (church,) = (move for move in game.legal_moves() if move.action["type"] == "church")
    assert (church.price["gold"], game.last_round) == (1, False)
    game.play(church)
    game.play(game.legal_moves()[0])
    assert (game.last_round, game.over, finished(game).turn) == (True, False, 4)
