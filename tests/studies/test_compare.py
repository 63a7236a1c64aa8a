import json
import math
from pathlib import Path

import pytest

import balance
from balance._game.bots.scripts.resolve import style_names
from balance._metrics.catalogue import metrics_of
from balance._metrics.intervals import normal_quantile
from balance._metrics.measure import Difference
from balance._studies.compare.robust import agreement
from balance._studies.compare.verdicts import Comparison, Judged, verdict

LIBRARY = {"supply": "neutral", "copies": 4, "width": 1, "height": 1, "permits": 1, "cost": 1, "cube_rows": [0]}


@pytest.fixture(scope="module")
def cheap_church():
    return balance.compare("standard", changes={"church.cost": 2}, games=1500)


@pytest.mark.parametrize(
    ("value", "low", "high", "expected"),
    [
        (0, 0, 0, "same"),
        (0.5, 0.4, 0.6, "same"),  # sure, but too small to matter
        (0.9, 0.7, 1.1, "undecided"),
        (1.5, 0.1, 2.9, "higher"),
        (-1.5, -2.9, -0.1, "lower"),
        (3, -0.1, 6.1, "undecided"),
        (3, math.nan, math.nan, "undecided"),
    ],
)
def test_a_verdict_needs_both_size_and_certainty(value, low, high, expected):
    assert verdict(value, low, high, 1) == expected


@pytest.mark.parametrize("games", [1, 200])
def test_a_scenario_against_itself_shows_no_difference(answer, games):
    summary = answer(f"compare standard standard --games {games}")
    rows = summary["differences"].values()
    assert {(row["value"], row["low"], row["high"], row["verdict"]) for row in rows} == {(0, 0, 0, "same")}
    assert summary["example"] is None


def test_the_sides_are_those_of_run(cheap_church):
    after = balance.run(balance.load("standard", {"church.cost": 2}), games=1500).metrics["value"]
    rows = cheap_church.summary["differences"]
    assert {name: row["b"] for name, row in rows.items()} == {name: after[name] for name in rows}
    assert all(row["value"] == row["b"] - row["a"] for row in rows.values())


def test_it_leads_with_the_change_and_what_it_did(cheap_church):
    assert cheap_church.summary["differences"]["built.church"]["verdict"] == "higher"
    assert "more church tiles are built" in cheap_church.findings[0]
    assert any(text.startswith("More church tiles are built") for text in cheap_church.findings[1:5])


def test_verdicts_are_corrected_and_intervals_are_not():
    """Other seeds change nothing, so every difference is noise."""
    rules = balance.load("standard", {"tolerances": {"*": 0}})
    results = [balance.compare(rules, changes={"run.seed": seed}, games=400) for seed in (2, 3, 4, 5)]
    rows = [row for result in results for row in result.summary["differences"].values() if row["low"] != row["high"]]
    outside = [row for row in rows if row["low"] > 0 or row["high"] < 0]
    moved = [row for row in rows if row["verdict"] in ("higher", "lower")]
    assert 0 < len(outside) < 0.2 * len(rows)
    assert len(moved) < len(outside) / 3


def test_pairing_narrows_the_interval_of_a_small_change():
    row = balance.compare("standard", changes={"game.max_turns": 85}, games=1000).summary["differences"]["built.wall"]
    alone = balance.run("standard", games=1000).metrics.loc["built.wall"]
    assert row["high"] - row["low"] < (alone["high"] - alone["low"]) / 2


def test_few_games_do_not_show_a_rare_event_to_be_the_same():
    rows = balance.compare("standard", "flat-costs", games=20).summary["differences"]
    assert rows["unfinished.rate"]["verdict"] == "undecided"
    assert rows["gold.in.start"]["verdict"] == "same"


def test_the_example_game_parts_where_it_says(cli, answer, monkeypatch):
    example = answer("compare standard --change church.cost=2 --games 200 --seed 9 --out here")["example"]
    monkeypatch.chdir("here")
    commands = [example[side]["trace"].removeprefix("balance ").removesuffix(" --text") for side in "ab"]
    logs = [list(map(json.loads, cli(command).stdout.splitlines())) for command in commands]
    assert [log[-1]["winner"] for log in logs] == [example[side]["winner"] for side in "ab"]
    assert logs[0][-1]["winner"] != logs[1][-1]["winner"]

    def until(turn):
        steps = ([step for step in log[1:-1] if step["turn"] <= turn] for log in logs)
        return [
            [(step["action"], [p["influence"] for p in step["state"]["players"].values()]) for step in s] for s in steps
        ]

    (a, b), (later_a, later_b) = until(example["turn"] - 1), until(example["turn"])
    assert a == b
    assert later_a != later_b


def test_rule_sets_may_have_different_metrics():
    result = balance.compare("standard", changes={"buildings.library": LIBRARY, "game.players": 3}, games=100)
    assert result.summary["only_b"]["built.library"]["value"] > 0
    assert "win_rate.seat.4" in result.summary["only_a"]
    assert not {"built.library", "win_rate.seat.4"} & result.summary["differences"].keys()
    assert any("The new library is built" in text for text in result.findings)


