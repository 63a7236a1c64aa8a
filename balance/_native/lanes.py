"""Vectors of small integers, so that a formula is applied to many kinds, tokens or sites at once.

LLVM maps them to whatever vector instructions the processor has. Arithmetic wraps at the ends of int16, so callers
bound their terms. The classes and function bodies here only serve the type checker.
"""

import itertools
import operator
from typing import Annotated, Any, Protocol

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from balance._native.internals import checks_bounds, processor_has
from balance._native.operators import Emit, call_llvm, define, intrinsic, primitive
from balance._native.struct import emit_store, item_pointer, mark_access

LANES = 16
WIDEST_STRIP = 32
# A strip is the widest vector that the processor has. No result may depend on it, and so that the tests see both
# widths, code that checks bounds takes the other one.
STRIP = WIDEST_STRIP if processor_has("avx512vbmi2") != checks_bounds() else LANES
PAIRED = 12  # see `gather`
_INT = types.int64
_INT16, _INT32, _INT64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)


class Flags(Protocol):
    """One truth value a lane."""

    def __and__(self, other: "Flags") -> "Flags": ...


class Lanes(Protocol):
    """An int on the right of an operator stands for that number in every lane."""

    def __add__(self, other: "Lanes | int") -> "Lanes": ...
    def __sub__(self, other: "Lanes | int") -> "Lanes": ...
    def __mul__(self, other: "Lanes | int") -> "Lanes": ...
    def __and__(self, other: "Lanes | int") -> "Lanes": ...
    def __rshift__(self, other: "Lanes | int") -> "Lanes": ...
    def __gt__(self, other: "Lanes | int") -> Flags: ...
    def __ge__(self, other: "Lanes | int") -> Flags: ...
    def __lt__(self, other: "Lanes | int") -> Flags: ...
    def __le__(self, other: "Lanes | int") -> Flags: ...


# To the type checker they are the same. numba tells them apart.
Strip = Annotated[Lanes, "strip"]
StripFlags = Annotated[Flags, "strip"]


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, bits: int, width: int) -> None:
        self.width, self.llvm = width, ir.VectorType(ir.IntType(bits), width)
        super().__init__(f"{name}{width}")


register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))
_LANES, _FLAGS = _VectorType("Lanes", 16, LANES), _VectorType("Flags", 1, LANES)
_STRIP, _STRIP_FLAGS = _VectorType("Lanes", 16, STRIP), _VectorType("Flags", 1, STRIP)
VECTOR_TYPES: dict[Any, Any] = {Lanes: _LANES, Flags: _FLAGS, Strip: _STRIP, StripFlags: _STRIP_FLAGS}


def _spread(builder: Any, value: Any, width: int) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    one = builder.insert_element(ir.VectorType(_INT16, width)(ir.Undefined), builder.trunc(value, _INT16), _INT32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT32, width)(None))


def _llvm(name: str) -> Emit:
    return lambda b, x, y: call_llvm(b, f"llvm.{name}.v{x.type.count}i16", x.type, x, y)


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


def _emit_where(builder: Any, flags: Any, *values: Any) -> Any:
    return builder.select(flags, *(_spread(builder, value, flags.type.count) for value in values))


def _emit_largest(builder: Any, lanes: Any) -> Any:
    return builder.sext(call_llvm(builder, f"llvm.vector.reduce.smax.v{lanes.type.count}i16", _INT16, lanes), _INT64)


def _define_operations(lanes: _VectorType, flags: _VectorType) -> None:
    def binary(functions: tuple[Any, ...], result: Any, emit: Emit) -> None:
        for function, right in itertools.product(functions, (lanes, _INT)):
            define(function, result, (lanes, right), lambda b, x, y: emit(b, x, _spread(b, y, lanes.width)))

    binary((operator.add, operator.iadd), lanes, lambda b, x, y: b.add(x, y))
    binary((operator.sub, operator.isub), lanes, lambda b, x, y: b.sub(x, y))
    binary((operator.mul,), lanes, lambda b, x, y: b.mul(x, y))
    binary((operator.and_,), lanes, lambda b, x, y: b.and_(x, y))
    binary((operator.rshift,), lanes, lambda b, x, y: b.ashr(x, y))
    for function, name in ((excess, "usub.sat"), (capped_sum, "sadd.sat"), (larger, "smax"), (smaller, "smin")):
        binary((function,), lanes, _llvm(name))
    for comparison, symbol in ((operator.gt, ">"), (operator.ge, ">="), (operator.lt, "<"), (operator.le, "<=")):
        binary((comparison,), flags, lambda b, x, y, symbol=symbol: b.icmp_signed(symbol, x, y))
    for both in (operator.and_, operator.iand):
        define(both, flags, (flags, flags), lambda b, x, y: b.and_(x, y))
    for values in itertools.product((lanes, _INT), repeat=2):
        define(where, lanes, (flags, *values), _emit_where)
    define(largest, _INT, (lanes,), _emit_largest)
    define(bits_of, _INT, (flags,), lambda b, x: b.zext(b.bitcast(x, ir.IntType(lanes.width)), _INT64))


