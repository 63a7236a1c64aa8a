"""Keep what a release writes and offers, for the tests beside this file.

With the release installed, run `python -m tests.release.record NAME`. It fills tests/release/NAME/, which is never
edited afterwards.
"""

import hashlib
import json
import shlex
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import balance
from tests.release import interface

TYPED = {
    "cautious.toml": """\
extends = "balanced"
description = "Bids low at first, and ends with the church."
ban = ["wide_shop"]
weights = { raid = 0 }
likes = { hall = 3, "permit.1" = 0.5 }
priorities = [
    { when = { cubes = { min = 6 } }, prefer = ["church"] },
    { when = { round = { max = 4 } }, max_bid = 2 },
]
""",
    "house.toml": """\
extends = "standard"
run = { bots = ["cautious.toml", "balanced", "greedy"], seed = 7 }
game = { players = 3, target_cubes = 8 }
start.gold = [3, 4, 4]
permits.costs = [0, 1, 1, 2, 3]
targets = { "turns.mean" = { min = 20, max = 200 } }
tolerances = { "win_rate.*" = 0.1 }
bots.greedy = { extends = "trader", max_bid = 3 }

[buildings]
market = false
"café" = { supply = "neutral", copies = 2, width = 3, height = 2, permits = 3, cost = 6, cube_rows = [0, 1] }
""",
}
# Each writes the results folder of its name.
STUDIES = {
    "run": "run house.toml --games 300 --keep-games",
    "batch": "run standard flat-costs --players 2 --games 100 --precision 0.2 --no-report",
    "compare": "compare standard --change church.cost=5 --players 2 --games 400",
    "sweep": "sweep standard --vary church.cost=5,7 --players 2 --games 200",
    "price": "price standard --items permit.4,church --players 2 --games 400",
    "tune": "tune standard --vary game.target_cubes=6,10 --target turns.mean<=45 --players 2 --games 400",
    "tournament": "tournament standard --bots balanced,raider,cautious.toml --players 2 --games 300",
    "train": "train standard --bot cautious.toml --players 2 --games 6000",
    "check": "check house.toml --baseline baseline.json --strict",
}
WRITERS = [
    "init started.toml",
    "show house.toml --tiles tiles.csv",
    "show house.toml --tiles tiles.xlsx",
    "check house.toml --baseline baseline.json --update --games 30000 --no-report --out scratch",
]
# What each prints is kept under its name.
PRINTERS = {
    "shown.toml": "show house.toml",
    "log.jsonl": "trace house.toml --game 2 --set game.target_cubes=5",
    "printed/show.json": "show house.toml --json",
    "printed/validate.json": "validate house.toml --json",
    "printed/metrics.json": "metrics --like seat --json",
    "printed/replay.json": "replay log.jsonl --json",
}


def record(folder):
    def call(command):
        arguments = [sys.executable, "-P", "-m", "balance", *shlex.split(command)]
        return subprocess.run(arguments, cwd=folder, stdout=subprocess.PIPE, check=True).stdout

    (folder / "printed").mkdir(parents=True)
    for name, text in TYPED.items():
        (folder / name).write_text(text, "utf-8")
    for command in WRITERS + [f"{command} --out results/{name}" for name, command in STUDIES.items()]:
        call(command)
    for name, command in PRINTERS.items():
        (folder / name).write_bytes(call(command))
    for redrawn in [folder / "scratch", *folder.rglob("plots")]:
        shutil.rmtree(redrawn)
    for page in folder.rglob("report.html"):
        page.unlink()
    _forget_place(folder / "results" / "check", folder)
    _pack(folder / "results")

    offered = {
        "names": sorted(balance.__all__),
        "functions": interface.functions(),
        "errors": interface.errors(),
        "result": interface.members(balance.run("standard", games=1)),
        "verdict": interface.members(balance.replay(folder / "log.jsonl")),
        "scenario": list(interface.attribute_paths(balance.Scenario)),
        "commands": interface.commands(),
        "studies": STUDIES,
        "printers": {name: command for name, command in PRINTERS.items() if name.endswith(".json")},
    }
    (folder / "interface.json").write_text(json.dumps(offered, indent=1) + "\n")


def _forget_place(result, folder):
    """The one edit to what was written: a check's `reproduce` may name its baseline by an absolute path."""
    manifest = json.loads((result / "balance-files.json").read_bytes())
    for name in ("summary.json", "result.json"):
        data = (result / name).read_bytes().replace(bytes(folder), b"../..")
        (result / name).write_bytes(data)
        manifest["files"][name] = [hashlib.sha256(data).hexdigest()[:32]]
    (result / "balance-files.json").write_text(json.dumps(manifest, indent=1, sort_keys=True) + "\n")


def _pack(results):
    """They shrink to a tenth, and git cannot change the line ends that their checksums cover."""
    with tarfile.open(results.with_suffix(".tar.xz"), "w:xz") as archive:
        archive.add(results, results.name, filter=lambda entry: entry.replace(uname="", gname="", deep=False))
    shutil.rmtree(results)


if __name__ == "__main__":
    record(Path(__file__).resolve().with_name(sys.argv[1]))
