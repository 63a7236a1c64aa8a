"""Where chunks are played: what a pool offers, and the pool of local threads."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, Protocol, TypeVar

from balance._game.job import Job
from balance._game.play.guests import Signal
from balance._game.play.match import Match, make_match
from balance._game.playing import play_games, prepare
from balance._game.tally import Tally
from balance._native.struct import Table

_Result = TypeVar("_Result")
MAX_THREADS = 1024
PATIENCE = 0.1  # seconds that the main thread waits at a time, so that it sees Ctrl-C on every platform


class Played(NamedTuple):
    tally: Tally
    outcomes: Table | None


class Pool(Protocol):
    @property
    def width(self) -> int:
        """How many chunks it plays at once."""

    def submit(self, job: Job, first: int, games: int, keep: bool) -> Any:
        """Start a chunk, and return a ticket for it."""

    def collect(self, ticket: Any) -> Played | None:
        """Wait for a moment. None means that the chunk is not done yet."""

    def close(self) -> None:
        """Abandon what is still being played."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalPool:
    def __init__(self, threads: int) -> None:
        self.width = threads
        self._threads = ThreadPoolExecutor(threads, "balance")
        self._signal = Signal()
        self._current: tuple[Job, Match] | None = None

    def submit(self, job: Job, first: int, games: int, keep: bool) -> Future[tuple[Tally, Table | None]]:
        if self._current is None or self._current[0] is not job:
            # The compiler spends many seconds in single calls, during which its own thread cannot see Ctrl-C.
            compiling = in_background(lambda: prepare(job))
            while not wait([compiling], PATIENCE).done:
                pass
            compiling.result()
            self._current = job, make_match(job.scenario, job.bots)
        return self._threads.submit(play_games, *self._current, first, games, self._signal, keep=keep)

    def collect(self, ticket: Future[tuple[Tally, Table | None]]) -> Played | None:
        return Played(*ticket.result()) if wait([ticket], PATIENCE).done else None

    def close(self) -> None:
        self._signal.stop = 1
        self._threads.shutdown(cancel_futures=True)


def in_background(work: Callable[[], _Result]) -> Future[_Result]:
    """Run it on a thread that does not hold up the end of the process."""
    outcome: Future[_Result] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return outcome
