"""The schemas that scenario files are checked against, here and in editors."""

import copy
from functools import cache
from typing import Any

from balance._files.shapes import BY_COUNT, COUNTS, Schema, fixed_keys, schema_of
from balance._game.scenario.model import NOT_RULES, Scenario
from balance._limits import COLOURS

# These say how to put a scenario together, and are gone once it is resolved.
_FILE_KEYS = {
    "extends": {"type": "string", "description": "The scenario to start from: a shipped name, or a relative path"},
    "buildings_file": {"type": "string", "description": "A CSV or xlsx file whose tiles replace the inherited ones"},
}
_REMOVED = {"type": "boolean", "const": False, "description": "Takes an inherited one out of the game"}
REMOVABLE = {"buildings": "building", "powers": "power"}
# The last two are tables by player count to begin with.
_ONE_FOR_ALL_COUNTS = (("format",), ("game", "players"), ("board", "columns"), ("walls", "side_spaces"))


@cache
def resolved_schema() -> Schema:
    schema = schema_of(Scenario)
    huts = schema["properties"]["board"]["properties"]["huts"]
    huts.update(fixed_keys(dict.fromkeys(COLOURS, huts["additionalProperties"])))
    for key, inner in schema["properties"].items():
        if key not in NOT_RULES or key == "targets":
            _allow_counts(inner, (key,))
    return schema


def _allow_counts(schema: Schema, path: tuple[str, ...]) -> None:
    """Mark every number, word and list under `schema` as one that may differ by player count (H1)."""
    if path in _ONE_FOR_ALL_COUNTS:
        return
    for option in schema.get("anyOf", [schema]):
        if option["type"] not in ("object", "null"):
            schema[BY_COUNT] = True
        for key, inner in option.get("properties", {}).items():
            _allow_counts(inner, (*path, key))
        for word in ("items", "additionalProperties"):
            if isinstance(option.get(word), dict):
                _allow_counts(option[word], (*path, word))


@cache
def file_schema() -> Schema:
    keys = _FILE_KEYS | resolved_schema()["properties"]
    for key in REMOVABLE:
        keys[key] = keys[key] | {"additionalProperties": {"anyOf": [keys[key]["additionalProperties"], _REMOVED]}}
    return resolved_schema() | {"properties": keys}


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a scenario file, for editors."""
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "balance scenario"}
    return heading | _for_editors(copy.deepcopy(file_schema()))


def _for_editors(schema: Schema, *, in_list: bool = False) -> Schema:
    """Allow what files may say: any part of a table, "none" for null, one name for a list, and tables by count."""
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
    if schema.get(BY_COUNT):
        about = {word: result.pop(word) for word in ("title", "description", "default") if word in result}
        by_count = {"type": "object", "propertyNames": {"enum": list(COUNTS)}, "additionalProperties": result}
        return about | {"anyOf": [result, by_count]}
    return result
