"""No result is lost to the next, and all can be found again."""

import json
import shutil
import tarfile
from datetime import datetime, timedelta
from pathlib import Path

import pandas as pd
import pytest

import balance
from balance._results import keeping

RELEASED = Path(__file__).parents[1] / "release" / "5d6c41c" / "results.tar.xz"
TUNE = "tune standard --players 2 --games 200 --target turns.mean<=45 --vary game.target_cubes=10,"


def kept(pattern="*"):
    return sorted(Path("reports/history").glob(pattern))


def test_a_default_folder_gets_the_newest_result_and_the_history_the_earlier(cli, answer):
    for name, cost in (("cost+1", 8), ("cost-1", 6)):
        Path(f"{name}.toml").write_text(f'extends = "standard"\nchurch.cost = {cost}')
    first = answer("run cost+1.toml --games 50 --keep-games --note dearer")
    games = pd.read_parquet("reports/cost-1/games.parquet")
    done = cli("run cost-1.toml --games 50 --no-report")
    (earlier,) = kept()
    assert f"is kept in {earlier}" in done.stderr
    assert json.loads((earlier / "summary.json").read_text()) == first
    pd.testing.assert_frame_equal(pd.read_parquet(earlier / "games.parquet"), games)
    assert balance.load("reports/cost-1/scenario.toml").church.cost == 6
    assert not Path("reports/cost-1/games.parquet").exists()

    listed = json.loads(cli("history --json").stdout)
    assert listed == balance.history()
    assert [(Path(one["folder"]), one["command"], one["title"], one["note"], one["changes"]) for one in listed] == [
        (Path("reports/cost-1"), "run", "What stands out in “cost-1”, with 4 players?", None, ["church.cost: 7 -> 6"]),
        (earlier, "run", "What stands out in “cost+1”, with 4 players?", "dearer", ["church.cost: 7 -> 8"]),
    ]
    assert timedelta(0) <= datetime.now().astimezone() - datetime.fromisoformat(listed[1]["time"]) < timedelta(hours=1)


def test_a_repeat_is_kept_only_if_something_would_be_lost(answer):
    for options, copies in [("", 0), ("", 0), ("--note a --keep-games", 0), ("--note a", 1), ("--note b", 2)]:
        answer(f"run standard --games 20 {options}")
        assert len(kept()) == copies, options


def test_a_pick_is_kept_in_the_history_or_beside_the_new_one(answer):
    for out in ("", "--out mine"):
        answer(f"{TUNE}6 {out}")
        answer(f"{TUNE}5 {out}")
    assert balance.load("reports/standard-tune/tuned.toml").game.target_cubes == 5
    picks = [*kept("*/tuned.toml"), "mine/tuned.kept-1.toml", "mine/tuned.toml"]
    assert [balance.load(pick).game.target_cubes for pick in picks] == [6, 6, 5]
    assert not Path("mine/earlier").exists()


def test_a_named_folder_keeps_its_games_and_a_result_that_took_long(answer, monkeypatch):
    answer("run standard --games 30 --keep-games --out mine")
    long = answer("run standard --games 20 --out mine")
    assert [len(pd.read_parquet(path)) for path in Path("mine").glob("games.*")] == [30]
    assert not Path("mine/games.parquet").exists()
    monkeypatch.setattr(keeping, "_LONG", 0)
    answer("run standard --games 10 --out mine")
    assert [json.loads(path.read_text()) for path in Path("mine/earlier").glob("*/summary.json")] == [long]


@pytest.fixture
def released(cli):
    with tarfile.open(RELEASED) as archive:
        archive.extractall(filter="data")
    return Path("results").rename("reports")


def test_released_results_are_listed_and_a_damaged_one_is_named(released, cli):
    (released / "price/result.json").write_text("{")
    done = cli("history")
    assert f"Passing over {released / 'price'}" in done.stderr
    assert {one["command"]: one["title"] for one in balance.history()} == {
        "run": "house",
        "batch": "standard, flat-costs",
        "compare": "standard, with a change to the cost of a church tile",
        "sweep": "standard, varying the cost of a church tile",
        "tune": "standard, varying the cubes to win",
        "tournament": "standard, with a change to the number of players",
        "train": "standard, with a change to the number of players",
        "check": "house",
    }
    assert len(balance.history()) == done.stdout.count(str(released / "x")[:-1]) - 1 == 8


def test_a_released_pick_finds_its_scenario_from_the_history(released, answer):
    Path("mine.toml").write_text('extends = "standard"\nchurch.cost = 3')
    folder = (released / "tune").rename(released / "standard-tune")
    (folder / "tuned.toml").write_text('extends = "../../mine.toml"\n')  # as the release wrote it for a file
    answer(f"{TUNE}5")
    assert [balance.load(pick).church.cost for pick in kept("*/tuned.toml")] == [3]


def test_the_index_shows_each_experiment_as_text_and_links_to_it(cli, answer):
    answer("compare standard --change church.cost=5 --games 50 --note <b>cheap</b>")
    assert not Path("reports/index.html").exists()
    assert "<b>cheap</b>" in cli("history").stdout
    answer("compare standard --change church.cost=4 --games 50")
    page = Path("reports/index.html").read_text("utf-8")
    assert (
        page.index("costs 4 gold instead of 7") < page.index("costs 5 gold instead of 7") < page.index("&lt;b&gt;cheap")
    )
    assert f'href="history/{kept()[0].name}/summary.json"' in page

    Path("reports/index.html").write_text("mine")
    assert "is not balance's, so it stays" in cli("history").stderr
    assert Path("reports/index.html").read_text() == "mine"


def test_an_empty_history_is_no_error_but_a_wrong_folder_is(cli, refusal):
    assert json.loads(cli("history --json").stdout) == []
    assert "no results" in cli("history").stdout
    assert "nowhere is not a folder" in refusal("history nowhere")
    assert "--note must be text of at most 2,000" in refusal(f"run standard --note {'x' * 2001}")


def test_two_results_folders_are_compared_by_the_rules_that_they_tried(released, answer, refusal):
    answer("run standard --players 2 --games 400 --out today")
    shutil.move(released / "compare", "moved")
    summary = answer("compare today moved")
    assert (summary["scenario"], summary["other"]["scenario"], summary["games"]) == ("today", "moved", 400)
    assert (
        summary["differences"]
        == answer("compare standard --change church.cost=5 --players 2 --games 400")["differences"]
    )
    assert answer("compare today reports/tune")["other"]["changes"] == [
        {"key": "game.target_cubes", "old": 10, "new": 6}
    ]
    assert str(released / "batch" / "flat-costs") in refusal("compare today reports/batch")
