"""One command's games: cut into chunks, played on a runner, and saved as they come."""

import dataclasses
import json
import logging
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from threading import Event
from typing import Any, TypeVar

import numpy as np

from balance._errors import InputError, OutputError
from balance._files.staging import check_destination, clear_stages
from balance._game.job import Job
from balance._game.play.chunk import Outcome, Totals
from balance._game.playing import chunk_size
from balance._game.scenario import rules_data
from balance._game.tally import Tally
from balance._native.struct import Table
from balance._runner.pool import Played, Runner, make_runner
from balance._runner.progress import Progress, Watcher, watching
from balance._runner.remote import code_version
from balance._runner.saved import SavedProgress, Step, fingerprint

_log = logging.getLogger("balance")
T = TypeVar("T")
_SAVE_EVERY = 1.0  # seconds: the most work that a killed process loses
_SMALLEST_CHUNK = 1_024  # adding up its tally takes a twentieth as long as playing it
_Encode = Callable[[Job, Tally], bytes]


@dataclass
class _Task:
    step: int
    job: Job
    # The games played so far and their tally, replaced as one, because Ctrl-C can come between any two statements.
    state: tuple[int, Tally | None] = (0, None)
    result: bytes | None = None
    key: str = ""  # tells its saved progress from that of any other job


def job_key(job: Job) -> str:
    """Equal for jobs that play the same games."""
    return fingerprint([rules_data(job.scenario), job.bots, job.seed, job.first, job.games, job.same_deals, job.brief])


