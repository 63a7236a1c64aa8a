"""The schemas that scenario files are checked against, here and in editors."""

import copy
from functools import cache
from typing import Any

from balance._files.shapes import Schema, fixed_keys, schema_of
from balance._game.scenario.model import Scenario
from balance._limits import COLOURS

# These say how to put a scenario together, and are gone once it is resolved.
_FILE_KEYS = {
    "extends": {"type": "string", "description": "The scenario to start from: a shipped name, or a relative path"},
    "buildings_file": {"type": "string", "description": "A CSV or xlsx file whose tiles replace the inherited ones"},
}
_REMOVED = {"type": "boolean", "const": False, "description": "Takes an inherited building out of the game"}


@cache
def resolved_schema() -> Schema:
    schema = schema_of(Scenario)
    huts = schema["properties"]["board"]["properties"]["huts"]
    huts.update(fixed_keys(dict.fromkeys(COLOURS, huts["additionalProperties"])))
    return schema


@cache
def file_schema() -> Schema:
    keys = _FILE_KEYS | resolved_schema()["properties"]
    keys["buildings"] = keys["buildings"] | {"additionalProperties": {"anyOf": [building_schema(), _REMOVED]}}
    return resolved_schema() | {"properties": keys}


def building_schema() -> Schema:
    schema: Schema = resolved_schema()["properties"]["buildings"]["additionalProperties"]
    return schema


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a scenario file, for editors."""
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "balance scenario"}
    return heading | _for_editors(copy.deepcopy(file_schema()))


def _for_editors(schema: Schema, *, in_list: bool = False) -> Schema:
    """Allow what files may say: any part of a table, "none" for null, and one name for a list of names."""
    if schema.get("type") == "null":
        return {"const": "none"}
    result = {
        word: value
        for word, value in schema.items()
        if value is not None and not word.startswith("x-") and (word != "required" or in_list)
    }
    if schema.get("items") == {"type": "string"}:
        result["type"] = ["array", "string"]
    if "items" in schema:
        result["items"] = _for_editors(schema["items"], in_list=True)
    if "anyOf" in schema:
        result["anyOf"] = [_for_editors(option) for option in schema["anyOf"]]
    if "properties" in schema:
        result["properties"] = {key: _for_editors(inner) for key, inner in schema["properties"].items()}
    if isinstance(schema.get("additionalProperties"), dict):
        result["additionalProperties"] = _for_editors(schema["additionalProperties"])
    return result
