"""Every command, on the lowest versions that pyproject.toml allows. Run by `make test-lowest`.

What those versions depend on comes at its newest, as it would for a user.
"""

import re
import shlex
import tomllib

from tests.install.environment import CHECKOUT, Environment
from tests.release import interface
from tests.release.record import PRINTERS, STUDIES, TYPED, WRITERS
from tests.web.server import Tab

MORE = [
    "compare results/run results/tune --players 3 --bots balanced --games 100 --note lowest",
    "tune standard --vary church.cost=1..30 --vary bank.gold=30..90 --target turns.mean<=1 --trials 60 --games 20",
    "run standard --bots balanced,search:2 --players 2 --games 4 --no-report",
    "report results/run",
    "history",
    "validate house.toml shown.toml started.toml",
    "show standard --set buildings_file=tiles.xlsx",
    "trace standard --text",
    "schema",
]
ON_A_CLUSTER = """
import balance, distributed
loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
with distributed.LocalCluster(n_workers=1, processes=False, **loopback) as cluster:
    print(balance.run("standard", games=100, scheduler=cluster.scheduler_address).summary["games"])
"""


def lowest_versions():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    required = project["dependencies"] + project["optional-dependencies"]["cluster"]
    return ["==".join(re.match(r"([\w-]+)>=([\d.]+)", requirement).groups()) for requirement in required]


def test_every_command_runs_on_the_lowest_versions(tmp_path):
    clean = Environment(tmp_path)
    clean.install("--only-binary=:all:", *lowest_versions())
    clean.install("--no-deps", CHECKOUT)
    clean.pip("check")
    for name, text in TYPED.items():
        (tmp_path / name).write_text(text, "utf-8")

    for name in interface.commands():
        assert "Usage: balance" in clean.call("balance", *name.split(), "--help")
    for name, command in PRINTERS.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(clean.call("balance", *shlex.split(command)), "utf-8")
    commands = [*WRITERS, *(f"{command} --out results/{name}" for name, command in STUDIES.items()), *MORE]
    for command in commands:
        # That tuning, large enough for Optuna, is not met.
        clean.call("balance", *shlex.split(command), status=int("--trials" in command))
    with clean.serve() as server:
        tab = Tab(server)
        tab.change("ask", experts=False)
        tab.edit({"run.games": 200, "church.cost": 6})
        assert tab.final_figures()["games"] == 200
        tab.change("open", name="house.toml")
        tab.edit({"walls.side_cost": 1})
        assert not tab.change("save")["unsaved"]
        assert tab.call("game", {"seats": ["", "balanced"]})["players"][1]["bot"] == "balanced"
        with server.open(f"../{tab.reading_token}/results/results/run/report.html") as page:
            assert b"<html" in page.read()
        assert server.interrupt() == 130
    assert {
        command.split()[0] for command in [*commands, *PRINTERS.values(), "serve"]
    } == interface.commands().keys() - {""}
    assert clean.call("python", "-c", ON_A_CLUSTER) == "100\n"
    clean.check_signature()
