"""Sheets that could lose a tile or a cube in silence, and the house rules as people type them."""

import re
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from balance import InputError, load, show
from balance._game.scenario import changes, with_overrides

MISREAD = Path(__file__).parents[1] / "data" / "misread"
HEADER = "name,supply,copies,width,height,permits,cost,income,cube_rows"


def with_sheet(path):
    return load("standard", {"buildings_file": path})


@pytest.fixture
def typed(write):
    """The scenario of a CSV file with these lines."""
    return lambda *lines: with_sheet(write("\n".join(lines), "tiles.csv", extends=None))


@pytest.fixture
def edited(tmp_path):
    """The scenario of the standard workbook after an edit to its sheet."""

    def edited(edit):
        show("standard", tiles=tmp_path / "tiles.xlsx")
        book = openpyxl.load_workbook(tmp_path / "tiles.xlsx")
        edit(book.active)
        book.save(tmp_path / "tiles.xlsx")
        return with_sheet(tmp_path / "tiles.xlsx")

    return edited


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("open-quote.csv", "line 6: a quote"),
        ("formula-never-calculated.xlsx", r"cell G9 \(cost\) .*=2\+2"),
        ("formula-as-name.xlsx", r"cell A10 \(name\)"),
        ("tile-in-row-4500.xlsx", "row 4500: there are more rows than the limit"),
    ],
)
def test_refused(name, message):
    with pytest.raises(InputError, match=message):
        with_sheet(MISREAD / name)


@pytest.mark.parametrize(
    ("name", "notices"),
    [
        ("merged-cube-rows.xlsx", ""),
        ("qty-column.csv", ""),
        ("disabled-row.csv", r'.*passed over as no tile: row 11 \("#hall"\)\.'),
        ("comment-with-comma.csv", r'.*row 4 \("# shops next"\)\.'),
    ],
)
def test_read_as_the_standard_rules(standard, name, notices):
    scenario = with_sheet(MISREAD / name)
    assert changes(standard, scenario) == []
    assert re.fullmatch(notices, "\n".join(scenario.notices))


def test_notices_are_logged_once_and_stay_with_the_scenario(caplog):
    scenario = with_sheet(MISREAD / "unknown-columns.csv")
    later = with_overrides(load(scenario, {"church.cost": 5}), {"game.players": 3})
    assert tuple(caplog.messages) == scenario.notices == later.notices
    nearest = [re.search(r'"(\w+)" is ignored. The nearest key is (\w+)', notice).groups() for notice in later.notices]
    assert nearest == [("income_amount", "income"), ("effect", "powers"), ("indestructible", "protected")]


def test_a_comma_between_cubes_gets_a_warning_and_a_column_of_numbers_none(typed):
    assert "row 10: cube_rows is read as one cube" in with_sheet(MISREAD / "comma-in-cube-rows.csv").notices[-1]
    assert len(typed(HEADER + ",rank", "a,neutral,1,2,2,1,3,,0,1", "b,neutral,1,2,2,1,3,,0,2").notices) == 1


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (['a,neutral,1,1,1,1,3,,,"cheap', "b,neutral,1,1,1,1,3,,,", 'c,neutral,1,1,1,1,3,,,"dear'], "line 2: a quote"),
        (["#REF!,neutral,1,1,1,1,3,,,"], r"cell A2 \(name\) holds the error #REF!"),
        (["=B7,neutral,1,1,1,1,3,,,"], r"cell A2 \(name\) holds the formula"),
        (['a,neutral,1,1,1,1,"3,5",,,'], "Write a ladder with spaces"),
        (["a,neutral,1,1,1,1,1 000,,,"], "cost must be"),
        (["a,neutral,1,1,1,1,3,2 wood,,"], r"2 gold \+ 1 influence"),
        (["a,neutral,1,1,1,1,2p: 3; 3p: 4,,,"], "no value for 4 players"),
    ],
)
def test_what_cannot_be_trusted_is_refused(typed, lines, message):
    with pytest.raises(InputError, match=message):
        typed(HEADER + ",notes", *lines)


@pytest.mark.parametrize(("notes", "delimiter"), [(('"cheap', '"dear'), ","), (('"', '"'), ";")])
@pytest.mark.parametrize("column", [0, 1, 5, 9])
def test_two_stray_quotes_lose_no_tile_in_any_column(typed, column, notes, delimiter):
    rows = [row.split(",") for row in (HEADER, "a,neutral,1,1,1,1,3,,0", "b,neutral,1,1,1,1,9,,")]
    for row, note in zip(rows, ("notes", *notes), strict=True):
        row.insert(column, note)
    with pytest.raises(InputError, match="line 2: a quote"):
        typed(*map(delimiter.join, rows))


@pytest.mark.parametrize("note", ["tried 1,2,3,4\nthen 5,6,7,8,9", "cheap\nsee 2"])
def test_a_note_of_several_lines_is_no_stray_quote(typed, note):
    assert "a" in typed(f"notes,{HEADER}", f'"{note}",a,neutral,1,1,1,1,3,,0').buildings
    assert "a" in typed(f"{HEADER},notes" + "," * 9, f'a,neutral,1,1,1,1,3,,0,"{note}"' + "," * 9).buildings


