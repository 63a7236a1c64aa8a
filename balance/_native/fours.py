"""A table of four int16, one for each seat, as a single int. None may be negative, or become so."""

from typing import Any

from llvmlite import ir
from numba import types

from balance._native.lanes import LANES, VECTOR_TYPES, Lanes
from balance._native.operators import intrinsic, primitive
from balance._native.struct import emit_store, mark_access

FIELD_BITS = 16
_INT, _INT64 = types.int64, ir.IntType(64)
_ONES = 0x0001_0001_0001_0001


def _is_four(table: Any) -> bool:
    return bool(table.shape == (4,) and table.element.__name__ == "int16")


@intrinsic
def all_four(_: Any, table: Any) -> Any:
    """Entry 0 is in the lowest bits."""

    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return mark_access(builder, builder.load(builder.bitcast(args[0], _INT64.as_pointer()), align=2), table.label)

    return (_INT(table), generate) if _is_four(table) else None


@intrinsic
def set_four(_: Any, table: Any, four: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        emit_store(builder, args[1], builder.bitcast(args[0], _INT64.as_pointer()), table.label)
        return context.get_dummy_value()

    return (types.none(table, _INT), generate) if _is_four(table) else None


@primitive(_INT, (_INT,), lambda b, four: b.lshr(b.mul(four, _INT64(_ONES)), _INT64(3 * FIELD_BITS)))
def sum_of_four(four: int) -> int:
    """It must be under 65,536."""
    raise NotImplementedError


def _emit_lanes(builder: Any, four: Any) -> Any:
    words = ir.VectorType(_INT64, LANES // 4)
    return builder.bitcast(builder.insert_element(words(None), four, _INT64(0)), VECTOR_TYPES[Lanes].llvm)


@primitive(VECTOR_TYPES[Lanes], (_INT,), _emit_lanes)
def lanes_of_four(four: int) -> Lanes:
    """The other lanes are 0."""
    raise NotImplementedError
