"""The kernel against the model, and the counters against the logs, over whole games."""

import pytest
from hypothesis import given

import balance
from balance._game.job import make_job
from balance._game.logs.tracing import game_log
from balance._game.play.guests import Signal
from balance._game.play.match import make_match
from balance._game.playing import play_games
from tests.rules.lockstep import Lockstep
from tests.rules.recount import counted, recounted
from tests.rules.scenarios import BOTS, drawing, scenarios


def job_for(name, bots, players=4, **overrides):
    return make_job(balance.load(name, {"game.players": players, "run.bots": bots, "game.max_turns": 120} | overrides))


def check_counters_and_logs(job, games):
    match = make_match(job.scenario, job.bots)
    tally, outcomes = play_games(job, match, 0, games, Signal(), keep=True)
    logs = [game_log(job, index, match) for index in range(games)]
    assert counted(tally) == recounted(logs, job.roles)
    for log, outcome in zip(logs, outcomes, strict=True):
        winner = log[0]["order"][outcome["winner"]] if outcome["winner"] >= 0 else None
        assert log[-1] == {"winner": winner, "turns": outcome["turns"]}
    assert balance.replay(line for log in logs for line in log).cause is None


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("bot", [*BOTS, "search:8"])
def test_every_bot_plays_the_models_game(bot, players):
    table = Lockstep(job_for("standard", [bot], players), index=players).play(recount_every=100)
    assert table.winner or table.turn == 120


@pytest.mark.parametrize("name", ["player-aid", "russian-2008"])
def test_the_other_wordings_are_the_models_too(name):
    table = Lockstep(job_for(name, ["random", "mason", "random", "raider"]), index=0).play(recount_every=100)
    assert table.winner or table.turn == 120


def test_protection_ends_when_the_church_removes_a_building():
    huts = {f"buildings.{hut}.protected": True for hut in ("small_hut", "large_hut")}
    game = Lockstep(job_for("standard", ["devout"], **huts, **{"church.cost": 1, "church.site.col": 3}), index=0)
    game.play(recount_every=10)
    assert game.position.referee.counts.kind_removed[game.position.kinds.index("large_hut")]


@pytest.mark.parametrize(
    ("name", "bots"),
    [
        ("standard", ["balanced"] * 4),
        ("player-aid", ["raider", "random", "devout"]),
        ("russian-2008", ["mason", "trader"]),
        ("standard", ["random"] * 2),
    ],
)
def test_counters_equal_a_recount_from_the_logs(name, bots):
    check_counters_and_logs(job_for(name, bots, len(bots)), games=3)


@drawing
@given(scenarios())
def test_any_scenario_agrees_with_the_model_and_its_logs(scenario):
    job = make_job(scenario)
    table = Lockstep(job, index=0).play(recount_every=60)
    assert table.winner or table.turn == scenario.game.max_turns
    check_counters_and_logs(job, games=1)


@drawing
@given(scenarios(house_rules=True))
def test_any_mix_of_house_rules_agrees_with_the_model_and_its_logs(scenario):
    job = make_job(scenario)
    table = Lockstep(job, index=0).play(recount_every=60)
    assert table.winner or table.turn == scenario.game.max_turns
    check_counters_and_logs(job, games=1)
