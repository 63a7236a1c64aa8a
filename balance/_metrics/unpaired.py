"""The difference between two estimates that come from different games."""

import math

from balance._metrics.intervals import Estimate, normal_quantile
from balance._metrics.measure import LEVEL


def unpaired_difference(before: Estimate, after: Estimate) -> Estimate:
    """Newcombe's square-and-add, which keeps the skew of both intervals and so holds for rare events too."""
    change = after.value - before.value
    below = math.hypot(after.value - after.low, before.high - before.value)
    above = math.hypot(after.high - after.value, before.value - before.low)
    return Estimate(change, change - below, change + above)


def widened(estimate: Estimate, level: float) -> Estimate:
    """A 95% interval taken to a higher level, erring on the wide side.

    In a score interval, the skew and the product of the two arms both grow with the square of the quantile.
    """
    scale = normal_quantile(level) / normal_quantile(LEVEL)
    below, above = estimate.value - estimate.low, estimate.high - estimate.value
    skew = scale**2 * (above - below) / 2
    reach = math.sqrt(scale**2 * above * below + skew**2)
    below, above = max(scale * below, reach - skew), max(scale * above, reach + skew)
    return Estimate(estimate.value, estimate.value - below, estimate.value + above)
