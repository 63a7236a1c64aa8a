"""Showing how far play has come, on stderr."""

import sys
from time import monotonic

_FIRST_LINE_AFTER = 5.0  # seconds
_LONGEST_SILENCE = 900.0


class Progress:
    """Shows nothing."""

    def begin(self, label: str, total: int) -> None:
        self.label, self.total, self.done = label, total, 0

    def advance(self, games: int, *, saved: bool = False) -> None:
        """`saved` games come from the disk, and say nothing of the speed."""
        self.done += games

    def end(self) -> None:
        pass


class _Lines(Progress):
    """For logs: ever rarer lines, however many steps a study has."""

    def __init__(self) -> None:
        self._started: float | None = None
        self._due = _FIRST_LINE_AFTER
        self._played = 0

    def advance(self, games: int, *, saved: bool = False) -> None:
        super().advance(games)
        if saved:
            return
        now = monotonic()
        self._played += games
        if self._started is None:
            self._started = now
            print(f"{self.label}: {self.total:,} game{'s' * (self.total != 1)}", file=sys.stderr)
        elif (elapsed := now - self._started) >= self._due:
            self._due = elapsed + min(2 * elapsed, _LONGEST_SILENCE)
            pace = f"{elapsed:,.0f} s, {self._played / elapsed:,.0f} games a second"
            print(f"{self.label}: {self.done:,} of {self.total:,} games ({pace})", file=sys.stderr)


class _Bar(Progress):
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn("{task.completed:,} of {task.total:,} games"),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("", total=1)

    def begin(self, label: str, total: int) -> None:
        super().begin(label, total)
        self._bar.reset(self._task, total=total, description=label)
        self._bar.start()

    def advance(self, games: int, *, saved: bool = False) -> None:
        super().advance(games)
        if saved:
            self._bar.reset(self._task, completed=self.done)
        else:
            self._bar.advance(self._task, games)

    def end(self) -> None:
        self._bar.stop()


def make_progress(shown: bool) -> Progress:
    return Progress() if not shown else _Bar() if sys.stderr.isatty() else _Lines()
