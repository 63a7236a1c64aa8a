"""A key's schema and value as a control for the page. A new key of the model gets its control from here.

A control has a `kind`: number, choice, switch or text; or list, counts or group, which have `items`. Its `actions` give
it another form or another length. Like a choice's options, each holds the settings that the page sends back.
"""

from collections.abc import Collection, Iterator
from typing import Any

from balance._files.shapes import BY_COUNT, COUNTS, ByCount, Schema, choices_of
from balance._files.words import KeyPath, key_text
from balance._game.scenario import Scenario
from balance._game.scenario.income import cards_of, is_income
from balance._game.scenario.merging import at_count, table_option
from balance._game.scenario.wording import key_label
from balance._game.scenario.wording.names import capital, kind_name
from balance._game.scenario.writing import full_data
from balance._limits import COLOURS, MAX_PLAYERS
from balance._web.rules.words import choice_words, entry_caption, form_words
from balance._web.tasks import Json

ABSENT: Any = object()
_SHORT_CHOICE = 6  # numbers offered beside a word, as in the wall stack


class Fields:
    def __init__(self, start: Scenario, rules: Scenario, by_count: Collection[str]) -> None:
        self.rules, self.data, self._old, self._by_count = rules, full_data(rules), full_data(start), by_count

    def at(self, path: KeyPath, schema: Schema, caption: str = "") -> Json:
        value, old = (_value_at(data, path) for data in (self.data, self._old))
        return self._control(path, schema, value, old, caption or schema.get("title", ""), may_split=True)

    def _control(self, path: KeyPath, schema: Schema, value: Any, old: Any, caption: str, *, may_split: bool) -> Json:
        key = key_text(path)
        head = {"key": key, "caption": caption, "label": key_label(self.rules, key), "changed": value != old}
        head |= {"isNew": True} if old is ABSENT else {}
        is_table = type(value) is dict
        may_split &= bool(schema.get(BY_COUNT)) and not is_table
        if isinstance(value, ByCount) or (may_split and key in self._by_count):
            return head | self._counts(path, schema, value, old)
        options = schema.get("anyOf", [schema])
        if is_table:
            return head | {"kind": "group", "items": list(self._members(path, table_option(schema), value, old))}
        if isinstance(value, list):
            own = self._list(path, next(one for one in options if one["type"] == "array"), value, old)
        else:
            own = _single(path, options, value)
            own |= {"was": old, "wasText": choice_words(path, old)} if value != old and _is_single(old) else {}
        actions = list(self._forms(path, options, value)) if own["kind"] != "choice" or len(options) > 1 else []
        actions += [{"label": "By player count", "split": key}] * may_split
        return head | own | {"actions": actions}

    def _counts(self, path: KeyPath, schema: Schema, value: Any, old: Any) -> Json:
        items = [
            self._control((*path, n), schema, at_count(value, n), at_count(old, n), f"{n} players", may_split=False)
            for n in COUNTS
        ]
        one = {key_text(path): _written(at_count(value, self.rules.game.players))}
        joining = {"label": "The same for all player counts", "set": one, "join": key_text(path)}
        return {"kind": "counts", "items": items, "actions": [joining]}

    def _members(self, path: KeyPath, schema: Schema, value: Json, old: Any) -> Iterator[Json]:
        in_list = any(isinstance(part, int) for part in path)
        for name, inner in value.items():
            about = schema.get("properties", {}).get(name) or schema["additionalProperties"]
            was = old.get(name, ABSENT) if isinstance(old, dict) else ABSENT
            caption = about.get("title") or (f"{name} players" if name in COUNTS else capital(kind_name(name)))
            if is_income((*path, name)):
                inner, was = cards_of(inner), was if was is ABSENT else cards_of(was)
            yield self._control((*path, name), about, inner, was, caption, may_split=not in_list)

    def _list(self, path: KeyPath, schema: Schema, value: list[Any], old: Any) -> Json:
        was = old if isinstance(old, list) else [old] * len(value) if isinstance(old, int) else []
        items = [
            self._control(
                (*path, index),
                schema["items"],
                entry,
                was[index] if index < len(was) else ABSENT,
                entry_caption(self.rules, path, index, len(value)),
                may_split=False,
            )
            for index, entry in enumerate(value)
        ]
        key, sizes = key_text(path), {}
        if path[0] != "permits" and len(value) < schema.get("maxItems", MAX_PLAYERS):
            sizes["longer"] = {key: [*value, _next_entry(path, schema["items"], value)]}
        if path[0] not in ("permits", "start", "game") and len(value) > schema.get("minItems", 0):
            sizes["shorter"] = {key: value[:-1]}
        return {"kind": "list", "items": items} | sizes

    def _forms(self, path: KeyPath, options: list[Schema], value: Any) -> Iterator[Json]:
        """The other shapes that the value may take."""
        is_entry = isinstance(path[-1], int)
        for option in () if is_entry else options:
            forms: list[Any] = []
            if option["type"] == "array" and not isinstance(value, list):
                forms = [self._as_list(path, value)]
            elif option["type"] == "integer" and not isinstance(value, int | None):
                forms = [value[0] if isinstance(value, list) else option.get("minimum", 0)]
            elif (words := choices_of(option)) and not isinstance(value, str) and option["type"] == "string":
                forms = words
            yield from ({"label": form_words(path, form), "set": {key_text(path): form}} for form in forms)

    def _as_list(self, path: KeyPath, value: Any) -> list[Any]:
        if path[:2] == ("game", "colours"):
            return list(COLOURS)
        if path[:2] == ("permits", "compensation"):
            return list(getattr(self.rules.permits, f"{value}s"))
        return [value] * MAX_PLAYERS if path[0] == "start" else [value, value + 1]


