"""The counters of many games, on the Python side."""

from typing import Any, Self

import numpy as np

from balance._game.play.chunk import Totals
from balance._native.struct import Table

_EXAMPLES = ("first_of_length", "first_of_comeback")


class Tally:
    """`a + b` is the tally of both sets of games, exactly and in any order."""

    def __init__(self, totals: Totals | None = None) -> None:
        self.totals = totals or Totals()
        self.groups: Table = self.totals.record["groups"]  # a field of Counts by name gives [group, ...]

    @property
    def games(self) -> int:
        return int(self.groups["games"].sum())

    @property
    def finished(self) -> int:
        return int(self.groups["finished"].sum())

    def total(self, field: str) -> Any:
        return self.groups[field].sum(axis=0)

    def _words(self) -> Table:
        return self.totals.record.reshape(1).view(np.int64)

    def __iadd__(self, other: "Tally") -> Self:
        examples = {}
        for name in _EXAMPLES:
            mine, theirs = self.totals.record[name], other.totals.record[name]
            examples[name] = np.where((mine == 0) | (theirs == 0), mine + theirs, np.minimum(mine, theirs))
        self._words()[:] += other._words()
        for name, first_games in examples.items():
            self.totals.record[name] = first_games
        return self

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.totals.copy()).__iadd__(other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tally) and np.array_equal(self._words(), other._words())

    def __reduce__(self) -> tuple[Any, ...]:
        return Tally, (self.totals,)
