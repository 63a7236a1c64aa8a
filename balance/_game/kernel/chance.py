"""Random numbers: one SplitMix64 stream for each purpose, seeded from the run's seed and the game's index alone."""

import numpy as np

from balance._game.kernel.state import STREAMS, State
from balance._native.bits import nth, size
from balance._native.compiler import compiled, inlined

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_FACTOR = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_FACTOR = np.uint64(0x94D049BB133111EB)
_KNUTH = np.uint64(6364136223846793005)


@inlined
def _stepped(number: int) -> int:
    return int(np.int64(np.uint64(number) + _STEP))  # unsigned, because signed overflow is undefined


@inlined
def mixed(number: int) -> int:
    bits = np.uint64(number)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_FACTOR
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_FACTOR
    return int(np.int64(bits ^ bits >> np.uint64(31)))


@compiled
def seed_streams(state: State, seed: int, game: int) -> None:
    key = mixed(mixed(_stepped(seed)) ^ game)
    for stream in range(STREAMS):
        key = _stepped(key)
        state.streams[stream] = mixed(key)


@inlined
def move_on(state: State, stream: int) -> None:
    state.streams[stream] = _stepped(state.streams[stream])


@inlined
def random_bits(state: State, stream: int) -> int:
    move_on(state, stream)
    return mixed(state.streams[stream])


@inlined
def coming_below(state: State, stream: int, limit: int) -> int:
    """What `below` will give next."""
    return (mixed(_stepped(state.streams[stream])) & (1 << 46) - 1) * limit >> 46


@inlined
def below(state: State, stream: int, limit: int) -> int:
    """A number from 0 to limit - 1. With limits under 2**16, no outcome's chance is off by more than 2**-46."""
    number = coming_below(state, stream, limit)
    move_on(state, stream)
    return number


@inlined
def quickly_below(state: State, stream: int, limit: int) -> int:
    """For bots' many lots: the top half of a plain congruential generator, with Knuth's multiplier."""
    bits = np.uint64(state.streams[stream]) * _KNUTH + np.uint64(1)
    state.streams[stream] = np.int64(bits)
    return int(np.int64(bits >> np.uint64(32))) * limit >> 32


@inlined
def any_member(state: State, stream: int, members: int) -> int:
    return nth(members, below(state, stream, size(members)))
