"""Student's t, which is too little to install and import SciPy for."""

import functools
import math

_HALVINGS = 50
_DECIMALS = 6  # so that a library whose last digit differs gives the same intervals


def _chance_within(angle: float, freedom: int) -> float:
    """That |t| is under sqrt(freedom) * tan(angle). For whole degrees of freedom the series is finite."""
    cosine, is_odd = math.cos(angle), freedom % 2
    term, total = cosine**is_odd, 0.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if is_odd else math.sin(angle) * total


@functools.cache
def t_quantile(level: float, freedom: int) -> float:
    """How many standard errors an interval at this level reaches to each side. NaN with no degree of freedom."""
    if freedom < 1:
        return math.nan
    low, high = 0.0, math.pi / 2
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _chance_within(middle, freedom) < level else (low, middle)
    return round(math.sqrt(freedom) * math.tan(high), _DECIMALS)
