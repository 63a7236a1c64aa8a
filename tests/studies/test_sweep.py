import numpy as np
import pytest

import balance
from balance._studies.varying import read_axes, vary_arguments


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3,5,7", [3, 5, 7]),
        ("0..4", [0, 1, 2, 3, 4]),
        ("0..10:5, 7, 5", [0, 5, 10, 7]),
        ("3.0,3", [3]),
        ("skip,pay", ["skip", "pay"]),
        ('"a,b",c', ["a,b", "c"]),
        ("[0,1,2],[2,2,2]", [[0, 1, 2], [2, 2, 2]]),
        ("{row=8,col=2},{row=6,col=3}", [{"row": 8, "col": 2}, {"row": 6, "col": 3}]),
    ],
)
def test_values_are_read_and_written_back(text, values):
    axes = read_axes([f"some.key[1]={text}"])
    assert axes == {"some.key[1]": values}
    assert read_axes(vary_arguments(axes)[1::2]) == axes


def test_python_takes_any_sequence():
    axes = read_axes({"a": np.arange(2), "b": range(2), "c": "0..1", "d": 5})
    assert axes == {"a": [0, 1], "b": [0, 1], "c": [0, 1], "d": [5]}


def test_each_point_is_a_run(answer):
    points = answer("sweep standard --vary Church.Cost=3,7 --vary players=2..3 --games 150 --seed 4")["points"]
    assert [point["set"] for point in points] == [{"Church.Cost": c, "players": p} for c in (3, 7) for p in (2, 3)]
    run = answer("run standard --set church.cost=3 --players 3 --games 150 --seed 4")["metrics"]
    assert points[1]["metrics"] == {name: run[name] for name in points[1]["metrics"]}
    assert "win_rate.seat.3" in points[1]["metrics"].keys() - points[0]["metrics"].keys()


@pytest.mark.parametrize("as_target", [False, True])
def test_a_metric_by_round_is_counted_once_it_is_asked_for(as_target):
    name = "round.gold.winner.3"
    rules = balance.load("standard", {"targets": {name: {"min": 0}}} if as_target else {})
    options = {"games": 150, "metrics": [] if as_target else [name]}
    wanted = balance.run(rules, games=150).summary["metrics"][name]
    assert balance.sweep(rules, {"church.cost": [7]}, **options).summary["points"][0]["metrics"][name] == wanted
    compared = balance.compare(rules, changes={"church.cost": 5}, **options)
    assert compared.summary["differences"][name]["a"] == wanted["value"] > 0


def test_several_player_counts_are_one_more_key(answer):
    points = answer("sweep standard --players 2,4 --games 10")["points"]
    assert [(point["set"], point["players"]) for point in points] == [({"game.players": n}, n) for n in (2, 4)]


def test_the_table_is_tidy_and_the_findings_name_what_moved():
    result = balance.sweep("standard", {"church.cost": [2, 40]}, games=200)
    table = result.tables["points"]
    assert list(table) == ["church.cost", "games", "metric", "value", "low", "high"]
    built = table[table["metric"] == "built.church"].set_index("church.cost")["value"]
    assert built[2] > built[40] + 3
    assert any(text.startswith("Fewer church tiles are built as we raise the cost") for text in result.findings)


def test_threads_change_nothing():
    one, two = (balance.sweep("standard", "church.cost=3,4", games=300, threads=n).summary for n in (1, 2))
    assert one == two


def test_precision_is_reached_at_every_point():
    summary = balance.sweep("standard", {"game.players": [2, 4]}, precision=0.025).summary
    rates = [e for point in summary["points"] for name, e in point["metrics"].items() if name.startswith("win_rate")]
    assert summary["precision"]["met"]
    assert 0.02 < max(rate["high"] - rate["low"] for rate in rates) / 2 <= 0.025


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "at least one key"),
        ("--vary church.cost", "has no values"),
        ("--vary church.cost=", "is not a value"),
        ("--vary church.cost=3,,4", "is not a value"),
        ("--vary church.cost=5..3", "from low to high"),
        ("--vary church.cost=1..3:0", "is empty"),
        ("--vary church.cost=0.5..3", "whole numbers"),
        ("--vary church.cost=[1,2", "--vary church.cost"),
        ("--vary church.cots=1,2", "Did you mean church.cost?"),
        ("--vary church.cost=3,-1", "--vary church.cost=-1"),
        ("--vary start.gold=3,20", "the bank has only 51"),
        ("--vary church.cost=0..999999999999", "too many values"),
        ("--vary church.cost=0..99 --vary walls.side_cost=0..99", "10,000 points, and the limit is 1,000"),
        ("--vary church.cost=1,2 --vary church.cost=3", "set the same rule"),
        ("--vary start.gold=1,2 --vary start.gold[1]=3", "set the same rule"),
        ("--vary game.players=2,3 --players 4", "both set the number of players"),
        ("--vary game.players=4,2 --bots balanced,random,random,random", "4 bots"),
    ],
)
def test_bad_input_is_refused(refusal, arguments, message):
    assert message in refusal(f"sweep standard {arguments}")