@pytest.mark.parametrize(("cubes", "row"), [("01", 1), ("00", 0), ("001", 1)])
def test_cubes_that_are_run_together_get_a_warning(typed, cubes, row):
    scenario = typed(HEADER, f"a,neutral,1,2,2,1,3,,{cubes}")
    assert scenario.buildings["a"].cube_rows == [row]
    assert f"row 2: cube_rows is {cubes} and is read as one cube" in scenario.notices[0]


@pytest.mark.parametrize("name", ["qty-column.csv", "merged-cube-rows.xlsx"])
def test_a_sheet_in_place_of_a_scenario_is_pointed_to_buildings_file(name):
    with pytest.raises(InputError, match=f'buildings_file = "{name}"'):
        load(MISREAD / name)


def test_a_note_may_hold_several_lines_or_an_error(typed):
    tiles = typed(HEADER + ",notes", 'a,neutral,1,1,1,1,3,,,"cheap,\nsmall"', "b,neutral,1,1,1,1,3,,,#REF!").buildings
    assert list(tiles)[2:] == ["a", "b"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("3 4 5,2 gold + 1 influence,,yes,2", ([3, 4, 5], (2, 1), True, 2)),
        ('"3, 4","1 Influence, 2 Gold",,X,', ([3, 4], (2, 1), True, 0)),
        ("3/4/5,gold and influence,,no,-", ([3, 4, 5], (1, 1), False, 0)),
        ("2p: 1; 3p: 2; 4p: 3 4,2: gold 3: none 4: 2x gold,,TRUE,1.0", ([3, 4], (2, 0), True, 1)),
    ],
)
def test_house_rules_as_people_type_them(typed, cells, expected):
    tile = typed(HEADER + ",Protected (rule),trade(rule)", "mint,neutral,1,1,1,1," + cells).buildings["mint"]
    assert (tile.cost, (tile.pays.gold, tile.pays.influence), tile.protected, tile.trade) == expected


def test_notes_under_protected_and_trade_change_no_game(typed):
    scenario = typed(HEADER + ",protected,trade", "mint,neutral,1,1,1,1,3,,,x,2")
    assert (scenario.buildings["mint"].protected, scenario.buildings["mint"].trade) == (False, 0)
    assert 'head it "trade (rule)"' in scenario.notices[1]


@pytest.mark.parametrize("name", ["tiles.csv", "tiles.xlsx"])
def test_house_rules_and_odd_names_read_back(tmp_path, standard, name):
    hall = standard.buildings["hall"].model_dump()
    tiles = {
        "well": {"cost": [3, 4], "income": {"gold": 2, "influence": 1}, "protected": True, "trade": 2},
        "market": {"cost": {"2": [1, 2]}, "income": {"3": "gold"}, "protected": {"2": True}, "trade": {"4": 1}},
        "tavern": {"cost": [3], "cube_rows": {"2": []}, "copies": {"2": 0}},
    } | dict.fromkeys(["#hall", "'#x", "#REF!"], hall)
    scenario = load(standard, {"buildings": tiles})
    show(scenario, tiles=tmp_path / name)
    again = with_sheet(tmp_path / name)
    assert (again, again.notices) == (scenario, ())


def test_a_workbook_names_what_it_hides_and_what_is_passed_over(standard, edited):
    def edit(sheet):
        sheet.row_dimensions[7].hidden = True
        sheet["A8"].font = Font(strike=True)
        sheet["I6"], sheet["I6"].number_format = 0, "0.0"
        sheet["A12"] = "Ideas"
        sheet.merge_cells("A12:I12")
        sheet["DA2"] = "far off"
        sheet.parent.create_sheet("log")["A3000"] = sheet.parent["log"]["A1"] = "a long sheet of something else"
        sheet.parent.create_sheet("old").sheet_state = "hidden"

    scenario = edited(edit)
    assert changes(standard, scenario) == []
    assert [notice.split(": ", 1)[1].split(". ")[0] for notice in scenario.notices] == [
        'only this sheet is read, and not "log", "old" (hidden).',
        "the columns after the first 100 are ignored.",
        'passed over as no tile: row 12 ("Ideas").',
        'hidden, but still read: row 7 ("market")',
        'struck out, but still read: row 8 ("merchant")',
        "cube_rows shows decimals and is read as one cube, but a spreadsheet makes that of 0,0 too",
    ]


def test_a_workbook_saved_by_libreoffice(standard):
    """It has a formula for the tavern's cost, merged cells, a hidden row and a second sheet."""
    scenario = with_sheet(MISREAD / "saved-by-libreoffice.xlsx")
    assert list(map(str, changes(standard, scenario))) == ["buildings.tavern.cost: 3 -> 4"]
    assert len(scenario.notices) == 2
    assert "a formula is read as 0 in G9" in with_sheet(MISREAD / "placeholder-kept-by-libreoffice.xlsx").notices[0]


@pytest.mark.parametrize("name", ["tiles.csv", "tiles.xlsx"])
def test_a_sheet_in_the_way_is_kept(tmp_path, caplog, name):
    path = tmp_path / name
    for content in (b"a day's work", b"another"):
        path.write_bytes(content)
        show("standard", tiles=path)
    show("standard", tiles=path)  # the same again, which is nobody's work
    kept = sorted(tmp_path.glob("tiles.kept-*"))
    assert [file.read_bytes() for file in kept] == [b"a day's work", b"another"]
    assert [file.name in message for file, message in zip(kept, caplog.messages, strict=True)] == [True, True]
