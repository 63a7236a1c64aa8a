"""The expert's moves: legal, within its bans, the same whatever it saw before, and winning when they can be."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import balance
from balance._game.bots.scripts.bot import EXPERT, Condition, Priority
from balance._game.job import make_job
from balance._game.kernel import moves
from balance._game.kernel.labels import item_indices
from balance._game.play.guests import Signal
from balance._game.play.match import make_match
from balance._game.playing import play_games
from tests.bots.positions import Player, decisions, job_of
from tests.rules.house_rules import EVERY_HOUSE_RULE
from tests.rules.scenarios import drawing, scenarios

UNPRACTISED = {"expert.practice": 0}


def outcomes(bots, games, **overrides):
    job = job_of(bots, **overrides)
    return play_games(job, make_match(job.scenario, job.bots), 0, games, Signal(), keep=True)[1]


def metrics(bots, games=200, name="standard", **overrides):
    return balance.run(name, overrides=overrides, bots=bots, games=games).metrics["value"]


@settings(drawing, max_examples=30)
@given(st.one_of(scenarios(), scenarios(house_rules=True)), st.randoms(use_true_random=True))
def test_it_plays_only_legal_moves_under_any_rules_and_bans(scenario, chance):
    items = list(item_indices(scenario))
    late = Priority((Condition("round", 3),), ban=tuple(chance.sample(items, 2)))
    picky = replace(EXPERT, name="picky", ban=tuple(chance.sample(items, 3)), priorities=(late,))
    job = make_job(scenario, bots=[EXPERT, picky, EXPERT, picky][: scenario.game.players], seed=chance.getrandbits(32))
    faults = [position.referee.fault(move) for position, move in decisions(job, games=1)]
    assert faults
    assert not any(faults)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        EVERY_HOUSE_RULE,
        {"permits.costs": [2] * 5, "permits.movable": "any", "permits.compensation": [1, 1, 1, 1, 3]},
    ],
)
def test_what_it_remembers_of_earlier_positions_changes_no_move(rules):
    job, checked = job_of(["expert:2"], **UNPRACTISED, **rules), 0
    player = Player(job)
    for position, move in decisions(job, games=4):
        player.adviser._memory.brain.is_primed = False
        assert player.move_in(position.referee.state) == move
        checked += 1
    assert checked > 500


def can_surely_win(game, builds):
    """By the public moves alone. A church tile or a drawn card could be luck, so those are not counted on."""
    for move in game.legal_moves():
        if move.action["type"] in ("build", "wall") and move.action.get("pay", 0) == 0:
            after = game.copy()
            after.play(move)
            if after.winner:
                return True
            hand = after.state["players"][game.actor]["influence"]
            has_drawn = sum(hand) > sum(game.state["players"][game.actor]["influence"])
            if builds > 1 and not has_drawn and after.actor == game.actor and can_surely_win(after, builds - 1):
                return True
    return False


def test_it_takes_a_win_that_is_one_or_two_builds_away():
    """In games that start rich and near the target, and in which nobody builds, so that chances abound."""
    rich = {"start.gold": 15, "start.cubes": 4, "game.target_cubes": 6, "bank.gold": 100}
    rules = balance.load("standard", rich | UNPRACTISED)
    found = {1: 0, 2: 0}
    for index in range(4):
        game = balance.Game(rules, index=index)
        while not game.over and game.turn <= 16:
            seen = {move.action["type"] for move in game.legal_moves()}
            if seen & {"build", "wall"} and game.state["players"][game.actor]["cubes"] >= 4 and can_surely_win(game, 2):
                found[1 if can_surely_win(game, 1) else 2] += 1
                played = game.copy()
                while not played.over and played.turn == game.turn:
                    played.play(played.bot_move("expert"))
                assert played.winner == game.actor
            game.play({"type": "pass"} if "pass" in seen else game.bot_move("balanced"))
    assert found[2] >= 3 and sum(found.values()) >= 6


def test_a_power_may_allow_more_builds_than_it_looks_ahead():
    many = {"powers.haste": {"holder": "all", "adjust": {"game.builds_per_turn": 99}}, "game.target_cubes": 30}
    free = {"walls.side_cost": 0, "walls.east_cost": 0, "church.cost": 0, "game.max_turns": 2}
    (outcome,) = outcomes(["expert"], 1, **many, **free)
    assert outcome["turns"] == 2  # and no table was overrun on the way


def test_it_obeys_bans_a_highest_bid_and_the_bans_of_priorities():
    bans = ["hall", "church", "any_row", "move_permit", "overbuild"]
    scripts = {
        "bots.picky": {"extends": "expert", "ban": bans, "max_bid": 2},
        "bots.late": {"extends": "expert:3", "priorities": [{"when": {"walls": {"min": 1}}, "ban": ["wall"]}]},
    }
    found = metrics(["picky", "late", "expert", "expert"], 48, **scripts)
    for item in [*bans, "permit.3", "permit.4"]:
        assert found[f"bot.picky.{item}"] == 0 < found[f"bot.expert.{item}"]
    assert 0 < found["bot.late.wall"] <= 1 < found["bot.expert.wall"]


def test_a_script_cannot_give_it_tastes():
    with pytest.raises(balance.InputError, match=r"priorities\[0\]\.prefer cannot steer the expert"):
        balance.load("standard", {"bots.mine": {"extends": "expert", "priorities": [{"prefer": ["hall"]}]}})
    with pytest.raises(balance.InputError, match="Use expert:1 to expert:4"):
        balance.load("standard", {"run.bots": ["expert:5"]})


def test_the_four_networks_take_turns_and_each_meets_every_seating():
    line_up, games = ["balanced", "raider", "mason"], 96
    in_turn = outcomes(["expert", *line_up], games)
    alone = [outcomes([f"expert:{number}", *line_up], games) for number in range(1, 5)]
    players = [[n for n in range(4) if alone[n][game] == in_turn[game]] for game in range(games)]
    assert all(len(found) == 1 for found in players)
    assert [found[0] for found in players[:8]] == [0, 1, 2, 3] * 2
    assert len({(found[0], tuple(game["role"])) for found, game in zip(players, in_turn, strict=True)}) == 4 * 24


@pytest.mark.parametrize(("players", "least"), [(2, 0.6), (3, 0.5), (4, 0.45)])
def test_it_is_far_stronger_than_balanced(players, least):
    found = metrics(["expert", *["balanced"] * (players - 1)], **{"game.players": players})
    assert found["win_rate.bot.expert"] > least


def test_it_leaves_a_token_that_is_priced_out():
    usual, dear = metrics("expert", 40), metrics("expert", 40, **{"permits.costs": [0, 1, 1, 2, 9]})
    assert dear["bot.expert.permit.4"] < usual["bot.expert.permit.4"] / 4


def test_it_takes_no_gold_from_an_empty_bank_while_it_can_place_a_permit():
    job, chances = job_of(["expert"], **{"bank.gold": 14}), 0
    for position, move in decisions(job, games=4):
        legal = {moves.type_of(other) for other in position.referee.legal_moves()}
        if position.referee.state.bank == 0 and legal & {moves.PERMIT, moves.BONUS_GOLD}:
            assert move not in (moves.TAKE_GOLD, moves.BONUS_GOLD)
            chances += 1
    assert chances > 5


def takes_gold_with(gold, **overrides):
    """For each turn in which it holds that much or more and could place a permit in the ship's row."""
    job = job_of(["expert"], **{"start.gold": gold, "bank.gold": 100, **UNPRACTISED, **overrides})
    return [
        move == moves.TAKE_GOLD
        for position, move in decisions(job, games=24)
        for state in [position.referee.state]
        if state.gold[state.player] >= gold and moves.PERMIT in map(moves.type_of, position.referee.legal_moves())
    ]


