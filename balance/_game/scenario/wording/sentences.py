"""Changed rules and house rules as sentences, each said once for the player counts that it holds at."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from balance._files.shapes import COUNTS
from balance._files.toml import Table
from balance._files.words import KeyPath, key_text
from balance._game.scenario.merging import at_count
from balance._game.scenario.model import NOT_RULES, Scenario
from balance._game.scenario.schema import REMOVABLE
from balance._game.scenario.wording.names import capital, kind_name, listed
from balance._game.scenario.wording.powers import power_statements, power_summary
from balance._game.scenario.wording.statements import Statement, rule_statements, tile_statements, tile_summary
from balance._game.scenario.writing import full_data

_Said = list[tuple[KeyPath, str]]
_ALWAYS_BY_COUNT = (("board", "columns"), ("walls", "side_spaces"))


class Sentence(NamedTuple):
    text: str  # with a capital, and no full stop
    key: str  # the rule that it is about, as --set takes it
    players: tuple[int, ...] = ()  # the counts that it holds at, if not all

    def __str__(self) -> str:
        return self.text


def change_sentences(a: Scenario, b: Scenario, *, as_played: bool = False) -> list[Sentence]:
    """What turns the rules of `a` into those of `b`: "Seat 2 starts with 4 gold instead of 3".

    With `as_played`, only what counts at the player count of `b`.
    """
    old, new = _rules_by_count(a, b, as_played), _rules_by_count(b, b, as_played)
    return _sentences({count: list(_changes(old[count], new[count])) for count in new})


def house_rule_sentences(scenario: Scenario, *, as_played: bool = False) -> list[Sentence]:
    """The rules that the published game has nothing like (H1 to H9), whatever the scenario extends."""
    rules = _rules_by_count(scenario, scenario, as_played)
    stated = {count: _statements(each) for count, each in rules.items()}

    def varies(key: KeyPath, statement: Statement) -> bool:
        by_count = any(path[: len(key)] == key[: len(path)] for path in scenario._extras.by_count)
        return by_count and any(others.get(key) != statement for others in stated.values())

    said = {
        count: [(key, each.text) for key, each in stated[count].items() if each.house or varies(key, each)]
        + [(("powers", name), power_summary(name, power)) for name, power in rules[count]["powers"].items()]
        for count in rules
    }
    return _sentences(said)


def _rules_by_count(scenario: Scenario, played: Scenario, as_played: bool) -> dict[str, Table]:
    data = {key: value for key, value in full_data(scenario).items() if key not in (*NOT_RULES, "format")}
    by_count = {count: at_count(data, count) for count in ([str(played.game.players)] if as_played else COUNTS)}
    for count, rules in by_count.items():
        for section, key in _ALWAYS_BY_COUNT:
            rules[section][key] = rules[section][key].get(count)
        for key, hands in rules["start"].items():
            if isinstance(hands, list) and (as_played or ("start", key) in scenario._extras.by_count):
                rules["start"][key] = hands[: int(count)]
    return by_count


def _statements(rules: Table) -> dict[KeyPath, Statement]:
    tiles = (pair for kind, tile in rules["buildings"].items() for pair in tile_statements(kind, tile))
    return dict(rule_statements(rules, seat_by_seat=False)) | dict(tiles)


def _changes(old: Table, new: Table) -> Iterator[tuple[KeyPath, str]]:
    old, new = _alike(old, new), _alike(new, old)
    before, after = dict(rule_statements(old)), dict(rule_statements(new))
    for key in after:
        if key[0] == "permits" and len(key) == 3 and key in before and before[key].value == after[key].value:
            before[key] = after[key]  # only its name is new, which the sentence on the values says
    yield from _differences(before, after)
    for kind, tile in new["buildings"].items():
        if kind in old["buildings"]:
            before = dict(tile_statements(kind, old["buildings"][kind]))
            for key, text in _differences(before, dict(tile_statements(kind, tile))):
                if tile[key[-1]] != old["buildings"][kind][key[-1]]:  # width and height share a statement
                    yield key, text
        else:
            yield ("buildings", kind), f"new building: {tile_summary(kind, tile)}"
    for name, power in new["powers"].items():
        if was := old["powers"].get(name):
            yield from _differences(dict(power_statements(name, was, power)), dict(power_statements(name, power, was)))
        else:
            yield ("powers", name), f"new {power_summary(name, power)}"
    for section, form in (("buildings", "the {}"), ("powers", 'the power "{}"')):
        for name in old[section]:
            if name not in new[section]:
                yield (section, name), f"{form.format(kind_name(name))} is out of the game"


def _alike(rules: Table, other: Table) -> Table:
    """The rules with a list for each shorthand that `other` spells out, so that they compare entry by entry."""

    def seats(key: str, hands: Any) -> Any:
        spelled = other["start"][key]
        return [hands] * len(spelled) if isinstance(hands, int) and isinstance(spelled, list) else hands

    permits = dict(rules["permits"])
    if isinstance(permits["compensation"], str) and isinstance(other["permits"]["compensation"], list):
        permits["compensation"] = permits[permits["compensation"] + "s"]
    return rules | {"start": {key: seats(key, hands) for key, hands in rules["start"].items()}, "permits": permits}


def _differences(before: Mapping[KeyPath, Statement], after: Mapping[KeyPath, Statement]) -> _Said:
    said = []
    for key, now in after.items():
        was = before.get(key, Statement(""))
        if now != was:
            comma = "" if re.search(r"\d( \w+){0,2}$", now.text) and "," not in now.value else ","
            said.append((key, f"{now.text}{comma} instead of {was.value}" if was.value and now.value else now.text))
    return said


def _sentences(said: Mapping[str, _Said]) -> list[Sentence]:
    keys: dict[str, KeyPath] = {}
    counts: dict[str, list[int]] = {}
    for count, pairs in said.items():
        for key, text in pairs:
            keys.setdefault(text, key)
            counts[text] = list(dict.fromkeys([*counts.get(text, []), int(count)]))
    sections, seen = list(Scenario.model_fields), list(keys.values())
    tops = [key[:2] for key in seen]
    order = {key: (sections.index(str(key[0])), tops.index(key[:2]), seen.index(key)) for key in seen}
    sentences = []
    for text in sorted(keys, key=lambda text: order[keys[text]]):
        if len(counts[text]) == len(said):
            sentences.append(Sentence(capital(text), key_text(keys[text])))
        else:
            opening = f"With {listed(counts[text], 'or')} players"
            key, is_whole = keys[text], keys[text][0] in REMOVABLE and len(keys[text]) == 2
            key = key if is_whole or len(counts[text]) > 1 else (*key, str(counts[text][0]))
            sentences.append(Sentence(f"{opening}, {text}", key_text(key), tuple(counts[text])))
    return sentences
