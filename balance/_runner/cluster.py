"""A pool of Dask workers. Dask plays the chunks of a lost worker again, and a chunk gives the same result anywhere."""

import logging
import pickle
import re
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from balance._errors import BalanceError, InputError
from balance._files.words import shown
from balance._game.job import Job
from balance._game.play.chunk import Outcome, Totals
from balance._game.tally import Tally
from balance._native.threads import in_background
from balance._runner.diagnosis import diagnosis
from balance._runner.pool import PATIENCE, Played
from balance._runner.remote import code_version, other_code, play_remotely

_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:.]+\]):(?P<port>\d{1,5})/?")
# In seconds.
_TO_CONNECT = 5
_TO_ANSWER = 30  # a worker may first have to import the package from a slow disk
_FOR_FIRST_WORKER = 5
_FOR_NEW_WORKER = 20  # once all are lost
_BETWEEN_COUNTS = 2


@dataclass
class _Ticket:
    remote: Any
    fetching: Future[Played] | None = None


class ClusterPool:
    def __init__(self, address: str) -> None:
        parsed = _ADDRESS.fullmatch(address) if isinstance(address, str) else None
        if not parsed or not 0 < int(parsed["port"]) < 2**16:
            raise InputError(f"--scheduler is {shown(address)}; give an address such as tcp://127.0.0.1:8786.")
        self._address = address.rstrip("/")
        self._client = _connect(self._address)
        self.width = 1
        self._counted = 0.0
        self._empty_since: float | None = None
        self._heard: dict[str, tuple[float, float]] = {}  # by worker: its last heartbeat, and when we learnt of it
        try:
            with self._errors():
                while not self._count_workers(_FOR_FIRST_WORKER):
                    time.sleep(PATIENCE)
                self._check_code()
        except BaseException:
            self.close()
            raise

    def submit(self, job: Job, first: int, games: int, keep: bool, tick: Callable[[], None]) -> _Ticket:
        with self._errors():
            arguments = (code_version(), pickle.dumps(job), first, games, keep)
            return _Ticket(self._client.submit(play_remotely, *arguments, pure=False))

    def collect(self, ticket: _Ticket) -> Played | None:
        # Not on this thread, because Dask waits for ever for a result that no worker is left to make.
        ticket.fetching = ticket.fetching or in_background(lambda: _decoded(*ticket.remote.result()))
        with self._errors():
            if time.monotonic() - self._counted > _BETWEEN_COUNTS:
                self._count_workers(_FOR_NEW_WORKER)
            return ticket.fetching.result() if wait([ticket.fetching], PATIENCE).done else None

    def abandon(self, ticket: _Ticket) -> None:
        ticket.remote.release()

    def close(self) -> None:
        # If the scheduler is gone, Dask logs tracebacks that would bury the plain message.
        disabled = logging.root.manager.disable
        logging.disable(logging.ERROR)
        try:
            with suppress(Exception):
                self._client.close(timeout=1)
        finally:
            self._client.status = "closed"  # or it tries again for 10 s as Python exits, and prints a traceback
            logging.disable(disabled)

    def _count_workers(self, grace: float) -> int:
        workers = self._client.sync(self._client.scheduler.identity, callback_timeout=_TO_ANSWER)["workers"]
        threads: int = sum(worker["nthreads"] for worker in workers.values())
        now = time.monotonic()
        for address, worker in workers.items():
            if self._heard.get(address, (None,))[0] != worker["last_seen"]:
                self._heard[address] = worker["last_seen"], now
            elif now - self._heard[address][1] > _TO_ANSWER:
                raise _frozen(address)
        self._counted, self.width = now, threads or self.width
        self._empty_since = None if threads else self._empty_since or now
        if self._empty_since and now - self._empty_since > grace:
            raise InputError(
                f"--scheduler: {self._address} has no workers. Start some with: dask worker {self._address}"
            )
        return threads

    def _check_code(self) -> None:
        asking = {
            worker: in_background(partial(self._client.run, code_version, workers=[worker], on_error="return"))
            for worker in self._heard
        }
        deadline = time.monotonic() + _TO_ANSWER
        for worker, asked in asking.items():
            while not wait([asked], PATIENCE).done:
                if time.monotonic() > deadline:
                    self._count_workers(_FOR_NEW_WORKER)  # in case it is the scheduler that is silent
                    raise _frozen(worker)
            answer = asked.result()[worker]
            if isinstance(answer, OSError):
                continue  # it has just died, and the scheduler will drop it
            if answer != code_version():
                theirs = f"is missing or broken ({answer})" if isinstance(answer, Exception) else answer
                raise other_code(f"the worker at {worker}", theirs, code_version())

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except BalanceError:
            raise
        except Exception as error:
            raise diagnosis(self._address, error) from error


def _frozen(worker: str) -> InputError:
    return InputError(
        f"--scheduler: the worker at {worker} has not answered for {_TO_ANSWER:g} s, though the scheduler does. "
        "Stop or restart that worker."
    )


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs the cluster extra. In the folder of elasund-balance\'s source: pip install ".[cluster]"'
        ) from None
    try:
        return Client(address, timeout=_TO_CONNECT, set_as_default=False)
    except Exception as error:
        raise diagnosis(address, error, connecting=True) from None


def _decoded(totals: bytes, outcomes: bytes | None) -> Played:
    tally = Tally(Totals.from_bytes(zlib.decompress(totals)))
    return Played(tally, None if outcomes is None else np.frombuffer(outcomes, Outcome.dtype))
