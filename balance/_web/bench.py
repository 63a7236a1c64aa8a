"""All that one server holds: a desk for each tab, and the studies that they share."""

import secrets
import threading
import time
from collections.abc import Collection

from balance._errors import InputError
from balance._game.scenario import load
from balance._web.answer.asking import Answers
from balance._web.desk import PREFIX, Desk
from balance._web.limits import MAX_DESKS
from balance._web.rules.draft import Draft
from balance._web.store import Store
from balance._web.studies.queue import Studies

_TIME_TO_SAVE = 1.0  # seconds that a stopped study gets to write down its progress


class Bench:
    def __init__(self, scenario: str | None) -> None:
        """The first tab opens `scenario`, if one is given."""
        if scenario is not None:
            load(scenario)
        self.reading_token = secrets.token_urlsafe(16)
        self.closing, self.store = threading.Event(), Store()
        self.studies, self.answers = Studies(self.store), Answers()
        self._asked_for, self._home = scenario, scenario or "standard"
        self._desks: dict[str, Desk] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        self.closing.set()
        deadline = time.monotonic() + _TIME_TO_SAVE
        for desk in list(self._desks.values()):
            desk.stop()
        self.studies.close(deadline)

    def desk(self, name: str) -> Desk:
        with self._lock:
            if desk := self._find(name):
                return desk
        raise InputError("This tab's work is no longer kept. Reload the page.")

    def seat(self, name: str | None, taken: Collection[str]) -> Desk:
        """For a tab that opens: its own desk, or else the latest that no other tab has `taken`, or else a new one."""
        with self._lock:
            own = self._find(name) if name else None
            if own and name in taken:  # the tab was duplicated
                with own.lock:
                    return self._add(own.draft.copy())
            free = (self._find(other) for other in self.store.names(PREFIX) if other not in taken)
            asked, self._asked_for = self._asked_for, None
            fitting = (one for one in filter(None, free) if asked in (None, one.draft.source, one.draft.file))
            desk = own if own and not asked else next(fitting, None)
            return desk or self._add(Draft.opened(self._home))

    def _find(self, name: str) -> Desk | None:
        is_stored = name not in self._desks and name in self.store.names(PREFIX)
        if is_stored and (draft := self.store.read(PREFIX + name, Draft.restored)):
            self._desks[name] = Desk(name, draft, self.store, self.answers)
        return self._desks.get(name)

    def _add(self, draft: Draft) -> Desk:
        names = list(dict.fromkeys([*self.store.names(PREFIX), *reversed(self._desks)]))
        if len(names) >= MAX_DESKS:
            oldest_first = [desk for name in reversed(names) if (desk := self._find(name))]
            if spare := min(oldest_first, key=lambda desk: (desk.listeners > 0, desk.has_work), default=None):
                self._desks.pop(spare.name).discard()
        desk = Desk(secrets.token_hex(6), draft, self.store, self.answers)
        self._desks[desk.name] = desk
        desk.keep()
        return desk
