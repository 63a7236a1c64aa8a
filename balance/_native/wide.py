"""Vectors of 32 small integers, which stay in registers from one operation to the next: a network's hidden layer.

Every operation is exact, so it gives the same on any processor. The function bodies only serve the type checker.
"""

from typing import Protocol

from balance._native.struct import Table

WIDTH = 32


class Wide(Protocol):
    def __add__(self, other: "Wide") -> "Wide":
        """It stops at the ends of int16."""


def filled(value: int) -> Wide:
    raise NotImplementedError


def upper(left: Wide, right: Wide) -> Wide:
    raise NotImplementedError


def lower(left: Wide, right: Wide) -> Wide:
    raise NotImplementedError


def above(left: Wide, right: Wide) -> int:
    """The set of columns in which `left` is the larger."""
    raise NotImplementedError


def dot(left: Wide, right: Wide) -> int:
    """The sum of the products. It wraps at the ends of int32."""
    raise NotImplementedError


def whole(table: Table) -> Wide:
    """All of an int16 table that is WIDTH long."""
    raise NotImplementedError


def keep(table: Table, wide: Wide) -> None:
    """Store it in such a table."""
    raise NotImplementedError
