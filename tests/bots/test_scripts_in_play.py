"""Scripts steer the compiled bot as they say, and the shipped styles really differ."""

import pytest

import balance
from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._game.kernel.labels import item_indices
from tests.bots.positions import decisions, job_of

STYLES = ["builder", "trader", "mason", "devout", "raider"]
TOKEN_MOVES = (moves.PERMIT, moves.ANY_ROW, moves.EXTRA_PERMIT, moves.UPGRADE_PERMIT)


def played(bots, games=1000, **overrides):
    return balance.run(balance.load("standard", overrides), bots=bots, games=games, report=False).metrics


@pytest.mark.parametrize("parent", ["balanced", "random"])
@pytest.mark.parametrize("item", [item for item in item_indices(balance.load("standard")) if item != "take_gold"])
def test_a_ban_holds_for_its_bot_alone(parent, item):
    uses = played(["strict", parent] * 2, 300, **{"bots.strict": {"extends": parent, "ban": [item]}})["value"]
    assert uses[f"bot.strict.{item}"] == 0
    assert uses[f"bot.{parent}.{item}"] > 0


def test_a_bot_that_is_banned_from_gold_takes_it_only_when_it_can_place_nothing():
    for position, move in decisions(job_of(["eager"], **{"bots.eager.ban": ["take_gold"]}), games=3):
        assert move != moves.TAKE_GOLD or position.referee.legal_moves() == [move]


def test_never_bid_above_2_before_round_5():
    shy = {"bots.shy.priorities": [{"when": {"round": {"max": 4}}, "max_bid": 2}], "start.gold": 10}
    bids = {True: set(), False: set()}
    for position, move in decisions(job_of(["shy"], **shy), games=20):
        if moves.type_of(move) in TOKEN_MOVES:
            bids[position.turn <= 16].add(moves.what_of(move))
    assert (max(bids[True]), max(bids[False])) == (2, 4)


def test_from_6_cubes_on_prefer_the_church():
    late = {"bots.late": {"extends": "builder", "priorities": [{"when": {"cubes": {"min": 6}}, "prefer": ["church"]}]}}
    bought = {True: [], False: []}
    for position, move in decisions(job_of(["late"], **late), games=20):
        state = position.referee.state
        # From 8 cubes on, a building may win on the spot.
        if position.referee.fault(moves.CHURCH) == 0 and state.cubes[state.player] <= 6 and position.turn < 100:
            bought[bool(state.cubes[state.player] == 6)].append(move == moves.CHURCH)
    assert len(bought[True]) > 5
    assert all(bought[True])
    assert sum(bought[False]) < len(bought[False]) / 10


@pytest.mark.parametrize(("first", "second"), [("wall", "church"), ("church", "wall")])
def test_the_earlier_of_two_priorities_wins(first, second):
    script = {"bots.both.priorities": [{"prefer": [first]}, {"prefer": [second]}], "start.gold": 12}
    job = job_of(["both"], **script)
    opening = next(move for position, move in decisions(job, 1) if position.phase == phases.BUILDING)
    assert moves.MOVE_TYPES[moves.type_of(opening)] == first


def test_a_preferred_token_is_placed_whenever_it_can_be():
    job, chances = job_of(["high"], **{"bots.high.priorities": [{"prefer": ["permit.4"]}]}), 0
    for position, move in decisions(job, games=5):
        legal = position.referee.legal_moves() if position.phase == phases.PLACING else []
        if any(moves.type_of(each) == moves.PERMIT and moves.what_of(each) == 4 for each in legal):
            chances += 1
            assert moves.what_of(move) == 4
    assert chances > 10


def test_likes_and_avoidance_move_play_their_way():
    scripts = {"bots.fond.likes.well": 8, "bots.wary.priorities": [{"avoid": ["hall"]}]}
    uses = played("fond,wary,balanced,balanced", **scripts)["value"]
    assert uses["bot.fond.well"] > 2 * uses["bot.balanced.well"]
    assert uses["bot.wary.hall"] <= uses["win_rate.bot.wary"] * 2  # only in a winning turn


@pytest.mark.parametrize("style", STYLES)
def test_each_style_beats_random_bots_and_finishes_its_own_games(style):
    assert played([style, "random", "random", "random"], 500).loc[f"win_rate.bot.{style}", "low"] > 0.7
    assert played([style], 500).loc["unfinished.rate", "value"] < 0.01


@pytest.mark.parametrize(
    ("style", "item"), [("builder", "merchant"), ("mason", "wall"), ("devout", "church"), ("raider", "overbuild")]
)
def test_each_style_does_clearly_more_of_its_own_thing(style, item):
    uses = played([style, "balanced", "balanced", "balanced"])["value"]
    assert uses[f"bot.{style}.{item}"] > 1.25 * uses[f"bot.balanced.{item}"]


@pytest.mark.parametrize(("style", "metric"), [("trader", "cubes.others.trade"), ("raider", "rule.B6.removed")])
def test_a_table_of_one_style_plays_another_game(style, metric):
    assert played([style]).loc[metric, "low"] > 1.1 * played(["balanced"]).loc[metric, "value"]


def test_looking_ahead_beats_not_looking():
    short = {"game.target_cubes": 4, "game.players": 2}
    assert played(["search:100", "balanced"], 200, **short).loc["win_rate.bot.search:100", "low"] > 0.5
