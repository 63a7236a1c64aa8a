import json
import shlex

import pandas as pd
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from balance._results import games
from balance._runner.pool import LocalPool


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


@pytest.fixture
def no_games(monkeypatch):
    monkeypatch.setattr(LocalPool, "submit", lambda *_: pytest.fail("a game was started"))


def test_python_and_the_command_agree_and_python_writes_nothing(command, tmp_path):
    result = balance.run(balance.load("standard", {"church.cost": 6}), games=300, seed=4)
    assert not list(tmp_path.iterdir())
    assert list(result.metrics.columns) == ["value", "low", "high"]
    printed = json.loads(command("run standard --set church.cost=6 --games 300 --seed 4 --json --no-report").stdout)
    assert printed == result.summary == json.loads((tmp_path / "reports/standard/summary.json").read_text())
    assert [printed[key] for key in ("format", "scenario", "players", "seed", "games")] == [1, "standard", 4, 4, 300]


def test_the_reproduce_command_gives_the_same_summary(command, tmp_path, monkeypatch):
    (tmp_path / "shy.toml").write_text("ban = ['church']")
    first = json.loads(command("run standard --players 2 --bots shy.toml,mason --games 50 --json --no-report").stdout)
    monkeypatch.chdir(tmp_path / "reports/standard")
    assert json.loads(command(first["reproduce"].removeprefix("balance") + " --json --no-report").stdout) == first


