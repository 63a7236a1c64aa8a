"""The operations of `squares`."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from balance._native.lowering.bits import emit_nth
from balance._native.lowering.operators import FALSE, INT, INT64, call_llvm, define, hidden
from balance._native.squares import Squares, count, first, holds, nth_square, window, without_first

_INT128 = ir.IntType(128)


class _SquaresType(types.Type):  # type: ignore[misc]
    pass


SQUARES = _SquaresType("Squares")
register_model(_SquaresType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _INT128))


def _shift(name: str) -> Any:
    return lambda b, squares, steps: getattr(b, name)(squares, b.zext(steps, _INT128))


for _operators, _operand, _emit in (
    ((operator.and_, operator.iand), SQUARES, lambda b, x, y: b.and_(x, y)),
    ((operator.or_, operator.ior), SQUARES, lambda b, x, y: b.or_(x, y)),
    ((operator.xor, operator.ixor), SQUARES, lambda b, x, y: b.xor(x, y)),
    ((operator.lshift,), INT, _shift("shl")),
    ((operator.rshift,), INT, _shift("lshr")),
):
    for _operator in _operators:
        define(_operator, SQUARES, (SQUARES, _operand), _emit)
define(operator.invert, SQUARES, (SQUARES,), lambda b, squares: b.not_(squares))
define(Squares, SQUARES, (INT,), lambda b, bits: b.zext(bits, _INT128))


def _halves(b: Any, squares: Any) -> list[Any]:
    """LLVM would join them in a vector. That is slower, above all just after a half was stored."""
    return [hidden(b, b.trunc(half, INT64)) for half in (squares, b.lshr(squares, _INT128(64)))]


def _emit_count(b: Any, squares: Any) -> Any:
    return b.add(*(call_llvm(b, "llvm.ctpop.i64", INT64, half) for half in _halves(b, squares)))


def _counting(name: str, *flags: Any) -> Any:
    return lambda b, squares: b.trunc(call_llvm(b, f"llvm.{name}.i128", _INT128, squares, *flags), INT64)


def _emit_nth_square(b: Any, squares: Any, rank: Any) -> Any:
    low, high = b.trunc(squares, INT64), b.trunc(b.lshr(squares, _INT128(64)), INT64)
    in_low = call_llvm(b, "llvm.ctpop.i64", INT64, low)
    beyond = b.icmp_signed(">=", rank, in_low)
    position = emit_nth(b, b.select(beyond, high, low), b.select(beyond, b.sub(rank, in_low), rank))
    return b.add(position, b.select(beyond, INT64(64), INT64(0)))


define(first, INT, (SQUARES,), _counting("cttz", FALSE))
define(without_first, SQUARES, (SQUARES,), lambda b, squares: b.and_(squares, b.sub(squares, _INT128(1))))
define(count, INT, (SQUARES,), _emit_count)
define(bool, types.boolean, (SQUARES,), lambda b, x: b.icmp_unsigned("!=", b.or_(*_halves(b, x)), INT64(0)))
define(operator.not_, types.boolean, (SQUARES,), lambda b, x: b.icmp_unsigned("==", b.or_(*_halves(b, x)), INT64(0)))
define(window, INT, (SQUARES, INT), lambda b, squares, start: b.trunc(_shift("lshr")(b, squares, start), INT64))
define(holds, types.boolean, (SQUARES, INT), lambda b, squares, at: b.trunc(_shift("lshr")(b, squares, at), FALSE.type))
define(nth_square, INT, (SQUARES, INT), _emit_nth_square)