class Session:
    """A command makes the same calls in the same order every time, so that a resume can answer them from the disk."""

    def __init__(self, runner: Runner, saved: SavedProgress | None, watcher: Watcher, cancel: Event | None) -> None:
        self._runner, self._saved, self._watcher, self._cancel = runner, saved, watcher, cancel
        self._progress = Progress("", 0, 0, 0)
        self._waiting: deque[tuple[_Task, Any]] = deque()
        self._chores: deque[Callable[[], object]] = deque()
        self._steps = 0
        self._kept: list[tuple[int, Job]] = []
        self._next_save = 0.0

    def play(self, jobs: Sequence[Job], label: str, *, keep: bool = False) -> list[Tally]:
        """With `keep`, `outcomes` can list the games afterwards. For many jobs use `measure`: a tally is large."""
        results = self._run(jobs, lambda _, tally: tally.totals.to_bytes(), label, keep)
        return [Tally(Totals.from_bytes(results.pop(0))) for _ in jobs]

    def measure(self, jobs: Sequence[Job], reduce: Callable[[Job, Tally], T], label: str) -> list[T]:
        """Keeps only what `reduce` makes of each job, and returns it as it comes back from JSON."""

        def encode(job: Job, tally: Tally) -> bytes:
            return json.dumps(reduce(job, tally), default=lambda value: value.tolist()).encode()

        def sharing_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
            return {sys.intern(key): value for key, value in pairs}

        results = self._run(jobs, encode, label, keep=False)
        return [json.loads(results.pop(0), object_pairs_hook=sharing_keys) for _ in jobs]

    def outcomes(self, job: Job) -> Iterator[Table]:
        """The `Outcome` records of a job that was played with `keep`, in the order of its games."""
        assert self._saved
        following = job.first
        for step, part in self._kept:
            if dataclasses.replace(part, first=job.first, games=job.games) != job:
                continue
            for first, data in self._saved.outcomes(step):
                records = np.frombuffer(data, Outcome.dtype)[following - first :]
                following += len(records)
                yield records

    def meanwhile(self, chores: Iterable[Callable[[], object]]) -> None:
        """To be done on this thread whenever it would only wait for games. Those that find no such time are dropped."""
        self._chores.extend(chores)

    def tell(self, label: str, done: int, total: int) -> None:
        """Pass on how far a step has come. Raises CancelledError once the caller has cancelled."""
        self._progress = Progress(label, done, total, self._progress.played)
        self._tick()

    def _tick(self, games: int = 0) -> None:
        if self._cancel and self._cancel.is_set():
            raise CancelledError
        label, done, total, played = self._progress
        self._progress = Progress(label, done + games, total, played + games)
        self._watcher(self._progress)

    def _run(self, jobs: Sequence[Job], encode: _Encode, label: str, keep: bool) -> list[bytes]:
        tasks = [_Task(self._steps + index, job) for index, job in enumerate(jobs)]
        self._steps += len(tasks)
        self._kept += [(task.step, task.job) for task in tasks if keep]
        current: _Task | None = None
        try:
            for task in tasks:
                self._restore(task)
            self.tell(label, sum(task.state[0] for task in tasks), sum(job.games for job in jobs))
            for current, played in self._chunks(tasks, keep):
                self._add(current, played, encode)
                if time.monotonic() >= self._next_save:
                    self._save(current)
        except BaseException:
            with suppress(OutputError):  # the first error is the one to tell
                self._save(current)
            raise
        finally:
            while self._waiting:
                self._runner.abandon(self._waiting.pop()[1])
        self._save(None)
        return [task.result or b"" for task in tasks]

    def _chunks(self, tasks: list[_Task], keep: bool) -> Iterator[tuple[_Task, Played]]:
        """Played chunks in order, so that progress is one number. Few are under way at once, so memory stays flat."""
        left = sum(task.job.games - task.state[0] for task in tasks)
        for task in tasks:
            job, start = task.job, task.state[0]
            while start < job.games:
                # Ever smaller toward the end, so that all threads finish at about the same time.
                share = max(left // (3 * self._runner.width), _SMALLEST_CHUNK // job.effort, 1)
                size = min(chunk_size(job), share, job.games - start)
                ticket = self._runner.submit(job, job.first + start, size, keep, self._tick)
                start, left = start + size, left - size
                self._waiting.append((task, ticket))
                while len(self._waiting) > 2 * self._runner.width + 1:
                    yield self._collect()
        while self._waiting:
            yield self._collect()

    def _collect(self) -> tuple[_Task, Played]:
        if self._chores:
            self._chores.popleft()()
        while (played := self._runner.collect(self._waiting[0][1])) is None:
            self._tick()
        return self._waiting.popleft()[0], played

    def _add(self, task: _Task, played: Played, encode: _Encode) -> None:
        (done, earlier), tally, games = task.state, played.tally, played.tally.games
        if self._saved and played.outcomes is not None:
            self._saved.write_outcomes(task.step, task.job.first + done, played.outcomes.tobytes())
        if earlier is not None:
            tally += earlier
        if done + games < task.job.games:
            task.state = done + games, tally
        else:
            task.result = encode(task.job, tally)
            task.state = task.job.games, None
            if self._saved:
                self._saved.write(task.step, Step(task.key, task.job.games, task.result))
        self._tick(games)

    def _restore(self, task: _Task) -> None:
        if not self._saved:
            return
        job = task.job
        task.key = job_key(job)
        if step := self._saved.read(task.step, task.key):
            if step.games == job.games:
                task.state, task.result = (step.games, None), step.data
            else:
                task.state = step.games, Tally(Totals.from_bytes(step.data))

    def _save(self, task: _Task | None) -> None:
        if self._saved:
            if task and (tally := task.state[1]) is not None:
                self._saved.write(task.step, Step(task.key, task.state[0], tally.totals.to_bytes()))
            self._saved.commit()
        self._next_save = time.monotonic() + _SAVE_EVERY


@contextmanager
def open_session(
    command: str,
    *,
    threads: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    progress: bool | Watcher = False,
    cancel: Event | None = None,
    runner: Runner | None = None,
    identity: object = None,
) -> Iterator[Session]:
    """With `out`, lock that folder and save progress there until the block ends well: so save results inside it.

    A resume must match `identity`. Where that is a dict, a refusal names the keys that differ.
    A `runner` stands in for `threads` and `scheduler`, and is left open.
    """
    if resume and out is None:
        raise InputError("resume needs `out`, the folder in which the progress was saved.")
    with ExitStack() as stack:
        runner = runner or stack.enter_context(closing(make_runner(threads, scheduler)))
        saved = None
        if out is not None:
            settings = identity if isinstance(identity, dict) else {"rules, bots or options": identity}
            settings = settings | {"command": command, "the code of balance": code_version()}
            saved = stack.enter_context(_saving(out, settings, resume))
        yield Session(runner, saved, stack.enter_context(watching(progress)), cancel)


@contextmanager
def _saving(out: str | os.PathLike[str], identity: dict[str, Any], resume: bool) -> Iterator[SavedProgress]:
    folder = check_destination(out)
    saved = SavedProgress(folder, identity, resume)
    try:
        clear_stages(folder)
        yield saved
    except BaseException:
        if saved.close(finished=False):
            _log.warning(f"Progress is saved in {folder}. To go on, repeat the command with --resume.")
        raise
    saved.close(finished=True)
