"""A set of board squares: one 128-bit integer, so that any board is tested in a few instructions."""

from typing import Any

import numpy as np

SQUARES_DTYPE = np.dtype(("<u8", (2,)))


class Squares(int):
    """Compiled code may use `&`, `|`, `^`, `~`, shifts by less than 128 and truth tests."""

    def __and__(self, other: int) -> "Squares":
        return Squares(int(self) & other)

    def __or__(self, other: int) -> "Squares":
        return Squares(int(self) | other)

    def __xor__(self, other: int) -> "Squares":
        return Squares(int(self) ^ other)

    def __lshift__(self, steps: int) -> "Squares":
        return Squares(int(self) << steps)

    def __rshift__(self, steps: int) -> "Squares":
        return Squares(int(self) >> steps)


def pack(squares: int) -> tuple[int, int]:
    """The two words that a struct stores."""
    return squares & (2**64 - 1), squares >> 64


def unpack(words: Any) -> int:
    return int(words[0]) | int(words[1]) << 64


def first(squares: Squares) -> int:
    return (squares & -squares).bit_length() - 1


def without_first(squares: Squares) -> Squares:
    return squares & (squares - 1)


def count(squares: Squares) -> int:
    return squares.bit_count()


def window(squares: Squares, start: int) -> int:
    """The 64 squares from `start` on, as the bits of an int."""
    return squares >> start & (2**64 - 1)


def holds(squares: Squares, square: int) -> bool:
    return bool(squares >> square & 1)


def nth_square(squares: Squares, rank: int) -> int:
    return [square for square in range(128) if squares >> square & 1][rank]