def test_it_takes_no_more_gold_than_a_turn_of_the_dearest_builds_needs():
    takes = takes_gold_with(14)  # two church tiles
    assert len(takes) > 20 and not any(takes)


@pytest.mark.parametrize("change", [{"church.cost": 12}, {"game.ending": "round"}])
def test_it_may_save_on_where_more_gold_has_a_use(change):
    assert any(takes_gold_with(14, **change))


def test_experts_and_search_bots_share_a_table():
    log = balance.trace("standard", bots=["expert", "search:4", "random", "expert:2"])
    assert balance.replay(log).legal


def test_a_game_that_it_plays_move_by_move_is_the_runs_game():
    for index in (0, 25):
        game = balance.Game(balance.load("standard", {"run.bots": ["expert"]}), index=index)
        while not game.over:
            game.play(game.bot_move("expert"))
        assert game.log() == balance.trace("standard", game=index, bots="expert")
        assert game.odds() == {colour: colour == game.winner for colour in game.order}


def test_odds_add_up_and_favour_the_winner_near_the_end():
    early, late = [], []
    for index in range(8):
        game, history = balance.Game("standard", index=index), []
        for step in itertools.takewhile(lambda _, game=game: not game.over, itertools.count()):
            if step % 5 == 0:
                history.append(game.odds())
            game.play(game.bot_move("expert"))
        assert all(list(odds) == game.order and sum(odds.values()) == pytest.approx(1) for odds in history)
        early += history[0].values()
        late.append(history[-2][game.winner])
    assert 0.15 < min(early) <= max(early) < 0.4
    assert np.mean(late) > 0.5
