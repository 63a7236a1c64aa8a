"""The experts' curve: enough points of the grid to draw it, and the change between any two of them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from balance._game.job import Job
from balance._metrics.intervals import Estimate, estimate_of
from balance._metrics.unpaired import unpaired_difference
from balance._studies.opinion.panel import Heard, Panel, opinions
from balance._studies.sweep.summary import Point
from balance._studies.varying import spread

_ALL_GAMES, _MOST_GAMES = 20_000, 6_000  # and at one point
_MOST_POINTS, _MOST_ON_A_LINE = 16, 9


class Asked(NamedTuple):
    point: Point
    heard: dict[str, Heard]


def places_to_ask(axes: Mapping[str, list[Any]], grid: Sequence[Mapping[str, Any]]) -> list[int]:
    """A coarser grid with the same ends."""
    counts = {key: min(len(values), _MOST_ON_A_LINE) for key, values in axes.items()}
    while math.prod(counts.values()) > _MOST_POINTS and max(counts.values()) > 2:
        counts[max(counts, key=counts.__getitem__)] -= 1
    numbers = {key for key, values in axes.items() if all(type(value) in (int, float) for value in values)}
    kept = {key: spread(sorted(values) if key in numbers else values, counts[key]) for key, values in axes.items()}
    return spread([at for at, point in enumerate(grid) if all(point[key] in kept[key] for key in axes)], _MOST_POINTS)


def games_each(points: int) -> int:
    return min(_ALL_GAMES // points, _MOST_GAMES)


def ask_experts(panel: Panel, jobs: Sequence[Job], points: Sequence[Point]) -> tuple[list[Asked], Any]:
    """What they said, and its summary."""
    asked = [Asked(point, panel.hear(job, list(point["metrics"]))) for job, point in zip(jobs, points, strict=True)]
    rows = [
        {"set": point["set"], "metrics": opinions(job, {n: estimate_of(e) for n, e in point["metrics"].items()}, heard)}
        for job, (point, heard) in zip(jobs, asked, strict=True)
    ]
    return asked, panel.summary(points=rows)


def change(name: str, start: Asked, end: Asked) -> tuple[Estimate, Heard]:
    """From one point to another, for the fast bots and for the experts."""
    fast = unpaired_difference(*(estimate_of(one.point["metrics"][name]) for one in (start, end)))
    before, after = start.heard[name], end.heard[name]
    return fast, Heard(
        unpaired_difference(before.pooled, after.pooled), list(map(unpaired_difference, before.each, after.each))
    )
