"""H1 to H9 as keys: reading, inheriting, overriding and writing them."""

import json
import pickle

import pytest

from balance import InputError, load, validate
from balance._game.scenario import (
    changes,
    from_data,
    layer_between,
    rules_data,
    to_data,
    to_toml,
    toml_text,
    value_at,
    with_overrides,
)

EVERYTHING = """
game = { target_cubes = { 2 = 8, 3 = 7 }, ending = "round", church_ends = { 2 = true } }
start = { gold = { 2 = [3, 4], 4 = [3, 3, 4, 4] }, cubes = [0, 0, 1, 1] }
hand = { gold = { 2 = 9 }, influence = 4 }
permits.costs = [0, 1, 2, 3, { 3 = 6 }]
church.cost = [5, 6, 8]
walls.east_cost = { 2 = [3, 4] }

[buildings]
well = { income = { gold = 2, influence = 1 }, protected = true, trade = 2, cost = [3, 4, 5] }
tavern.income = { 2 = "gold", 3 = { influence = 2 } }
merchant.income.gold = { 2 = 3 }

[powers.masons]
holder = "Building.Well"
adjust = { "walls.side_cost" = -1, walls.east_cost = { 2 = -1, 3 = -2, 4 = -3 } }

[powers.alms]
holder = "last"
when = "turn"
gain = { gold = 1 }

[targets]
turns.mean = { max = { 2 = 40, 3 = 60, 4 = "none" } }
"""


@pytest.fixture
def house(write):
    return load(write(EVERYTHING, "house.toml"))


def at(scenario, players):
    return with_overrides(scenario, {"game.players": players})


def test_attributes_are_those_of_the_player_count(house):
    two = at(house, 2)
    three = load(two, {"game.players": 3})
    four = at(three, 4)
    assert four == house
    assert [one.game.target_cubes for one in (two, three, four)] == [8, 7, 10]
    assert [one.start.gold for one in (two, three, four)] == [[3, 4], 3, [3, 3, 4, 4]]
    assert [one.hand.gold for one in (two, three, four)] == [9, None, None]
    assert [one.game.church_ends for one in (two, three, four)] == [True, False, False]
    assert [one.permits.costs[4] for one in (two, three, four)] == [4, 6, 4]
    assert [one.walls.east_cost for one in (two, three, four)] == [[3, 4], 4, 4]
    assert [one.powers["masons"].adjust["walls.east_cost"] for one in (two, three, four)] == [-1, -2, -3]
    assert [tuple(dict(one.buildings["tavern"].pays).values()) for one in (two, three, four)] == [
        (1, 0),
        (0, 2),
        (0, 1),
    ]
    assert [one.buildings["merchant"].pays.gold for one in (two, three, four)] == [3, 1, 1]
    assert (two.targets["turns.mean"].max, three.targets["turns.mean"].max, four.targets) == (40, 60, {})


def test_logs_get_plain_values_and_only_the_rules_in_use(house, standard):
    rules = rules_data(at(house, 2))
    assert (rules["game"]["target_cubes"], rules["hand"]) == (8, {"gold": 9, "influence": 4})
    assert rules["buildings"]["tavern"]["income"] == "gold"
    assert rules["buildings"]["merchant"]["income"] == {"gold": 3}
    assert list(rules["powers"].items()) == [
        ("alms", {"holder": "last", "when": "turn", "gain": {"gold": 1}}),
        ("masons", {"holder": "building.well", "adjust": {"walls.side_cost": -1, "walls.east_cost": -1}}),
    ]
    spelled_out = {"hand.gold": "none", "game.ending": "at_once", "buildings.merchant.income": {"gold": 1}}
    assert rules_data(load(standard, spelled_out)) == rules_data(standard)
    assert not {"hand", "powers", "expert"} & set(rules_data(standard))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_way_of_storing_keeps_every_count(house, write, players):
    scenario = at(house, players)
    assert from_data(json.loads(json.dumps(to_data(scenario))), "stored") == scenario
    assert load(write(to_toml(scenario), extends=None)) == scenario
    assert pickle.loads(pickle.dumps(scenario)) == scenario


@pytest.mark.parametrize(
    ("key", "value", "changed"),
    [
        ("game.target_cubes.3", 9, ["game.target_cubes.3: 7 -> 9"]),
        ("game.target_cubes", 8, ["game.target_cubes.3: 7 -> 8", "game.target_cubes.4: 10 -> 8"]),
        ("bank.gold.2", 30, ["bank.gold.2: 51 -> 30"]),
        ("church.cost[1]", 7, ["church.cost[1]: 6 -> 7"]),
        ("church.cost.2[1]", 7, ["church.cost.2[1]: 6 -> 7"]),
        ("church.cost[1].2", 7, ["church.cost.2[1]: 6 -> 7"]),
        ("permits.costs[0]", 1, [f"permits.costs.{count}[0]: 0 -> 1" for count in (2, 3, 4)]),
        ("start.cubes[1]", 2, ["start.cubes[1]: 0 -> 2"]),
        ("trade.fields[0].points.3", 1, ["trade.fields.3[0].points: 2 -> 1"]),
        ("board.columns.3", 8, ["board.columns.3: 7 -> 8"]),
        ("powers.alms.gain.gold", 2, ["powers.alms.gain.gold: 1 -> 2"]),
        ("powers.masons.adjust.walls.side_cost", -2, ['powers.masons.adjust."walls.side_cost": -1 -> -2']),
        ('powers.masons.adjust."walls.east_cost".3', 0, ['powers.masons.adjust."walls.east_cost".3: -2 -> 0']),
        (
            "buildings.small_hut.income.gold",
            2,
            ['buildings.small_hut.income: "influence" -> { gold = 2, influence = 1 }'],
        ),
        ("buildings.small_hut.income", {"gold": 2}, ['buildings.small_hut.income: "influence" -> { gold = 2 }']),
        ("buildings.small_hut.income.2", "gold", ['buildings.small_hut.income.2: "influence" -> "gold"']),
        ("targets.turns.mean.max.3", 55, []),
    ],
)
def test_one_value_can_be_set_and_read(house, key, value, changed):
    after = with_overrides(house, {key: value})
    assert list(map(str, changes(house, after))) == changed
    found = value_at(after, key)
    assert found == (value | {"influence": 0} if isinstance(value, dict) else value)
    assert not changes(with_overrides(house, {change.key: change.new for change in changes(house, after)}), after)


