"""Whether a figure of the fast bots holds for stronger players, who differ among themselves too."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from balance._metrics.declaration import Agreement
from balance._metrics.intervals import UNKNOWN, Estimate
from balance._metrics.measure import LEVEL
from balance._metrics.student import t_quantile

FACTOR = 1.5  # two sizes within it are roughly the same


class Opinion(NamedTuple):
    value: float  # of all networks' games together, and `low` and `high` its interval from chance
    low: float
    high: float
    least: float  # of the networks' own figures
    most: float
    agreement: Agreement


class Scale(NamedTuple):
    """How one metric's figures are held against each other."""

    tolerance: float
    centre: float = 0  # what a size is measured from: the fair share for a win rate, and otherwise 0
    is_share: bool = False  # then 80% and 55% are not alike, since 20% and 45% are not

    def near(self, value: float, *, strict: bool = False) -> tuple[float, float]:
        """The figures that are within the tolerance of it, or on its side of the centre and of roughly its size."""
        low, high = sorted(self.centre + (value - self.centre) * factor for factor in (1 / FACTOR, FACTOR))
        if strict and self.is_share:
            low, high = max(low, 1 - (1 - value) * FACTOR), min(high, 1 - (1 - value) / FACTOR)
        return min(low, value - self.tolerance), max(high, value + self.tolerance)

    def is_near(self, figure: Estimate, value: float) -> bool:
        low, high = self.near(figure.value, strict=True)
        return low <= value <= high

    def is_apart(self, figure: Estimate, other: Estimate) -> bool:
        """Nothing in the other's interval is near anything in the figure's. An unknown interval is apart from none."""
        return other.high < self.near(figure.low)[0] or other.low > self.near(figure.high)[1]


def between_networks(pooled: Estimate, each: Sequence[Estimate], level: float = LEVEL) -> Estimate:
    """The interval for networks like these, which is never narrower than that from chance."""
    values = [one.value for one in each]
    if math.isnan(sum(values) + pooled.high - pooled.low):
        return Estimate(pooled.value, UNKNOWN, UNKNOWN)
    reach = t_quantile(level, len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return Estimate(pooled.value, min(pooled.low, pooled.value - reach), max(pooled.high, pooled.value + reach))


def opinion(fast: Estimate, pooled: Estimate, each: Sequence[Estimate], scale: Scale) -> Opinion:
    known = [one.value for one in each if not math.isnan(one.value)]
    return Opinion(
        *pooled, min(known, default=UNKNOWN), max(known, default=UNKNOWN), _agreement(fast, pooled, each, scale)
    )


def _agreement(fast: Estimate, pooled: Estimate, each: Sequence[Estimate], scale: Scale) -> Agreement:
    if math.isnan(sum(fast) + sum(pooled) + sum(one.value for one in each)):
        return "open"
    if all(scale.is_near(fast, one.value) for one in each):
        low, high = scale.near(fast.value)
        # With too few games, four networks come near by luck.
        sharp = all(one.high - one.low <= high - low for one in (fast, pooled))
        has_direction = abs(fast.value - scale.centre) > scale.tolerance
        shares_it = pooled.low > scale.centre if fast.value > scale.centre else pooled.high < scale.centre
        return "confirmed" if sharp and (shares_it or not has_direction) else "open"
    if not all(scale.is_apart(fast, Estimate(*[one.value] * 3)) for one in each):
        return "open"
    clearly = all(scale.is_apart(fast, one) for one in each) or scale.is_apart(fast, between_networks(pooled, each))
    return "disputed" if clearly else "open"
