"""One tab's work: its rules, the answer for them, and its game."""

import threading

from balance._web.answer.asking import Answer, Answers
from balance._web.answer.question import question_for
from balance._web.play.table import Table
from balance._web.rules.draft import Draft
from balance._web.store import Store
from balance._web.tasks import Json

PREFIX = "rules-"
_RELOAD = 5.0  # seconds


class Desk:
    def __init__(self, name: str, draft: Draft, store: Store, answers: Answers) -> None:
        self.name, self.draft, self._store, self._answers = name, draft, store, answers
        self.answer: Answer | None = None
        self.listeners = 0
        # Apart, so that a bot that thinks never holds up the editor.
        self.lock, self.table_lock = threading.Lock(), threading.Lock()
        self._table: Table | None = None
        self._game = f"game-{name}"

    @property
    def has_work(self) -> bool:
        return self.draft.is_unsaved or self.name in self._store.names("game-")

    @property
    def table(self) -> Table | None:
        """For the holder of `table_lock`."""
        self._table = self._table or self._store.read(self._game, Table.restored)
        return self._table

    def keep(self) -> None:
        self._store.write(PREFIX + self.name, self.draft.as_data())

    def keep_game(self, table: Table) -> None:
        if self._table and self._table is not table:
            self._table.coach.stop()
        self._table = table
        self._store.write(self._game, table.as_data())

    def ask(self, *, again: bool = False) -> None:
        """Play the games for the rules as they are now, unless that is done or under way."""
        question = question_for(self.draft)
        if not self.answer or self.answer.question.key != question.key or (again and self.answer.task.is_cut_short):
            self.answer = self._answers.ask(question, instead_of=self.answer)

    def news(self) -> Json:
        table = self._table
        return {"answer": self.answer and self.answer.news(), "practice": table and table.coach.status()}

    def leave(self) -> None:
        """The tab was closed, unless it is back in a moment."""
        timer = threading.Timer(_RELOAD, lambda: None if self.listeners else self.stop())
        timer.daemon = True
        timer.start()

    def stop(self) -> None:
        if self.answer:
            self.answer.task.stop()
        if self._table:
            self._table.coach.stop()

    def discard(self) -> None:
        self.stop()
        self._store.remove(PREFIX + self.name)
        self._store.remove(self._game)
