"""A table of four int16, one for each seat, as a single int. None may be negative, or become so."""

from balance._native.lanes import Lanes
from balance._native.struct import Table

FIELD_BITS = 16


def all_four(table: Table) -> int:
    """Entry 0 is in the lowest bits."""
    raise NotImplementedError


def set_four(table: Table, four: int) -> None:
    raise NotImplementedError


def sum_of_four(four: int) -> int:
    """It must be under 65,536."""
    raise NotImplementedError


def lanes_of_four(four: int) -> Lanes:
    """The other lanes are 0."""
    raise NotImplementedError
