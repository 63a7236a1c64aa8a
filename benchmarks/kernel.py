"""Player turns a second on one core, beside catanatron's."""

import os
import subprocess
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import balance
from balance._game.job import Job, make_job
from balance._game.playing import prepare
from balance._runner.session import open_session
from benchmarks.figure import Figure

ROUNDS = 9
BASELINE = "catanatron==3.2.1"  # GPL, so it has an environment of its own and is never a dependency
BASELINE_HOME = Path(__file__).parents[1] / ".venv-catanatron"


def other_tiles() -> dict[str, object]:
    """A 12-column city and 16 kinds of building, in all nine sizes."""
    sizes = [(3, 1), (1, 3), (3, 2), (3, 3), (2, 2), (1, 2), (2, 3)]
    tiles = {
        f"buildings.tile_{number}": {
            "supply": "neutral",
            "copies": 2,
            "width": width,
            "height": height,
            "permits": (width * height + 2) // 3,
            "cost": 3 + width * height // 2,
            "cube_rows": [0] * (1 + width * height // 6),
            "income": ("gold", "influence", "none")[number % 3],
        }
        for number, (width, height) in enumerate(sizes)
    }
    return tiles | {"board.columns.4": 12}


CASES = {
    "Four balanced, all counters on": {},
    "  russian-2008": "russian-2008",
    "  two players": {"game.players": 2},
    "  12 columns, 16 kinds in 9 sizes": other_tiles(),
    "Four random: the rules alone": {"run.bots": ["random"]},
}


def baseline_python() -> Path:
    python = BASELINE_HOME / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (BASELINE_HOME / BASELINE).exists():
        venv.create(BASELINE_HOME, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", BASELINE], check=True)
        (BASELINE_HOME / BASELINE).touch()
    return python


@contextmanager
def one_core() -> Iterator[None]:
    """Threads and processes that start inside the block stay on it too."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def rates(job: Job, threads: int = 1) -> tuple[float, float]:
    """Turns and games a second, by the path that `run` takes."""
    prepare(job)
    with open_session("bench", threads=threads) as session:
        started = time.perf_counter()
        (tally,) = session.play([job], "")
        seconds = time.perf_counter() - started
    return int(tally.total("turns")) / seconds, tally.games / seconds


def figures() -> Iterator[Figure]:
    """Each side's best round counts, since other work on the machine only ever slows one down."""
    command = [baseline_python(), Path(__file__).with_name("catanatron_turns.py"), "1.5"]
    loaded = {
        label: balance.load(*(("standard", case) if isinstance(case, dict) else (case,)))
        for label, case in CASES.items()
    }
    jobs = {label: make_job(scenario, games=32_768) for label, scenario in loaded.items()}
    baseline, best, two_threads = 0.0, dict.fromkeys(jobs, (0.0, 0.0)), 0.0
    headline = next(iter(jobs))
    for _ in range(ROUNDS):
        with one_core():
            baseline = max(baseline, float(subprocess.run(command, check=True, capture_output=True).stdout))
            best = {label: max(best[label], rates(job)) for label, job in jobs.items()}
        two_threads = max(two_threads, rates(replace(jobs[headline], games=65_536), threads=2)[0])

    yield Figure("catanatron 3.2.1, four random players", baseline, "turns/s")
    for label, (turns, games) in best.items():
        note = f"{turns:,.0f} turns/s, {games:,.0f} games/s"
        yield Figure(label, turns / baseline, "x baseline", least=250 if label == headline else None, note=note)
    yield Figure("Two threads", two_threads / best[headline][0], "x one", least=1.7)
    searching = make_job(balance.load("standard", {"run.bots": ["search", *["balanced"] * 3]}), games=24)
    with one_core():
        yield Figure("search against three balanced", rates(searching)[1], "games/s", least=2)
