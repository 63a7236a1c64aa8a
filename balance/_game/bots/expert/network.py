"""A network's weights and its arithmetic, all in integers."""

import functools
import zlib

import numpy as np

from balance._errors import InputError
from balance._game.bots.expert.lookups import ROW_COUNT, Lookup
from balance._native.compiler import inlined
from balance._native.lanes import Lanes, larger, smaller
from balance._native.struct import Struct, Table, field
from balance._native.wide import WIDTH, Wide, dot, filled, lower, upper, whole

WEIGHT_BITS = 10  # weights are fixed-point numbers, and so are scores, whose unit is a factor of e in the odds
ONE = 1 << WEIGHT_BITS
MOST_HIDDEN, MOST_OUTPUT = 8 * ONE - 1, 2 * ONE  # these keep a score inside int32
MAX_ROWS = 128
CERTAIN = 1 << 15  # in a chance
_CURVE = 8 * ONE  # further apart than this, the lower of two scores counts for nothing
_HALVED = np.arange(_CURVE // 2 + 1) * (2 / ONE)
# No entry is near a tie in rounding, so a library whose last digit differs makes the same tables.
SOFT_EXCESS = np.rint(np.log1p(np.exp(-_HALVED)) * ONE).astype(np.int16)
CHANCE_BELOW = np.rint(np.exp(-_HALVED) * CERTAIN).astype(np.int32)


class Network(Struct):
    rows: Table = field(np.int16, ROW_COUNT, WIDTH)
    output: Table = field(np.int16, WIDTH)


def packed(network: Network) -> bytes:
    """Low bytes, then high bytes, which compress well apart."""
    weights = np.concatenate([network.rows.ravel(), network.output]).astype("<i2")
    return zlib.compress(weights.view(np.uint8).reshape(-1, 2).T.tobytes())


@functools.lru_cache(maxsize=16)
def unpacked(weights: bytes) -> Network:
    """Shared between callers: copy it before a change."""
    network, size = Network(), 2 * (ROW_COUNT + 1) * WIDTH
    try:
        planes = np.frombuffer(zlib.decompressobj().decompress(weights, size + 1), np.uint8).reshape(2, size // 2)
    except (zlib.error, ValueError):
        raise InputError("A bot's file of networks does not fit this expert. Train the bot again.") from None
    rows = planes.T.copy().view("<i2").reshape(-1, WIDTH)
    network.rows[:], network.output[:] = rows[:-1], rows[-1]
    return network


class RowList(Struct):
    """A list of rows."""

    count: int = field(np.int16)
    rows: Table = field(np.int16, MAX_ROWS)


@inlined
def row_of(lookup: Lookup, a: int, b: int, c: int, d: int) -> int:
    """No value may be negative."""
    within = (min(a, lookup.a - 1) * lookup.b + min(b, lookup.b - 1)) * lookup.c + min(c, lookup.c - 1)
    return lookup.first + within * lookup.d + min(d, lookup.d - 1)


@inlined
def up_to(values: Lanes, length: int) -> Lanes:
    """Onto an axis, for values that are never negative."""
    return smaller(values, length - 1)


@inlined
def rows_of(lookup: Lookup, a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> Lanes:
    """`row_of`, lane by lane."""
    within = (up_to(a, lookup.a) * lookup.b + up_to(b, lookup.b)) * lookup.c + up_to(c, lookup.c)
    return within * lookup.d + up_to(d, lookup.d) + lookup.first


@inlined
def onto(values: Lanes, length: int) -> Lanes:
    return smaller(larger(values, 0), length - 1)


@inlined
def note(facts: RowList, row: int) -> None:
    facts.rows[facts.count] = row
    facts.count += 1


@inlined
def summed(network: Network, facts: RowList, total: Wide) -> Wide:
    for index in range(facts.count):
        total += whole(network.rows[facts.rows[index]])
    return total


@inlined
def score_of(network: Network, hidden: Wide) -> int:
    return dot(lower(upper(hidden, filled(0)), filled(MOST_HIDDEN)), whole(network.output)) >> WEIGHT_BITS


@inlined
def joint_score(one: int, other: int) -> int:
    """The score of "either of the two wins"."""
    return max(one, other) + SOFT_EXCESS[min(abs(one - other), _CURVE) >> 1]


@inlined
def chance_of(score: int, everyone: int) -> int:
    return CHANCE_BELOW[min(everyone - score, _CURVE) >> 1]
