import json
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from balance._studies.check import baseline as baseline_file
from balance._studies.check import study

GAMES = 1_500


def invoke(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)])


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("baseline") / "baseline.json"
    balance.check("standard", baseline=path, update=True, games=GAMES)
    return path


@pytest.fixture(autouse=True)
def in_a_folder_with_a_baseline(tmp_path, monkeypatch, recorded):
    monkeypatch.chdir(tmp_path)
    shutil.copy(recorded, "baseline.json")


def checked(**options):
    return balance.check("standard", baseline="baseline.json", **{"games": GAMES} | options).summary


def test_the_baselines_own_games_pass_exactly():
    summary = checked(overrides={"tolerances": {"*": 0}}, games=10 * GAMES)
    assert (summary["verdict"], summary["games"]) == ("pass", GAMES)
    assert len(summary["results"]) > 100 and not any(summary["cases"][0]["changed"].values())


@pytest.mark.parametrize("seed", range(2, 8))
def test_chance_alone_fails_nothing_even_with_no_tolerance(seed):
    summary = checked(overrides={"tolerances": {"*": 0}}, seed=seed, games=[60, 600, 3_000][seed % 3])
    assert summary["verdict"] == "inconclusive"


def test_a_rule_change_fails_and_every_file_says_so():
    done = invoke("standard", "--baseline=baseline.json", "--set=game.target_cubes=6", f"--games={GAMES}", "--out=o")
    assert done.exit_code == 1
    text = Path("o/check.md").read_text()
    assert "`game.target_cubes: 10 -> 6`" in text and "| fail | `turns.mean` |" in text
    assert "Changed since the baseline: the rules. Unchanged: the bots and the toolkit." in text
    root, results = (
        ElementTree.parse("o/junit.xml").getroot(),
        json.loads(Path("o/summary.json").read_text())["results"],
    )
    assert int(root.get("tests")) == len(results) == len(root.findall("*/testcase"))
    assert int(root.get("failures")) == sum(row["verdict"] == "fail" for row in results)
    assert root.find("*/testcase[@name='baseline: turns.mean']/failure") is not None
    assert "turns.mean" in Path("o/report.html").read_text()


def test_changes_of_bots_and_toolkit_are_told_apart(monkeypatch):
    def changed(**options):
        return {part: said for part, said in checked(games=50, **options)["cases"][0]["changed"].items() if said}

    assert list(changed(bots="mason")) == ["bots"]
    monkeypatch.setattr(baseline_file, "source_hash", lambda: "other")
    assert list(changed()) == ["toolkit"]
    balance.check(
        "standard", baseline="baseline.json", update=True, games=50, bots="a", overrides={"bots.a.max_bid": 1}
    )
    assert changed(bots="a", overrides={"bots.a.max_bid": 2}) == {"bots": ["a has other weights or orders"]}


def test_a_tolerance_lets_a_change_through():
    changed = {"start.gold": 4, "tolerances": {"*": 1_000, "gold.in.start": 4}}
    assert checked(overrides=changed)["verdict"] == "pass"
    failed = checked(overrides=changed | {"tolerances": {"*": 1_000, "gold.in.start": 3.9}})["results"]
    assert [row["metric"] for row in failed if row["verdict"] != "pass"] == ["gold.in.start"]


def test_a_removed_building_is_listed_as_not_judged():
    assert "built.hall" in checked(overrides={"buildings.hall": False}, games=200)["cases"][0]["not_judged"]


def test_games_are_added_until_a_target_is_decided(monkeypatch):
    monkeypatch.setattr(study, "_LOOKS", (100, 400, 1_600))
    near = balance.run("standard", games=1_600).summary["metrics"]["turns.mean"]

    def judged(**target):
        summary = balance.check("standard", overrides={"targets": {"turns.mean": target}}, games=1_600).summary
        return summary["verdict"], summary["games"]

    assert judged(min=1, max=400) == ("pass", 100)
    assert judged(max=5) == ("fail", 100)
    assert judged(min=near["low"], max=near["high"]) == ("pass", 1_600)
    assert judged(min=near["value"], max=near["value"]) == ("inconclusive", 1_600)


