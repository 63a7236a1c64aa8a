import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balance import InputError, load
from balance._files.words import key_text
from balance._game.scenario import by_seat, changes, from_data, parse_setting, to_data, value_at, with_overrides

TILE = {"supply": "neutral", "copies": 1, "width": 1, "height": 1, "permits": 1, "cost": 1}


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("church.cost = 6", "church.cost", 6),
        ("permits.costs=[0,1,1]", "permits.costs", [0, 1, 1]),
        ("bank.shortage=pay", "bank.shortage", "pay"),
        ("game.colours=[red, blue]", "game.colours", ["red", "blue"]),
        ("church.site={row=6,col=2}", "church.site", {"row": 6, "col": 2}),
        ('buildings."=1+1".cost=2', 'buildings."=1+1".cost', 2),
        ("name==1+1", "name", "=1+1"),
    ],
)
def test_settings(text, key, value):
    assert parse_setting(text) == (key, value)


@pytest.mark.parametrize("text", ["church.cost", "=3", "church.cost=", "permits.costs=[1,2"])
def test_malformed_settings(text):
    with pytest.raises(InputError):
        parse_setting(text)


@pytest.mark.parametrize(
    ("key", "value", "whole", "expected"),
    [
        ("church.cost", np.int64(6), "church.cost", 6),
        ("permits.costs", (1, 1, 1, 1, np.int8(1)), "permits.costs", [1] * 5),
        ("permits.costs", np.arange(1, 6), "permits.costs", [1, 2, 3, 4, 5]),
        ("Permits.Costs[4]", 3, "permits.costs", [0, 1, 2, 3, 3]),
        ("start.gold[2]", 5, "start.gold", [3, 3, 5, 3]),
        ("permits.compensation[1]", 9, "permits.compensation", [0, 9, 2, 3, 4]),
        ("trade.fields[1].Points", 5, "trade.fields[1]", {"row": 12, "col": 5, "points": 5}),
        ("walls.stack[0]", "Tower", "walls.stack[0]", "tower"),
        ("board.columns.4", 12, "board.columns", {"2": 5, "3": 7, "4": 12}),
        ("buildings.Tavern.income", "none", "buildings.tavern.income", None),
        ("targets.turns.mean.max", 90, 'targets."turns.mean".max', 90),
        ("run.bots", "random", "run.bots", ["random"]),
    ],
)
def test_an_override_reaches_its_key_and_leaves_the_original(standard, key, value, whole, expected):
    assert value_at(with_overrides(standard, {key: value}), whole) == expected
    assert standard == load("standard")


def test_a_shorthand_can_be_read_by_index():
    assert value_at(load("standard"), "start.gold[3]") == 3
    assert value_at(load("steep-costs"), "permits.compensation[4]") == 7


def test_longer_seat_lists_serve_fewer_players(standard):
    scenario = with_overrides(standard, {"start.gold": [1, 2, 40, 40], "game.players": 2})
    assert by_seat(scenario.start.gold, 2) == [1, 2]


def test_changes_hold_rules_only_and_index_lists_of_equal_length(standard):
    overrides = {"permits.costs": [0, 1, 2, 3, 3], "trade.thresholds": [4], "run.seed": 5, "name": "other"}
    assert changes(standard, with_overrides(standard, overrides)) == [
        ("permits.costs[4]", 4, 3),
        ("trade.thresholds", [3, 5, 7, 9, 11], [4]),
    ]


