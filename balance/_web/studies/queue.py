"""Studies in line, played one at a time. One that was stopped can be taken up again, after a restart too."""

import secrets
import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, NamedTuple

import balance
from balance._errors import InputError
from balance._game.scenario import from_data
from balance._web.limits import MAX_WAITING_STUDIES
from balance._web.store import Store
from balance._web.tasks import Json, Task

_FILE = "studies"
_LISTED = 12


class Order(NamedTuple):
    study: str  # the function's name
    title: str
    rules: Json
    keywords: dict[str, Any]

    def call(self, **options: Any) -> Any:
        return getattr(balance, self.study)(from_data(self.rules, self.title), **self.keywords, **options)


class Entry:
    def __init__(self, order: Order) -> None:
        self.name, self.order, self.task = secrets.token_hex(4), order, Task()
        self.folder: str | None = None  # of its result


class Studies:
    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self._entries = store.read(_FILE, lambda data: [Entry(Order(**order)) for order in data["orders"]]) or []
        self._tasks: list[Task] = []  # that may not have ended
        for entry in self._entries:
            entry.task.stop()

    def add(self, order: Order) -> str:
        """Bad input is refused here, and not when its turn comes."""
        stopped = threading.Event()
        stopped.set()
        with suppress(CancelledError):
            order.call(cancel=stopped)
        with self._lock:
            self._start(entry := Entry(order), resume=False)
            spare = [old for old in self._entries if not old.task.is_busy][: max(len(self._entries) + 1 - _LISTED, 0)]
            self._entries = [*(old for old in self._entries if old not in spare), entry]
            self._keep()
        return entry.name

    def act(self, name: str, action: str) -> None:
        with self._lock:
            entry = next((entry for entry in self._entries if entry.name == name), None)
            if entry and action == "resume" and entry.task.is_cut_short:
                self._start(entry, resume=True)
            elif entry and action != "resume":
                entry.task.stop()
                self._entries = [other for other in self._entries if other is not entry or action == "cancel"]
                self._keep()

    def news(self) -> list[Json]:
        return [
            entry.task.status() | {"name": entry.name, "title": entry.order.title, "folder": entry.folder}
            for entry in self._entries
        ]

    def close(self, deadline: float) -> None:
        for task in self._tasks:
            task.stop()
        for task in self._tasks:
            task.wait(max(deadline - time.monotonic(), 0))

    def _start(self, entry: Entry, *, resume: bool) -> None:
        if sum(other.task.is_busy for other in self._entries) >= MAX_WAITING_STUDIES:
            raise InputError(f"{MAX_WAITING_STUDIES} studies are in line, which is the limit. Wait, or cancel one.")
        earlier = [task for task in self._tasks if not task.wait(0)]
        entry.task = task = Task()
        self._tasks = [*earlier, task]

        def wait_in_line() -> None:
            while not all(other.wait(0.1) for other in earlier):
                task.tell("", 0, 0)

        task.start(lambda: self._play(entry, task, resume), after=wait_in_line)

    def _play(self, entry: Entry, task: Task, resume: bool) -> None:
        from balance._studies.driver import DefaultFolder

        options = {"out": DefaultFolder(), "progress": lambda now: task.tell(*now), "cancel": task.cancel}
        try:
            result = entry.order.call(**options, resume=resume)
        except InputError:
            if not resume:
                raise
            result = entry.order.call(**options)  # its folder now holds another study's progress
        with self._lock:
            entry.folder = result._folder.as_posix()
            self._keep()

    def _keep(self) -> None:
        self._store.write(_FILE, {"orders": [entry.order._asdict() for entry in self._entries if not entry.folder]})
