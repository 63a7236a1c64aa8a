"""Paired differences between two sets of games, each judged against its tolerance."""

import math
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from balance._game.scenario import changes
from balance._metrics.declaration import Metric
from balance._metrics.intervals import Estimate
from balance._metrics.measure import LEVEL, Difference, Measured, difference
from balance._studies.metric_choice import usage_behind

Verdict = Literal["higher", "lower", "same", "undecided"]
MOVED = ("higher", "lower")


class Judged(NamedTuple):
    metric: Metric
    change: Difference  # with its 95% interval
    tolerance: float
    verdict: Verdict

    @property
    def estimate(self) -> Estimate:
        return Estimate(*self.change[2:])

    @property
    def size(self) -> float:
        """In tolerances, so that metrics of different units can be ranked."""
        return abs(self.change.value) / max(self.tolerance, 1e-9)


class Comparison(NamedTuple):
    judged: dict[str, Judged]
    only_a: dict[str, Estimate]  # metrics that the other side lacks, or had nothing to measure for
    only_b: dict[str, Estimate]
    direct: Collection[str] = ()  # the uses of what the change is about
    unconfirmed: Collection[str] = ()  # of the experts' games: metrics on which not all four agree with the fast bots


def verdict(value: float, low: float, high: float, tolerance: float) -> Verdict:
    """A difference must be both sure and large to count, and an unknown interval decides nothing."""
    if -tolerance <= low and high <= tolerance:
        return "same"
    if low > 0 and value > tolerance:
        return "higher"
    return "lower" if high < 0 and value < -tolerance else "undecided"


def judge(a: Measured, b: Measured, asked: Sequence[str] = ()) -> Comparison:
    """Covers the main metrics and those `asked` for. The chance of any false verdict among them is under 5%."""
    first, second = _known(a, asked), _known(b, asked)
    shared = [name for name in first if name in second]
    level = 1 - (1 - LEVEL) / max(len(shared), 1)
    judged = {}
    for name in shared:
        metric, (_, _, value, low, high) = a.metrics[name], difference(a, b, name, level)
        tolerance = metric.tolerance(b.job.scenario, first[name].value)
        judged[name] = Judged(metric, difference(a, b, name), tolerance, verdict(value, low, high, tolerance))
    return Comparison(
        judged,
        {name: estimate for name, estimate in first.items() if name not in second},
        {name: estimate for name, estimate in second.items() if name not in first},
        usage_behind(changes(a.job.scenario, b.job.scenario)),
    )


def _known(games: Measured, asked: Sequence[str]) -> dict[str, Estimate]:
    estimates = games.estimates([*games.main_names, *(name for name in asked if name in games.metrics)])
    return {name: estimate for name, estimate in estimates.items() if not math.isnan(estimate.value)}
