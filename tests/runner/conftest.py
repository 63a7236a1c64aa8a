import re
import subprocess
import sys
import time

import pytest

import balance
from balance._game.job import make_job
from balance._runner.pool import LocalPool

DEADLINE = 300  # seconds; it only keeps a fault from hanging the suite


@pytest.fixture(scope="session")
def job():
    return make_job(balance.load("standard", {"run.games": 1500, "run.bots": ["balanced", "random"] * 2}))


@pytest.fixture
def files():
    """Every file below a folder, with its content, but for the time at which the result was made."""

    def timeless(path):
        if path.name == "balance-files.json":
            return re.sub(rb'"(experiment\.json|tables\.xlsx)": \[[^]]*]', b"", path.read_bytes())
        return b"" if path.name in ("experiment.json", "tables.xlsx") else path.read_bytes()

    return lambda folder: {p.relative_to(folder).as_posix(): timeless(p) for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def wait_for():
    def wait_for(condition):
        deadline = time.monotonic() + DEADLINE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return wait_for


@pytest.fixture
def start(tmp_path):
    """Start `balance` in the test's folder."""
    processes = []

    def start(*arguments, **options):
        command = [sys.executable, "-m", "balance", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        processes.append(subprocess.Popen(command, cwd=tmp_path, text=True, **pipes | options))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def chunks(monkeypatch):
    """Counts the games that come back from threads, and presses Ctrl-C once `limit` have."""

    class Chunks:
        games, limit = 0, None

    seen, collect = Chunks(), LocalPool.collect

    def counting(pool, ticket):
        if seen.limit is not None and seen.games >= seen.limit:
            seen.games, seen.limit = 0, None
            raise KeyboardInterrupt
        played = collect(pool, ticket)
        seen.games += played.tally.games if played else 0
        return played

    monkeypatch.setattr(LocalPool, "collect", counting)
    return seen
