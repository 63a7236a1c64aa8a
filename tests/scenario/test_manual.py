"""docs/scenarios.md and the schema file against the model. Run this file to write both again."""

import json
import re
from pathlib import Path

import pytest

from balance import _limits as limits
from balance import load
from balance._files.shapes import describe
from balance._game.scenario import json_schema, shipped_names
from balance._game.scenario.schema import file_schema, resolved_schema

MANUAL = Path(__file__).parents[2] / "docs" / "scenarios.md"
SCHEMA = MANUAL.with_name("scenario.schema.json")
KEYS_HEADING = "## Keys\n\n"
FIX = "Out of date. Run: make docs"


def key_rows(schema, prefix=""):
    for name, inner in schema["properties"].items():
        key = prefix + name
        if key in ("buildings", "targets"):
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
    return "| Key | Meaning | Allowed |\n|---|---|---|\n" + "".join(key_rows({"properties": keys}))


def test_the_key_table_is_current():
    assert MANUAL.read_text().partition(KEYS_HEADING)[2] == key_table(), FIX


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
    MANUAL.write_text(MANUAL.read_text().partition(KEYS_HEADING)[0] + KEYS_HEADING + key_table())
    SCHEMA.write_text(json.dumps(json_schema(), indent=2) + "\n")
