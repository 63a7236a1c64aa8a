"""Interval formulas. The game is the unit of sampling; docs/metrics.md explains each method."""

import functools
import itertools
import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
UNKNOWN = math.nan
_MANY_EVENTS = 200  # past this, allowing for unseen ones would widen an interval by under 1%
# Student's t at 95%, from 1 degree of freedom on. A run needs no others, and importing SciPy would be a fifth of a
# short run's time.
_T_AT_95 = (
    12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157, 2.228139, 2.200985,
    2.178813, 2.160369, 2.144787, 2.131450, 2.119905, 2.109816, 2.100922, 2.093024, 2.085963, 2.079614, 2.073873,
    2.068658, 2.063899, 2.059539, 2.055529, 2.051831, 2.048407, 2.045230, 2.042272, 2.039513, 2.036933, 2.034515,
    2.032245, 2.030108, 2.028094, 2.026192, 2.024394, 2.022691, 2.021075, 2.019541, 2.018082, 2.016692, 2.015368,
    2.014103, 2.012896, 2.011741, 2.010635, 2.009575, 2.008559, 2.007584, 2.006647, 2.005746, 2.004879, 2.004045,
    2.003241, 2.002465, 2.001717, 2.000995, 2.000298, 1.999624, 1.998972, 1.998341, 1.997730, 1.997138, 1.996564,
    1.996008, 1.995469, 1.994945, 1.994437, 1.993943, 1.993464, 1.992997, 1.992543, 1.992102, 1.991673, 1.991254,
    1.990847, 1.990450, 1.990063, 1.989686, 1.989319, 1.988960, 1.988610, 1.988268, 1.987934, 1.987608, 1.987290,
    1.986979, 1.986675, 1.986377, 1.986086, 1.985802, 1.985523, 1.985251, 1.984984, 1.984723, 1.984467, 1.984217,
    1.983972, 1.983731, 1.983495, 1.983264, 1.983038, 1.982815, 1.982597, 1.982383, 1.982173, 1.981967, 1.981765,
    1.981567, 1.981372, 1.981180, 1.980992, 1.980808, 1.980626, 1.980448, 1.980272, 1.980100, 1.979930, 1.979764,
    1.979600, 1.979439, 1.979280, 1.979124, 1.978971,
)  # fmt: skip
_T_OF_FOUR_AT_99 = 5.840909  # for the spread between the experts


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


@functools.cache
def t_quantile(level: float, freedom: int) -> float:
    if level == 0.95 and 0 < freedom <= len(_T_AT_95):
        return _T_AT_95[freedom - 1]
    if (level, freedom) == (0.99, 3):
        return _T_OF_FOUR_AT_99
    from scipy.special import stdtrit

    return -float(stdtrit(freedom, (1 - level) / 2)) if freedom > 0 else UNKNOWN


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
