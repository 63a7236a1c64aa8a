"""`train --bot expert`, and the files that its bot needs."""

import json
import shlex
import shutil

import pytest
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from balance._game import practice
from balance._game.bots.networks import read_networks, shipped_networks


def command(*words):
    done = CliRunner().invoke(app, [*words, "--json"])
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(practice, "_cache_folder", lambda: folder / "cache")
        summary = command(
            "train", "standard", "--bot", "expert", "--players", "2", "--games", "192", "--out", str(folder / "out")
        )
    return folder / "out", summary


def test_it_writes_a_script_new_networks_and_a_learning_curve(trained):
    out, summary = trained
    networks = read_networks(out / summary["networks"])
    assert len(set(networks.weights) - set(shipped_networks().weights)) == 4
    assert f'networks = "{summary["networks"]}"' in (out / "expert-trained.toml").read_text()
    assert list(balance.report(out).tables["training"]["games"]) == [0, 32, 64, 96, 128, 160, 192]
    assert not summary["exploit"]


def test_the_bot_plays_its_confirming_games_and_results_carry_it_along(trained, tmp_path, monkeypatch):
    out, summary = trained
    monkeypatch.chdir(tmp_path)
    shutil.copytree(out, "mine")
    line_up = ["--bots", "mine/expert-trained.toml,balanced", "--players", "2", "--games", str(summary["games"])]
    ran = command("run", "standard", *line_up, "--no-report", "--out", "first")
    for metric in ("win_rate.bot.expert-trained", "turns.mean"):
        assert ran["metrics"][metric] == summary["metrics"][metric]

    shutil.rmtree("mine")
    shutil.move("first", "moved")
    assert str(tmp_path) not in (tmp_path / "moved" / "scenario.toml").read_text()
    assert balance.run(balance.report("moved").scenario).summary["metrics"] == ran["metrics"]
    monkeypatch.chdir("moved")
    assert command(*shlex.split(ran["reproduce"])[1:], "--no-report")["metrics"] == ran["metrics"]


def test_a_script_without_its_networks_says_what_is_missing(trained, tmp_path):
    out, summary = trained
    script = shutil.copy(out / "expert-trained.toml", tmp_path)
    with pytest.raises(balance.InputError, match=rf"expert-trained.toml: networks names .*{summary['networks']}"):
        balance.run("standard", bots=script)