def test_the_terminal_summary_keeps_names_as_text(command):
    text = command("""run standard --games 40 --set 'name="[red]../x"' --set church.cost=6 --no-report""").stdout
    for part in (
        "“[red]../x”",
        "6 gold instead of 7 (church.cost)",
        "seat 4",
        "unfinished",
        "left in hands",
        "red-..-x",
    ):
        assert part in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games"),
        ({"threads": 0}, "threads"),
        ({"precision": 2}, "precision"),
        ({"precision": float("nan")}, "precision"),
        ({"max_games": 5}, "caps --precision"),
        ({"keep_games": True}, "needs `out`"),
        ({"resume": True}, "needs `out`"),
        ({"bots": "random,balanced"}, "exactly 4"),
        ({"scheduler": "somewhere"}, "give an address"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(no_games, arguments, message):
    with pytest.raises(balance.InputError, match=message):
        balance.run("standard", **arguments)


@pytest.mark.parametrize(
    ("out", "message"), [("tables/results", "a file is in the way"), (".", "a file is in"), ("odd", "it is a folder")]
)
def test_an_unwritable_folder_is_refused_before_any_game(no_games, command, tmp_path, out, message):
    (tmp_path / "tables").touch()
    (tmp_path / "odd/summary.json").mkdir(parents=True)
    outcome = command(f"run standard --out {out}")
    assert (outcome.exit_code, message in outcome.stderr) == (2, True)


def test_precision_gives_the_result_of_a_plain_run_of_as_many_games():
    result = balance.run("standard", precision=0.02)
    assert result.summary["precision"]["met"]
    assert result.scenario.run.games == result.summary["games"] > 1000
    assert balance.run(result.scenario).summary["metrics"] == result.summary["metrics"]


def test_precision_that_is_out_of_reach_is_said_to_be():
    capped = balance.run("standard", precision=0.001, max_games=200)
    assert (capped.summary["games"], capped.summary["precision"]["met"]) == (200, False)
    assert "--max-games" in capped.findings[1]
    stalled = balance.run(balance.load("standard", {"game.max_turns": 1}), precision=0.01)
    assert "No game finished" in stalled.findings[1]


def test_kept_games_add_up_to_the_summary(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "_ROW_GROUP", 250)
    scenario = balance.load("standard", {"game.max_turns": 80, "game.players": 3})
    result = balance.run(
        scenario, bots="mason,balanced,balanced", games=900, keep_games=True, out=tmp_path, report=False
    )
    rows, values = pd.read_parquet(tmp_path / "games.parquet"), result.metrics["value"]
    finished = rows[rows.finished]
    assert rows.game.tolist() == list(range(900))
    assert rows.winner_seat.isna().sum() == len(rows) - len(finished) == result.summary["unfinished"] > 0
    assert finished.turns.mean() == pytest.approx(values["turns.mean"])
    assert (finished.winner_seat == 2).mean() == pytest.approx(values["win_rate.seat.2"])
    assert (finished.winner_bot == "mason").mean() == pytest.approx(values["win_rate.bot.mason"])
    assert rows.filter(like="gold_").sum(axis=1).mean() == pytest.approx(values["gold.final"])
    assert pq.read_schema(tmp_path / "games.parquet").metadata[b"balance.format"] == b"1"


def test_kept_games_are_exact_across_restarts_and_a_resume(tmp_path, chunks, files):
    options = {"precision": 0.02, "keep_games": True, "report": False}
    for threads, limit in ((1, 1200), (2, 300)):
        chunks.limit = limit
        with pytest.raises(KeyboardInterrupt):
            balance.run("standard", out=tmp_path / "broken", threads=threads, **options)
    balance.run("standard", out=tmp_path / "broken", threads=3, resume=True, **options)
    balance.run("standard", out=tmp_path / "whole", **options)
    assert files(tmp_path / "broken") == files(tmp_path / "whole")


@pytest.mark.parametrize(("change", "named"), [("--set church.cost=6", "rules"), ("--bots mason", "bots")])
def test_resume_names_what_differs(command, chunks, change, named):
    chunks.limit = 200
    assert command("run standard --games 2000").exit_code == 130
    outcome = command(f"run standard --games 2000 --resume {change}")
    assert (outcome.exit_code, f"What differs: {named}." in outcome.stderr) == (2, True)


@pytest.fixture
def ideas(tmp_path):
    folder = tmp_path / "ideas"
    folder.mkdir()
    (folder / "a.toml").write_text("extends = 'standard'\nname = '<script>'\nchurch.cost = 5\nrun.bots = ['shy.toml']")
    (folder / "b.toml").write_text("extends = 'standard'\nname = 'Standard'\ngame.players = 2")
    (folder / "shy.toml").write_text("ban = ['wall']")
    return folder


def test_a_batch_holds_each_run_and_sets_them_side_by_side(command, ideas, tmp_path):
    outcome = command("run ideas standard --games 60 --keep-games --no-report --out out")
    assert "Side by side" in outcome.stdout
    table = pd.read_csv(tmp_path / "out/tables/side_by_side.csv")
    assert table.scenario.tolist() == ["<script>", "Standard", "standard"]
    for row, (folder, source) in enumerate(
        {"script": "ideas/a", "Standard": "ideas/b", "standard-2": "standard"}.items()
    ):
        alone = balance.run(source, games=60).summary
        assert json.loads((tmp_path / "out" / folder / "summary.json").read_text()) == alone
        assert table["turns.mean"][row] == pytest.approx(alone["metrics"]["turns.mean"]["value"])
        assert len(pd.read_parquet(tmp_path / "out" / folder / "games.parquet")) == 60


def test_the_batch_page_keeps_names_as_text(ideas, tmp_path):
    from balance._studies.saving import write_report

    write_report(balance.run(ideas, games=30, report=False), tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert "A church tile costs 5 gold instead of 7" in page


def test_a_batch_replaces_earlier_results_within_it(tmp_path, files):
    options = {"games": 20, "report": False}
    balance.run("standard", out=tmp_path / "used/standard", seed=5, **options)
    balance.run(["standard", "flat-costs"], out=tmp_path / "used", seed=6, **options)
    for folder in ("used", "new"):
        balance.run(["standard"], out=tmp_path / folder, **options)
    assert files(tmp_path / "used") == files(tmp_path / "new")


def test_a_batch_is_checked_whole_before_any_game(no_games, command, ideas, tmp_path):
    (ideas / "c.toml").write_text("extends = 'standard'\nchurch.cots = 5")
    outcome = command("run ideas nowhere.toml")
    assert outcome.exit_code == 2
    assert all(part in outcome.stderr for part in ("2 of 4", "c.toml", "nowhere.toml"))
    (tmp_path / "empty").mkdir()
    assert "no scenario in it" in command("run empty").stderr


def test_a_saved_table_has_one_heading_and_every_row(tmp_path):
    result = balance.run("standard", games=8, out=tmp_path / "here", report=False)
    lines = (tmp_path / "here/tables/metrics.csv").read_text("utf-8").splitlines()
    assert [line.split(",")[0] for line in lines] == ["metric", *result.metrics.index]