for _types in {_LANES: _FLAGS, _STRIP: _STRIP_FLAGS}.items():
    _define_operations(*_types)


@primitive(_LANES, (_INT,), lambda b, value: _spread(b, value, LANES))
def spread(value: int) -> Lanes:
    """The same number in every lane."""
    raise NotImplementedError


@primitive(_STRIP, (_INT,), lambda b, value: _spread(b, value, STRIP))
def spread_strip(value: int) -> Strip:
    raise NotImplementedError


def in_lane(lanes: Lanes, lane: int) -> int:
    raise NotImplementedError


for _type in {_LANES, _STRIP}:
    define(in_lane, _INT, (_type, _INT), lambda b, lanes, lane: b.sext(b.extract_element(lanes, lane), _INT64))


def _emit_flags(builder: Any, bits: Any, width: int) -> Any:
    if width > LANES:
        return builder.bitcast(builder.trunc(bits, ir.IntType(width)), _STRIP_FLAGS.llvm)
    # A plain cast is compiled bit by bit on processors without mask registers.
    own_bit = builder.and_(_spread(builder, bits, LANES), _LANES.llvm([1 << lane for lane in range(LANES)]))
    return builder.icmp_signed("!=", own_bit, _LANES.llvm(None))


@primitive(_FLAGS, (_INT,), lambda b, bits: _emit_flags(b, bits, LANES))
def flags_of(bits: int) -> Flags:
    raise NotImplementedError


@primitive(_STRIP_FLAGS, (_INT,), lambda b, bits: _emit_flags(b, bits, STRIP))
def strip_flags(bits: int) -> StripFlags:
    raise NotImplementedError


def _pointer(context: Any, builder: Any, sig: Any, args: Any, kind: _VectorType) -> Any:
    item_pointer(context, builder, sig.args[0], args[0], [builder.add(args[1], _INT64(kind.width - 1))])  # bounds only
    return builder.bitcast(item_pointer(context, builder, sig.args[0], args[0], [args[1]]), kind.llvm.as_pointer())


def _loading(kind: _VectorType, table: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return mark_access(builder, builder.load(_pointer(context, builder, sig, args, kind), align=2), table.label)

    return kind(table, _INT), generate


@intrinsic
def load(_: Any, table: Any, start: Any) -> Any:
    """The 16 entries of an int16 table from `start` on."""
    return _loading(_LANES, table)


@intrinsic
def load_strip(_: Any, table: Any, start: Any) -> Any:
    return _loading(_STRIP, table)


@intrinsic
def store(_: Any, table: Any, start: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        emit_store(builder, args[2], _pointer(context, builder, sig, args, lanes), table.label)
        return context.get_dummy_value()

    return types.none(table, _INT, lanes), generate


@intrinsic
def gather(_: Any, table: Any, start: Any, offsets: Any, first: Any) -> Any:
    """The entries of an int16 table at `start` plus each of 16 offsets, those of `offsets` from `first` on.

    The first PAIRED lanes are read two at a time, which halves the work: each odd one follows the one before it.
    """

    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        def read(which: int, index: Any, kind: Any) -> Any:
            pointer = item_pointer(context, builder, sig.args[which], args[which], [index])
            value = builder.load(builder.bitcast(pointer, kind.as_pointer()), align=2)
            return mark_access(builder, value, sig.args[which].label)

        def entry(lane: int, kind: Any) -> Any:
            offset = read(2, builder.add(args[3], _INT64(lane), flags=["nsw"]), _INT16)
            return read(0, builder.add(args[1], builder.sext(offset, _INT64), flags=["nsw"]), kind)

        lanes = ir.VectorType(_INT32, LANES // 2)(None)
        for lane in range(0, PAIRED, 2):
            lanes = builder.insert_element(lanes, entry(lane, _INT32), _INT32(lane // 2))
        lanes = builder.bitcast(lanes, _LANES.llvm)
        for lane in range(PAIRED, LANES):
            lanes = builder.insert_element(lanes, entry(lane, _INT16), _INT32(lane))
        return lanes

    return _LANES(table, _INT, offsets, _INT), generate
