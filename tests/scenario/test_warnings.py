"""What is valid but cannot be meant, and arguments that cannot be used."""

import os
import sys
from pathlib import Path

import pytest

import balance
from balance import InputError, OutputError, load
from balance._files.words import file_name

GAIN = {"when": "turn", "gain": {"gold": 1}}


@pytest.mark.parametrize(
    ("power", "rules", "cause"),
    [
        ({"holder": "seat.4", **GAIN}, {"game.players": 3}, "no seat 4 with 3 players"),
        ({"holder": "colour.red", **GAIN}, {"game.players": 2, "game.colours": ["blue", "green", "red"]}, "red is not"),
        ({"holder": "building.well", **GAIN}, {"buildings.well.copies": 0}, "well has no copies"),
        ({"holder": "building.well", **GAIN}, {"buildings.well.cost": 52}, "more than all the gold"),
        ({"holder": "all", **GAIN, "when": "build.wall"}, {"walls.stack": []}, "walls.stack is empty"),
        ({"holder": "all", **GAIN, "when": "build.well"}, {"powers.p.when": "build.small_hut"}, "is a starter"),
        ({"holder": "all", **GAIN}, {"powers.p.gain.gold": 0}, "0 cards"),
        ({"holder": "all", "adjust": {"church.cost": -1}}, {"church.cost": 0}, "0 already"),
        ({"holder": "all", "adjust": {"hand.gold": 1}}, {"hand.gold": "none"}, "Set hand.gold"),
    ],
)
def test_a_power_that_can_never_apply(standard, caplog, power, rules, cause):
    sound = load(standard, {"powers.p": power, "hand.gold": 9})
    assert sound.notices == ()
    (notice,) = load(sound, rules).notices
    assert notice.startswith("powers.p") and "can never apply" in notice and cause in notice
    assert caplog.messages == [notice]


@pytest.mark.parametrize(
    ("never", "possible"),
    [
        ({"round": 0}, {"round": 1}),
        ({"round": {"min": 101}}, {"round": {"min": 100}}),
        ({"cubes": {"min": 10}}, {"cubes": {"min": 9}}),
        ({"seat": 5}, {"seat": 4}),
        ({"permits": 6}, {"permits": 5}),
        ({"lead": {"min": 3}, "cubes": {"max": 2}}, {"lead": {"min": 3}, "cubes": {"max": 3}}),
        ({"seat": 3, "players": 2}, {"seat": 2, "players": 2}),
    ],
    ids=str,
)
def test_a_condition_that_can_never_hold(standard, never, possible):
    priorities = [{"when": when, "prefer": ["church"]} for when in (possible, never)]
    (notice,) = load(standard, {"bots.mine.priorities": priorities}).notices
    assert notice.startswith(f"bots.mine.priorities[1].when.{next(iter(never))} can never hold")


def test_a_script_file_is_warned_of_too():
    script = Path(__file__).parents[1] / "data" / "misread" / "never-true-bot.toml"
    assert "gold is always from 0 to 51" in load("standard", {"run.bots": [script]}).notices[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: load("standard", ["church.cost=6"]), "overrides must be a dict"),
        (lambda: balance.validate("standard", overrides="church.cost=6"), "overrides must be a dict"),
        (lambda: load({"church.cost": 5}), r"balance\.load\("),
        (lambda: balance.show(None), "A scenario is a name, a path or a loaded Scenario, not None"),
        (lambda: balance.show("standard", tiles=True), "tiles must be the path"),
        (lambda: balance.init(3), "path must be the path"),
        (lambda: balance.init(extends=load("standard")), "extends must be the name or the path"),
        (lambda: balance.run("standard", out=3), "out must be the path of a folder"),
        (lambda: balance.run("standard", bots=3), "bots is 3; give a name"),
        (lambda: balance.check("standard", baseline=3), "baseline must be the path"),
        (lambda: balance.history(None), "folder must be the path"),
        (lambda: balance.report({}), "folder must be the path"),
        (lambda: balance.replay([], overrides=["church.cost=6"]), "^overrides must be a dict"),
    ],
)
def test_arguments_of_the_wrong_type(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_init_names_a_parent_on_another_drive_in_full(write, tmp_path, monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    parent = write("church.cost = 5")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", across_drives)
        child = balance.init(tmp_path / "other" / "child.toml", extends=str(parent))
    assert load(child).church.cost == 5


def test_names_that_windows_keeps_for_devices(tmp_path, monkeypatch, caplog):
    names = ["con", "NUL.v2", "com1", "console", "bacon"]
    assert list(map(file_name, names)) == ["con_", "NUL_.v2", "com1_", "console", "bacon"]
    monkeypatch.setattr(sys, "platform", "linux")
    assert balance.init(tmp_path / "aux").exists() and "Windows keeps the name" in caplog.text
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(OutputError, match=r"such as my-con\.toml"):
        balance.init(tmp_path / "con")
