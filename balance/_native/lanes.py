"""Vectors of small integers, so that a formula is applied to many kinds, tokens or sites at once.

LLVM maps them to whatever vector instructions the processor has. Arithmetic wraps at the ends of int16, so callers
bound their terms. The classes and function bodies here only serve the type checker.
"""

from typing import Annotated, Protocol

from balance._native.machine import checks_bounds, has_wide_vectors
from balance._native.struct import Table

LANES = 16
WIDEST_STRIP = 32
# A strip is the widest vector that the processor has. No result may depend on it, and so that the tests see both
# widths, code that checks bounds takes the other one.
STRIP = WIDEST_STRIP if has_wide_vectors() != checks_bounds() else LANES
PAIRED = 12  # see `gather`


class Flags(Protocol):
    """One truth value a lane."""

    def __and__(self, other: "Flags") -> "Flags": ...


class Lanes(Protocol):
    """An int on the right of an operator stands for that number in every lane."""

    def __add__(self, other: "Lanes | int") -> "Lanes": ...
    def __sub__(self, other: "Lanes | int") -> "Lanes": ...
    def __mul__(self, other: "Lanes | int") -> "Lanes": ...
    def __and__(self, other: "Lanes | int") -> "Lanes": ...
    def __or__(self, other: "Lanes | int") -> "Lanes": ...
    def __rshift__(self, other: "Lanes | int") -> "Lanes": ...
    def __gt__(self, other: "Lanes | int") -> Flags: ...
    def __ge__(self, other: "Lanes | int") -> Flags: ...
    def __lt__(self, other: "Lanes | int") -> Flags: ...
    def __le__(self, other: "Lanes | int") -> Flags: ...


# To the type checker they are the same. numba tells them apart.
Strip = Annotated[Lanes, "strip"]
StripFlags = Annotated[Flags, "strip"]


def larger(left: Lanes, right: Lanes | int) -> Lanes:
    raise NotImplementedError


def smaller(left: Lanes, right: Lanes | int) -> Lanes:
    raise NotImplementedError


def excess(left: Lanes, right: Lanes | int) -> Lanes:
    """How far `left` exceeds `right`, or 0. Neither may be negative."""
    raise NotImplementedError


def capped_sum(left: Lanes, right: Lanes | int) -> Lanes:
    """It stops at the ends of int16."""
    raise NotImplementedError


def where(flags: Flags, then: Lanes | int, otherwise: Lanes | int) -> Lanes:
    raise NotImplementedError


def largest(lanes: Lanes) -> int:
    raise NotImplementedError


def bits_of(flags: Flags) -> int:
    raise NotImplementedError


def in_lane(lanes: Lanes, lane: int) -> int:
    raise NotImplementedError


def spread(value: int) -> Lanes:
    """The same number in every lane."""
    raise NotImplementedError


def spread_strip(value: int) -> Strip:
    raise NotImplementedError


def flags_of(bits: int) -> Flags:
    raise NotImplementedError


def strip_flags(bits: int) -> StripFlags:
    raise NotImplementedError


def load(table: Table, start: int) -> Lanes:
    """The 16 entries of an int16 or uint8 table from `start` on."""
    raise NotImplementedError


def load_strip(table: Table, start: int) -> Strip:
    raise NotImplementedError


def store(table: Table, start: int, lanes: Lanes) -> None:
    raise NotImplementedError


def gather(table: Table, start: int, offsets: Table, first: int) -> Lanes:
    """The entries of a table at `start` plus each of 16 offsets, those of `offsets` from `first` on.

    The first PAIRED lanes are read two at a time, which halves the work: each odd one follows the one before it.
    """
    raise NotImplementedError
