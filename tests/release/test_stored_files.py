"""What a release wrote opens whole, and means what it meant."""

import csv
import json
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import balance
from tests.release.record import STUDIES


def read_json(path):
    return json.loads(Path(path).read_bytes())


def assert_holds(now, then, where="the top"):
    """Tables may have gained keys."""
    if isinstance(then, dict):
        for key, inner in then.items():
            assert key in now, f"{where} has lost {key}"
            assert_holds(now[key], inner, f"{where}: {key}")
    else:
        assert now == then, where


def resolved(scenario):
    return tomllib.loads(balance.show(scenario))


@pytest.mark.parametrize("scenario", ["house.toml", "shown.toml", "results/run/scenario.toml"])
def test_a_scenario_with_its_bot_scripts_resolves_as_it_did(stored, scenario):
    then = tomllib.loads(Path("shown.toml").read_text("utf-8"))
    del then["name"]
    then["run"].pop("games")
    assert_holds(resolved(scenario), then)
    assert list(resolved(scenario)["buildings"]) == list(then["buildings"])


def test_scenarios_that_commands_wrote_keep_their_rules(stored):
    assert resolved("started.toml") | {"name": "standard"} == resolved("standard")
    assert balance.load("results/compare/other.toml").church.cost == 5
    assert balance.load("results/tune/tuned.toml").game.target_cubes == 6


@pytest.mark.parametrize("sheet", ["tiles.csv", "tiles.xlsx"])
def test_a_tile_sheet_gives_the_same_tiles(stored, sheet):
    Path("sheet.toml").write_text(f'extends = "standard"\nbuildings_file = "{sheet}"\n')
    assert resolved("sheet.toml")["buildings"] == resolved("shown.toml")["buildings"]
    assert balance.load("sheet.toml").buildings["café"].cube_rows == [0, 1]


def test_a_trained_bot_keeps_its_weights_and_plays(stored):
    script = "results/train/cautious-trained.toml"
    then = tomllib.loads(Path(script).read_text("utf-8"))
    scenario = balance.load("standard", {"run.bots": [script]})
    kept = {key: then[key] for key in ("weights", "likes", "ban", "priorities")}
    assert_holds(resolved(scenario)["bots"]["cautious-trained"], kept)
    assert balance.run(scenario, games=10).summary["unfinished"] == 0


def test_a_log_is_legal_and_is_traced_again_line_for_line(stored):
    then = [json.loads(line) for line in Path("log.jsonl").read_text("utf-8").splitlines()]
    verdict = balance.replay("log.jsonl")
    assert (verdict.legal, verdict.steps) == (True, len(then) - 2)
    assert balance.trace(balance.load("house.toml", {"game.target_cubes": 5}), game=2) == then


def test_a_run_plays_the_same_games_and_counts_the_same(stored):
    now = balance.run("results/run/scenario.toml", keep_games=True, out="again", report=False).summary["metrics"]
    pd.testing.assert_frame_equal(pd.read_parquet("again/games.parquet"), pd.read_parquet("results/run/games.parquet"))
    then = read_json("results/run/summary.json")["metrics"]
    assert {name: now[name]["value"] for name in then} == pytest.approx({name: then[name]["value"] for name in then})


@pytest.mark.parametrize("study", STUDIES)
def test_report_opens_a_result_whole_and_redraws_it(stored, study):
    folder = Path("results", study)
    files = {path: path.read_bytes() for path in folder.rglob("*.*") if path.name != "balance-files.json"}
    result = balance.report(folder)

    assert_holds(result.summary, read_json(folder / "summary.json"))
    assert len(result.findings) >= len(read_json(folder / "result.json")["findings"]) > 0
    for table in folder.glob("tables/*.csv"):
        with table.open(encoding="utf-8", newline="") as file:
            assert len(result.tables[table.stem]) == len(list(csv.reader(file))) - 1
    for summary in folder.rglob("summary.json"):
        assert "<h1" in summary.with_name("report.html").read_text("utf-8")
        assert list(summary.parent.glob("plots/*.png"))
    assert {path: path.read_bytes() for path in files} == files
