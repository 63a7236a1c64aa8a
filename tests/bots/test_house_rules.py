"""The fast bots under house rules: they see the real prices and incomes, and finish their games."""

import pytest

import balance
from balance._game.kernel.labels import item_indices
from balance._game.play.guests import Signal
from balance._game.play.match import make_match
from balance._game.playing import play_games
from tests.bots.positions import job_of
from tests.rules.house_rules import EVERY_HOUSE_RULE
from tests.rules.sketch import Sketch

STYLES = ["balanced", "builder", "trader", "mason", "devout", "raider"]


def played(rules, bots=("balanced",), first=0, games=200):
    job = job_of(list(bots), **rules)
    return play_games(job, make_match(job.scenario, job.bots), first, games, Signal())[0]


def uses(rules, item):
    return played(rules).total("uses")[:, item_indices(balance.load("standard"))[item]].sum()


def for_all(key, amount):
    return {"powers.p": {"holder": "all", "adjust": {key: amount}}}


@pytest.mark.parametrize("rules", [EVERY_HOUSE_RULE, {"hand.gold": 5, "game.players": 2}], ids=["all", "small hand"])
@pytest.mark.parametrize("bot", STYLES)
def test_no_style_stalls(bot, rules):
    assert played(rules, [bot]).finished >= 196


@pytest.mark.parametrize(
    ("item", "better", "worse"),
    [
        ("hall", for_all("buildings.hall.cost", -3), for_all("buildings.hall.cost", 5)),
        ("church", for_all("church.cost", -3), for_all("church.cost", 5)),
        ("wall", for_all("walls.side_cost", -1), for_all("walls.side_cost", 9)),
        ("tavern", {"buildings.tavern.cost": [3, 2]}, {"buildings.tavern.cost": [3, 30]}),
        ("well", {"buildings.well.income": {"gold": 3, "influence": 1}}, {"buildings.well.income": "gold"}),
        ("well", {"buildings.well.trade": 2}, {}),
        ("well", {"buildings.well.protected": True}, {}),
    ],
)
def test_a_better_offer_is_taken_more_often(item, better, worse):
    assert uses(better, item) > 1.3 * uses(worse, item)


def test_what_a_bot_remembers_of_earlier_prices_changes_no_game():
    rules = EVERY_HOUSE_RULE | {"buildings.tavern.cost": [1, 12, 2], "buildings.hall.cost": [12, 1]}
    assert played(rules, games=60) + played(rules, first=60, games=140) == played(rules)


def test_a_banned_power_is_taken_from_its_bot_alone():
    rules = {"powers.p": {"holder": "all", "when": "turn", "gain": {"gold": 1}}, "bots.poor.ban": ["power.p"]}
    assert played(rules, ["poor"]).total("power_gains")[0] == 0
    mixed = played(rules | {"game.players": 2}, ["poor", "balanced"])
    assert abs(2 * mixed.total("power_gains")[0] - mixed.total("turns")) <= mixed.games
    assert mixed.total("role_wins")[0] < 0.4 * mixed.finished


def test_a_power_can_be_named_only_in_a_scripts_own_ban():
    with pytest.raises(balance.InputError, match=r"likes names power\.alms, but .* own ban"):
        balance.load("standard", EVERY_HOUSE_RULE | {"bots.odd.likes": {"power.alms": 2}})


def test_a_priority_is_counted_in_the_games_in_which_it_applied():
    priorities = [{"when": {"round": {"min": least}}, "ban": ["church"]} for least in (2, 500)]
    games = played({"bots.late.priorities": priorities, "game.players": 2}, ["balanced", "late"], games=20)
    assert games.total("priority_games")[:2, :2].tolist() == [[0, 0], [20, 0]]


def rest_of_turn(sketch):
    game = balance.Game.from_log(sketch.log, scenario=sketch.scenario)
    turn = game.turn
    while game.turn == turn and not game.over:
        game.play(game.bot_move("balanced"))
    return game


def test_when_the_round_is_played_out_it_builds_on_past_the_target():
    rules = {"game.ending": "round", "start.cubes": 9, "church.cost": 12}
    game = rest_of_turn(Sketch(rules, red=24).roll())
    assert game.state["players"]["red"]["cubes"] == 11


@pytest.mark.parametrize(("head_start", "winner"), [(8, "red"), (0, None)])
def test_it_finishes_a_church_that_ends_the_game_only_to_win(head_start, winner):
    tiles = [("blue", tile, (6, 8, 9)[tile // 3], 1 + tile % 3) for tile in range(8)]
    rules = {"game.church_ends": True, "game.target_cubes": 20, "start.cubes": [head_start, 0, 0, 0], "church.cost": 1}
    assert rest_of_turn(Sketch(rules, huts=False, church=tiles).roll()).winner == winner
