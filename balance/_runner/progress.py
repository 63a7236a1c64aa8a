"""How far play has come, and its display on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

_FIRST_LINE_AFTER = 5.0  # seconds
_LONGEST_SILENCE = 900.0


class Progress(NamedTuple):
    """What a progress callback is given, some ten times a second, on the thread that called the study."""

    label: str  # of the step under way
    done: int  # games of that step
    total: int
    played: int  # games of all steps so far, less those that a resume read from the disk


Watcher = Callable[[Progress], None]


class _Lines:
    """For logs: ever rarer lines, however many steps a study has."""

    def __init__(self) -> None:
        self._started: float | None = None
        self._due = _FIRST_LINE_AFTER

    def __call__(self, now: Progress) -> None:
        if self._started is None:
            self._started = monotonic()
            print(f"{now.label}: {now.total:,} game{'s' * (now.total != 1)}", file=sys.stderr)
        elif (elapsed := monotonic() - self._started) >= self._due:
            self._due = elapsed + min(2 * elapsed, _LONGEST_SILENCE)
            pace = f"{elapsed:,.0f} s"
            pace += f", {now.played / elapsed:,.0f} games a second" if now.played else ""  # not during practice
            print(f"{now.label}: {now.done:,} of {now.total:,} games ({pace})", file=sys.stderr)


@contextmanager
def _bar() -> Iterator[Watcher]:
    from rich import console, progress

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} games"),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("")

    def show(now: Progress) -> None:
        if not bar.live.is_started:
            bar.reset(task, total=now.total, completed=now.done, description=now.label)
            bar.start()
        bar.update(task, completed=now.done)
        if now.done >= now.total:
            bar.stop()

    try:
        yield show
    finally:
        bar.stop()


@contextmanager
def watching(progress: bool | Watcher) -> Iterator[Watcher]:
    """The callback itself, or for True one that writes to stderr."""
    if callable(progress) or not progress:
        yield progress if callable(progress) else lambda _: None
    elif sys.stderr.isatty():
        with _bar() as show:
            yield show
    else:
        yield _Lines()
