"""Work in the background, which can be stopped and which the page can watch."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from balance._errors import BalanceError

Json = dict[str, Any]
FAULT = "The workbench met a fault of its own. The terminal has the details."


class Task:
    """`state` is waiting, working, done, stopped or failed. A stopped task says so at once, and ends when it can."""

    def __init__(self) -> None:
        self.cancel = threading.Event()
        self._state, self._error = "waiting", ""
        self._progress: tuple[str, int, int] = ("", 0, 0)
        self._ended = threading.Event()

    @property
    def state(self) -> str:
        return "stopped" if self.cancel.is_set() and self._state != "done" else self._state

    @property
    def is_busy(self) -> bool:
        return self.state in ("waiting", "working")

    @property
    def is_cut_short(self) -> bool:
        return self.state in ("stopped", "failed")

    def start(self, work: Callable[[], None], after: Callable[[], object] = lambda: None) -> None:
        """`after` waits for its turn."""

        def attempt() -> None:
            try:
                after()
                self.tell("", 0, 0)
                self._state = "working"
                work()
                self._state = "done"
            except CancelledError:
                self._state = "stopped"
            except (BalanceError, OSError) as error:
                self._state, self._error = "failed", str(error)
            except Exception:
                self._state, self._error = "failed", FAULT
                logging.getLogger("balance").exception("A fault in the workbench:")
            finally:
                self._ended.set()

        threading.Thread(target=attempt, daemon=True).start()

    def tell(self, label: str, done: int, total: int, *_: int) -> None:
        """Raises `CancelledError` once the task is stopped."""
        if self.cancel.is_set():
            raise CancelledError
        self._progress = label, done, total

    def stop(self) -> None:
        if self.is_busy:
            self.cancel.set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._ended.wait(seconds)

    def status(self) -> Json:
        label, done, total = self._progress
        return {"state": self.state, "error": self._error, "label": label, "done": done, "total": total}
