"""Interval formulas. The game is the unit of sampling; docs/metrics.md explains each method."""

import itertools
import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from balance._metrics.student import t_quantile

Array = npt.NDArray[Any]
UNKNOWN = math.nan
_MANY_EVENTS = 200  # past this, allowing for unseen ones would widen an interval by under 1%


class Estimate(NamedTuple):
    """NaN stands for unknown: a value with nothing to measure, or the interval of a single game."""

    value: float
    low: float
    high: float


NOT_KNOWN = Estimate(UNKNOWN, UNKNOWN, UNKNOWN)


def estimate_of(entry: Mapping[str, Any] | Sequence[Any]) -> Estimate:
    """Of a summary's entry or of three numbers, where None is unknown."""
    numbers = map(entry.get, Estimate._fields) if isinstance(entry, Mapping) else entry
    return Estimate(*(UNKNOWN if number is None else number for number in numbers))


def normal_quantile(level: float) -> float:
    return -NormalDist().inv_cdf((1 - level) / 2)


def wilson(share: float, trials: float, quantile: float) -> Estimate:
    pull = quantile**2 / trials
    centre, reach = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    return Estimate(share, min(max(low, 0.0), share), max(min(high, 1.0), share))


class Ratio:
    """A total divided by a total, each given by group of games."""

    def __init__(self, count: Array, per: Array) -> None:
        self.count, self.per = int(count.sum()), int(per.sum())
        self.value = self.count / self.per if self.per else UNKNOWN
        self.groups = int(np.count_nonzero(per))
        self.influence: Array = (count - self.value * per) / (self.per or 1)  # each group's pull on the value

    def share(self, level: float) -> Estimate:
        """Wilson's interval, with as many trials as would give the spread seen between groups."""
        if self.groups < 2:
            return Estimate(self.value, UNKNOWN, UNKNOWN)
        variance, one_trial = variance_of(self.influence, self.groups), self.value * (1 - self.value)
        trials = one_trial / variance if variance and one_trial else self.per
        return wilson(self.value, trials, t_quantile(level, self.groups - 1))

    def mean(self, level: float, lump: int = 1) -> Estimate:
        """A score interval whose variance grows with the mean, so that it holds for rare events too.

        `lump` is how much one event may add, which the games cannot show if they had none.
        """
        if self.groups < 2:
            return Estimate(self.value, UNKNOWN, UNKNOWN)
        variance = max(variance_of(self.influence, self.groups), 1 / self.per**2)  # no spread seen: one event's worth
        quantile = t_quantile(level, self.groups - 1)
        if self.value < 0:
            reach = quantile * math.sqrt(variance)
            return Estimate(self.value, self.value - reach, self.value + reach)
        pull = quantile**2 * (variance / self.value if self.value else lump / self.per)
        centre, reach = self.value + pull / 2, math.sqrt(pull * self.value + pull**2 / 4)
        return Estimate(self.value, min(max(centre - reach, 0.0), self.value), centre + reach)


def variance_of(influence: Array, groups: int) -> float:
    return float(influence @ influence) * groups / (groups - 1)


def paired(value: float, influence: Array, groups: int, level: float, one_event: float = 0) -> Estimate:
    """`one_event` is how far a single game that differs moves the value.

    While few games differ, their spread misses those that happened not to. So, as in Wilson's interval, a second term
    allows for them.
    """
    if groups < 2:
        return Estimate(value, UNKNOWN, UNKNOWN)
    quantile, variance = t_quantile(level, groups - 1), variance_of(influence, groups)
    variance += (quantile * one_event) ** 2 if variance < _MANY_EVENTS * one_event**2 else 0
    return Estimate(value, value - quantile * math.sqrt(variance), value + quantile * math.sqrt(variance))


def change(before: Ratio, after: Ratio, games: int, lump: int, level: float) -> Estimate:
    """A game that differs adds one event of size `lump`, or goes its own way like an unrelated game."""
    groups = min(before.groups, after.groups)
    unrelated = math.sqrt(sum(float(side.influence @ side.influence) for side in (before, after)) / games)
    one_event = max(lump / min(before.per, after.per), unrelated)
    return paired(after.value - before.value, after.influence - before.influence, groups, level, one_event)


def leads(rates: Sequence[Ratio], level: float) -> dict[tuple[int, int], Estimate]:
    """For each ordered pair of win rates, the first less the second, with bounds that serve the largest of them.

    The lower bounds hold for all pairs at once, because noise alone makes some pair look large. The upper bound needs
    to hold only for the pair that truly is largest.
    """
    pairs = list(itertools.permutations(range(len(rates)), 2))
    below, above = normal_quantile(1 - (1 - level) / len(pairs)), normal_quantile(level)
    result = {}
    for i, j in pairs:
        a, b = rates[i], rates[j]
        p, q = (a.count + 1) / (a.per + 2), (b.count + 1) / (b.per + 2)  # never 0 or 1, even after one game
        error = math.sqrt(p * (1 - p) / a.per + q * (1 - q) / b.per + 2 * p * q / max(a.per, b.per))
        result[i, j] = Estimate(a.value - b.value, a.value - b.value - below * error, a.value - b.value + above * error)
    return result


def gap(rates: Sequence[Ratio], level: float) -> Estimate:
    if len(rates) < 2:
        return NOT_KNOWN
    value, low, high = map(max, zip(*leads(rates, level).values(), strict=True))
    return Estimate(value, max(low, 0.0), min(high, 1.0))


def percentile(histogram: Array, percent: int, level: float) -> Estimate:
    """Between two order statistics. A bound that the games do not reach is unknown."""
    cumulative, share = np.cumsum(histogram), percent / 100
    games = int(cumulative[-1])
    reach = normal_quantile(level) * math.sqrt(games * share * (1 - share))
    ranks = (-(-games * percent // 100), math.floor(games * share - reach), math.ceil(games * share + reach) + 1)
    return Estimate(*(float(np.searchsorted(cumulative, rank)) if 1 <= rank <= games else UNKNOWN for rank in ranks))
