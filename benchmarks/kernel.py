"""Player turns a second on one core, beside catanatron's and the release's."""

import os
import subprocess
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import balance
from balance._game.job import Job, make_job
from balance._game.playing import prepare
from balance._runner.session import open_session
from benchmarks.figure import Figure
from benchmarks.release import RELEASE, release_rates, release_source
from benchmarks.rules_alone import recorded_rates
from tests.bots.test_signature import other_tiles
from tests.rules.house_rules import EVERY_HOUSE_RULE

_Rates = tuple[float, float]  # turns and games a second
ROUNDS, GAMES, EXPERT_GAMES = 12, 16_384, 960
BASELINE = "catanatron==3.2.1"  # GPL, so it has an environment of its own and is never a dependency
BASELINE_HOME = Path(__file__).parents[1] / ".venv-catanatron"


CATANATRON, THE_RELEASE = "catanatron 3.2.1, four random players", f"The release, {RELEASE}: four balanced"
HEADLINE, HOUSE_RULES = "Four balanced, all counters on", "  every house rule"
RULES_ALONE, TWO_THREADS = "The rules alone, from recorded moves", "Two threads"
EXPERTS = "Four experts, all counters on"
LEAST = {HEADLINE: 250, EXPERTS: 8}
CASES: dict[str, tuple[Any, ...]] = {
    HEADLINE: ("standard",),
    "  russian-2008": ("russian-2008",),
    "  two players": ("standard", {"game.players": 2}),
    "  12 columns, 16 kinds in 9 sizes": ("standard", other_tiles()),
    HOUSE_RULES: ("standard", EVERY_HOUSE_RULE),
    "Four random": ("standard", {"run.bots": ["random"]}),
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


def rates(job: Job, threads: int = 1) -> _Rates:
    """By the path that `run` takes."""
    prepare(job)
    with open_session("bench", threads=threads) as session:
        started = time.perf_counter()
        (tally,) = session.play([job], "")
        seconds = time.perf_counter() - started
    return int(tally.total("turns")) / seconds, tally.games / seconds


def _catanatron_rates() -> _Rates:
    command = [baseline_python(), Path(__file__).with_name("catanatron_turns.py"), "0.5"]
    return float(subprocess.run(command, check=True, capture_output=True).stdout), 0.0


def _best_rates(folder: Path) -> dict[str, _Rates]:
    """Each one's best round counts, since other work on the machine only ever slows a round down."""
    jobs = {label: make_job(balance.load(*case), games=GAMES) for label, case in CASES.items()}
    jobs[EXPERTS] = make_job(balance.load("standard", {"run.bots": ["expert"]}), games=EXPERT_GAMES)
    timers: dict[str, Callable[[], _Rates]] = {CATANATRON: _catanatron_rates}
    with ExitStack() as stack:
        if source := release_source(folder):
            with one_core():
                timers[THE_RELEASE] = partial(stack.enter_context(release_rates(source)), GAMES)
        timers |= {label: partial(rates, job) for label, job in jobs.items()}
        timers[RULES_ALONE] = recorded_rates(jobs[HEADLINE])
        best = dict.fromkeys([*timers, TWO_THREADS], (0.0, 0.0))
        for _ in range(ROUNDS):
            with one_core():
                best |= {label: max(best[label], timer()) for label, timer in timers.items()}
            best[TWO_THREADS] = max(best[TWO_THREADS], rates(replace(jobs[HEADLINE], games=2 * GAMES), threads=2))
    return best


def figures(folder: Path) -> Iterator[Figure]:
    best = _best_rates(folder)
    (baseline, _), (two_threads, _), (turns, games) = best.pop(CATANATRON), best.pop(TWO_THREADS), best[HEADLINE]
    yield Figure(CATANATRON, baseline, "turns/s")
    for label, rate in best.items():
        note = "{:,.0f} turns/s, {:,.0f} games/s".format(*rate)
        yield Figure(label, rate[0] / baseline, "x baseline", least=LEAST.get(label), note=note)
    if THE_RELEASE in best:
        yield Figure("Four balanced, beside the release", turns / best[THE_RELEASE][0], "x", least=1.2)
    note = f"{best[HOUSE_RULES][0] / turns:.2f} x the turns"
    yield Figure("Every house rule, beside none", best[HOUSE_RULES][1] / games, "x the games", least=0.7, note=note)
    yield Figure("The rules' share of a turn", 100 * turns / best[RULES_ALONE][0], "%")
    yield Figure(TWO_THREADS, two_threads / turns, "x one", least=1.7)
    searching = make_job(balance.load("standard", {"run.bots": ["search", *["balanced"] * 3]}), games=24)
    with one_core():
        yield Figure("search against three balanced", rates(searching)[1], "games/s", least=2)
