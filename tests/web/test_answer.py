"""The answer, and the studies."""

import json
import shlex

import pytest
from typer.testing import CliRunner

from balance._cli.main import app
from tests.web.server import QUICK, Refused, Tab


def summary_of(command, folder, monkeypatch, tmp_path):
    monkeypatch.chdir(folder)
    done = CliRunner().invoke(app, [*shlex.split(command)[1:], "--json", "--no-report", "--out", str(tmp_path)])
    return json.loads(done.stdout)


def ends(found):
    return [found[end] for end in ("value", "low", "high")]


def test_the_final_figures_are_those_of_the_command_shown(server, tab, monkeypatch, tmp_path):
    (server.folder / "own.toml").write_text(QUICK)
    tab.change("open", name="own.toml")
    tab.change("ask", players=2)
    tab.edit({"run.games": 1100, "walls.side_cost": 3, "buildings.market": False})
    assert "--set walls.side_cost=2" in tab.change("save")["command"]
    tab.final_figures()  # so that the starting rules' games are remembered
    tile = {"supply": "neutral", "copies": 2, "width": 1, "height": 1, "permits": 1, "cost": 1, "income": "gold"}
    rules = tab.edit({"permits.costs[4]": 1, "buildings.well": False, 'buildings."Old mint"': tile, "start.gold[1]": 5})
    figures, summary = tab.final_figures(), summary_of(rules["command"], server.folder, monkeypatch, tmp_path)
    rows = {
        row["metric"]: row for group in [{"rows": figures["headline"]}, *figures["groups"]] for row in group["rows"]
    }
    assert (figures["question"], figures["games"], summary["players"]) == (rules["question"], 1100, 2)
    assert {"turns.mean", "win_rate.seat.2", "permits.placed.4", "built.hall", "gold.final"} <= rows.keys()
    assert (rows["built.Old mint"]["table"], rows["built.well"]["table"]) == ("only_b", "only_a")
    for name, row in rows.items():
        assert ends(row["figure"]) == ends(summary[row["table"]][name])


def test_the_experts_join_with_the_figures_of_the_command(server, tab, monkeypatch, tmp_path):
    tab.edit({"run.games": 40, "game.max_turns": 8, "permits.costs[1]": 0})
    rules = tab.change("ask", players=2, experts=True)
    row = tab.final_figures()["groups"][0]["rows"][1]
    summary = summary_of(rules["command"], server.folder, monkeypatch, tmp_path)
    theirs = summary["second_opinion"]["differences"]["permits.placed.1"]
    assert (ends(row["experts"]), row["experts"]["agreement"]) == (ends(theirs), theirs["agreement"])


def test_intervals_narrow_and_a_new_change_ends_the_old_games(tab):
    first, widths = tab.edit({"run.games": 10**8, "church.cost": 3}), {}
    for news in tab.news():
        if figures := news["figures"]:
            length = figures["headline"][0]["figure"]
            widths[figures["games"]] = length["high"] - length["low"]
        if len(widths) == 2:
            break
    assert widths[min(widths)] > 1.4 * widths[max(widths)]
    second = tab.edit({"run.games": 50})
    assert first["question"] != second["question"] == tab.final_figures()["question"]


def test_practice_shows_and_can_be_stopped_and_holds_nothing_up(tab):
    tab.edit({"run.games": 50, "expert.practice": 10**6, "hand.gold": 4})
    tab.change("ask", experts=True)
    news = tab.wait_for(lambda news: "practi" in news["answer"]["label"].lower())
    assert news["figures"]["games"] == 50
    tab.call("stop", {})
    assert next(tab.news())["answer"]["state"] == "stopped"

    game = tab.call("game", {"seats": ["expert", "expert"]})
    assert tab.call("game/move", {"version": game["version"]})["version"] > game["version"]
    assert next(tab.news())["practice"]["state"] == "working"
    tab.call("game/practice", {"wanted": False})
    assert next(tab.news())["practice"]["state"] == "stopped"


def test_two_tabs_have_their_own_rules_and_answers(server, tab):
    tab.edit({"game.target_cubes": 4})
    other = Tab(server, copy_of=tab)
    assert other.desk != tab.desk and other.rules == tab.rules
    other.edit({"game.target_cubes": 12})
    short, long = (one.final_figures()["headline"][0]["verdict"] for one in (tab, other))
    assert (short, long) == ("lower", "higher")


def test_studies_wait_in_a_short_line_and_can_be_cancelled(server, tab):
    form = {"study": "sweep", "vary": [["church.cost", "5,6"]], "games": 10**8, "experts": False}
    with pytest.raises(Refused, match="must be a whole number"):
        tab.call("studies", form | {"vary": [["church.cost", "5,six"]]})
    names = [tab.call("studies", form)["name"] for _ in range(5)]
    with pytest.raises(Refused, match="which is the limit"):
        tab.call("studies", form)

    def states(news):
        return [study["state"] for study in news["studies"] if study["name"] in names]

    server.call(f"studies/{names[0]}/cancel", {})
    tab.wait_for(lambda news: states(news) == ["stopped", "working", "waiting", "waiting", "waiting"])
    for name in reversed(names):
        server.call(f"studies/{name}/dismiss", {})
    assert states(next(tab.news())) == []


def test_results_of_the_command_line_are_listed_and_give_their_picks(server, tab, monkeypatch):
    monkeypatch.chdir(server.folder)
    options = "--games 200 --no-report --out"
    for command in (
        f"sweep quick.toml --vary church.cost=3,9 --note Tuesday {options} cli/sweep",
        f"tune quick.toml --vary game.target_cubes=4,10 --target turns.mean<=55 {options} cli/tune",
        f"run quick.toml --players 2 {options} cli/run",
    ):
        assert CliRunner().invoke(app, command.split()).exit_code == 0
    listed = [(one["folder"], one["note"]) for one in server.call("history") if one["folder"].startswith("cli/")]
    assert listed == [("cli/run", None), ("cli/tune", None), ("cli/sweep", "Tuesday")]
    assert "--change church.cost=9 " in tab.change("pick", folder="cli/sweep", point=1)["command"]
    assert [one["key"] for one in tab.change("pick", folder="cli/tune")["changes"]] == ["game.target_cubes"]

    assert server.call("result", {"folder": "cli/run"})["examples"][0].startswith("Typical")
    place = {"source": "cli/run", "game": 0, "step": 40}
    game = tab.call("game", {"seats": ["mason", "mason"], "place": place})
    assert game["story"][:40] == server.call("position", place)["story"]
