"""The primitives of the expert's network, compiled, against numpy."""

import numpy as np

from balance._native import lanes, wide
from balance._native.compiler import entry_point
from balance._native.struct import Struct, Table, are_equal, field


class Bench(Struct):
    given: Table = field(np.int16, 2, wide.WIDTH)
    made: Table = field(np.int16, 4, wide.WIDTH)
    offsets: Table = field(np.int16, 32)
    gathered: Table = field(np.int16, lanes.LANES)
    found: Table = field(np.int64, 3)


@entry_point("a test of wide vectors")
def use_wide(bench: Bench, number: int) -> None:
    one, other = wide.whole(bench.given[0]), wide.whole(bench.given[1])
    wide.keep(bench.made[0], one + other)
    wide.keep(bench.made[1], wide.upper(one, other))
    wide.keep(bench.made[2], wide.lower(one, other))
    wide.keep(bench.made[3], wide.filled(number))
    lanes.store(bench.gathered, 0, lanes.gather(bench.given[0], 20, bench.offsets, 16))
    bench.found[0], bench.found[1] = wide.dot(one, other), wide.above(one, other)
    bench.found[2] = are_equal(bench.given[0], bench.given[1])


def test_wide_vectors_and_gathering():
    chance, bench = np.random.default_rng(1), Bench()
    for trial in range(60):
        one, other = chance.integers(-(2**15), 2**15, (2, wide.WIDTH)) >> trial % 3 * 4
        if trial % 10 == 0:
            other = one - (np.arange(wide.WIDTH) == wide.WIDTH - 1) * (trial % 20 > 0)
        offsets = chance.integers(-20, wide.WIDTH - 21, lanes.LANES)
        offsets[1 : lanes.PAIRED : 2] = offsets[: lanes.PAIRED : 2] + 1
        bench.given[:], bench.offsets[16:] = (one, other), offsets
        use_wide(bench, -trial)
        expected = [np.clip(one + other, -(2**15), 2**15 - 1), np.maximum(one, other), np.minimum(one, other)]
        assert bench.made.tolist() == [*(row.tolist() for row in expected), [-trial] * wide.WIDTH]
        assert bench.gathered.tolist() == one[20 + offsets].tolist()
        larger = np.flatnonzero(one > other).tolist()
        dot, above, equal = bench.found.tolist()
        assert (dot - int(one @ other)) % 2**32 == 0
        assert above % 2**64 == sum(1 << column for column in larger)
        assert equal == (one == other).all()
