"""A set of board squares: one 128-bit integer, so that any board is tested in a few instructions."""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from balance._native.bits import emit_nth
from balance._native.operators import call_llvm, define, primitive

SQUARES_DTYPE = np.dtype(("<u8", (2,)))
_INT = types.int64
_INT64 = ir.IntType(64)
_INT128 = ir.IntType(128)
_FALSE = ir.IntType(1)(0)


class Squares(int):
    """Compiled code may use `&`, `|`, `^`, `~`, shifts by less than 128 and truth tests."""

    def __and__(self, other: int) -> "Squares":
        return Squares(int(self) & other)

    def __or__(self, other: int) -> "Squares":
        return Squares(int(self) | other)

    def __xor__(self, other: int) -> "Squares":
        return Squares(int(self) ^ other)

    def __lshift__(self, steps: int) -> "Squares":
        return Squares(int(self) << steps)

    def __rshift__(self, steps: int) -> "Squares":
        return Squares(int(self) >> steps)


def pack(squares: int) -> tuple[int, int]:
    """The two words that a struct stores."""
    return squares & (2**64 - 1), squares >> 64


def unpack(words: Any) -> int:
    return int(words[0]) | int(words[1]) << 64


class _SquaresType(types.Type):  # type: ignore[misc]
    pass


squares_type = _SQUARES = _SquaresType("Squares")
register_model(_SquaresType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _INT128))


def _shift(name: str) -> Any:
    return lambda b, squares, steps: getattr(b, name)(squares, b.zext(steps, _INT128))


for _operators, _operand, _emit in (
    ((operator.and_, operator.iand), _SQUARES, lambda b, x, y: b.and_(x, y)),
    ((operator.or_, operator.ior), _SQUARES, lambda b, x, y: b.or_(x, y)),
    ((operator.xor, operator.ixor), _SQUARES, lambda b, x, y: b.xor(x, y)),
    ((operator.lshift,), _INT, _shift("shl")),
    ((operator.rshift,), _INT, _shift("lshr")),
):
    for _operator in _operators:
        define(_operator, _SQUARES, (_SQUARES, _operand), _emit)
define(operator.invert, _SQUARES, (_SQUARES,), lambda b, squares: b.not_(squares))
define(bool, types.boolean, (_SQUARES,), lambda b, squares: b.icmp_unsigned("!=", squares, _INT128(0)))
define(operator.not_, types.boolean, (_SQUARES,), lambda b, squares: b.icmp_unsigned("==", squares, _INT128(0)))
define(Squares, _SQUARES, (_INT,), lambda b, bits: b.zext(bits, _INT128))


def _counting(name: str, *flags: Any) -> Any:
    return lambda b, squares: b.trunc(call_llvm(b, f"llvm.{name}.i128", _INT128, squares, *flags), _INT64)


@primitive(_INT, (_SQUARES,), _counting("cttz", _FALSE))
def first(squares: Squares) -> int:
    return (squares & -squares).bit_length() - 1


@primitive(_SQUARES, (_SQUARES,), lambda b, squares: b.and_(squares, b.sub(squares, _INT128(1))))
def without_first(squares: Squares) -> Squares:
    return squares & (squares - 1)


@primitive(_INT, (_SQUARES,), _counting("ctpop"))
def count(squares: Squares) -> int:
    return squares.bit_count()


@primitive(_INT, (_SQUARES, _INT), lambda b, squares, start: b.trunc(_shift("lshr")(b, squares, start), _INT64))
def window(squares: Squares, start: int) -> int:
    """The 64 squares from `start` on, as the bits of an int."""
    return squares >> start & (2**64 - 1)


@primitive(types.boolean, (_SQUARES, _INT), lambda b, squares, at: b.trunc(_shift("lshr")(b, squares, at), _FALSE.type))
def holds(squares: Squares, square: int) -> bool:
    return bool(squares >> square & 1)


def _emit_nth_square(b: Any, squares: Any, rank: Any) -> Any:
    low, high = b.trunc(squares, _INT64), b.trunc(b.lshr(squares, _INT128(64)), _INT64)
    in_low = call_llvm(b, "llvm.ctpop.i64", _INT64, low)
    beyond = b.icmp_signed(">=", rank, in_low)
    position = emit_nth(b, b.select(beyond, high, low), b.select(beyond, b.sub(rank, in_low), rank))
    return b.add(position, b.select(beyond, _INT64(64), _INT64(0)))


@primitive(_INT, (_SQUARES, _INT), _emit_nth_square)
def nth_square(squares: Squares, rank: int) -> int:
    return [square for square in range(128) if squares >> square & 1][rank]