def _single(path: KeyPath, options: list[Schema], value: Any) -> Json:
    number = next((one for one in options if one["type"] == "integer" and not choices_of(one)), None)
    words = [word for option in options for word in choices_of(option) or ()]
    if isinstance(value, bool):
        return {"kind": "switch", "value": value}
    if number and words and isinstance(path[-1], int):
        words = list(dict.fromkeys([*words, *range(_SHORT_CHOICE), value]))
    if value in words:
        return choice(path, value, [(choice_words(path, word), {key_text(path): word}, word) for word in words])
    if number:
        is_optional = any(option["type"] == "null" for option in options)
        ends = {"min": number.get("minimum", 0), "max": number.get("maximum")}
        return {"kind": "number", "value": value, "optional": is_optional} | ends
    return {"kind": "text", "value": value}


def choice(path: KeyPath, value: Any, options: list[tuple[str, Json, Any]]) -> Json:
    """Each option is its words, its settings, and the value that it stands for."""
    listed = [{"label": label, "set": settings} for label, settings, _ in options]
    return {"kind": "choice", "options": listed, "chosen": [each for *_, each in options].index(value)}


def _next_entry(path: KeyPath, schema: Schema, entries: list[Any]) -> Any:
    if path[:2] == ("trade", "fields"):
        taken = {(field["row"], field["col"]) for field in entries}
        rows = schema["properties"]["row"]["enum"]
        row, col = next(((r, c) for c in range(1, 12) for r in rows if (r, c) not in taken), (rows[0], 0))
        return {"row": row, "col": col, "points": 1}
    if path[:2] == ("trade", "thresholds"):
        return max(entries, default=1) + 2
    if path[:2] == ("game", "colours"):
        return next(colour for colour in COLOURS if colour not in entries)
    return entries[-1] if entries else schema.get("minimum", 0)


def _value_at(data: Any, path: KeyPath) -> Any:
    for depth, part in enumerate(path):
        data = data.get(part, ABSENT) if isinstance(data, dict) else ABSENT
        data = cards_of(data) if is_income(path[: depth + 1]) and data is not ABSENT else data
    return data


def _is_single(value: Any) -> bool:
    return isinstance(value, int | str | None)


def _written(value: Any) -> Any:
    return "none" if value is None else value
