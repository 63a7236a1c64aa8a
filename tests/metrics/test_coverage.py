"""Over many seeds, 95% intervals must cover the long-run value about 95% of the time."""

import functools
import operator
from dataclasses import replace

import numpy as np
import pytest

import balance
from balance._game.job import make_job
from balance._game.scenario import with_overrides
from balance._metrics.intervals import Ratio, change
from balance._metrics.measure import Measured, difference
from balance._runner.precision import Precision, play_in_steps
from balance._runner.session import open_session

SEEDS, GAMES = 300, 254
# Fewer cubes to win make the games quicker, and the limit on turns leaves some unfinished.
JOB = make_job(
    balance.load("standard", {"game.target_cubes": 5, "game.max_turns": 44, "run.bots": ["balanced", "raider"] * 2}),
    games=GAMES,
)


def measured(job):
    """Each seed's games, and the long run: all of them, and as many again."""
    jobs = [replace(job, seed=seed) for seed in range(SEEDS)]
    with open_session("run") as session:
        *tallies, more = session.play([*jobs, replace(job, seed=SEEDS, games=SEEDS * GAMES)], "")
    return list(map(Measured, jobs, tallies)), Measured(job, functools.reduce(operator.iadd, tallies, more))


@pytest.fixture(scope="module")
def runs():
    return measured(JOB)


def coverage(runs, name):
    samples, long_run = runs
    truth = long_run.estimate(name).value
    return np.mean([low <= truth <= high for _, low, high in (sample.estimate(name) for sample in samples)])


def is_common(long_run, name):
    """A count seen only a few times in a run cannot cover at any exact rate; its interval errs on the wide side."""
    ratio, share = long_run.ratio(name), GAMES / long_run.tally.games
    if name.endswith(".out.shortage"):  # dozens of cards at a time
        ratio = long_run.ratio("shortage." + name.split(".")[0])
    rest = ratio.per - ratio.count if long_run.metrics[name].unit == "share" else ratio.per
    return min(ratio.count, rest) * share > 30 and np.abs(ratio.influence).sum() > 0


@pytest.mark.parametrize("method", ["trials", "share", "mean"])
def test_rates_and_means_cover_about_95_percent(runs, method):
    long_run = runs[1]
    names = [name for name in long_run.main_names if long_run.metrics[name].family.method == method]
    covered = {name: coverage(runs, name) for name in names if is_common(long_run, name)}
    assert len(covered) > 8
    assert 0.935 < np.mean(list(covered.values())) < 0.965
    assert {name: share for name, share in covered.items() if not 0.9 < share < 0.99} == {}


def test_rare_events_cover_no_less(runs):
    long_run = runs[1]
    counts = [name for name, metric in long_run.metrics.items() if metric.unit in ("times per game", "cards per game")]
    covered = {name: coverage(runs, name) for name in counts if not is_common(long_run, name)}
    assert "gold.out.shortage" in covered
    assert np.mean(list(covered.values())) > 0.95
    assert min(covered.values()) > 0.88


@pytest.mark.parametrize("name", ["seat_gap", "colour_gap", "turns.p10", "turns.p50", "turns.p90"])
def test_gaps_and_percentiles_cover_no_less(runs, name):
    assert coverage(runs, name) > 0.94


def test_paired_differences_cover_about_95_percent(runs):
    changed = measured(replace(JOB, scenario=with_overrides(JOB.scenario, {"permits.costs[2]": 1})))

    def covered(name):
        truth = changed[1].estimate(name).value - runs[1].estimate(name).value
        found = [difference(a, b, name) for a, b in zip(runs[0], changed[0], strict=True)]
        return np.mean([each.low <= truth <= each.high for each in found])

    names = [
        "win_rate.seat.1",
        "win_rate.bot.raider",
        "turns.mean",
        "permits.placed.2",
        "permits.pick_rate.1",
        "margin",
    ]
    assert 0.93 < np.mean(list(map(covered, names))) < 0.97
    assert min(covered("seat_gap"), covered("turns.p50")) > 0.94


@pytest.mark.parametrize("expected", [0.3, 1, 3, 5, 10, 30])
def test_paired_differences_of_rare_events_cover_no_less(expected):
    generator, games = np.random.default_rng(0), np.full(127, 40)
    before = Ratio(np.zeros(127, int), games)
    afters = (Ratio(generator.binomial(games, expected / games.sum()), games) for _ in range(1500))
    found = [change(before, after, games.sum(), 1, 0.95) for after in afters]
    assert np.mean([low <= expected / games.sum() <= high for _, low, high in found]) > 0.94


def test_stopping_at_a_precision_keeps_intervals_honest(runs):
    name, hits = "win_rate.seat.1", 0
    truth = runs[1].estimate(name).value
    with open_session("run") as session:
        for seed in range(1000, 1200):
            ((job, tally),) = play_in_steps(session, [replace(JOB, seed=seed, games=40)], "", Precision(0.07, 10_000))
            value, low, high = Measured(job, tally).estimate(name)
            assert max(high - value, value - low) <= 0.07
            hits += low <= truth <= high
    assert 0.91 < hits / 200 < 0.99