@pytest.mark.parametrize(
    "overrides",
    [
        {"permits.values": [2, 2], "permits.costs": [5, 0]},
        {"walls.stack": [], "trade.thresholds": [], "trade.fields": []},
        {"bank.gold": 12, "bank.influence_per_colour": 0, "start.influence": 0},
        {"buildings.hall.copies": 0, "buildings.well.cube_rows": [0, 0, 0], "church.cost": 0},
        {"game.players": 2, "game.colours": ["red", "blue"], "board.huts.green.small_hut.col": 8},
    ],
)
def test_odd_but_playable_rules_are_accepted(standard, overrides):
    scenario = with_overrides(standard, overrides)
    assert {key: value_at(scenario, key) for key in overrides} == overrides


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"church.cots": 1}, "Did you mean church.cost?"),
        ({"permits.cost[1]": 1}, "Did you mean permits.costs?"),
        ({"buildings.tavren.cost": 1}, "Did you mean buildings.tavern?"),
        ({"bank.shortage": "skp"}, 'Did you mean "skip"?'),
        ({"church.cost": 2.5}, "a whole number from 0 to 999, not 2.5"),
        ({"church.cost": True}, "not true"),
        ({"church.cost": "1.000"}, 'not "1.000"'),
        ({"church.cost": float("nan")}, "not NaN"),
        ({"church.site.row": 7}, "one of 2, 3, 4, 5, 6, 8"),
        ({"game.max_turns": 10**9}, "from 1 to 10000"),
        ({"permits.costs[5]": 1}, "past the end of a list of 5"),
        ({"permits.costs[-1]": 1}, "is not a key"),
        ({"church.cost[0]": 1}, "not a list"),
        ({"permits.values": [1] * 9}, "has 9 entries, but must be a list of 1 to 8"),
        ({"permits.costs": [1, 2]}, "permits.costs has 2 entries, but permits.values has 5"),
        ({"start.gold": [3, 3, 3]}, "3 entries for 4 players"),
        ({"game.colours": ["red", "red", "blue", "green"]}, "lists red twice"),
        ({"bank.influence_per_colour": 1}, "take 4 influence cards, but the bank has only 3"),
        ({"church.site.row": 3}, "the church cannot fit"),
        ({"church.site.col": 3, "game.players": 2}, "the church cannot fit"),
        ({"board.huts.red.small_hut.col": 2}, "overlaps board.huts.red.small_hut at row 4, col 2"),
        ({"board.huts.red.large_hut": {"row": 6, "col": 2}}, "overlaps church.site at row 8"),
        ({"board.huts.red.large_hut.row": 12}, "reaches outside the city"),
        ({"board.huts.red.smal_hut.row": 2}, "Did you mean small_hut?"),
        ({"buildings.dock": {"supply": "starter", "width": 1, "height": 1}}, "board.huts.red.dock is missing"),
        ({"buildings.well.cube_rows": [1]}, "rows count from 0 to 0"),
        ({"buildings.well.permits": 2}, "covers at most 1"),
        ({"buildings.Wall": TILE}, "Rename it"),
        ({'buildings."permit.1"': TILE}, "Rename it"),
        ({"buildings": {f"tile{n}": TILE for n in range(16)}}, "25 kinds; the limit is 24"),
        ({"trade.fields[1].row": 2}, "row 2, col 5 twice"),
        ({"trade.fields": [{"row": 2, "col": 5}]}, "missing trade.fields[0].points"),
        ({"targets.seat_gap": {"min": 2, "max": 1}}, "min 2 is above max 1"),
        ({"tolerances.seat_gap": -1}, "a number of 0 or more"),
        ({"extends": "player-aid"}, "only be set in a file"),
    ],
)
def test_refusals_name_the_cause(standard, overrides, message):
    with pytest.raises(InputError, match=rf"^--set: .*{re.escape(message)}"):
        with_overrides(standard, overrides)


def every_key(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for part, entry in inner:
        yield key_text((*path, part))
        yield from every_key(entry, (*path, part))


WORDS = st.sampled_from(["", "none", "red", "starter", "row", "min", "tower", "cost", "4", "a.b"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 13) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=6,
)


@settings(max_examples=300, deadline=None)
@given(st.dictionaries(st.sampled_from(list(every_key(to_data(load("standard"))))), VALUES, max_size=2))
def test_any_override_gives_a_sound_scenario_or_a_clear_error(standard, overrides):
    try:
        scenario = with_overrides(standard, overrides)
    except InputError as error:
        assert str(error).startswith("--set")
    else:
        assert from_data(to_data(scenario), "stored") == scenario
