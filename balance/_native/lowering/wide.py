"""The operations of `wide`."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from balance._native import wide
from balance._native.lowering.operators import INT, INT16, INT32, INT64, call_llvm, define, generic
from balance._native.lowering.struct import is_int16_row, mark_access
from balance._native.wide import WIDTH

_VECTOR, _COLUMN_BITS = ir.VectorType(INT16, WIDTH), ir.IntType(WIDTH)


class _WideType(types.Type):  # type: ignore[misc]
    pass


WIDE = _WideType("Wide")
register_model(_WideType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _llvm(name: str) -> Any:
    return lambda b, x, y: call_llvm(b, f"llvm.{name}.v{WIDTH}i16", _VECTOR, x, y)


for _operator in (operator.add, operator.iadd):
    define(_operator, WIDE, (WIDE, WIDE), _llvm("sadd.sat"))


def _emit_filled(builder: Any, value: Any) -> Any:
    one = builder.insert_element(_VECTOR(ir.Undefined), builder.trunc(value, INT16), INT32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(INT32, WIDTH)(None))


def _emit_dot(builder: Any, left: Any, right: Any) -> Any:
    long = ir.VectorType(INT32, WIDTH)
    products = builder.mul(builder.sext(left, long), builder.sext(right, long))
    return builder.sext(call_llvm(builder, f"llvm.vector.reduce.add.v{WIDTH}i32", INT32, products), INT64)


define(wide.filled, WIDE, (INT,), _emit_filled)
define(wide.upper, WIDE, (WIDE, WIDE), _llvm("smax"))
define(wide.lower, WIDE, (WIDE, WIDE), _llvm("smin"))
define(wide.above, INT, (WIDE, WIDE), lambda b, x, y: b.zext(b.bitcast(b.icmp_signed(">", x, y), _COLUMN_BITS), INT64))
define(wide.dot, INT, (WIDE, WIDE), _emit_dot)


@generic(wide.whole)
def _whole(table: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return mark_access(builder, builder.load(builder.bitcast(args[0], _VECTOR.as_pointer()), align=2), table.label)

    return (WIDE(table), generate) if is_int16_row(table, WIDTH) else None


@generic(wide.keep)
def _keep(table: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> None:
        pointer = builder.bitcast(args[0], _VECTOR.as_pointer())
        mark_access(builder, builder.store(args[1], pointer, align=2), table.label)

    return (types.none(table, WIDE), generate) if is_int16_row(table, WIDTH) else None
