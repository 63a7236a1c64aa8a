"""Real processes, really stopped."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from balance._runner.saved import PROGRESS_FILE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
DEADLINE = 120
# The command, which sends itself a signal once two chunks are back, so that no timing is involved.
STOPPED_MIDWAY = """
import os, sys
from balance._cli.main import main
from balance._runner.pool import LocalPool

number, collect, back = int(sys.argv.pop(1)), LocalPool.collect, []

def stopping(pool, ticket):
    if sum(map(bool, back)) == 2:
        os.kill(os.getpid(), number)
    back.append(collect(pool, ticket))
    return back[-1]

LocalPool.collect = stopping
main()
"""


def read_until(process, words):
    assert any(words in line for line in process.stderr)


def saved_games(folder):
    with closing(sqlite3.connect(folder / PROGRESS_FILE)) as database:
        return database.execute("SELECT games FROM steps").fetchone()[0]


def test_kill_and_ctrl_c_then_resume_give_the_unbroken_files(start, files, tmp_path):
    def run(*arguments):
        return ["run", "standard", "--games", "6000", "--keep-games", "--no-report", "--out", *arguments]

    def stopped_by(number):
        command = [sys.executable, "-c", STOPPED_MIDWAY, str(number), *run("broken", "--threads", "1", "--resume")]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert stopped_by(signal.SIGKILL.value).returncode == -signal.SIGKILL
    after_kill = saved_games(tmp_path / "broken")
    interrupted = stopped_by(signal.SIGINT.value)
    assert (interrupted.returncode, "--resume" in interrupted.stderr) == (130, True)
    assert 0 < after_kill < saved_games(tmp_path / "broken") < 6000

    assert start(*run("broken", "--resume")).wait() == start(*run("whole")).wait() == 0
    assert files(tmp_path / "broken") == files(tmp_path / "whole")


def test_ctrl_c_does_not_wait_for_the_compiler(start, tmp_path):
    process = start("run", "standard", env=os.environ | {"BALANCE_CACHE_DIR": str(tmp_path / "cache")})
    read_until(process, "Compiling")
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=DEADLINE)[1] == "Interrupted.\n"
    assert process.returncode == 130
    assert not list(tmp_path.glob("cache/*"))


def test_ctrl_c_does_not_wait_for_a_search_bot_to_end_its_game(start):
    endless = ("--set", "game.max_turns=10000", "--set", "game.target_cubes=99")
    process = start("run", "standard", "--bots", "search:20000", "--threads", 1, *endless)
    read_until(process, "Playing")
    process.send_signal(signal.SIGINT)
    assert process.wait(DEADLINE) == 130
