"""The base of every model that files fill, and its JSON Schema in a form that is easy to walk and to describe."""

from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.json_schema import GenerateJsonSchema

from balance._files.words import shown
from balance._limits import MAX_PLAYERS, MIN_PLAYERS

Schema = dict[str, Any]

# Marks a table whose names hold dots, so that unquoted `turns.mean = ...` is one name and not two tables.
DOTTED = "x-dotted-names"
# Marks a value that may also be a table by player count.
BY_COUNT = "x-by-player-count"
COUNTS = tuple(str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1))


class ByCount(dict[str, Any]):
    """A value for each player count. Its type tells it from a table of names that happen to be numbers."""


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def fixed_keys(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def whole(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


class _OwnTitlesOnly(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema_of(model: type[BaseModel]) -> Schema:
    """The model's JSON Schema with every reference written out in place."""
    schema = model.model_json_schema(schema_generator=_OwnTitlesOnly)
    definitions = schema.pop("$defs", {})
    for definition in (schema, *definitions.values()):
        definition.pop("title", None)  # the name of a class

    def expand(node: Schema) -> Schema:
        if "$ref" in node:
            node = definitions[node["$ref"].rpartition("/")[2]] | node
        result = {word: value for word, value in node.items() if word != "$ref"}
        for word in ("items", "additionalProperties"):
            if isinstance(node.get(word), dict):
                result[word] = expand(node[word])
        if "anyOf" in node:
            result["anyOf"] = [expand(option) for option in node["anyOf"]]
        if "properties" in node:
            result["properties"] = {key: expand(inner) for key, inner in node["properties"].items()}
        return result

    return expand(schema)


def choices_of(schema: Schema) -> list[Any] | None:
    return [schema["const"]] if "const" in schema else schema.get("enum")


def describe(schema: Schema) -> str:
    """What a schema allows, in words that follow "must be"."""
    if "anyOf" in schema:
        return ", or ".join(describe(option) for option in schema["anyOf"])
    if choices := choices_of(schema):
        return "one of " * (len(choices) > 1) + ", ".join(map(shown, choices))
    match schema["type"]:
        case "integer":
            return "a whole number" + _range(schema)
        case "number":
            return "a number" + _range(schema)
        case "array":
            low, high = schema.get("minItems", 0), schema.get("maxItems")
            count = f" of {low} to {high} entries" if high else f" of {low} or more entries" * bool(low)
            return f"a list{count}, each {describe(schema['items'])}"
        case "object":
            return "a table" + (f" with the keys {', '.join(schema['properties'])}" if "properties" in schema else "")
        case "boolean":
            return "true or false"
        case "null":
            return '"none"'
        case _:
            return "text" + (f" of 1 to {schema['maxLength']} printable characters" if "maxLength" in schema else "")


def _range(schema: Schema) -> str:
    if "minimum" not in schema:
        return ""
    if "maximum" not in schema:
        return f" of {schema['minimum']} or more"
    return f" from {schema['minimum']} to {schema['maximum']}"
