"""Chunks of games, kept from one answer to the next: the starting rules need not be played again for each change."""

import threading
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from balance._game.job import Job
from balance._game.play.chunk import Totals
from balance._game.scenario import rules_data
from balance._game.tally import Tally
from balance._runner.pool import Played, make_runner
from balance._runner.saved import fingerprint

_MOST_BYTES = 48_000_000  # a side takes about 6 MB


class Chunks:
    """Their tallies, packed. Those that were used longest ago make room."""

    def __init__(self) -> None:
        self._packed: dict[object, bytes] = {}
        self._lock = threading.Lock()

    def get(self, key: object) -> Tally | None:
        with self._lock:
            if (packed := self._packed.pop(key, None)) is None:
                return None
            self._packed[key] = packed
        return Tally(Totals.from_bytes(zlib.decompress(packed)))

    def put(self, key: object, tally: Tally) -> None:
        packed = zlib.compress(tally.totals.to_bytes(), 1)
        with self._lock:
            self._packed[key] = packed
            while sum(map(len, self._packed.values())) > _MOST_BYTES:
                del self._packed[next(iter(self._packed))]


class RememberingPool:
    """A `Runner` for one answer. Its threads are its own, so it never waits in line behind another tab's games."""

    def __init__(self, chunks: Chunks) -> None:
        self._chunks, self._pool = chunks, make_runner()
        self.width = self._pool.width

    def submit(self, job: Job, first: int, games: int, keep: bool, tick: Callable[[], None]) -> Any:
        job = replace(job, brief=False)  # so that a comparison can take the chunks of a run
        key = fingerprint([rules_data(job.scenario), vars(replace(job, first=first, games=games)) | {"scenario": None}])
        if not keep and (tally := self._chunks.get(key)) is not None:
            return key, Played(tally, None)
        return key, self._pool.submit(job, first, games, keep, tick)

    def collect(self, ticket: Any) -> Played | None:
        key, inner = ticket
        if isinstance(inner, Played):
            return inner
        if played := self._pool.collect(inner):
            self._chunks.put(key, played.tally)
        return played

    def abandon(self, ticket: Any) -> None:
        if not isinstance(ticket[1], Played):
            self._pool.abandon(ticket[1])

    def close(self) -> None:
        self._pool.close()
