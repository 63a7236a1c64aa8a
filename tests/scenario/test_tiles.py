import openpyxl
import pytest

from balance import InputError, load, show

HEADER = "name,supply,copies,width,height,permits,cost,income,cube_rows\n"
CLEAN = HEADER + "tavern,neutral,5,2,2,2,4,gold,0 1\ncafé,player,1,1,1,1,2,,\n"


def tiles_from(write, text, encoding="utf-8"):
    scenario = write('buildings_file = "tiles.csv"')
    scenario.with_name("tiles.csv").write_bytes(text.encode(encoding))
    return load(scenario).buildings


def test_a_sheet_replaces_the_tiles_but_keeps_starters_if_it_has_none(write):
    tiles = tiles_from(write, CLEAN)
    assert list(tiles) == ["small_hut", "large_hut", "tavern", "café"]
    assert (tiles["tavern"].cost, tiles["tavern"].cube_rows, tiles["café"].income) == (4, [0, 1], None)


def test_the_buildings_table_applies_on_top_of_the_sheet(write):
    tiles_from(write, CLEAN)
    assert load(write('buildings_file = "tiles.csv"\nbuildings."CAFÉ".cost = 9')).buildings["café"].cost == 9


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace(",", ";").replace("0 1", "0,1").replace(";4;", ";4,0;"), "cp1252"),
        ("\u00ef\u00bb\u00bf" + CLEAN, "utf-8"),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        ("Tiles, third draft\n\n" + CLEAN.replace("\n", "\n,,,\n"), "utf-8-sig"),
        (CLEAN.replace(HEADER, HEADER.upper().replace("_", " ")).replace("tavern,neutral", "Tavern,Neutral"), "utf-8"),
        (CLEAN.replace(",4,", ",4.0,").replace(",5,", ",5E+00,").replace("0 1", '"[0, 1]"'), "utf-8"),
        ("\n".join(",".join(["notes", *line.split(",")[::-1]]) for line in CLEAN.splitlines()), "utf-8"),
    ],
    ids=[
        "semicolons",
        "garbled mark",
        "tabs",
        "title and empty rows",
        "letter case",
        "numbers",
        "reordered with notes",
    ],
)
def test_sheets_as_people_save_them(write, text, encoding):
    assert tiles_from(write, text, encoding) == tiles_from(write, CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace(",4,", ",four,"), r"row 2: buildings\.tavern\.cost must be a whole number"),
        (CLEAN.replace(",4,", ",,"), 'row 2: "tavern" has no cost'),
        (CLEAN.replace("0 1", "0,1"), "row 2: there are more cells than headings"),
        (CLEAN.replace("café", "Tavern"), "row 3: .* is in row 2 too"),
        (CLEAN.replace("income", "incom"), 'no column is headed income. Is "incom"'),
        (HEADER, "no tiles"),
        ("a,b\n1,2", "no row has the headings"),
    ],
)
def test_sheets_that_are_refused(write, text, message):
    with pytest.raises(InputError, match=rf"tiles\.csv.*{message}"):
        tiles_from(write, text)


@pytest.mark.parametrize("name", ["tiles.csv", "tiles.xlsx"])
def test_exported_tiles_hold_no_formula_and_read_back(tmp_path, standard, name):
    kinds = ["=1+1", "'=2", "-x", "@a", 'a,"b";c', "Caffè", "007", "#1"]
    scenario = load("standard", {"buildings": dict.fromkeys(kinds, standard.buildings["hall"].model_dump())})
    path = tmp_path / name
    show(scenario, tiles=path)
    assert list(load("standard", {"buildings_file": path}).buildings.items()) == list(scenario.buildings.items())
    if name.endswith("csv"):
        assert "\n'=1+1," in path.read_text(encoding="utf-8")
    else:
        assert {cell.data_type for cell in openpyxl.load_workbook(path).active["A"]} == {"s"}


def test_a_formula_with_no_saved_result_is_not_a_blank(tmp_path):
    path = tmp_path / "tiles.xlsx"
    show("standard", tiles=path)
    book = openpyxl.load_workbook(path)
    book.active["H6"] = "=H3"
    book.create_sheet("notes", 0)["A1"] = "Other sheets are passed over."
    book.save(path)
    with pytest.raises(InputError, match=r"sheet buildings, row 6: cell H6 \(income\) .*=H3"):
        load("standard", {"buildings_file": path})


def test_a_damaged_workbook_is_refused(write):
    with pytest.raises(InputError, match="not a readable xlsx workbook"):
        load("standard", {"buildings_file": write("", "tiles.xlsx")})
