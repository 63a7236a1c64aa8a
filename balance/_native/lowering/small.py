"""The operations of `either`, `fours` and `calls`."""

from typing import Any

from llvmlite import ir
from numba import types

from balance._native import fours
from balance._native.calls import call_at
from balance._native.either import either
from balance._native.lanes import LANES, Lanes
from balance._native.lowering.internals import cgutils, emit_call_at
from balance._native.lowering.lanes import VECTOR_TYPES
from balance._native.lowering.operators import INT, INT64, define, generic, hidden
from balance._native.lowering.squares import SQUARES
from balance._native.lowering.struct import emit_store, is_int16_row, mark_access

_ONES = 0x0001_0001_0001_0001


def _emit_either(builder: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    chosen = builder.select(condition, then, otherwise)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


def _emit_lanes(builder: Any, four: Any) -> Any:
    words = ir.VectorType(INT64, LANES // 4)
    return builder.bitcast(builder.insert_element(words(None), four, INT64(0)), VECTOR_TYPES[Lanes].llvm)


def _emit_either_set(builder: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    """By a mask, since LLVM chooses between such wide numbers with a branch."""
    mask = builder.sext(hidden(builder, builder.sext(condition, INT64)), then.type)
    return builder.xor(otherwise, builder.and_(builder.xor(then, otherwise), mask))


define(either, INT, (types.boolean, INT, INT), _emit_either)
define(either, SQUARES, (types.boolean, SQUARES, SQUARES), _emit_either_set)
define(fours.sum_of_four, INT, (INT,), lambda b, four: b.lshr(b.mul(four, INT64(_ONES)), INT64(3 * fours.FIELD_BITS)))
define(fours.lanes_of_four, VECTOR_TYPES[Lanes], (INT,), _emit_lanes)


@generic(fours.all_four)
def _all_four(table: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return mark_access(builder, builder.load(builder.bitcast(args[0], INT64.as_pointer()), align=2), table.label)

    return (INT(table), generate) if is_int16_row(table, 4) else None


@generic(fours.set_four)
def _set_four(table: Any, four: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> None:
        emit_store(builder, args[1], builder.bitcast(args[0], INT64.as_pointer()), table.label)

    return (types.none(table, INT), generate) if is_int16_row(table, 4) else None


@generic(call_at)
def _call_at(address: Any, *given: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        pointers = [
            builder.inttoptr(value, cgutils.voidptr_t) if kind == INT else value
            for kind, value in zip(given, args[1:], strict=True)
        ]
        return emit_call_at(context, builder, args[0], pointers)

    return INT(INT, *given), generate
