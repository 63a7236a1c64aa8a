import json
import shlex
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.resolve import resolve_bots
from balance._game.bots.scripts.vocabulary import WEIGHTS
from balance._game.job import Job
from balance._runner.session import Session, open_session
from balance._studies.pace import affordable_games
from balance._studies.train.fitting import _wins_and_cubes, fit, trained_name

SHORT = {"game.players": 2, "game.target_cubes": 5}


def test_training_finds_the_one_thing_that_wins():
    """Only the church gives cubes here, and small steps would never overcome this bot's distaste for it."""
    no_cubes = {f"buildings.{kind}.cube_rows": [] for kind in ("well", "market", "merchant", "tavern", "hall")}
    rules = {"church.cost": 2, "walls.stack": [1], "trade.thresholds": [], "game.max_turns": 30}
    pagan = {"bots.pagan.weights.church": WEIGHTS["church"].low}
    result = balance.train(balance.load("standard", SHORT | no_cubes | rules | pagan), "pagan", games=30_000)
    uses = result.metrics["value"]
    assert uses["bot.pagan-trained.church"] > uses["bot.pagan.church"] + 2
    assert result.summary["gain"]["low"] > 0.1
    assert any(text.startswith("After training it goes more") and "church" in text for text in result.findings)


def test_the_written_script_plays_the_confirming_games_and_keeps_its_orders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = 'ban = ["hall"]\nmax_bid = 3\n[[priorities]]\nwhen = { cubes = { min = 3 } }\nprefer = ["church"]\n'
    (tmp_path / "mine.toml").write_text(script)
    options = ["--bot", "mine.toml", "--bots", "raider", "--players", "2", "--games", "600", "--out", "out"]
    done = CliRunner().invoke(app, ["train", "standard", *options, "--json"])
    assert done.exit_code == 0, done.output
    summary = json.loads(done.stdout)
    start, trained = resolve_bots(balance.load("standard"), ["mine.toml", "out/mine-trained.toml"])
    assert replace(trained, name="mine", weights=start.weights, likes=start.likes) == start
    again = balance.run("standard", players=2, bots="out/mine-trained.toml,raider", games=summary["games"])
    for name in ("win_rate.bot.mine-trained", "turns.mean", "bot.mine-trained.wall"):
        assert again.summary["metrics"][name] == summary["metrics"][name]
    assert summary["metrics"]["bot.mine-trained.hall"]["value"] == 0
    assert (tmp_path / "out/plots/uses.png").is_file()

    monkeypatch.chdir(tmp_path / "out")
    repeated = CliRunner().invoke(app, [*shlex.split(summary["reproduce"])[1:], "--json", "--no-report", "--threads=1"])
    assert json.loads(repeated.stdout) == summary


def test_fit_keeps_to_its_budget_and_its_own_seed(monkeypatch):
    jobs, measure = [], Session.measure

    def recording(session, batch, *rest):
        jobs.append(batch)
        return measure(session, batch, *rest)

    monkeypatch.setattr(Session, "measure", recording)
    with open_session("train") as session:
        bot = fit(session, balance.load("standard", SHORT), Bot("a"), [Bot("a-trained")], seed=5, games=2_000)
    assert (bot.name, list(bot.weights)) == ("a-trained", list(WEIGHTS))
    assert all(weight.low <= bot.weights[name] <= weight.high for name, weight in WEIGHTS.items())
    assert {"permit.0", "hall"} <= set(bot.likes)
    assert 1_000 < sum(job.games for batch in jobs for job in batch) <= 2_000
    assert all(job.seed != 5 and len(job.roles) == 2 for batch in jobs for job in batch)
    firsts = [{job.first for job in batch} for batch in jobs]
    assert all(len(first) == 1 for first in firsts) and len(set().union(*firsts)) == len(jobs)


def test_an_interrupted_training_resumes_to_the_same_bot(tmp_path, monkeypatch):
    def trained(**options):
        return balance.train(balance.load("standard", SHORT), games=2_000, report=False, **options).summary

    calls, measure = [], Session.measure

    def interrupted_once(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return measure(*arguments)

    monkeypatch.setattr(Session, "measure", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        trained(out=tmp_path)
    assert trained(out=tmp_path, resume=True) == trained()


def test_a_bot_that_never_wins_is_still_ranked_by_its_cubes():
    scenario = balance.load("standard", {"game.players": 2, "game.max_turns": 20, "game.target_cubes": 50})
    idle = Bot("idle", ban=("wall", "church", "well", "market", "merchant", "tavern", "hall"))
    with open_session("train") as session:
        jobs = [Job(scenario, (bot, Bot("rival")), 200, 1) for bot in (idle, Bot("busy"))]
        (no_wins, no_cubes), (wins, cubes) = session.measure(jobs, _wins_and_cubes, "")
    assert (no_wins, no_cubes, wins) == (0, 0, 0) and 0.4 < cubes < 0.6


def test_a_search_bot_shrinks_the_default_budget():
    def games(budget):
        return affordable_games(4_000_000, [(Bot("a"), Bot("b", engine="search", budget=budget))])

    assert affordable_games(4_000_000, [(Bot("a"), Bot("b"))]) == 4_000_000
    assert 1 <= games(20_000) < games(400) < 1_000


@pytest.mark.parametrize(("name", "trained"), [("search:50", "search-50-trained"), ("../a", "-a-trained")])
def test_the_trained_name_is_a_harmless_file_name(name, trained):
    assert trained_name(Bot(name)) == trained


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bot": "random"}, "no weights to train"),
        ({"bot": "bulder"}, "--bot: unknown bot.*builder"),
        ({"bots": "mason,raider"}, "exactly 3"),
        ({"bots": "balanced-trained"}, "Rename"),
        ({"games": 0}, "games"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(balance.InputError, match=message):
        balance.train(balance.load("standard", {"bots.balanced-trained.max_bid": 2}), **arguments)