@pytest.mark.parametrize(("strict", "status", "tag"), [([], 0, "skipped"), (["--strict"], 1, "failure")])
def test_inconclusive_warns_or_with_strict_fails(strict, status, tag):
    stalled = ["--set=game.max_turns=2", "--set=targets.seat_gap.max=0.5", "--games=20"]
    done = invoke("standard", *stalled, *strict, "--json", "--out=o")
    assert (done.exit_code, json.loads(done.stdout)["verdict"]) == (status, "inconclusive")
    assert ("Warning" in done.stderr) == (not strict)
    assert ElementTree.parse("o/junit.xml").find(f"*/testcase/{tag}") is not None
    # All that Jenkins' xUnit schema allows there.
    assert ElementTree.parse("o/junit.xml").getroot().attrib.keys() <= {"name", "time", "tests", "failures", "errors"}


def test_nothing_to_judge_is_no_pass():
    assert balance.check("standard", games=10).summary["verdict"] == "inconclusive"


def test_a_folder_at_several_player_counts_joins_the_baseline(monkeypatch):
    Path("rules").mkdir()
    Path("rules/a.toml").write_text('extends = "standard"\n[targets]\n"win_rate.seat.3" = { max = 0.9 }')
    Path("rules/b.toml").write_text('extends = "standard"\nname = "<b>`|&"\ntargets.margin.min = 0')
    before = json.loads(Path("baseline.json").read_text())["baseline"]
    common = ["rules", "--players=2,3", "--games=200", "--baseline=baseline.json", "--out=o", "--json", "--no-report"]
    assert invoke(*common, "--update").exit_code == 0
    entries = json.loads(Path("baseline.json").read_text())["baseline"]
    assert len(entries) == 5 and entries[-1:] == before
    summary = json.loads(invoke(*common).stdout)
    assert summary["verdict"] == "pass"
    assert [row["players"] for row in summary["results"] if row["kind"] == "target"] == [3, 2, 3]
    assert "| `` <b>`\\|& `` | 2 | pass |" in Path("o/check.md").read_text()
    assert ElementTree.parse("o/junit.xml").getroot()[-1].get("name") == "<b>`|&, 3 players"
    monkeypatch.chdir("o")
    repeated = invoke(*shlex.split(summary["reproduce"])[2:], "--json", "--no-report")
    assert json.loads(repeated.stdout)["results"] == summary["results"]


def test_the_baseline_has_a_line_for_each_metric_and_is_written_the_same_again(recorded):
    balance.check("standard", baseline="again.json", update=True, games=GAMES, threads=1)
    text = recorded.read_text()
    assert Path("again.json").read_text() == text and len(text) < 20_000
    assert sum(line.strip().startswith('"turns.mean": [') for line in text.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set=targets.seat_gpa.max=1"], "Did you mean seat_gap?"),
        (["--set=tolerances.turns.maen=1"], "tolerances"),
        (['--set=tolerances={"bilt.*"=1}'], "bilt.*"),
        (["--update"], "--update needs --baseline"),
        (["--baseline=none.json"], "no file at none.json"),
        (["--baseline=baseline.json", "--players=3,4"], "no baseline for standard, 3 players"),
        (["--baseline=.", "--update"], "is a folder"),
        (["twin.toml"], "Two different scenarios are named standard"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, message):
    Path("twin.toml").write_text('extends = "flat-costs"\nname = "standard"')
    done = invoke("standard", *arguments)
    assert done.exit_code == 2 and message in done.stderr
    assert not Path("reports").exists()


@pytest.mark.parametrize("update", [False, True])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2', 1), "format"),
        (lambda text: text.replace('"seed"', '<<<<<<< HEAD\n"seed"'), "line 8"),
        (lambda text: text.replace('"seat_gap": [0', '"seat_gap": [9'), "seat_gap"),
        (lambda text: '{"name": "my notes"}', "not a baseline"),
        (lambda text: "[]", "not a baseline"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(damage, message, update):
    path = Path("baseline.json")
    path.write_text(text := damage(path.read_text()))
    with pytest.raises(balance.InputError, match=message):
        checked(update=update)
    assert path.read_text() == text
