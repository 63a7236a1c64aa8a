"""A plain label for any key. The words are the titles in the model; this adds which seat, token, step or count."""

from balance._files.shapes import COUNTS, Schema
from balance._files.words import KeyPath, fold, match
from balance._game.scenario.keys import parse_key
from balance._game.scenario.merging import table_option
from balance._game.scenario.model import Scenario
from balance._game.scenario.powers import ADJUSTABLE, adjusted_kind, spelled_out
from balance._game.scenario.schema import resolved_schema
from balance._game.scenario.wording.names import capital, kind_name, lowered, token_name

_OF_A_TOKEN = {"values": "Value of", "costs": "Cost of", "compensation": "Compensation for"}
_LADDERS = ("cost", "side_cost", "east_cost")


def key_label(scenario: Scenario, key: str) -> str:
    """`permits.costs[4]` as "Cost of the 4-permit", and `start.gold[1]` as "Starting gold, seat 2"."""
    path = parse_key("game.players" if fold(key) == "players" else key)
    if match(str(path[0]), Scenario.model_fields) is None:
        return key
    return capital(_label(scenario, path, resolved_schema(), ()))


def key_phrase(scenario: Scenario, key: str) -> str:
    """The label as a sentence has it: "the starting gold of seat 2"."""
    label = lowered(key_label(scenario, key)).replace(", seat ", " of seat ").replace(", with ", " with ")
    if label.startswith(("what ", "when ", "how ")):
        return label
    if label.startswith("a "):
        return f"whether {label}"
    return "the number of players" if label == "players" else f"the {label}"


def _label(scenario: Scenario, path: KeyPath, schema: Schema, found: KeyPath) -> str:
    label, counts = "", ""
    while path:
        part, path = path[0], path[1:]
        table = table_option(schema)
        if isinstance(part, int):
            label = _entry(scenario, found, part, label)
            schema = next((each["items"] for each in schema.get("anyOf", [schema]) if "items" in each), {})
        elif part in COUNTS and not isinstance(table.get("additionalProperties"), dict):
            counts = f", with {part} players"
            continue
        elif name := match(part, table.get("properties", {})):
            part, schema = name, table["properties"][name]
            label = _field(found, label, schema.get("title", name))
        else:
            part, path = _name(found, part, path)
            label = _named(scenario, found, label, part)
            schema = table.get("additionalProperties") or {}
        found = (*found, part)
    return label + counts


def _field(found: KeyPath, label: str, title: str) -> str:
    if len(found) < 2:
        return title
    if found[0] == "buildings" and len(found) == 2:
        return f"{title} of {label}"
    if found[0] == "powers" and len(found) == 3:
        return f"{label.rpartition(': ')[0]}: {title.lower()}"
    return f"{label}: {title.lower()}"


def _name(found: KeyPath, first: str, rest: KeyPath) -> tuple[str, KeyPath]:
    """A free name, and what follows it. Those of metrics and of adjusted keys hold dots."""
    if found not in (("targets",), ("tolerances",)) and found[2:] != ("adjust",):
        return first, rest
    if found[0] == "powers":
        length = len(rest) - 1 if rest and rest[-1] in COUNTS else len(rest)
    else:
        length = next((at for at, part in enumerate(rest) if part in ("min", "max")), len(rest))
    return ".".join(map(str, (first, *rest[:length]))), rest[length:]


def _named(scenario: Scenario, found: KeyPath, label: str, name: str) -> str:
    match found:
        case ("buildings",):
            return f"the {kind_name(match(name, scenario.buildings) or name)}"
        case ("powers",):
            return f"power {kind_name(match(name, scenario.powers) or name)}"
        case ("powers", _, "adjust"):
            key = match(name, spelled_out(ADJUSTABLE, scenario.buildings)) or name
            path = ("buildings", kind, "cost") if (kind := adjusted_kind(key)) else tuple(key.split("."))
            adjusted = _label(scenario, path, resolved_schema(), ())
            return f"{label.rpartition(': ')[0]}: change to {lowered(adjusted)}"
        case ("board", "huts", colour):
            return f"square of {colour}'s {kind_name(name)}"
    return f"{label}: {name}"


def _entry(scenario: Scenario, found: KeyPath, index: int, label: str) -> str:
    if found[:1] == ("permits",) and found[-1] in _OF_A_TOKEN and index < len(scenario.permits.values):
        return f"{_OF_A_TOKEN[str(found[-1])]} the {token_name(scenario, index)}"
    if found[:1] == ("start",) or found == ("game", "colours"):
        return f"{label}, seat {index + 1}"
    return f"{label}, {'step' if found and found[-1] in _LADDERS else 'number'} {index + 1}"
