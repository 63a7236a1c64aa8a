from pathlib import Path

import numpy as np
import pytest

import balance
from balance._game.job import make_job
from balance._metrics.intervals import Estimate, normal_quantile, wilson
from balance._metrics.unpaired import unpaired_difference, widened
from balance._studies.check.judging import FALSE_ALARMS, _verdict, alarm_level
from balance._studies.check.study import CAP, _looks

MANUAL = Path(__file__).parents[2] / "docs" / "ci.md"


def rate(events, games, level=0.95):
    return wilson(events / games, games, normal_quantile(level))


@pytest.mark.parametrize("events", [0, 1, 5, 100, 5_000, 9_999])
def test_a_widened_interval_holds_the_exact_one(events):
    level = 1 - 1e-7
    wide, exact = widened(rate(events, 10_000), level), rate(events, 10_000, level)
    assert wide.low <= exact.low + 1e-9 and exact.high - 1e-9 <= wide.high
    assert wide.high - wide.low < 1.5 * (exact.high - exact.low)


@pytest.mark.parametrize("share", [0.25, 0.001])
def test_false_alarms_stay_within_their_level_when_the_baseline_is_the_noisier(share):
    generator, alarms, level = np.random.default_rng(1), 0, 0.99
    for _ in range(5_000):
        then = widened(rate(generator.binomial(2_000, share), 2_000), level)
        change = unpaired_difference(then, rate(generator.binomial(50_000, share), 50_000, level))
        alarms += change.low > 0 or change.high < 0
    assert alarms / 5_000 < 0.02


def test_the_false_alarms_are_shared_among_results_and_looks():
    assert (1 - alarm_level(170, 9)) * 170 * 9 == pytest.approx(FALSE_ALARMS)


def test_an_unknown_interval_decides_nothing():
    unknown = Estimate(5, np.nan, np.nan)
    assert _verdict(unknown, unknown, 0, 1) == _verdict(unknown, unknown, 0, 9) == "inconclusive"


def test_figures_about_what_never_happens_are_left_to_its_count(tmp_path):
    options = {"baseline": tmp_path / "baseline.json", "overrides": {"church.cost": 999}, "games": 300}
    balance.check("standard", update=True, **options)
    judged = {row["metric"] for row in balance.check("standard", seed=2, **options).summary["results"]}
    assert "built.church" in judged and "buildings.turn.church" not in judged


def test_the_manual_gives_the_chance_that_a_change_at_the_tolerance_passes_at_some_look():
    looks = np.array(_looks(make_job(balance.load("standard"), games=CAP), None))
    sums = np.cumsum(
        np.random.default_rng(0).normal(size=(100_000, len(looks))) * np.sqrt(np.diff(looks, prepend=0)), 1
    )
    chance = np.mean((sums / np.sqrt(looks) < -normal_quantile(0.95)).any(axis=1))
    assert f"about {chance:.0%} over all {len(looks)} looks" in " ".join(MANUAL.read_text("utf-8").split())


def test_a_ban_effect_can_be_a_target():
    rules = balance.load("standard", {"targets": {"ban_effect.church": {"min": 0.05}}})
    verdicts = [
        balance.check(rules, overrides={"church.cost": cost}, games=8000).summary["verdict"] for cost in (2, 99)
    ]
    assert verdicts == ["pass", "fail"]
