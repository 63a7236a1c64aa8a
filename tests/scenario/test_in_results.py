"""What a result says of its scenario: notices, and the sheet for a playtest."""

import html
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import balance
from balance._cli.main import app

SHEET = Path(__file__).parents[1] / "data" / "misread" / "unknown-columns.csv"


def test_a_comparison_names_the_ignored_columns_and_its_sheet_has_the_changed_rules(tmp_path):
    changed = balance.load("standard", {"buildings_file": SHEET})
    result = balance.compare("standard", changed, games=20, out=tmp_path, second_opinion=False)
    page = html.unescape((tmp_path / "report.html").read_text("utf-8"))
    assert [notice in page for notice in result.summary["notices"]] == [True] * 3
    assert "Quarry" in (tmp_path / "playtest.html").read_text("utf-8")


def test_a_command_says_each_notice_once(tmp_path):
    options = ["--set", f"buildings_file={SHEET}", "--players", "2,3", "--games", "20", "--no-report", "--json"]
    done = CliRunner().invoke(app, ["sweep", "standard", "--vary", "church.cost=5,6", *options, "--out", str(tmp_path)])
    assert done.stderr.count('"income_amount" is ignored') == 1
    assert len(json.loads(done.stdout)["notices"]) == 3


@pytest.mark.parametrize("engine", ["balanced", "search:2"])
def test_a_run_says_which_priorities_never_applied(caplog, engine):
    conditions = [{"round": {"min": 2}}, {"players": 2, "gold": {"max": 4}}]
    script = {"extends": engine, "priorities": [{"when": when, "prefer": ["church"]} for when in conditions]}
    result = balance.run("standard", overrides={"bots.mine": script}, bots="raider,mine,balanced,mine", games=2)
    notices = [notice for notice in result.summary["notices"] if "bot mine" in notice]
    assert notices == [
        "Priority 2 of the bot mine never applied in 2 games. It applies when players is 2 and gold is at most 4."
    ]
    assert notices[0] in caplog.messages


@pytest.mark.parametrize("digits", [40, 400, 5000])
@pytest.mark.parametrize("field", ["format", "players", "games", "seed", "value", "rule"])
def test_a_huge_number_in_a_baseline_is_bad_input(tmp_path, field, digits):
    numbers = {"format": 1, "players": 4, "games": 9, "seed": 1, "value": 1, "rule": 1} | {field: "HUGE"}
    entry = {key: numbers[key] for key in ("players", "games", "seed")} | {
        "scenario": "standard",
        "toolkit": "",
        "bots": [],
    }
    entry["metrics"] = {"turns.mean": [numbers["value"]] * 3}
    entry["rules"] = balance.load("standard").model_dump(mode="json")
    entry["rules"]["church"]["cost"] = numbers["rule"]
    text = json.dumps({"format": numbers["format"], "baseline": [entry]})
    (tmp_path / "baseline.json").write_text(text.replace('"HUGE"', "9" * digits))
    with pytest.raises(balance.InputError, match=r"baseline\.json"):
        balance.check("standard", baseline=tmp_path / "baseline.json", games=9)


@pytest.mark.parametrize(
    "call",
    [
        lambda: balance.compare("standard", {"church.cost": 5}),
        lambda: balance.run({"church.cost": 5}),
        lambda: balance.run("standard", overrides=["church.cost=6"]),
        lambda: balance.price(None),
        lambda: balance.sweep(["standard"], {"church.cost": [5]}),
        lambda: balance.tune("standard", {"church.cost": [5]}, "seat_gap<=0.1", overrides="church.cost=6"),
        lambda: balance.tournament(5),
        lambda: balance.train({}, bot="mason"),
        lambda: balance.check("standard", overrides=[("church.cost", 6)]),
        lambda: balance.trace({"church.cost": 5}),
        lambda: balance.replay([], scenario={"church.cost": 5}),
        lambda: balance.replay(balance.trace("standard"), overrides=["church.cost=6"]),
        lambda: balance.metrics(3),
        lambda: balance.Game({"church.cost": 5}),
    ],
)
def test_every_function_refuses_rules_of_the_wrong_type(call):
    with pytest.raises(balance.InputError, match=r"overrides must be a dict|a loaded [sS]cenario"):
        call()
