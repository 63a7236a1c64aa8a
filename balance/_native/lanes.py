"""Vectors of 16 small integers, one lane a board site, so that a formula is applied to 16 sites at once.

LLVM maps them to whatever vector instructions the processor has. Arithmetic wraps at the ends of int16, so callers
bound their terms. The classes and function bodies here only serve the type checker.
"""

import operator
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from balance._native.operators import Emit, call_llvm, define, intrinsic, primitive
from balance._native.struct import item_pointer, mark_access

LANES = 16
PAIRED = 12  # see `gather`
_INT = types.int64
_INT16, _INT32, _INT64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_INT16, LANES)
_LANE_BITS = ir.IntType(LANES)
_FLAG_VECTOR = ir.VectorType(ir.IntType(1), LANES)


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


class _VectorType(types.Type):  # type: ignore[misc]
    pass


lanes_type = _LANES = _VectorType("Lanes")
flags_type = _FLAGS = _VectorType("Flags")
register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR if kind == _LANES else _FLAG_VECTOR)
)


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    one = builder.insert_element(_VECTOR(ir.Undefined), builder.trunc(value, _INT16), _INT32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT32, LANES)(None))


def _llvm(name: str) -> Emit:
    return lambda b, x, y: call_llvm(b, f"llvm.{name}.v{LANES}i16", _VECTOR, x, y)


def _define_binary(functions: tuple[Any, ...], result: Any, emit: Emit) -> None:
    for function in functions:
        for right in (_LANES, _INT):
            define(function, result, (_LANES, right), lambda b, x, y: emit(b, x, _spread(b, y)))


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


_define_binary((operator.add, operator.iadd), _LANES, lambda b, x, y: b.add(x, y))
_define_binary((operator.sub, operator.isub), _LANES, lambda b, x, y: b.sub(x, y))
_define_binary((operator.mul,), _LANES, lambda b, x, y: b.mul(x, y))
_define_binary((operator.and_,), _LANES, lambda b, x, y: b.and_(x, y))
_define_binary((operator.rshift,), _LANES, lambda b, x, y: b.ashr(x, y))
_define_binary((excess,), _LANES, _llvm("usub.sat"))
_define_binary((capped_sum,), _LANES, _llvm("sadd.sat"))
_define_binary((larger,), _LANES, _llvm("smax"))
_define_binary((smaller,), _LANES, _llvm("smin"))
for _operator, _symbol in ((operator.gt, ">"), (operator.ge, ">="), (operator.lt, "<"), (operator.le, "<=")):
    _define_binary((_operator,), _FLAGS, lambda b, x, y, symbol=_symbol: b.icmp_signed(symbol, x, y))
for _operator in (operator.and_, operator.iand):
    define(_operator, _FLAGS, (_FLAGS, _FLAGS), lambda b, x, y: b.and_(x, y))
for _then in (_LANES, _INT):
    for _otherwise in (_LANES, _INT):
        define(where, _LANES, (_FLAGS, _then, _otherwise), lambda b, f, x, y: b.select(f, _spread(b, x), _spread(b, y)))


@primitive(_LANES, (_INT,), _spread)
def spread(value: int) -> Lanes:
    """The same number in every lane."""
    raise NotImplementedError


@primitive(_INT, (_LANES, _INT), lambda b, lanes, lane: b.sext(b.extract_element(lanes, lane), _INT64))
def in_lane(lanes: Lanes, lane: int) -> int:
    raise NotImplementedError


@primitive(
    _INT, (_LANES,), lambda b, x: b.sext(call_llvm(b, f"llvm.vector.reduce.smax.v{LANES}i16", _INT16, x), _INT64)
)
def largest(lanes: Lanes) -> int:
    raise NotImplementedError


@primitive(_INT, (_FLAGS,), lambda b, flags: b.zext(b.bitcast(flags, _LANE_BITS), _INT64))
def bits_of(flags: Flags) -> int:
    raise NotImplementedError


def _emit_flags(builder: Any, bits: Any) -> Any:
    # A plain cast is compiled bit by bit on processors without mask registers.
    own_bit = builder.and_(_spread(builder, bits), _VECTOR([1 << lane for lane in range(LANES)]))
    return builder.icmp_signed("!=", own_bit, _VECTOR(None))


@primitive(_FLAGS, (_INT,), _emit_flags)
def flags_of(bits: int) -> Flags:
    raise NotImplementedError


def _lanes_pointer(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    item_pointer(context, builder, sig.args[0], args[0], [builder.add(args[1], _INT64(LANES - 1))])  # bounds only
    return builder.bitcast(item_pointer(context, builder, sig.args[0], args[0], [args[1]]), _VECTOR.as_pointer())


@intrinsic
def load(_: Any, table: Any, start: Any) -> Any:
    """The 16 entries of an int16 table from `start` on."""

    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        pointer = _lanes_pointer(context, builder, sig, args)
        return mark_access(builder, builder.load(pointer, align=2), table.label)

    return _LANES(table, _INT), generate


@intrinsic
def store(_: Any, table: Any, start: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        pointer = _lanes_pointer(context, builder, sig, args)
        mark_access(builder, builder.store(args[2], pointer, align=2), table.label)
        return context.get_dummy_value()

    return types.none(table, _INT, _LANES), generate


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
        lanes = builder.bitcast(lanes, _VECTOR)
        for lane in range(PAIRED, LANES):
            lanes = builder.insert_element(lanes, entry(lane, _INT16), _INT32(lane))
        return lanes

    return _LANES(table, _INT, offsets, _INT), generate
