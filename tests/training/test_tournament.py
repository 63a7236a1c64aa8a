import itertools
import json
from collections import Counter

import numpy as np
import pytest
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from balance._game.bots.scripts.bot import Bot
from balance._game.play.match import seatings
from balance._studies.tournament.findings import _dominance, _skill
from balance._studies.tournament.league import League, line_up_count, line_ups, seating_count, shortest_cycle
from balance._studies.tournament.study import _jobs


def league_of(strength, bots, players, repeats, generator):
    """Games drawn from a model: `strength(bot, line_up)` is the weight of one place."""
    mixes = line_ups(bots, players)
    places = np.array([np.bincount(mix, minlength=bots) for mix in mixes])
    odds = places * [[strength(bot, mix) for bot in range(bots)] for mix in mixes]
    games = [repeats * seating_count(mix) for mix in mixes]
    return League(places, generator.multinomial(games, odds / odds.sum(axis=1, keepdims=True)))


@pytest.mark.parametrize(("bots", "players"), [(2, 4), (3, 3), (5, 2), (5, 4)])
def test_every_way_of_seating_the_bots_is_played_equally_often(bots, players):
    scenario = balance.load("standard", {"game.players": players, "run.games": 700})
    jobs = _jobs(scenario, [Bot(str(bot)) for bot in range(bots)], fixed=True)
    seated = Counter(
        tuple(job.roles[role] for role in orders[game % len(orders)])
        for job in jobs
        for orders in [seatings(job.bots)]
        for game in range(job.first, job.first + job.games)
    )
    assert len(seated) == bots**players - bots and len(set(seated.values())) == 1
    assert len(jobs) == line_up_count(bots, players) and seated.total() >= 700
    assert all(a.first + a.games == b.first for a, b in itertools.pairwise(jobs))


def test_intervals_cover_the_long_run_value():
    generator = np.random.default_rng(1)

    def estimates(repeats):
        league = league_of(lambda bot, _: bot + 1, 3, 4, repeats, generator)
        return np.array([league.win_rate(2), league.matchup(2, 1), league.alone(0, 1)])

    truth, runs = estimates(10**7)[:, 0], np.array([estimates(20) for _ in range(1_000)])
    assert truth[2] == pytest.approx(1 / 7, abs=0.001)
    assert ((runs[..., 1] <= truth) & (truth <= runs[..., 2])).mean(axis=0) == pytest.approx(0.95, abs=0.025)


def test_equal_bots_seldom_seem_to_beat_each_other():
    generator = np.random.default_rng(2)
    leagues = [league_of(lambda *_: 1, 5, 3, 3, generator) for _ in range(200)]
    assert sum(any(map(league.beaten_by, range(5))) for league in leagues) <= 12


def test_rock_paper_scissors_is_called_a_cycle():
    league = league_of(lambda bot, mix: 3 if (bot + 1) % 3 in mix else 1, 3, 2, 500, np.random.default_rng(3))
    beats, names = [league.beaten_by(bot) for bot in range(3)], ["rock", "scissors", "paper"]
    assert (beats, shortest_cycle(beats)) == ([[1], [2], [0]], [0, 1, 2])
    text = str(_dominance({"dominant": None, "cycle": names}, names, league))
    assert "No bot is dominant" in text and "paper beats rock" in text


@pytest.mark.parametrize(("beats", "cycle"), [([[1, 2], [2], []], []), ([[1], [2], [3], [4], [1]], [1, 2, 3, 4])])
def test_cycles_of_any_length_are_found(beats, cycle):
    assert shortest_cycle(beats) == cycle


def test_the_skill_ladder_is_ordered_by_budget():
    entrants = [Bot("search:90", "search", 90), Bot("random", "random"), Bot("search:9", "search", 9), Bot("balanced")]
    league = league_of(lambda bot, _: (8, 1, 8, 4)[bot], 4, 2, 500, np.random.default_rng(4))
    (finding,) = _skill(entrants, league)
    assert "2 of 3 steps" in finding.text
    assert finding.text.index("balanced takes") < finding.text.index("search:9 t") < finding.text.index("search:90 t")


def test_each_bot_gets_its_own_wins_and_uses():
    scenario = balance.load("standard", {"bots.hermit.ban": ["wall"], "game.players": 3})
    result = balance.tournament(scenario, ["random", "hermit", "mason"], games=600)
    value, line_ups = result.metrics["value"], result.tables["line_ups"]
    assert result.summary["ranking"][-1] == "random" and result.summary["games"] == 600
    assert line_ups["wins"].sum() == 600 - result.summary["unfinished"]
    assert value["bot.hermit.wall"] == 0 < value["bot.mason.wall"]
    assert sum(value[f"bot.{bot}.wall"] for bot in result.summary["bots"]) == pytest.approx(value["built.wall"])
    assert sum(value[f"win_rate.seat.{seat}"] for seat in (1, 2, 3)) == pytest.approx(1)


def test_the_command_names_a_dominant_bot_and_keeps_names_as_text(tmp_path):
    (tmp_path / "<b>$x_{.toml").write_text('extends = "balanced"')
    bots = f"random,{tmp_path / '<b>$x_{.toml'}"
    done = CliRunner().invoke(app, ["tournament", "standard", "--bots", bots, "--games=280", f"--out={tmp_path / 'o'}"])
    assert done.exit_code == 0, done.output
    assert "<b>$x_{ is dominant" in done.stdout
    assert json.loads((tmp_path / "o/summary.json").read_text())["dominant"] == "<b>$x_{"
    assert "<b>$x_{" not in (tmp_path / "o/report.html").read_text()


def test_games_that_never_end_rank_nobody(tmp_path):
    result = balance.tournament(balance.load("standard", {"game.max_turns": 2}), "mason,raider", games=1, out=tmp_path)
    assert result.summary["metrics"]["win_rate.bot.mason"]["value"] is None
    assert "cannot be ranked" in result.findings[0]


def test_a_search_bot_gets_few_games_by_default():
    jobs = _jobs(balance.load("standard"), [Bot("balanced"), Bot("search", "search", 400)], fixed=False)
    assert 100 < sum(job.games for job in jobs) < 500


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("raider,raider", "two or more different bots, as in raider,balanced"),
        ([f"search:{n}" for n in range(1, 11)], "at most 9 bots"),
    ],
)
def test_too_few_or_too_many_bots_are_refused(bots, message):
    with pytest.raises(balance.InputError, match=message):
        balance.tournament("standard", bots)
