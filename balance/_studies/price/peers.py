"""Which things are mispriced. Most things in a sound game are worth having, so each is held against its peers."""

import math
import statistics
from collections.abc import Mapping, Sequence

from balance._metrics.intervals import UNKNOWN, Estimate
from balance._studies.price.items import Item

MUST_HAVE, TRAP, UNUSED = "must-have", "trap", "unused"
UNUSED_BELOW = 0.05  # uses per game, by all players together
_MUST_HAVE_LOSS, _TIMES_ITS_PEERS = 1 / 8, 2  # of a fair win rate, and of what is typical


def peer_effects(items: Sequence[Item], effects: Mapping[str, Estimate]) -> dict[str, float]:
    """For each item, the median ban effect of the others in its group; unknown with fewer than two."""
    found = {}
    for item in items:
        others = [effects[other.name].value for other in items if other.group == item.group and other is not item]
        found[item.name] = statistics.median(others) if others[1:] and not math.isnan(sum(others)) else UNKNOWN
    return found


def flag(used: Estimate, effect: Estimate, peers: float, fair: float, tolerance: float) -> str | None:
    """Each flag needs the whole interval on its side."""
    if effect.low > _MUST_HAVE_LOSS * fair and not effect.low <= _TIMES_ITS_PEERS * peers:
        return MUST_HAVE
    if effect.high < -tolerance:
        return TRAP
    return UNUSED if used.high < UNUSED_BELOW else None


def is_dispensable(effect: Estimate, peers: float, tolerance: float) -> bool:
    """Nobody misses it, though its peers are missed."""
    return effect.high < tolerance < peers
