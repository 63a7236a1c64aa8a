"""The operations of `lanes`."""

import itertools
import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from balance._native.lanes import (
    LANES,
    PAIRED,
    STRIP,
    Flags,
    Lanes,
    Strip,
    StripFlags,
    bits_of,
    capped_sum,
    excess,
    flags_of,
    gather,
    in_lane,
    larger,
    largest,
    load,
    load_strip,
    smaller,
    spread,
    spread_strip,
    store,
    strip_flags,
    where,
)
from balance._native.lowering.operators import INT, INT16, INT32, INT64, Emit, call_llvm, define, generic
from balance._native.lowering.struct import emit_store, item_pointer, mark_access


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, bits: int, width: int) -> None:
        self.width, self.llvm = width, ir.VectorType(ir.IntType(bits), width)
        super().__init__(f"{name}{width}")


register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))
_LANES, _FLAGS = _VectorType("Lanes", 16, LANES), _VectorType("Flags", 1, LANES)
_STRIP, _STRIP_FLAGS = _VectorType("Lanes", 16, STRIP), _VectorType("Flags", 1, STRIP)
_ENTRY_TYPES = {np.int16: INT16, np.uint8: ir.IntType(8)}
VECTOR_TYPES: dict[Any, Any] = {Lanes: _LANES, Flags: _FLAGS, Strip: _STRIP, StripFlags: _STRIP_FLAGS}


def _spread(builder: Any, value: Any, width: int) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    one = builder.insert_element(ir.VectorType(INT16, width)(ir.Undefined), builder.trunc(value, INT16), INT32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(INT32, width)(None))


def _llvm(name: str) -> Emit:
    return lambda b, x, y: call_llvm(b, f"llvm.{name}.v{x.type.count}i16", x.type, x, y)


def _emit_where(builder: Any, flags: Any, *values: Any) -> Any:
    return builder.select(flags, *(_spread(builder, value, flags.type.count) for value in values))


def _emit_largest(builder: Any, lanes: Any) -> Any:
    return builder.sext(call_llvm(builder, f"llvm.vector.reduce.smax.v{lanes.type.count}i16", INT16, lanes), INT64)


def _define_operations(lanes: _VectorType, flags: _VectorType) -> None:
    def binary(functions: tuple[Any, ...], result: Any, emit: Emit) -> None:
        for function, right in itertools.product(functions, (lanes, INT)):
            define(function, result, (lanes, right), lambda b, x, y: emit(b, x, _spread(b, y, lanes.width)))

    binary((operator.add, operator.iadd), lanes, lambda b, x, y: b.add(x, y))
    binary((operator.sub, operator.isub), lanes, lambda b, x, y: b.sub(x, y))
    binary((operator.mul,), lanes, lambda b, x, y: b.mul(x, y))
    binary((operator.and_,), lanes, lambda b, x, y: b.and_(x, y))
    binary((operator.or_,), lanes, lambda b, x, y: b.or_(x, y))
    binary((operator.rshift,), lanes, lambda b, x, y: b.ashr(x, y))
    for function, name in ((excess, "usub.sat"), (capped_sum, "sadd.sat"), (larger, "smax"), (smaller, "smin")):
        binary((function,), lanes, _llvm(name))
    for comparison, symbol in ((operator.gt, ">"), (operator.ge, ">="), (operator.lt, "<"), (operator.le, "<=")):
        binary((comparison,), flags, lambda b, x, y, symbol=symbol: b.icmp_signed(symbol, x, y))
    for both in (operator.and_, operator.iand):
        define(both, flags, (flags, flags), lambda b, x, y: b.and_(x, y))
    for values in itertools.product((lanes, INT), repeat=2):
        define(where, lanes, (flags, *values), _emit_where)
    define(largest, INT, (lanes,), _emit_largest)
    define(in_lane, INT, (lanes, INT), lambda b, x, lane: b.sext(b.extract_element(x, lane), INT64))
    define(bits_of, INT, (flags,), lambda b, x: b.zext(b.bitcast(x, ir.IntType(lanes.width)), INT64))