def test_changes_as_played_leave_other_counts_out(standard):
    other = load(standard, {"game.target_cubes.3": 7})
    assert (len(changes(standard, other)), changes(standard, other, as_played=True)) == (1, [])


def test_powers_are_inherited_changed_and_removed(house, write):
    child = load(write("powers.alms = false\n[powers.Masons.adjust]\n'church.cost' = -2", extends="house.toml"))
    assert list(child.powers) == ["masons"]
    assert child.powers["masons"].adjust == {"walls.side_cost": -1, "walls.east_cost": -3, "church.cost": -2}


def test_a_layer_turns_one_scenario_into_the_other(house, standard, write):
    there = load(write(toml_text(layer_between(standard, house))))
    back = load(write(toml_text(layer_between(house, standard)), extends="house.toml"))
    assert (changes(there, house), changes(back, standard)) == ([], [])
    assert at(there, 3).targets == at(house, 3).targets


def test_a_change_of_player_count_is_all_that_its_layer_says(house):
    assert layer_between(house, at(house, 3)) == {"game": {"players": 3}}


def test_a_target_for_another_count_must_name_a_metric_too(standard):
    bounds = {"max": {"2": "none", "3": "none", "4": 0.3}}
    validate(standard, overrides={"game.players": 2, "targets": {"win_rate.seat.4": bounds}})
    with pytest.raises(InputError, match="Did you mean seat_gap"):
        validate(standard, overrides={"game.players": 2, "targets": {"seat_gaps": bounds}})


def test_names_may_be_player_counts(standard):
    tile = {"supply": "neutral", "copies": 1, "width": 1, "height": 1, "permits": 1, "cost": [2, 3]}
    power = {"holder": "building.2", "adjust": {"buildings.2.cost": -1}}
    scenario = load(standard, {"buildings.2": tile, "powers.3": power, "buildings.2.cost[1]": 4})
    assert (scenario.buildings["2"].cost, scenario.powers["3"].adjust) == ([2, 4], {"buildings.2.cost": -1})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("game.players = { 2 = 2 }", "game.players must be a whole number"),
        ("game.target_cubes = { 5 = 8 }", r"game.target_cubes.5 names no player count. Choose from: 2, 3, 4"),
        ("game.target_cubes = { two = 8 }", "by player count has the keys 2, 3, 4"),
        ("game.target_cubes = { 2 = 0 }", "game.target_cubes.2 must be a whole number from 1"),
        ("game.target_cubes = { 2 = { 3 = 8 } }", "for one player count already"),
        ("targets.seat_gap.max = { 2 = 0.1 }", "no value for 3 or 4 players, and inherits none"),
        ("church.cost = []", "church.cost has 0 entries"),
        ("start.cubes = [0, 0, 0, 10]", "Keep it below game.target_cubes"),
        ("start.cubes = [0, 1]", "start.cubes has 2 entries for 4 players"),
        ("buildings.well.income = { gld = 2 }", "Did you mean buildings.well.income.gold"),
        ("powers.a = false", 'there is no power "a" to remove'),
        ("powers.a = { when = 'turn', gain.gold = 1 }", "needs a holder"),
        ("powers.a = { holder = 'all' }", "does nothing"),
        ("powers.a = { holder = 'all', when = 'turn' }", "powers.a.when needs a gain"),
        ("powers.a = { holder = 'all', gain.gold = 1 }", "powers.a.gain needs an event"),
        ("powers.a = { holder = 'building.wel', adjust.church.cost = 1 }", 'holder .* Did you mean "building.well"'),
        ("powers.a = { holder = 'red', adjust.church.cost = 1 }", 'Did you mean "colour.red"'),
        ("powers.a = { holder = 'seat.0', adjust.church.cost = 1 }", 'Did you mean "seat.'),
        ("powers.a = { holder = 'all', adjust.wall.side_cost = 1 }", 'adjust .* Did you mean "walls.side_cost"'),
        ("powers.a = { holder = 'all', adjust.church.cost = 1000 }", "from -999 to 999"),
        ("powers.a = { holder = 'all', when = 'biuld', gain.gold = 1 }", 'when .* Did you mean "build"'),
        ("\n".join(f"powers.p{n} = {{ holder = 'all', adjust.church.cost = 1 }}" for n in range(17)), "limit is 16"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_house_rules_name_the_key_and_the_fix(write, body, message):
    with pytest.raises(InputError, match=rf"mine\.toml: .*{message}"):
        load(write(body))
