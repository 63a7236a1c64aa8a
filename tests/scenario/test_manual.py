"""docs/scenarios.md and the schema file against the model. `make docs` runs this module to write both again."""

import json
import re
from pathlib import Path

import pytest

from balance import _limits as limits
from balance import load
from balance._files.shapes import describe
from balance._game.scenario import changes, json_schema, model, pieces, shipped_names
from balance._game.scenario.powers import ADJUSTABLE, EVENTS, HOLDERS
from balance._game.scenario.schema import file_schema, resolved_schema
from tests.docs.rendered import rows_by_heading
from tests.docs.tables import with_table

MANUAL = Path(__file__).parents[2] / "docs" / "scenarios.md"
SCHEMA = MANUAL.with_name("scenario.schema.json")
FIX = "Out of date. Run: make docs"


def key_rows(schema, prefix=""):
    for name, inner in schema["properties"].items():
        key = prefix + name
        if key in ("buildings", "powers", "targets"):
            yield from key_rows(inner["additionalProperties"], f"{key}.NAME.")
        elif ("properties" in inner and not prefix) or key == "church.site":
            yield from key_rows(inner, f"{key}.")
        else:
            yield f"| `{key}` | {inner['description']} | {allowed(inner)} |\n"


def allowed(schema):
    entry = schema.get("properties", {}).get("2") or schema.get("additionalProperties")
    each = f", each {describe(entry)}" if entry and entry["type"] != "object" else ""
    return (describe(schema) + each).replace("a whole number from ", "")


def key_table():
    keys = file_schema()["properties"] | resolved_schema()["properties"]
    return "| Key | Meaning | Allowed |\n|---|---|---|\n" + "".join(key_rows({"properties": keys})).rstrip()


def test_the_key_table_is_current():
    assert key_table() in MANUAL.read_text(), FIX


def test_every_key_has_a_row_on_the_rendered_page():
    rows = rows_by_heading("scenarios.md")["Keys"]
    tables = {name: field.annotation for name, field in model.Scenario.model_fields.items()}
    tables |= {"buildings.NAME": pieces.Building, "powers.NAME": pieces.Power, "targets.NAME": model.Target}
    keys = [f"{name}.{key}" for name, table in tables.items() for key in getattr(table, "model_fields", ())]
    assert len(keys) > 50
    assert [key for key in keys if key not in rows and f"{key}.row" not in rows] == []


@pytest.mark.parametrize(("heading", "words"), [("Holders", HOLDERS), ("Adjustments", ADJUSTABLE), ("Gains", EVENTS)])
def test_every_word_of_a_power_has_a_row(heading, words):
    assert list(rows_by_heading("house-rules.md")[heading]) == list(words)


def test_the_limits_of_house_rules_are_the_real_ones():
    stated = [re.findall(r"\d+", cells[0])[-1] for cells in rows_by_heading("house-rules.md")["Limits"].values()]
    real = ("POWERS", "ADJUSTMENT", "GAIN", "LADDER", "INCOME", "TILE_TRADE")
    assert list(map(int, stated)) == [getattr(limits, f"MAX_{name}") for name in real]


def test_every_example_of_a_house_rule_loads_and_does_something(write, standard):
    examples = re.findall(r"```toml\n(.*?)```", MANUAL.with_name("house-rules.md").read_text(), re.DOTALL)
    assert len(examples) > 10
    for example in examples:
        scenario = load(write(example.replace('extends = "standard"', "")))
        assert changes(standard, scenario) and not scenario.notices, example


def test_the_schema_file_is_current():
    assert json.loads(SCHEMA.read_text()) == json_schema(), FIX


@pytest.mark.parametrize(
    "limit",
    [
        f"| Kinds of building, starters included | {limits.MAX_KINDS} |",
        f"| A name | {limits.MAX_NAME_LENGTH} printable characters |",
        f"| A TOML or CSV file | {limits.MAX_FILE_BYTES:,} bytes |",
        f"| An xlsx file, packed or unpacked | {limits.MAX_WORKBOOK_BYTES:,} bytes |",
        f"| A sheet | {limits.MAX_SHEET_ROWS:,} rows; the first {limits.MAX_SHEET_COLUMNS} columns are read |",
        f"| Nesting of tables and lists | {limits.MAX_NESTING} |",
        f"| Depth of `extends` | {limits.MAX_EXTENDS_DEPTH} |",
    ],
)
def test_the_stated_limits_are_the_real_ones(limit):
    assert limit in MANUAL.read_text()


def test_every_shipped_scenario_is_listed():
    assert [name for name in shipped_names() if f"| `{name}` |" not in MANUAL.read_text()] == []


def test_the_example_loads(write):
    example = re.search(r"```toml\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    assert load(write(example, extends=None)).buildings["library"].cost == 6


if __name__ == "__main__":
    MANUAL.write_text(with_table(MANUAL.read_text(), "Keys", key_table()))
    SCHEMA.write_text(json.dumps(json_schema(), indent=2) + "\n")
