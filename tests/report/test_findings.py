"""Which findings a run gets. Most cases set the metrics by hand, so that they do not hang on how the bots play."""

import pytest

import balance
from balance._game.job import make_job
from balance._metrics.intervals import Estimate
from balance._metrics.measure import Measured
from balance._runner.session import open_session
from balance._studies.run.findings import findings as run_findings


def measure(overrides):
    job = make_job(balance.load("standard", overrides=overrides), games=200)
    with open_session("run", threads=1) as session:
        return Measured(job, *session.play([job], "Playing"))


@pytest.fixture(scope="module")
def standard():
    return measure({})


def findings(measured, **figures):
    """Of a run in which nothing stands out but `figures`, whose names have __ for a dot."""
    calm = {"win_rate.": 0.25, "built.": 2, "used.": 2, "permits.placed.": 2, "permits.pick_rate.": 0.4, "cubes.": 1}
    calm |= {"buildings.pick_rate.": 0.4, "rule.": 1, "leader_wins.": 0.4, "idle.": 0, "shortage.": 0}
    calm |= {"unfinished.": 0, "seat_gap": 0, "colour_gap": 0}
    estimates = measured.estimates()
    for prefix, value in calm.items():
        estimates |= {name: Estimate(value, value, value) for name in estimates if name.startswith(prefix)}
    for name, numbers in figures.items():
        assert name.replace("__", ".") in estimates
        estimates[name.replace("__", ".")] = Estimate(*numbers)
    return run_findings(measured, estimates)


CONCERNS = {
    "unfinished__rate": ((0.302, 0.291, 0.313), "Games stall with balanced bots: 30.2% (29.1 to 31.3)", "snags"),
    "shortage__rate": ((0.2, 0.18, 0.22), "The bank runs dry in 20% (18 to 22)", "snags"),
    "leader_wins__halfway": ((0.8, 0.78, 0.82), "The leader runs away", "leader_wins"),
    "cubes__winner__church": ((4.6, 4.5, 4.7), "Winners lean on the church", "cube_sources"),
    "idle__rate": ((0.35, 0.34, 0.36), "Many turns are empty", "snags"),
    "buildings__pick_rate__hall": ((0.9, 0.89, 0.91), "build the hall in 90%", "building_picks"),
    "built__well": ((0.01, 0.005, 0.02), "all but dead with balanced bots: the well.", "built"),
    "built__church": ((8.9, 8.8, 9), "The church sells out", "supplies"),
    "colour_gap": ((0.03, 0.02, 0.04), "has the edge", "win_rate_colour"),
}


def test_a_calm_run_gets_plain_facts_only(standard):
    seats, length, leader = findings(standard)
    assert seats.text.startswith("The seats are even")
    assert "on average" in length.text
    assert "runs away" not in leader.text and "correlation" in leader.text


@pytest.mark.parametrize("metric", CONCERNS)
def test_a_concern_comes_first_with_its_plot_and_the_bots(standard, metric):
    numbers, words, plot = CONCERNS[metric]
    first = findings(standard, **{metric: numbers})[0]
    assert words in first.text and "balanced bots" in first.text
    assert (first.plot, first.metric, first.figure.value) == (plot, metric.replace("__", "."), numbers[0])


@pytest.mark.parametrize("metric", CONCERNS)
def test_a_wide_interval_raises_no_concern(standard, metric):
    (value, _, _), words, _ = CONCERNS[metric]
    assert not any(words in finding.text for finding in findings(standard, **{metric: (value, 0, value + 1)}))


def test_the_seven_largest_come_in_order_of_size(standard):
    found = findings(standard, **{metric: numbers for metric, (numbers, _, _) in CONCERNS.items()})
    assert len(found) == 7
    assert all(words in finding.text for finding, (_, words, _) in zip(found, CONCERNS.values(), strict=False))


@pytest.mark.parametrize(
    ("gap", "start"),
    [
        ((0.06, 0.05, 0.07), "Seat 3 has the edge"),
        ((0.012, 0.004, 0.02), "Seat 3 has a possibly small edge"),
        ((0.06, 0, 0.2), "No seat is shown to have an edge"),
        ((0.005, 0.004, 0.006), "The seats are even"),  # certain, but too small to matter
    ],
)
def test_a_seat_gap_is_judged_by_its_interval_and_tolerance(standard, gap, start):
    rates = {"win_rate__seat__3": (0.28, 0.27, 0.29), "win_rate__seat__2": (0.22, 0.21, 0.23)}
    text = findings(standard, seat_gap=gap, **rates)[0].text
    assert text.startswith(start)
    assert ("more than seat 2" in text) == start.startswith("Seat")


def test_a_scenario_sets_its_own_tolerance():
    lenient = measure({"tolerances.seat_gap": 0.1})
    assert findings(lenient, seat_gap=(0.06, 0.05, 0.07))[0].text.startswith("The seats are even")


def test_a_stronger_bot_is_not_taken_for_a_runaway_leader():
    found = balance.run("standard", bots="random,balanced,random,random", games=300).findings
    assert found[0].startswith("The bots are not evenly matched: balanced wins")
    assert not any("runs away" in text for text in found)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"church.cost": 999}, "the church"),
        ({"bank.gold": 13}, "The bank runs dry"),
        ({"start.gold": [0, 0, 30, 0]}, "Seat 3 has the edge"),
    ],
)
def test_a_broken_rule_is_found(overrides, words):
    result = balance.run(balance.load("standard", overrides=overrides), games=500)
    assert any(words in text for text in result.findings)
