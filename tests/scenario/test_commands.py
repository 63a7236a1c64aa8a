import json
import os
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import balance
from balance._cli import options
from balance._cli.main import app
from balance._game.scenario import changes


def invoke(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def test_version():
    assert invoke("--version").stdout == f"balance {balance.__version__}\n"


def test_every_public_name_imports():
    assert all(getattr(balance, name) for name in balance.__all__)


def test_a_new_file_changes_nothing_with_its_lines_commented_or_not(tmp_path, standard):
    assert invoke("init", tmp_path / "mine").exit_code == 0
    path = tmp_path / "mine.toml"
    assert changes(standard, balance.validate(path)) == []
    opening, heading, rest = path.read_text().partition("[run]")
    path.write_text(opening + heading + re.sub(r"(?m)^# ", "", rest))
    assert changes(standard, balance.validate(path)) == []
    assert balance.load(path).targets["seat_gap"].max == 0.03


def test_init_extends_a_file_by_a_relative_path(write, tmp_path):
    path = balance.init(tmp_path / "deep" / "child.toml", extends=str(write("church.cost = 5")))
    assert 'extends = "../mine.toml"' in path.read_text()
    assert balance.load(path).church.cost == 5


def test_init_replaces_a_file_only_when_forced(write):
    path = write("church.cost = 5")
    assert (invoke("init", path).exit_code, balance.load(path).church.cost) == (2, 5)
    assert (invoke("init", path, "--force").exit_code, balance.load(path).church.cost) == (0, 7)


def test_show_applies_every_option():
    arguments = ["--set", "start.gold=[1,2]", "--players", 2, "--bots", "random,search:9", "--games", 5, "--seed", 0]
    data = json.loads(invoke("show", "standard", *arguments, "--json").stdout)
    assert data["run"] == {"games": 5, "seed": 0, "bots": ["random", "search:9"]}
    assert (data["game"]["players"], data["start"]["gold"]) == (2, [1, 2])


def test_validate_reports_on_every_scenario(write):
    result = invoke("validate", write("church.cots = 1"), "flat-costs")
    assert result.exit_code == 2
    assert "Did you mean church.cost?" in result.stderr
    assert "The 0-permit costs 2 gold instead of 0 (permits.costs[0])" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", 5], "--players: game.players must be a whole number from 2 to 4, not 5"),
        (["--set", "bank.shortage=a[/bold]"], '"a[/bold]"'),
        (["--bots", "rnadom"], "--bots: unknown bot"),
        (["--set", "targets.built.tavren.max=1"], "built.tavern"),
    ],
)
def test_bad_input_exits_2_with_a_message(arguments, message):
    result = invoke("validate", "standard", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_an_interrupt_exits_130(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(options, "load_scenario", interrupt)
    result = invoke("show", "standard")
    assert (result.exit_code, result.stderr) == (130, "Interrupted.\n")  # typer alone gives the status too


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "balance", "show", "standard"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_player_counts():
    assert options.parse_player_counts("4, 2,4") == [4, 2]
    with pytest.raises(balance.InputError, match="--players"):
        options.parse_player_counts("2,5")


@pytest.mark.parametrize("arguments", [["--help"], ["validate", "standard", "--set", "targets.seat_gap.max=0.1"]])
def test_quick_commands_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "balance", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert not re.findall(r"\| +(numba|numpy|pandas|scipy|matplotlib|openpyxl)$", imports, re.MULTILINE)
