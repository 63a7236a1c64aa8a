"""A pool of Dask workers. Dask plays the chunks of a lost worker again, and a chunk gives the same result anywhere."""

import logging
import pickle
import re
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from balance._errors import BalanceError, InputError
from balance._files.words import shown
from balance._game.job import Job
from balance._game.play.chunk import Outcome, Totals
from balance._game.tally import Tally
from balance._native.threads import in_background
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
            logging.disable(disabled)

    def _count_workers(self, grace: float) -> int:
        threads: int = sum(self._client.nthreads(callback_timeout=_TO_ANSWER).values())
        now = time.monotonic()
        self._counted, self.width = now, threads or self.width
        self._empty_since = None if threads else self._empty_since or now
        if self._empty_since and now - self._empty_since > grace:
            raise InputError(
                f"--scheduler: {self._address} has no workers. Start some with: dask worker {self._address}"
            )
        return threads

    def _check_code(self) -> None:
        answers = self._client.run(code_version, on_error="return", callback_timeout=_TO_ANSWER)
        for worker, answer in answers.items():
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
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise InputError(f"--scheduler: lost contact with {self._address}. Is it still running?") from None
            raise InputError(
                f"--scheduler: the cluster at {self._address} failed: {type(error).__name__}: {error}\n"
                "Check its logs, and that the scheduler and all workers have the same balance, Dask and Python."
            ) from error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs the cluster extra. In the folder of balance's source, run: pip install '.[cluster]'"
        ) from None
    try:
        return Client(address, timeout=_TO_CONNECT, set_as_default=False)
    except Exception as error:
        raise InputError(
            f"--scheduler: cannot reach a Dask scheduler at {address} ({error or 'no answer'}). "
            "Check the address, or start one with: dask scheduler"
        ) from None


def _decoded(totals: bytes, outcomes: bytes | None) -> Played:
    tally = Tally(Totals.from_bytes(zlib.decompress(totals)))
    return Played(tally, None if outcomes is None else np.frombuffer(outcomes, Outcome.dtype))
