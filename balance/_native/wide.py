"""Vectors of 32 small integers, which stay in registers from one operation to the next: a network's hidden layer.

Every operation is exact, so it gives the same on any processor. The function bodies only serve the type checker.
"""

import operator
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from balance._native.operators import call_llvm, define, intrinsic, primitive
from balance._native.struct import mark_access

WIDTH = 32
_INT = types.int64
_INT16, _INT32, _INT64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)
_VECTOR, _COLUMN_BITS = ir.VectorType(_INT16, WIDTH), ir.IntType(WIDTH)


class Wide(Protocol):
    def __add__(self, other: "Wide") -> "Wide":
        """It stops at the ends of int16."""


class _WideType(types.Type):  # type: ignore[misc]
    pass


wide_type = _WIDE = _WideType("Wide")
register_model(_WideType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _llvm(name: str) -> Any:
    return lambda b, x, y: call_llvm(b, f"llvm.{name}.v{WIDTH}i16", _VECTOR, x, y)


for _operator in (operator.add, operator.iadd):
    define(_operator, _WIDE, (_WIDE, _WIDE), _llvm("sadd.sat"))


def _emit_filled(builder: Any, value: Any) -> Any:
    one = builder.insert_element(_VECTOR(ir.Undefined), builder.trunc(value, _INT16), _INT32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT32, WIDTH)(None))


@primitive(_WIDE, (_INT,), _emit_filled)
def filled(value: int) -> Wide:
    raise NotImplementedError


@primitive(_WIDE, (_WIDE, _WIDE), _llvm("smax"))
def upper(left: Wide, right: Wide) -> Wide:
    raise NotImplementedError


@primitive(_WIDE, (_WIDE, _WIDE), _llvm("smin"))
def lower(left: Wide, right: Wide) -> Wide:
    raise NotImplementedError


@primitive(_INT, (_WIDE, _WIDE), lambda b, x, y: b.zext(b.bitcast(b.icmp_signed(">", x, y), _COLUMN_BITS), _INT64))
def above(left: Wide, right: Wide) -> int:
    """The set of columns in which `left` is the larger."""
    raise NotImplementedError


def _emit_dot(builder: Any, left: Any, right: Any) -> Any:
    long = ir.VectorType(_INT32, WIDTH)
    products = builder.mul(builder.sext(left, long), builder.sext(right, long))
    return builder.sext(call_llvm(builder, f"llvm.vector.reduce.add.v{WIDTH}i32", _INT32, products), _INT64)


@primitive(_INT, (_WIDE, _WIDE), _emit_dot)
def dot(left: Wide, right: Wide) -> int:
    """The sum of the products. It wraps at the ends of int32."""
    raise NotImplementedError


def _is_row(table: Any) -> bool:
    return bool(table.shape == (WIDTH,) and table.element.__name__ == "int16")


@intrinsic
def whole(_: Any, table: Any) -> Any:
    """All of an int16 table that is WIDTH long."""

    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return mark_access(builder, builder.load(builder.bitcast(args[0], _VECTOR.as_pointer()), align=2), table.label)

    return (_WIDE(table), generate) if _is_row(table) else None


@intrinsic
def keep(_: Any, table: Any, wide: Any) -> Any:
    """Store it in such a table."""

    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        pointer = builder.bitcast(args[0], _VECTOR.as_pointer())
        mark_access(builder, builder.store(args[1], pointer, align=2), table.label)
        return context.get_dummy_value()

    return (types.none(table, _WIDE), generate) if _is_row(table) else None
