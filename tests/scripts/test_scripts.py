import re
from dataclasses import replace
from pathlib import Path

import pytest

from balance import InputError, load
from balance._game.bots.scripts.bot import Bot, Condition, Priority
from balance._game.bots.scripts.resolve import resolve_bots, style_names, with_bots
from balance._game.bots.scripts.vocabulary import DEFAULT_SEARCH_BUDGET, WEIGHTS
from balance._game.bots.scripts.writer import script_text
from balance._game.scenario import to_toml, with_overrides
from balance._limits import MAX_PRIORITIES

STANDARD = load("standard")
FULL = """
description = "Pious, and mean with tokens"
ban = "hall"
max_bid = 3
weights.cube = 2
likes = { permit.4 = -1, "permit.3" = 1.5, Tavern = 2 }

[[priorities]]
when = { cubes = { min = 6 }, round = { max = 4 }, seat = 1 }
prefer = "church"
avoid = ["wall", "Any Row"]
max_bid = 0
weights = { trade = 0 }
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def bot_from(text, name="mine.toml"):
    return resolve_bots(STANDARD, [save(name, text)])[0]


def test_built_in_bots():
    assert resolve_bots(STANDARD) == (Bot("balanced"),)
    assert resolve_bots(STANDARD, "Random, search,search:50") == (
        Bot("random", engine="random"),
        Bot("search", engine="search", budget=DEFAULT_SEARCH_BUDGET),
        Bot("search:50", engine="search", budget=50),
    )


def test_every_part_of_a_script():
    when = (Condition("cubes", 6, None), Condition("round", None, 4), Condition("seat", 1, 1))
    assert bot_from(FULL) == Bot(
        "mine",
        weights={name: weight.default for name, weight in WEIGHTS.items()} | {"cube": 2},
        likes={"permit.4": -1, "permit.3": 1.5, "tavern": 2},
        ban=("hall",),
        max_bid=3,
        priorities=(Priority(when, prefer=("church",), avoid=("wall", "any_row"), max_bid=0, weights={"trade": 0}),),
    )


def test_extending_merges_and_puts_the_child_first():
    parent = bot_from(FULL, "bots/parent.toml")
    text = 'extends = "parent.toml"\nban = ["well"]\nweights.income = 2\nlikes.tavern = 0\n[[priorities]]\nban = "wall"'
    assert bot_from(text, "bots/child.toml") == replace(
        parent,
        name="child",
        ban=("hall", "well"),
        weights={**parent.weights, "income": 2},
        likes={**parent.likes, "tavern": 0},
        priorities=(Priority(ban=("wall",)), *parent.priorities),
    )


@pytest.mark.parametrize(
    "text",
    [FULL, 'extends = "search:7"\n' + FULL, 'extends = "search"\nbudget = 3', 'extends = "random"\nban = "wall"'],
)
def test_a_written_script_reads_back_equal(text):
    bot = bot_from(text)
    assert bot_from(script_text(bot, description='a "note"')) == bot


def test_built_in_bots_suit_any_rules_and_read_back_equal():
    bare = load("standard", {"permits.values": [1], "permits.costs": [1]})
    bare = with_overrides(bare, {f"buildings.{kind}": False for kind in bare.buildings})
    for bot in resolve_bots(bare, ["balanced", "random", *style_names()]):
        assert bot_from(script_text(bot), f"{bot.name}.toml") == bot


def test_a_resolved_scenario_needs_no_script_file():
    scripts = [save("set/bots/one.toml", FULL), save("set/bots/base.toml", "max_bid = 1")]
    text = 'extends = "standard"\nrun.bots = ["bots/one.toml", "two"]\n[bots.two]\nextends = "bots/base.toml"'
    scenario = load(save("set/mine.toml", text + '\n[bots.three]\nextends = "two"\nban = "wall"'))
    for script in scripts:
        script.unlink()
    again = load(save("resolved.toml", to_toml(scenario)))
    assert again == scenario
    assert [(bot.name, bot.max_bid) for bot in resolve_bots(again)] == [("one", 3), ("two", 1)]
    assert resolve_bots(again, "three") == (Bot("three", ban=("wall",), max_bid=1),)


@pytest.mark.parametrize("name", ["mine", "<script>", "=1+1", "$x_{", "balanced"])
def test_with_bots_copies_files_in(name):
    bot = bot_from(FULL, f"{name}.toml")
    scenario = with_bots(STANDARD, [f"{name}.toml", "random", f"{name}.toml"])
    Path(f"{name}.toml").unlink()
    assert scenario.run.bots == [name, "random", name]
    assert resolve_bots(with_overrides(scenario, {"church.cost": 1}))[0] == bot


def test_two_bots_cannot_share_a_name():
    one, other = save("a/x.toml", "max_bid = 1"), save("b/x.toml", "max_bid = 2")
    with pytest.raises(InputError, match="two different bots are named x"):
        resolve_bots(STANDARD, [one, other])
    with pytest.raises(InputError, match="two different bots are named x"):
        with_bots(with_bots(STANDARD, one), other)


def test_tables_are_checked_even_if_unused_and_after_overrides():
    scenario = load(save("mine.toml", 'extends = "standard"\nbots.x.ban = ["hall"]'))
    with pytest.raises(InputError, match=r'bots\.x\.ban names "hall"'):
        with_overrides(scenario, {"buildings.hall": False})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("weights.cubee = 1", "Did you mean weights.cube?"),
        ("weights.cube = 1000", f"from {WEIGHTS['cube'].low} to {WEIGHTS['cube'].high}"),
        ("likes.wall = 51", "from -50"),
        ('ban = "tavren"', "Did you mean tavern?"),
        ('ban = "permit.5"', 'names "permit.5"'),
        ('ban = "small_hut"', 'names "small_hut"'),
        ("budget = 5", "only for a bot that looks ahead"),
        ('extends = "random"\nmax_bid = 0', "cannot steer a random bot"),
        ('extends = "mine.toml"', "forms a loop"),
        ('extends = "gone.toml"', "no bot script at gone.toml"),
        ('extends = "balancd"', "Did you mean balanced?"),
        ('extends = "search:0"', "a whole number from 1 to"),
        ("", "sets nothing"),
        ('extends = "mine"', "write mine.toml"),
        ("format = 2", "is newer"),
        ("[[priorities]]\nwhen.cubez = 1", "Did you mean priorities[0].when.cubes?"),
        ("[[priorities]]\nwhen.cubes = 1", "does nothing"),
        ('[[priorities]]\nwhen.cubes = { min = 3, max = 2 }\nban = "wall"', "can never hold"),
        ('[[priorities]]\nprefer = "wall"\nban = "wall"', "both prefers wall"),
        ("[[priorities]]\nmax_bid = 1\n" * (MAX_PRIORITIES + 1), f"0 to {MAX_PRIORITIES} entries"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals_name_the_file_and_the_cause(text, message):
    with pytest.raises(InputError, match=rf"^mine\.toml: .*{re.escape(message)}"):
        bot_from(text)
