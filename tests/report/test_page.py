"""What a run's tables and page hold."""

import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from balance._metrics.declaration import SHARE
from balance._report.shell import _prose
from balance._results.text import figure, say
from balance._studies import viewing
from balance._studies.run import checks
from balance._studies.run.page import sections


@pytest.mark.parametrize("name", ["crowded", "one_game", "no_winner"])
def test_the_page_is_small_whole_and_linked(request, name):
    saved = request.getfixturevalue(name)
    html, plots = saved.html, {path.stem for path in (saved.folder / "plots").glob("*.png")}
    assert len(html.encode()) < 3_000_000
    assert set(re.findall(r'<figure id="plot-([^"]+)"', html)) == plots
    assert 1 <= len(saved.result.findings) <= 7
    assert {finding.plot for finding in saved.result._findings} <= plots | {None}
    assert all(
        link.startswith(("#", "data:")) or link == "playtest.html"
        for link in re.findall(r'(?:href|src)="([^"]*)"', html)
    )
    text = re.sub(r"<script.*?</script>|<style.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL)
    assert not re.search(r"\b(nan|None|inf)\b", text)
    assert saved.result.summary["reproduce"] in text


def test_one_game_claims_nothing(one_game):
    (finding,) = one_game.result.findings
    assert "too little to judge" in finding and "only one game" in finding


def test_without_a_winner_there_are_no_win_rates(no_winner):
    assert no_winner.result.findings[0].startswith("No game was finished")
    assert "plot-win_rate" not in no_winner.html and "plot-snags" in no_winner.html


def test_the_tables_add_up(crowded):
    tables, summary = crowded.result.tables, crowded.result.summary
    totals = tables["economy"].groupby(["card", "way"])["total"].sum()
    for card in ("gold", "influence"):
        assert totals[card, "in"] - totals[card, "out"] == totals[card, "final"]
    by_end = tables["game_length"].groupby("finished")["games"].sum()
    assert (by_end.sum(), by_end[False]) == (summary["games"], summary["unfinished"])
    board, built = tables["board"], tables["buildings"].set_index("kind")["built"].fillna(0)
    assert board["permits"].sum() == pytest.approx(tables["tokens"]["placed"].sum())
    tiles = crowded.result.scenario.buildings
    assert board["built"].sum() == pytest.approx(sum(built[kind] * t.width * t.height for kind, t in tiles.items()))
    assert board.query("row == 8 and col == 2")[["permits", "built"]].to_numpy().tolist() == [[0, 0]]  # the church site
    assert board.query("row == 12 and col == 5")["trade_points"].item() == 2
    assert tables["bots"].query("item == 'wall'")["value"].sum() == pytest.approx(built["wall"])


def test_odd_names_stay_text_in_csv(crowded):
    cells = set()
    for path in (crowded.folder / "tables").glob("*.csv"):
        cells |= {cell for row in csv.reader(path.read_text(encoding="utf-8").splitlines()) for cell in row}
    assert {"<script>", "'=1+1", "$x_{"} <= cells
    assert not any(cell.startswith("=") for cell in cells)


def test_plots_of_correlations_say_so(crowded):
    plots = [plot for section in sections(crowded.result) for plot in section.plots]
    sorted_by_outcome = [plot for plot in plots if plot.name.startswith(("round_", "cube_sources", "leader_wins"))]
    assert len(sorted_by_outcome) == 7
    assert all("correlation" in str(plot.caption) for plot in sorted_by_outcome)


def test_example_games_are_what_their_labels_say(crowded):
    result = crowded.result
    lengths = result.tables["game_length"].query("finished")["turns"]
    games = {label.lower(): g for g in result._examples["games"] for label in g["label"].split(", ")}
    assert games["typical"]["turns"] == result.metrics.loc["turns.p50", "value"]
    assert (games["shortest"]["turns"], games["longest"]["turns"]) == (lengths.min(), lengths.max())
    assert games["stall"]["winner"] is None
    ((label, game),) = ((label, game) for label, game in games.items() if "comeback" in label)
    cubes_after_turns = {turn: [hand[0] for hand in hands] for turn, _, _, _, hands, *_ in game["steps"]}.values()
    behind = max(max(cubes) - cubes[game["order"].index(game["winner"])] for cubes in cubes_after_turns)
    assert f"from {behind} behind" in label


def test_the_trace_commands_give_the_example_games(crowded, monkeypatch):
    monkeypatch.chdir(crowded.folder)
    commands = re.findall(r"<code>balance (trace [^<]*)</code>", crowded.html)
    for command, game in zip(commands, crowded.result._examples["games"], strict=True):
        transcript = CliRunner().invoke(app, command.split()).stdout
        assert all(sentence in transcript for _, _, sentence, *_ in game["steps"])
        assert all(effect in transcript for step in game["steps"][1:] for effect in step[6])


@pytest.fixture
def copied(one_game, tmp_path):
    folder = shutil.copytree(one_game.folder, tmp_path / "copy")
    (folder / "report.html").unlink()
    shutil.rmtree(folder / "plots")
    return folder


def test_report_redraws_the_same_page_without_the_kernel(one_game, copied):
    code = "import sys, balance; balance.report(sys.argv[1]); sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, copied], check=True)
    assert (copied / "report.html").read_text(encoding="utf-8") == one_game.html


def test_a_run_without_a_report_can_be_drawn_later(one_game, tmp_path):
    balance.run(one_game.result.scenario, out=tmp_path, report=False)
    assert not (tmp_path / "report.html").exists()
    assert CliRunner().invoke(app, ["report", str(tmp_path)]).exit_code == 0
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == one_game.html


def test_games_are_not_traced_by_other_code_than_played_them(no_winner, tmp_path, monkeypatch):
    balance.run(no_winner.result.scenario, out=tmp_path, report=False)
    monkeypatch.setattr(viewing, "source_hash", lambda: "edited")
    balance.report(tmp_path)
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert 'class="viewer"' not in html and "balance trace scenario.toml" in html


def test_report_refuses_what_is_not_a_whole_result(copied, tmp_path):
    outcome = CliRunner().invoke(app, ["report", str(tmp_path / "nowhere")])
    assert outcome.exit_code == 2 and "no saved result" in outcome.stderr
    assert not (tmp_path / "nowhere").exists()
    stored = json.loads((copied / "result.json").read_text())
    (copied / "result.json").write_text(json.dumps(stored | {"tables": {}}))
    with pytest.raises(balance.InputError, match="lacks what its report needs"):
        balance.report(copied)
    assert not (copied / "report.html").exists()


def test_report_names_the_key_that_a_summary_lacks(copied):
    stored = json.loads((copied / "result.json").read_text())
    del stored["summary"]["metrics"]["seat_gap"]["low"]
    (copied / "result.json").write_text(json.dumps(stored))
    with pytest.raises(balance.InputError, match=r"needs \(summary\.metrics\.seat_gap\.low\)"):
        balance.report(copied)


def test_a_bug_in_a_page_is_not_blamed_on_the_result(copied, monkeypatch):
    monkeypatch.setattr("balance._studies.run.page.sections", lambda result: result.summary["misspelt"])
    with pytest.raises(KeyError, match="misspelt"):
        balance.report(copied)


def test_figures_are_set_off_and_what_only_looks_like_one_is_not():
    words = say("<i>5 (3 to 4)</i> wins ", figure((0.2784, 0.2751, 0.2817), SHARE))
    assert (
        _prose(words) == '&lt;i&gt;5 (3 to 4)&lt;/i&gt; wins <b>27.8%</b> <span class="interval">(27.5 to 28.2)</span>'
    )


def test_a_run_without_a_report_loads_no_plotting_or_statistics_library():
    code = "import sys, balance; balance.run('standard', games=50, report=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    assert not {"matplotlib", "jinja2", "scipy.special", "scipy.stats"} & set(loaded)


@pytest.mark.parametrize(
    ("numbers", "unit", "text"),
    [
        ((0.2784, 0.2751, 0.2817), SHARE, "27.8% (27.5 to 28.2)"),
        ((67.1849, 67.1651, 67.2047), "turns", "67.2 turns (67.1 to 67.3)"),
        ((0, 0, 0.000038), "", "0 (0 to 0.0001)"),
        ((12, 12, 12), "", "12"),
        ((0.00855, 0.00847, 0.00863), SHARE, "0.9% (0.8 to 0.9)"),
        ((0.273, 0.121, 0.452), SHARE, "27% (12 to 45)"),
    ],
)
def test_figures_are_short_and_their_intervals_never_narrowed(numbers, unit, text):
    assert str(figure(numbers, unit)) == text


def test_the_manual_names_every_table_and_benchmark(crowded):
    manual = (Path(__file__).parents[2] / "docs" / "report.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(\w+)\.csv`", manual, re.MULTILINE)) == set(crowded.result.tables)
    shares = (checks.AUTOMATIC_PICK_RATE, checks.SOLD_OUT, checks.IDLE_TURNS)
    assert all(f"{share:.0%}" in manual for share in shares) and f"{checks.RARE_USES} " in manual
    assert f"{viewing.MAX_STEPS:,} moves" in manual
