"""The rule sets that `tune` chooses from, and how large a change each is."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from balance._errors import InputError
from balance._game.scenario import Scenario, value_at, with_overrides
from balance._results.text import point_text
from balance._studies.varying import PLAYERS_KEY, as_overrides, scenario_key, spread

_SAMPLES = 9  # of one key
Point = tuple[int, ...]  # for each key, the index of its value


class Axis:
    def __init__(self, key: str, values: list[Any], now: Any) -> None:
        self.key, self.now = key, now
        self.ordered = all(type(value) in (int, float) for value in (*values, now))
        self.values = sorted(values) if self.ordered else values
        span = (self.values[-1] - self.values[0] or 1) if self.ordered else 1
        # Exact, so that equal changes tie. A switch, or a list set whole, is one step from end to end.
        self.steps = [Fraction(abs(v - now) if self.ordered else v != now) / Fraction(span) for v in self.values]
        self.nearest_first = sorted(range(len(values)), key=self.steps.__getitem__)


class Space:
    def __init__(self, scenario: Scenario, axes: Mapping[str, list[Any]], counts: Sequence[int]) -> None:
        """`counts` are the player counts at which every candidate is played."""
        self.bases = [with_overrides(scenario, {PLAYERS_KEY: count}, source="--players") for count in counts]
        self.axes = [
            Axis(key, values, value_at(scenario, scenario_key(key), source="--vary")) for key, values in axes.items()
        ]
        self.size = math.prod(len(axis.values) for axis in self.axes)
        self._refuse_unplayable_values()

    def settings(self, point: Point) -> dict[str, Any]:
        return {axis.key: axis.values[at] for axis, at in zip(self.axes, point, strict=True)}

    def changed(self, point: Point) -> dict[str, Any]:
        return {axis.key: axis.values[at] for axis, at in zip(self.axes, point, strict=True) if axis.steps[at]}

    def distance(self, point: Point) -> Fraction:
        return sum((axis.steps[at] for axis, at in zip(self.axes, point, strict=True)), Fraction())

    def scenarios(self, point: Point) -> list[Scenario]:
        """One for each player count. Raises InputError if the values cannot be played together."""
        changed = self.changed(point)
        source = f"--vary {point_text(changed)}"
        return [with_overrides(base, as_overrides(changed), source=source) for base in self.bases]

    def samples(self) -> list[Scenario]:
        """Playable rule sets that between them hold each key's values, or some spread over its range."""
        home, found = next(self.nearest_first()), []
        for index, axis in enumerate(self.axes):
            for at in spread(range(len(axis.values)), _SAMPLES):
                with suppress(InputError):
                    found += self.scenarios(_with(home, index, at))
        return found

    def nearest_first(self) -> Iterator[Point]:
        """Every point, by distance, without listing the grid."""
        start = (0,) * len(self.axes)
        heap, seen = [(Fraction(), start)], {start}
        while heap:
            _, ranks = heapq.heappop(heap)
            yield self._at_ranks(ranks)
            for index, axis in enumerate(self.axes):
                further = _with(ranks, index, ranks[index] + 1)
                if further[index] < len(axis.values) and further not in seen:
                    seen.add(further)
                    heapq.heappush(heap, (self.distance(self._at_ranks(further)), further))

    def neighbours(self, point: Point) -> list[Point]:
        """One step in one key, the smallest change first. A word or a list is a step from any other."""
        steps = [
            _with(point, index, other)
            for index, (axis, at) in enumerate(zip(self.axes, point, strict=True))
            for other in range(len(axis.values))
            if other != at and (abs(other - at) == 1 or not axis.ordered)
        ]
        return sorted(steps, key=self.distance)

    def smaller_neighbours(self, point: Point) -> list[Point]:
        """Smaller changes close by: one key taken part or all of the way back, perhaps for a step in another."""
        back = {
            _with(point, index, nearer)
            for index, (axis, at) in enumerate(zip(self.axes, point, strict=True))
            for home in axis.nearest_first[:1]
            for nearer in (home, (home + at) // 2, at + (home > at) - (home < at))
        }
        traded = {
            _with(other, index, at)
            for other in back
            for index, axis in enumerate(self.axes)
            for at in (other[index] - 1, other[index] + 1)
            if 0 <= at < len(axis.values)
        }
        ranked = [*sorted(back), *sorted(traded - back, key=lambda other: (-self.distance(other), other))]
        return [other for other in ranked if self.distance(other) < self.distance(point)]

    def _at_ranks(self, ranks: Point) -> Point:
        return tuple(axis.nearest_first[rank] for axis, rank in zip(self.axes, ranks, strict=True))

    def _refuse_unplayable_values(self) -> None:
        """Values that only clash with some others are left for the search to pass over."""
        starts = [next(self.nearest_first()), (0,) * len(self.axes), tuple(len(a.values) - 1 for a in self.axes)]
        for index, axis in enumerate(self.axes):
            for at in range(len(axis.values)):
                faults = []
                for start in starts:
                    try:
                        self.scenarios(_with(start, index, at))
                        break
                    except InputError as fault:
                        faults.append(fault)
                else:
                    raise faults[0]


def _with(point: Point, index: int, value: int) -> Point:
    return (*point[:index], value, *point[index + 1 :])
