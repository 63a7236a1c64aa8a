"""A metric as a curve over one key's values, and what can surely be said of its shape."""

import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from balance._errors import InputError
from balance._game.scenario import Scenario, value_at
from balance._metrics.intervals import Estimate, estimate_of
from balance._studies.sweep.summary import Summary
from balance._studies.varying import scenario_key, spread

Points = Sequence[Mapping[str, Any]]
_MOST_COMPARED = 50
_LEVEL = 0.1  # of the whole change: a stretch that moves less is level


class Curve(NamedTuple):
    values: list[Any]  # of the key, in order if they are numbers
    estimates: list[Estimate]
    tolerance: float

    @property
    def is_ordered(self) -> bool:
        return are_numbers(self.values)

    @property
    def ends(self) -> tuple[int, int]:
        """The places of the lowest and the highest estimate."""
        order = sorted(range(len(self.values)), key=lambda at: self.estimates[at].value)
        return order[0], order[-1]

    @property
    def size(self) -> float:
        return self.estimates[self.ends[1]].value - self.estimates[self.ends[0]].value if self.values else 0

    def rises(self, start: int, end: int) -> bool:
        """Surely, and by more than the tolerance. Intervals are widened by half, as these are a pick among many."""
        before, after = self.estimates[start], self.estimates[end]
        noise = before.high - before.value + after.value - after.low
        return after.value - before.value > max(1.5 * noise, self.tolerance)


class Shape(NamedTuple):
    kind: Literal["flat", "rises", "falls", "peak", "dip", "uneven", "differs"]  # the last for values with no order
    level_until: int | None = None  # places on a curve that rises or falls
    level_from: int | None = None
    is_straight: bool = False


def are_numbers(values: Sequence[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)


def todays_value(summary: Summary, scenario: Scenario, key: str) -> Any:
    """None for a key that only the sweep adds."""
    with suppress(InputError):
        today = value_at(scenario, scenario_key(key))
        by_seat = (one for one in summary["vary"][key] if isinstance(one, list) and one == [today] * len(one))
        return next(by_seat, today) if key.startswith("start.") else today
    return None


def curve_of(points: Points, key: str, metric: str, tolerance: float) -> Curve:
    """Averaged over the values of any other keys. Where the points are the experts', it covers every network."""
    groups: dict[str, tuple[Any, list[Estimate]]] = {}
    for point in points:
        found = point["metrics"].get(metric, {})
        value, low, high = estimate_of(found)
        if found.get("least") is not None:
            low, high = min(low, found["least"]), max(high, found["most"])
        if not math.isnan(value + low + high):
            groups.setdefault(repr(point["set"][key]), (point["set"][key], []))[1].append(Estimate(value, low, high))
    pairs = list(groups.values())
    if are_numbers([value for value, _ in pairs]):
        pairs.sort(key=lambda pair: pair[0])
    means = [Estimate(*map(statistics.fmean, zip(*some, strict=True))) for _, some in pairs]
    return Curve([value for value, _ in pairs], means, tolerance)


def point_by_point(points: Points, metric: str, tolerance: float) -> Curve:
    """Its values are the points' places."""
    return curve_of([{**point, "set": {"": at}} for at, point in enumerate(points)], "", metric, tolerance)


def shape_of(curve: Curve) -> Shape:
    if not curve.values or not curve.rises(*curve.ends):
        return Shape("flat")
    if not curve.is_ordered:
        return Shape("differs")
    pairs = list(itertools.combinations(sorted({*spread(range(len(curve.values)), _MOST_COMPARED), *curve.ends}), 2))
    ups, downs = [pair for pair in pairs if curve.rises(*pair)], [pair for pair in pairs if curve.rises(*pair[::-1])]
    if ups and downs:
        lowest, highest = curve.ends
        if all(start < highest for start, _ in ups) and all(end > highest for _, end in downs):
            return Shape("peak")
        is_dip = all(start < lowest for start, _ in downs) and all(end > lowest for _, end in ups)
        return Shape("dip" if is_dip else "uneven")
    last = len(curve.values) - 1
    until = max((at for at in range(1, last) if is_level(curve, 0, at)), default=None)
    since = min((at for at in range(1, last) if is_level(curve, at, last)), default=None)
    return Shape("rises" if ups else "falls", until, since, last > 1 and is_straight(curve))


def is_level(curve: Curve, start: int, end: int) -> bool:
    """The stretch surely moves little, and far less for its length than the whole curve does."""
    stretch, xs = curve.estimates[start : end + 1], curve.values
    moved = max(one.value for one in stretch) - min(one.value for one in stretch)
    allowed = min(_LEVEL, (xs[end] - xs[start]) / (xs[-1] - xs[0]) / 3) * curve.size
    return moved <= allowed and all(one.high - one.low <= 2 * _LEVEL * curve.size for one in stretch)


def is_straight(curve: Curve, slack: float = 1) -> bool:
    xs, ys = curve.values, [one.value for one in curve.estimates]
    slope = (ys[-1] - ys[0]) / (xs[-1] - xs[0])
    return all(
        abs(ys[0] + slope * (x - xs[0]) - y) <= slack * _LEVEL / 2 * curve.size for x, y in zip(xs, ys, strict=True)
    )