def test_set_changes_both_sides_and_the_result_can_be_made_again(answer, monkeypatch):
    summary = answer("compare standard flat-costs --set church.cost=5 --metric rule.R5.pirates --games 100 --out here")
    assert all(change["key"].startswith("permits.costs") for change in summary["other"]["changes"])
    assert "rule.R5.pirates" in summary["differences"]
    monkeypatch.chdir("here")
    assert answer(summary["reproduce"].removeprefix("balance "))["differences"] == summary["differences"]


def test_precision_applies_to_the_paired_win_rates():
    summary = balance.compare("standard", "flat-costs", precision=0.03).summary
    widths = [row["high"] - row["low"] for name, row in summary["differences"].items() if name.startswith("win_rate")]
    assert summary["precision"]["met"] and 0.02 < max(widths) / 2 <= 0.03
    assert summary["games"] < 2 * (normal_quantile(0.95) / 0.03) ** 2 * 2 * 0.25 * 0.75
    assert (
        balance.compare("standard", "flat-costs", games=summary["games"]).summary["differences"]
        == summary["differences"]
    )


def test_precision_stops_at_the_cap_and_says_so():
    result = balance.compare("standard", "flat-costs", precision=1e-9, games=50, max_games=300)
    assert (result.summary["games"], result.summary["precision"]["met"]) == (300, False)
    assert "--max-games" in result.findings[-1]


def test_precision_gives_up_when_no_game_finishes():
    summary = balance.compare("standard", changes={"game.max_turns": 2}, precision=0.01).summary
    assert (summary["games"], summary["precision"]["met"]) == (1000, False)


def test_robust_repeats_with_every_style_and_retrained_bots(tmp_path):
    result = balance.compare(
        "standard", changes={"start.gold": 5}, games=60, robust=True, out=tmp_path, second_opinion=False
    )
    robust = result.summary["robust"]
    assert list(robust["differences"]) == ["balanced", *style_names(), "retrained", "expert"]
    assert len({found["turns.mean"]["a"] for found in robust["differences"].values()}) >= 1 + len(style_names())
    assert robust["agreement"]["gold.in.start"] == "holds"
    assert Path(tmp_path, "plots", "robust.png").is_file()


def test_agreement_tells_what_holds_from_what_depends_on_the_bot():
    metrics = metrics_of(balance.load("standard"), ["balanced"] * 4)
    found = {
        "built.hall": [(6, "higher"), (5, "higher"), (8, "higher")],
        "built.well": [(2, "higher"), (1, "undecided"), (0, "same")],
        "built.wall": [(-2, "lower"), (-1.2, "undecided"), (-2, "lower")],
        "turns.mean": [(24, "higher"), (25, "higher"), (5, "higher")],
    }

    def judged(name, value, verdict):
        return Judged(metrics[name], Difference(0, value, value, value - 0.3, value + 0.3), 1, verdict)

    repeats = {str(bot): Comparison({n: judged(n, *found[n][bot]) for n in found}, {}, {}) for bot in range(3)}
    assert list(agreement(repeats).values()) == ["holds", "depends", "undecided", "depends"]
    repeats["2"] = repeats["2"]._replace(unconfirmed={"built.hall"})  # the four networks only agree on average
    assert agreement(repeats)["built.hall"] == "undecided"


def test_a_gap_that_closes_is_lower():
    row = balance.compare("standard", changes={"start.gold": 3}, overrides={"start.gold": [12, 3, 3, 3]}, games=1500)
    assert row.summary["differences"]["seat_gap"]["verdict"] == "lower"
    # Where the second side is even, any pair may be its widest.
    row = balance.compare("standard", "seat-fix", games=12_000).summary["differences"]["seat_gap"]
    assert row["high"] < -0.02


def test_a_change_that_no_game_met_is_not_known_to_be_nothing():
    summary = balance.compare("standard", changes={"game.max_turns": 300}, games=500).summary
    row = summary["differences"]["unfinished.rate"]
    assert summary["identical"] and row["low"] < -3 / 500 and row["high"] > 3 / 500


@pytest.mark.parametrize("command", ["run standard", "compare standard --change church.cost=5"])
def test_several_player_counts_give_each_counts_own_summary(answer, monkeypatch, command):
    summary = answer(f"{command} --players 4,2 --games 40 --out here")
    assert summary["players"] == [2, 4]
    assert summary["by_players"] == {count: answer(f"{command} --players {count} --games 40") for count in "24"}
    monkeypatch.chdir("here")
    again = answer(summary["reproduce"].removeprefix("balance "))["by_players"]["2"]
    assert all(again.get(key) == summary["by_players"]["2"].get(key) for key in ("metrics", "differences"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--change church.cots=3", "--change: unknown key church.cots"),
        ("nowhere", "neither a file nor a shipped scenario"),
        ("--metric turns.meen", "Did you mean turns.mean?"),
        ("--precision 2", "--precision"),
        ("--max-games 10", "caps --precision"),
    ],
)
def test_bad_input_is_refused(refusal, arguments, message):
    assert message in refusal(f"compare standard {arguments}")
