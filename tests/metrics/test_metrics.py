import json

import numpy as np
import pytest
from scipy import stats
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from balance._metrics import intervals
from balance._metrics.student import t_quantile


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (10, 10), (2500, 10_000)])
def test_the_interval_of_a_rate_is_wilsons(wins, games):
    _, *found = intervals.wilson(wins / games, games, intervals.normal_quantile(0.95))
    assert found == pytest.approx(list(stats.binomtest(wins, games).proportion_ci(method="wilson")))


@pytest.mark.parametrize("level", [0.5, 0.95, 0.99, 1 - 0.05 / 2_000])
def test_quantiles_are_students(level):
    freedoms = [*range(1, 200), 999, 1_000]
    expected = stats.t.isf((1 - level) / 2, freedoms)
    assert [t_quantile(level, freedom) for freedom in freedoms] == pytest.approx(expected, abs=1e-6, rel=1e-9)
    assert np.isnan(t_quantile(level, 0))


@pytest.mark.parametrize("percent", [10, 50, 90])
def test_a_percentile_is_a_length_that_occurred(percent):
    lengths = np.random.default_rng(1).poisson(70, 1001)
    found = intervals.percentile(np.bincount(lengths), percent, 0.95)
    assert found.low <= found.value == np.percentile(lengths, percent, method="inverted_cdf") <= found.high


@pytest.mark.parametrize("name", ["standard", "russian-2008"])
@pytest.mark.parametrize("card", ["gold", "influence"])
def test_sources_less_sinks_is_what_is_left(name, card):
    tight = balance.load(name, {"bank.gold": 20, "bank.influence_per_colour": 3, "game.max_turns": 90})
    result = balance.run(tight, games=500, bots="balanced,random,mason,raider", report=False)
    totals = (result.metrics["value"] * 500).round()
    assert totals[f"{card}.out.shortage"] > 0
    assert totals.filter(like=f"{card}.in.").sum() - totals.filter(like=f"{card}.out.").sum() == totals[f"{card}.final"]


def test_the_listed_metrics_are_those_of_a_run():
    listed = balance.metrics("standard", overrides={"game.players": 3})
    measured = balance.run("standard", players=3, games=50, report=False).metrics
    assert set(measured.index) <= set(listed.index)
    assert "win_rate.seat.4" not in listed.index
    assert listed.loc["turns.mean", "unit"] == "turns"


def test_the_command_lists_the_names_that_hold_a_word():
    done = CliRunner().invoke(app, ["metrics", "--like", "built.", "--set", "buildings.well=false", "--json"])
    names = list(json.loads(done.stdout)["metrics"])
    assert "built.hall" in names
    assert "built.well" not in names
    assert all("built." in name for name in names)
    plain = CliRunner().invoke(app, ["metrics"]).stdout
    assert "seat_gap" in plain
    assert "round.gold.winner.7" not in plain
