"""Who may ask, what may be reached, and starting and stopping."""

import http.client
import json
import os
import socket
import time
from urllib.parse import urlsplit

import pytest
from typer.testing import CliRunner

from balance._cli.main import app
from balance._native.compiler import EntryPoint
from balance._web import warming
from balance._web.bench import Bench
from balance._web.play.view import table_view
from balance._web.rules.view import view_of
from tests.web.server import QUICK, Refused, Server, Tab

OTHER_SITE = "elsewhere.invalid"  # only ever a header's value


def ask(server, path, headers=None, body=None):
    address = urlsplit(server.address)
    connection = http.client.HTTPConnection(address.hostname, address.port)
    try:
        connection.request("POST" if body else "GET", path.replace("/TOKEN/", address.path), body, headers or {})
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read()
    finally:
        connection.close()


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/TOKEN/", {}, 200),
        ("/TOKEN/api/scenarios", {"Sec-Fetch-Site": "same-origin"}, 200),
        ("/", {}, 403),
        ("/api/scenarios", {}, 403),
        ("/%C3%A9/api/scenarios", {}, 403),
        ("/TOKEN/api/scenarios", {"Host": OTHER_SITE}, 403),
        ("/TOKEN/api/scenarios", {"Origin": f"http://{OTHER_SITE}"}, 403),
        ("/TOKEN/api/scenarios", {"Origin": "http://127.0.0.1"}, 403),
        ("/TOKEN/api/scenarios", {"Origin": "null"}, 403),
        ("/TOKEN/api/scenarios", {"Sec-Fetch-Site": "cross-site"}, 403),
        ("/TOKEN/../serving.py", {}, 404),
        ("/TOKEN/results/quick.toml", {}, 403),
    ],
)
def test_only_its_own_page_is_answered(server, path, headers, status):
    got, sent, _ = ask(server, path, headers)
    assert got == status
    assert "default-src 'self'" in sent["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in sent


def test_the_reading_token_opens_nothing_but_results(server, tab):
    assert ask(server, f"/{tab.reading_token}/api/scenarios")[0] == 403
    for name in ("quick.toml", "../quick.toml", f".balance-workbench/rules-{tab.desk}.json"):
        assert ask(server, f"/{tab.reading_token}/results/{name}")[0] == 400


def test_bodies_are_limited_and_checked(server, tab):
    path, kind = f"/TOKEN/api/desks/{tab.desk}/edit", {"Content-Type": "application/json"}
    assert ask(server, path, kind | {"Content-Length": "100001"}, b"{}")[0] == 413
    assert ask(server, path, kind | {"Transfer-Encoding": "chunked"}, b"0\r\n\r\n")[0] == 411
    odd = [b"{", b"[]", b'{"set": 1}', b'{"set": {"church.cost": NaN}}', b'{"set": {"\\ud800": "\\ud800"}}']
    assert [ask(server, path, kind, body)[0] for body in odd] == [400] * len(odd)
    assert tab.call("rules")["changes"] == []


def test_nothing_outside_the_working_folder_is_read_or_written(server, tab):
    outside = server.folder.parent
    (outside / "secret.toml").write_text(QUICK)
    (outside / "secret.jsonl").write_text("{}")
    (server.folder / "child.toml").write_text('extends = "../secret.toml"')
    (server.folder / "link").symlink_to(outside)
    tries = [("open", {"name": name}) for name in ("../secret", str(outside / "secret.toml"), "link/secret", "child")]
    tries += [("save", {"name": name}) for name in ("../new", "link/new", str(outside / "new"))]
    tries += [("edit", {"set": {key: "../secret.toml"}}) for key in ("buildings_file", "run.bots", "bots.b.extends")]
    tries += [("game", {"seats": ["", "../secret.toml"]}), ("pick", {"folder": ".."})]
    tries += [("game", {"seats": ["", ""], "place": {"source": "link/secret.jsonl"}})]
    for path, body in tries:
        with pytest.raises(Refused, match="outside the working folder"):
            tab.call(path, body)
    assert sorted(path.name for path in outside.iterdir()) == ["secret.jsonl", "secret.toml", "work"]
    assert [name for name in server.call("scenarios")["files"] if "secret" in name] == []


def test_a_port_in_use_and_a_bad_scenario_get_clear_messages(here):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = CliRunner().invoke(app, ["serve", "--port", str(port), "--no-browser"])
    assert (done.exit_code, f"Port {port} is in use" in done.stderr, "--port 0" in done.stderr) == (2, True, True)
    done = CliRunner().invoke(app, ["serve", "standrad", "--port", "0", "--no-browser"])
    assert (done.exit_code, "Did you mean standard?" in done.stderr) == (2, True)


def test_the_first_compile_shows_and_holds_up_neither_the_editor_nor_ctrl_c(tmp_path):
    with Server(tmp_path, env=os.environ | {"BALANCE_CACHE_DIR": str(tmp_path / ".cache")}) as server:
        tab = Tab(server)
        assert tab.wait_for(lambda news: news["server"]["compiling"])["server"]["compiling"].startswith("the game")
        assert len(tab.edit({"church.cost": 5})["changes"]) == 1
        assert server.interrupt() == 130
    assert list(tmp_path.glob(".cache/play_*")) == []


def test_the_server_leaves_its_first_compiles_to_other_processes(monkeypatch):
    ahead, prepared = [], []
    monkeypatch.setattr(warming, "compile_ahead", ahead.extend)
    monkeypatch.setattr(EntryPoint, "prepare", lambda entry: prepared.append(entry in ahead))
    warming.warm_up()
    assert prepared and all(prepared)


def test_ctrl_c_loses_neither_the_rules_nor_the_game_nor_a_study(here, caplog):
    (here / "quick.toml").write_text(QUICK)
    with Server(here, "quick.toml") as server:
        tab = Tab(server)
        tab.change("ask", experts=False)
        rules = tab.edit({"church.cost": 5})
        game = tab.call("game", {"seats": ["random", "mason"]})
        for _ in range(12):
            game = tab.call("game/move", {"version": game["version"]})
        tab.call("studies", {"study": "sweep", "vary": [["church.cost", "1,2"]], "games": 10**8, "experts": False})
        played = tab.wait_for(lambda news: news["studies"][0]["done"] > 0)["studies"][0]["done"]
        assert server.interrupt() == 130

    bench = Bench(None)  # as the next start makes it
    try:
        desk = bench.seat(None, [])
        assert json.loads(json.dumps([view_of(desk.draft), table_view(desk.table)])) == [rules, game]
        assert desk.draft.steps_around == (1, 0)
        (study,) = bench.studies.news()
        assert study["state"] == "stopped"
        bench.studies.act(study["name"], "resume")
        while (now := bench.studies.news()[0])["state"] in ("waiting", "working") and not now["total"]:
            time.sleep(0.01)
        assert now["done"] >= played
        assert "no saved progress" not in caplog.text
    finally:
        bench.close()
