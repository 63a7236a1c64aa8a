"""Choosing between two values without a branch."""

from typing import Any, TypeVar

from numba import types

from balance._native.operators import define
from balance._native.squares import Squares, squares_type

_Value = TypeVar("_Value", int, Squares)


def either(condition: bool, then: _Value, otherwise: _Value) -> _Value:
    """For a condition that the processor cannot guess: one wrong guess costs as much as a hundred instructions.

    Both values are worked out, so both must be safe to. `&` and `|` do the same for `and` and `or`.
    """
    return then if condition else otherwise


def _emit(builder: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    chosen = builder.select(condition, then, otherwise)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


for _type in (types.int64, squares_type):
    define(either, _type, (types.boolean, _type, _type), _emit)
