"""Where chunks are played: what a runner offers, and the pool of local threads."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, Protocol

from balance._game.job import Job, whole_number
from balance._game.play.guests import Signal
from balance._game.play.match import Match, make_match
from balance._game.playing import play_games, prepare
from balance._game.tally import Tally
from balance._native.struct import Table
from balance._native.threads import in_background, usable_cores

MAX_THREADS = 1024
_RECENT_MATCHES = 32  # making one takes as long as 200 games, and a search comes back to its rule sets
PATIENCE = 0.1  # seconds that the main thread waits at a time, so that it sees Ctrl-C on every platform


class Played(NamedTuple):
    tally: Tally
    outcomes: Table | None


class Runner(Protocol):
    """It may serve many sessions, one after another or from several threads at once."""

    @property
    def width(self) -> int:
        """How many chunks it plays at once."""

    def submit(self, job: Job, first: int, games: int, keep: bool, tick: Callable[[], None]) -> Any:
        """Start a chunk, and return a ticket for it. While that takes long, call `tick`, which may raise."""

    def collect(self, ticket: Any) -> Played | None:
        """Wait for a moment. None means that the chunk is not done yet."""

    def abandon(self, ticket: Any) -> None: ...

    def close(self) -> None: ...


def make_runner(threads: int | None = None, scheduler: str | None = None) -> Runner:
    """The caller closes it."""
    threads = usable_cores() if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
    if scheduler is None:
        return LocalPool(threads)
    from balance._runner.cluster import ClusterPool

    return ClusterPool(scheduler)


_Ticket = tuple[Future[tuple[Tally, Table | None]], Signal]


class LocalPool:
    def __init__(self, threads: int) -> None:
        self.width = threads
        self._threads = ThreadPoolExecutor(threads, "balance")
        self._recent: deque[tuple[Job, Match]] = deque(maxlen=_RECENT_MATCHES)

    def submit(self, job: Job, first: int, games: int, keep: bool, tick: Callable[[], None]) -> _Ticket:
        signal = Signal()
        return self._threads.submit(play_games, job, self._match(job, tick), first, games, signal, keep=keep), signal

    def _match(self, job: Job, tick: Callable[[], None]) -> Match:
        for earlier, match in self._recent.copy():  # another thread may add one
            if earlier.scenario is job.scenario and earlier.bots == job.bots:
                return match
        match = make_match(job.scenario, job.bots)
        # The compiler spends many seconds in single calls, during which its own thread cannot see Ctrl-C.
        compiling = in_background(lambda: prepare(job, match))
        while not wait([compiling], PATIENCE).done:
            tick()
        compiling.result()
        self._recent.appendleft((job, match))
        return match

    def collect(self, ticket: _Ticket) -> Played | None:
        return Played(*ticket[0].result()) if wait(ticket[:1], PATIENCE).done else None

    def abandon(self, ticket: _Ticket) -> None:
        ticket[0].cancel()
        ticket[1].stop = 1

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