for _types in {_LANES: _FLAGS, _STRIP: _STRIP_FLAGS}.items():
    _define_operations(*_types)


def _emit_flags(builder: Any, bits: Any, width: int) -> Any:
    if width > LANES:
        return builder.bitcast(builder.trunc(bits, ir.IntType(width)), _STRIP_FLAGS.llvm)
    # A plain cast is compiled bit by bit on processors without mask registers.
    own_bit = builder.and_(_spread(builder, bits, LANES), _LANES.llvm([1 << lane for lane in range(LANES)]))
    return builder.icmp_signed("!=", own_bit, _LANES.llvm(None))


define(spread, _LANES, (INT,), lambda b, value: _spread(b, value, LANES))
define(spread_strip, _STRIP, (INT,), lambda b, value: _spread(b, value, STRIP))
define(flags_of, _FLAGS, (INT,), lambda b, bits: _emit_flags(b, bits, LANES))
define(strip_flags, _STRIP_FLAGS, (INT,), lambda b, bits: _emit_flags(b, bits, STRIP))


def _stored(table: Any, width: int) -> Any:
    """The LLVM type of that many of a table's entries."""
    return ir.VectorType(_ENTRY_TYPES[table.element], width)


def _pointer(context: Any, builder: Any, sig: Any, args: Any, width: int) -> Any:
    item_pointer(context, builder, sig.args[0], args[0], [builder.add(args[1], INT64(width - 1))])  # bounds only
    first = item_pointer(context, builder, sig.args[0], args[0], [args[1]])
    return builder.bitcast(first, _stored(sig.args[0], width).as_pointer())


def _loading(kind: _VectorType, table: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        entries = builder.load(_pointer(context, builder, sig, args, kind.width), align=1)
        return builder.zext(mark_access(builder, entries, table.label), kind.llvm)

    return kind(table, INT), generate


@generic(load)
def _load(table: Any, start: Any) -> Any:
    return _loading(_LANES, table)


@generic(load_strip)
def _load_strip(table: Any, start: Any) -> Any:
    return _loading(_STRIP, table)


@generic(store)
def _store(table: Any, start: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> None:
        entries = builder.trunc(args[2], _stored(table, lanes.width))
        emit_store(builder, entries, _pointer(context, builder, sig, args, lanes.width), table.label)

    return types.none(table, INT, lanes), generate


@generic(gather)
def _gather(table: Any, start: Any, offsets: Any, first: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        def read(pointer: Any, kind: Any, label: str) -> Any:
            return mark_access(builder, builder.load(builder.bitcast(pointer, kind.as_pointer()), align=1), label)

        def entry(lane: int, kind: Any) -> Any:
            at = builder.add(args[3], INT64(lane), flags=["nsw"])
            offset = builder.sext(
                read(item_pointer(context, builder, offsets, args[2], [at]), INT16, offsets.label), INT64
            )
            item_pointer(context, builder, table, args[0], [builder.add(args[1], offset)])  # bounds only
            return read(builder.gep(base, [offset]), kind, table.label)

        one = _ENTRY_TYPES[table.element]
        pair, base = ir.IntType(2 * one.width), builder.gep(builder.bitcast(args[0], one.as_pointer()), [args[1]])
        lanes = ir.VectorType(pair, LANES // 2)(None)
        for lane in range(0, PAIRED, 2):
            lanes = builder.insert_element(lanes, entry(lane, pair), INT32(lane // 2))
        lanes = builder.bitcast(lanes, _stored(table, LANES))
        for lane in range(PAIRED, LANES):
            lanes = builder.insert_element(lanes, entry(lane, one), INT32(lane))
        return builder.zext(lanes, _LANES.llvm)

    return _LANES(table, INT, offsets, INT), generate
