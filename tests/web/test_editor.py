"""The editor's rules, its form and its files, without a server."""

import json
import random
import tomllib

import pytest

import balance
from balance._files.words import key_text
from balance._game.scenario import to_data
from balance._game.scenario.model import Scenario
from balance._game.scenario.shipped import shipped_path
from balance._web.rules.draft import Draft
from balance._web.rules.form import form_of
from balance._web.store import Store

MINE = """\
# Tried on Tuesday.
extends = "standard"  # as published

[Permits]
costs = [
    0, 1, 2,  # these are fine
    3, 5,
]

[church]
cost = 6
first_draw = 3  # more choice

# Ann's idea
[powers.alms]  # for the last
holder = "last"
when = "turn"
gain = { gold = 1 }  # 2 was too much

[buildings]
tavern = { income = { gold = 1, influence = 1 } }

[targets]
seat_gap = { max = 0.03 }
"""


def parts(data):
    if isinstance(data, dict):
        yield data
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from parts(inner)


def form(draft):
    return list(parts(form_of(draft.start, draft.rules, draft.by_count)))


def test_every_rule_has_a_control_and_costs_come_first():
    keys = [part["key"] for part in form(Draft.opened("standard")) if "kind" in part]
    assert keys[:2] == ["permits.costs", "permits.costs[0]"]
    assert len(keys) == len(set(keys))
    for section, field in Scenario.model_fields.items():
        for name in getattr(field.annotation, "model_fields", ()):
            assert key_text((section, name)) in keys


def test_a_change_is_marked_and_can_be_undone():
    draft = Draft.opened("standard")
    draft.edit({"permits.costs[4]": 2})
    draft.edit({"buildings.well": False})
    assert {part["key"]: part["was"] for part in form(draft) if "was" in part} == {"permits.costs[4]": 4}
    draft.revert("permits.costs[4]")
    assert draft.settings == {"buildings.well": False}
    draft.step(-2)
    assert draft.settings == {"permits.costs[4]": 2}
    draft.step(1)
    draft.revert("buildings.well")
    assert list(draft.rules.buildings) == list(balance.load("standard").buildings)


def test_whatever_is_clicked_the_file_and_the_settings_give_the_editors_rules(here):
    (here / "mine.toml").write_text(MINE)
    draft, dice, made = Draft.opened("mine.toml"), random.Random(5), 0
    draft.compare_with("colour-powers")
    for _ in range(24):
        every = form(draft)
        offered = [
            [part["set"] for part in every if "set" in part],
            [part[size] for part in every for size in ("longer", "shorter") if size in part],
            [{part["key"]: (part["value"] or 0) + 1} for part in every if part.get("kind") == "number"],
            [{f"{part['key']}.3": part["value"] + 1} for part in every if part.get("value") and "split" in str(part)],
        ]
        try:
            draft.edit(dice.choice(dice.choice(offered)))
        except balance.InputError:
            continue
        if (made := made + 1) % 4 == 0:
            draft.save(None)
            loaded = [draft.rules, balance.load("mine.toml"), balance.load("colour-powers", draft.settings)]
            first, *others = (to_data(one) | {"name": ""} for one in loaded)
            assert others == [first, first]
    assert made >= 16


def test_a_new_file_holds_extends_and_the_changes_alone(here):
    draft = Draft.opened("seat-fix")
    draft.edit({"permits.costs[4]": 2, "buildings.well": False})
    draft.save("ideas/cheap")
    wanted = {"format": 1, "extends": "seat-fix", "permits": {"costs": [0, 1, 2, 3, 2]}, "buildings": {"well": False}}
    assert tomllib.loads((here / "ideas/cheap.toml").read_text()) == wanted
    assert (draft.is_unsaved, draft.source, len(draft.settings)) == (False, "seat-fix", 2)

    draft.revert("buildings.well")
    draft.save(None)
    del wanted["buildings"]
    assert tomllib.loads((here / "ideas/cheap.toml").read_text()) == wanted

    draft.open("ideas/cheap.toml")
    draft.save("other/copy.toml")
    assert tomllib.loads((here / "other/copy.toml").read_text()) == {"format": 1, "extends": "../ideas/cheap.toml"}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_saving_keeps_the_comments_and_the_layout(here, encoding, newline):
    (here / "mine.toml").write_text(MINE, encoding, newline=newline)
    draft = Draft.opened("mine.toml")
    draft.edit(
        {"permits.costs[4]": 2, "church.cost": 7, "church.first_draw": 2, "buildings.tavern.income.influence": 0}
    )
    draft.save(None)
    wanted = MINE.replace("3, 5,", "3, 2,").replace("cost = 6\n", "").replace("first_draw = 3", "first_draw = 2")
    wanted = wanted.replace("{ gold = 1, influence = 1 }", '"gold"')
    assert (here / "mine.toml").read_bytes().decode() == wanted.replace("\n", newline)
    assert (draft.is_unsaved, draft.start.church.cost, draft.settings["church.cost"]) == (False, 6, 7)

    draft.edit({"powers.alms": False})
    draft.save(None)
    assert balance.load("mine.toml").powers == {}
    assert all(words in (here / "mine.toml").read_text() for words in ("# Ann's", "# for the last", "# 2 was too much"))


def test_a_file_without_extends_is_changed_in_place(here):
    (file := here / "whole.toml").write_text(text := shipped_path("standard").read_text())
    draft = Draft.opened("whole.toml")
    draft.edit({"buildings.well": False, "trade.fields[0].points": 1})
    draft.save(None)
    kept = "".join(line for line in text.splitlines(keepends=True) if not line.startswith("well"))
    assert file.read_text() == kept.replace("col = 5, points = 2", "col = 5, points = 1", 1)


def test_a_file_that_was_edited_elsewhere_is_never_overwritten(here):
    (file := here / "mine.toml").write_text(MINE)
    (here / "taken.toml").write_text("# somebody's")
    draft = Draft.opened("mine.toml")
    draft.edit({"walls.side_cost": 1})
    file.write_text(theirs := MINE.replace("cost = 6", "cost = 9"))
    for name, complaint in [(None, "edited elsewhere"), ("./mine", "edited elsewhere"), ("taken", "exists already")]:
        with pytest.raises(balance.InputError, match=complaint):
            draft.save(name)
    assert (file.read_text(), (here / "taken.toml").read_text()) == (theirs, "# somebody's")

    assert draft.edited_elsewhere() == "mine.toml"
    draft.catch_up()
    draft.save(None)
    assert (balance.load(file).church.cost, balance.load(file).walls.side_cost) == (9, 1)


def test_rules_whose_file_has_gone_can_still_be_saved(here):
    (here / "mine.toml").write_text(MINE)
    draft = Draft.opened("mine.toml")
    (here / "mine.toml").unlink()
    draft.save(None)
    assert (balance.load("mine.toml").church.cost, list(balance.load("mine.toml").powers)) == (6, ["alms"])


@pytest.mark.parametrize(("text", "cause"), [('{"format": 2}', "is newer"), ('{"format": 1, "ste', "is damaged")])
def test_kept_work_that_cannot_be_read_is_set_aside(here, text, cause):
    store = Store()
    store.write("rules-a", Draft.opened("standard").as_data())
    file = here / ".balance-workbench/rules-a.json"
    assert json.loads(file.read_text())["format"] == 1
    file.write_text(text)
    assert store.read("rules-a", Draft.restored) is None
    assert cause in store.trouble
    assert file.with_name("rules-a.kept-1.json").read_text() == text
