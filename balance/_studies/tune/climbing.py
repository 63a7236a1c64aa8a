"""From a rule set to the nearest one that no single step improves."""

import math
from collections.abc import Callable, Mapping, Sequence

from balance._studies.tune.space import Point, Space


def climb(space: Space, point: Point, measure: Callable[[Sequence[Point]], Mapping[Point, float]]) -> Point:
    """`measure` tells how far points miss the targets, and may leave some out."""
    while (miss := measure([point]).get(point, math.inf)) > 0:
        misses = dict(measure(space.neighbours(point)))
        if not (better := sorted((other for other in misses if misses[other] < miss), key=misses.__getitem__)):
            break
        # Keys often do not depend on each other, so all the good steps at once may be better still.
        misses |= measure([_all_steps(point, better)])
        point = min(misses, key=misses.__getitem__)
    return point


def _all_steps(start: Point, ends: Sequence[Point]) -> Point:
    """With what each of the ends changes. Where two change the same key, the first counts."""
    return tuple(next((end[index] for end in ends if end[index] != at), at) for index, at in enumerate(start))
