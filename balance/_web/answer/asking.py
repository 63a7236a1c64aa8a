"""Playing the games of a question, with its figures shown as they come."""

import threading
from contextlib import closing
from typing import TYPE_CHECKING

import balance
from balance._web.answer.question import Question
from balance._web.answer.remembering import Chunks, RememberingPool
from balance._web.limits import MAX_ANSWERS
from balance._web.tasks import Json, Task

if TYPE_CHECKING:
    from balance._results.result import Result

_HANDOVER = 0.3  # seconds that a new answer waits for the one before to let go of the cores


class Answer:
    def __init__(self, question: Question) -> None:
        self.question, self.task = question, Task()
        self.figures: Json | None = None  # replaced, and never changed

    def news(self) -> Json:
        return self.task.status() | {"question": self.question.key}


class Answers:
    """Those of all tabs."""

    def __init__(self) -> None:
        self._busy: list[Answer] = []
        self._chunks = Chunks()
        self._lock = threading.Lock()

    def ask(self, question: Question, *, instead_of: Answer | None) -> Answer:
        answer = Answer(question)
        with self._lock:
            if instead_of:
                instead_of.task.stop()
            self._busy = [other for other in self._busy if other.task.is_busy]
            if len(self._busy) >= MAX_ANSWERS:
                self._busy.pop(0).task.stop()
            self._busy.append(answer)
        answer.task.start(lambda: self._play(answer), after=lambda: instead_of and instead_of.task.wait(_HANDOVER))
        return answer

    def _play(self, answer: Answer) -> None:
        from balance._web.answer.figures import Sheet

        question, task, sheet = answer.question, answer.task, Sheet(answer.question)

        def show(result: "Result") -> None:
            answer.figures = sheet.figures(result)

        study = getattr(balance, question.study)
        shared = {"progress": lambda now: task.tell(*now), "cancel": task.cancel, "_preview": show}
        with closing(RememberingPool(self._chunks)) as runner:
            result = study(question.start, **question.keywords, **shared, _runner=runner)
        answer.figures = sheet.figures(result, is_final=True)
