"""Choosing between two values without a branch."""

from typing import TypeVar

from balance._native.squares import Squares

_Value = TypeVar("_Value", int, Squares)


def either(condition: bool, then: _Value, otherwise: _Value) -> _Value:
    """For a condition that the processor cannot guess: one wrong guess costs as much as a hundred instructions.

    Both values are worked out, so both must be safe to. `&` and `|` do the same for `and` and `or`.
    """
    return then if condition else otherwise
