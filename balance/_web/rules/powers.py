"""The controls of the powers (H9), whose words the schema does not list."""

from balance._files.shapes import ByCount
from balance._files.words import KeyPath, key_text
from balance._game.scenario.merging import table_option
from balance._game.scenario.powers import ADJUSTABLE, EVENTS, HOLDERS, adjusted_kind, spelled_out
from balance._game.scenario.schema import resolved_schema
from balance._game.scenario.wording import key_label
from balance._game.scenario.wording.names import capital, kind_name
from balance._limits import MAX_POWERS
from balance._web.rules.fields import Fields, choice
from balance._web.rules.words import event_words, holder_words
from balance._web.tasks import Json

_NEW_POWER = {"holder": "last", "when": "turn", "gain": {"gold": 1}}


def powers_of(fields: Fields) -> Json:
    powers = [_power(fields, name) for name in fields.rules.powers]
    return {"powers": powers, "newPower": _NEW_POWER if len(powers) < MAX_POWERS else None}


def _power(fields: Fields, name: str) -> Json:
    path, power, rules = ("powers", name), fields.data["powers"][name], fields.rules
    schema = resolved_schema()["properties"]["powers"]["additionalProperties"]["properties"]
    key = {part: key_text((*path, part)) for part in schema}
    built = [kind for kind, tile in rules.buildings.items() if tile.supply != "starter"]

    def picked(part: str, caption: str, options: list[tuple[str, Json, object]]) -> Json:
        control = fields.at((*path, part), schema[part], caption)
        is_listed = not isinstance(power[part], ByCount) and power[part] in [value for *_, value in options]
        return control | choice(path, power[part], options) | {"actions": []} if is_listed else control

    holders = [(holder_words(each), {key["holder"]: each}, each) for each in spelled_out(HOLDERS, rules.buildings)]
    gain = {} if power["gain"] else {key["gain"]: _NEW_POWER["gain"]}
    events = [(event_words(each), {key["when"]: each} | gain, each) for each in spelled_out(EVENTS, built)]
    never = (event_words(None), {key["when"]: "none", key["gain"]: "none"}, None)
    controls = [picked("holder", "Held by", [*holders]), picked("when", "Gains cards", [never, *events])]
    for card, about in table_option(schema["gain"])["properties"].items() if power["gain"] else ():
        controls.append(fields.at((*path, "gain", card), about))

    def adjustment(adjusted: str) -> tuple[KeyPath, str]:
        kind = adjusted_kind(adjusted)
        return (*path, "adjust", adjusted), key_label(
            rules, key_text(("buildings", kind, "cost")) if kind else adjusted
        )

    for adjusted in power["adjust"]:
        at, label = adjustment(adjusted)
        control = fields.at(at, schema["adjust"]["additionalProperties"], f"{label}, changed by")
        rest = {part: value or "none" for part, value in power.items()}
        rest["adjust"] = {other: amount for other, amount in power["adjust"].items() if other != adjusted}
        # Tables merge, so an entry can only go with its whole power.
        removal = {"label": "Remove this", "set": {"powers": {name: False}, key_text(path): rest}}
        controls.append(control | {"actions": [*control["actions"], removal]})
    unused = (adjustment(each) for each in spelled_out(ADJUSTABLE, built) if each not in power["adjust"])
    more = [{"label": label, "set": {key_text(at): 1 if _more_is_better(str(at[-1])) else -1}} for at, label in unused]
    return {"key": key_text(path), "name": name, "caption": capital(kind_name(name)), "fields": controls, "more": more}


def _more_is_better(key: str) -> bool:
    return key.startswith(("actions.", "hand.", "game.", "pirates.loot"))
