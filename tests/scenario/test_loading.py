import json
import pickle

import pytest

from balance import InputError, load
from balance._game.scenario import changes, find_scenario, from_data, rules_data, shipped_names, to_data, to_toml
from balance._limits import MAX_EXTENDS_DEPTH

TILE = {"supply": "neutral", "copies": 2, "width": 3, "height": 3, "permits": 4, "cost": 9, "cube_rows": [0, 0, 2]}


def test_attributes_mirror_the_file(standard):
    assert (standard.name, standard.game.players, standard.church.site.row) == ("standard", 4, 8)
    assert (standard.walls.side_spaces[4], standard.board.columns[2]) == (6, 5)
    assert standard.board.huts["red"]["small_hut"].col == 3
    assert list(standard.buildings)[:3] == ["small_hut", "large_hut", "wide_shop"]
    assert (standard.buildings["well"].income, standard.buildings["hall"].cube_rows) == (None, [0, 1])


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", shipped_names())
def test_shipped_scenarios_load_and_change_something(standard, name, players):
    assert load(name, {"game.players": players}).name == name
    assert bool(changes(standard, load(name))) == (name != "standard")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("player-aid", {"ship.repeat": "previous_roll", "permits.movable": "any"}),
        (
            "russian-2008",
            {
                "bank.gold": 56,
                "bank.influence_per_colour": 18,
                "bank.shortage": "pay",
                "permits.full_row": "nearest",
                "pirates.loot": "choose",
            },
        ),
    ],
)
def test_other_wordings(standard, name, expected):
    assert {change.key: change.new for change in changes(standard, load(name))} == expected


def test_extends_merges_tables_replaces_lists_and_keeps_no_name(write):
    write('name = "Base"\nchurch.cost = 5\ntrade.thresholds = [4]', "base.toml")
    child = load(write("church.site.row = 6", "deep/child.toml", extends="..\\base.toml"))
    assert (child.name, child.church.cost, child.church.site.row, child.church.site.col) == ("child", 5, 6, 2)
    assert child.trade.thresholds == [4]


def test_loose_spelling_gives_the_clean_result(write):
    clean = 'game.colours = ["red", "blue", "green", "yellow"]\nbuildings.tavern.cost = 4\nbank.shortage = "pay"'
    loose = 'Game.Colors = ["Red", "BLUE", "green", "yellow "]\nbuildings.Tavern.Cost = 4.0\nbank.shortage = "Pay"'
    assert load(write(clean)) == load(write(loose))


def test_a_complete_file_takes_the_standard_spelling_of_kinds(write, standard):
    text = find_scenario("standard").read_text().replace("tavern", "Tavern").replace("small_hut", '"Small Hut"')
    assert load(write(text, extends=None)) == standard


def test_metric_names_need_no_quotes(write):
    scenario = load(write('[targets]\nturns.mean = { max = 90 }\n[tolerances]\nturns.p10 = 2\n"built.*" = 0.5'))
    assert (scenario.targets["turns.mean"].min, scenario.targets["turns.mean"].max) == (None, 90)
    assert scenario.tolerances == {"turns.p10": 2, "built.*": 0.5}


@pytest.mark.parametrize("kind", ["<script>", "=1+1", "$x_{", "Caffè", 'a.b "c" [0]', "👩\u200d💻", "back\\slash"])
def test_any_printable_name_survives_every_form(write, standard, kind):
    scenario = load("standard", {"buildings": {kind: TILE}, "name": kind, "targets.seat_gap.max": 0.03})
    assert list(scenario.buildings)[-1] == kind
    assert load(write(to_toml(scenario), extends=None)) == scenario
    assert from_data(json.loads(json.dumps(to_data(scenario))), "stored") == scenario
    assert pickle.loads(pickle.dumps(scenario)) == scenario
    assert (
        load("standard", {change.key: change.new for change in changes(standard, scenario)}).buildings[kind].cost == 9
    )


def test_the_rules_alone_open_again(standard):
    data = rules_data(standard)
    assert not {"name", "run", "targets", "tolerances", "bots"} & set(data)
    assert changes(from_data(data, "log"), standard) == []


def test_removing_a_starter_removes_its_squares(write):
    scenario = load(write("[buildings]\nsmall_hut = false\nhall = false"))
    assert not {"small_hut", "hall"} & set(scenario.buildings)
    assert list(scenario.board.huts["red"]) == ["large_hut"]


def test_a_new_starter_may_carry_cubes_and_stand_on_the_harbour(write):
    rows = {"red": 2, "blue": 3, "green": 4, "yellow": 5}
    squares = "".join(f"{colour}.dock = {{ row = {row}, col = 0 }}\n" for colour, row in rows.items())
    tile = 'buildings.Dock = { supply = "starter", width = 1, height = 1, cube_rows = [0] }'
    assert load(write(f"{tile}\n[board.huts]\n{squares}")).board.huts["green"]["Dock"].row == 4


def test_an_error_names_the_file_that_holds_it(write):
    write("church.cost = -1", "base.toml")
    with pytest.raises(InputError, match=r"base\.toml: church\.cost must be a whole number from 0 to 999, not -1"):
        load(write("church.cost = 5", extends="base.toml"))


def test_an_unsound_set_up_names_the_file_that_caused_it(write):
    base = write("bank.gold = 5", "base.toml")
    with pytest.raises(InputError) as caught:
        load(write("church.cost = 5", extends="base.toml"))
    assert str(caught.value).startswith(f"{base}: the starting hands take 12 gold")


@pytest.mark.parametrize(
    ("body", "extends", "message"),
    [
        ("church.cost = 5", None, 'add extends = "standard"'),
        ("buildings.well.cost = 5", None, 'add extends = "standard"'),
        ("", "mine.toml", "forms a loop"),
        ("", "standrad", "Did you mean standard"),
        ("format = 2\nnovelty = 1", "standard", "format 2 is newer.*Install a newer"),
        ("[church]\ncost = 1\nCost = 2", "standard", "church.cost is given twice"),
        ("[church]\nextends = 'standard'", None, "belongs at the top"),
        ("players = 3", "standard", r"Did you mean game\.players"),
        ("church.cost = 0x" + "f" * 5000, "standard", "a huge number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_files_that_are_refused(write, body, extends, message):
    with pytest.raises(InputError, match=rf"mine\.toml: .*{message}"):
        load(write(body, extends=extends))


def test_the_depth_of_extends_is_limited(write):
    paths = [write("", "0.toml")]
    paths += [write("", f"{n}.toml", extends=f"{n - 1}.toml") for n in range(1, MAX_EXTENDS_DEPTH + 1)]
    assert load(paths[-2]).church.cost == 7
    with pytest.raises(InputError, match="files deep"):
        load(paths[-1])


@pytest.mark.parametrize("reference", ["", "nowhere/a.toml", "a\0b", "x" * 5000], ids=len)
def test_a_missing_scenario_lists_the_shipped_ones(reference):
    with pytest.raises(InputError, match="Choose from: standard"):
        load(reference)


def test_stored_data_from_a_newer_version_is_refused(standard):
    with pytest.raises(InputError, match="saved: format 2 is newer"):
        from_data(to_data(standard) | {"format": 2}, "saved")
