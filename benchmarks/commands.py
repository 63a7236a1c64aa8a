"""Whole commands, each in a new process as a user would start it."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.figure import Figure
from benchmarks.release import release_source

ALONE = "--no-second-opinion"
# With default options: the most time against the release's, and the most seconds that the second opinion may add.
ANSWERS = {
    "run standard": (0.7, 10),
    "compare standard flat-costs": (0.7, 10),
    "sweep standard --vary church.cost=4..8": (0.7, 30),
    "price standard": (0.4, 90),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at the peak


def cost_of(line: str, folder: Path, repeats: int = 1, source: Path | None = None) -> Cost:
    """Of the quickest of the repeats. The compile cache is the folder's own, and `source` holds other code to run."""
    costs, environment = [], os.environ | {"BALANCE_CACHE_DIR": str(folder / "cache")}
    environment |= {"PYTHONDONTWRITEBYTECODE": ""} | ({"PYTHONPATH": str(source)} if source else {})
    for _ in range(repeats):
        with open(folder / "output.txt", "w+") as output:
            command, started = [sys.executable, "-m", "balance", *line.split()], time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
            _, status, usage = os.wait4(process.pid, 0)
            seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"balance {line} failed:\n{(folder / 'output.txt').read_text()}")
        costs.append(Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)))
    return min(costs)


def answers(folder: Path) -> Iterator[Figure]:
    """The release and today's code take turns, so that a busy spell of the machine falls on both."""
    release, theirs = release_source(folder), folder / "release"
    if release:
        theirs.mkdir()
        cost_of("run standard --games 100", theirs, source=release)  # its compile
    first, again = (cost_of(f"price standard --items church --games 24 {ALONE}", folder).seconds for _ in range(2))
    yield Figure("Compiling for the first price", first - again, "s")
    for line, (share, added) in ANSWERS.items():
        command, then, now = line.split()[0], [], []
        for _ in range(1 if command == "price" else 7):
            then += [cost_of(line, theirs, source=release).seconds] if release else []
            now += [cost_of(f"{line} {ALONE}", folder).seconds]
        yield Figure(f"The time to an answer: {command}", min(now), "s")
        if release:
            label = f"  {command}, against the release"
            yield Figure(label, min(now) / min(then), "times", most=share, note=f"{min(then):.1f} s")
        yield Figure("  the second opinion adds", cost_of(line, folder).seconds - min(now), "s", most=added)


def expert_costs(folder: Path) -> Iterator[Figure]:
    """After a first run, which compiled the game."""
    for entry in (folder / "cache").glob("decide-*"):
        entry.unlink()
    first, again = (cost_of("run standard --bots expert --games 24 --no-report --threads 1", folder) for _ in range(2))
    yield Figure("Compiling the expert", first.seconds - again.seconds, "s", most=30)
    yield Figure("  peak memory", first.megabytes, "MB", most=500)
    run = cost_of("run standard --bots expert --games 10000", folder)
    yield Figure("10,000 games of experts, with the report", run.seconds, "s")
    yield Figure("  peak memory", run.megabytes, "MB", most=500)


def figures(folder: Path) -> Iterator[Figure]:
    def timed(label: str, line: str, most: float, repeats: int = 1) -> Figure:
        return Figure(label, cost_of(line, folder, repeats).seconds, "s", most=most)

    small = "run standard --games 1000 --no-report"
    yield timed("The first run, with every compile", "run standard", 50)
    yield timed("balance --help", "--help", 0.4, repeats=7)
    yield timed("balance validate standard", "validate standard", 0.4, repeats=7)
    yield timed("run --games 1000 --no-report", small, 1.5, repeats=7)
    yield timed("Drawing a run's report again", "report reports/standard", 5, repeats=3)
    yield from expert_costs(folder)
    yield from answers(folder)
    grid = "--vary church.cost=5..9 --vary permits.costs[4]=2..6"
    yield timed("A sweep of 25 points, 20,000 games each", f"sweep standard {grid} --games 20000 {ALONE}", 30)
    widest = "--vary church.cost=1..10 --vary walls.east_cost=1..10 --vary walls.side_cost=1..10 --games 100"
    yield Figure("A sweep of 1,000 points: peak memory", cost_of(f"sweep standard {widest}", folder)[1], "MB", most=500)
    million, ten = (cost_of(f"run standard --games {games}", folder) for games in (10**6, 10**7))
    yield Figure("A million games, with the report", million.seconds, "s")
    yield Figure("  peak memory", million.megabytes, "MB", most=500)
    yield Figure("Ten million games", ten.seconds, "s", note=f"{ten.seconds / million.seconds:.1f} times as long")
    yield Figure("  peak memory", ten.megabytes, "MB", most=500)
