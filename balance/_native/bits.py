"""Sets of up to 63 small numbers, held as the bits of an int."""

from typing import Any

from llvmlite import ir
from numba import types

from balance._native.internals import processor_has
from balance._native.operators import call_llvm, primitive

_INT = types.int64
_INT64 = ir.IntType(64)
_FALSE = ir.IntType(1)(0)


@primitive(_INT, (_INT,), lambda b, bits: call_llvm(b, "llvm.cttz.i64", _INT64, bits, _FALSE))
def lowest(bits: int) -> int:
    """The smallest member."""
    return (bits & -bits).bit_length() - 1


@primitive(_INT, (_INT,), lambda b, bits: b.xor(call_llvm(b, "llvm.ctlz.i64", _INT64, bits, _FALSE), _INT64(63)))
def highest(bits: int) -> int:
    """The largest member. There must be one."""
    return bits.bit_length() - 1


@primitive(_INT, (_INT,), lambda b, bits: call_llvm(b, "llvm.ctpop.i64", _INT64, bits))
def size(bits: int) -> int:
    return bits.bit_count()


@primitive(types.boolean, (_INT, _INT), lambda b, bits, member: b.trunc(b.lshr(bits, member), _FALSE.type))
def has(bits: int, member: int) -> bool:
    return bool(bits >> member & 1)


def emit_nth(builder: Any, bits: Any, rank: Any) -> Any:
    if processor_has("bmi2"):
        member = call_llvm(builder, "llvm.x86.bmi.pdep.64", _INT64, builder.shl(_INT64(1), rank), bits)
        return call_llvm(builder, "llvm.cttz.i64", _INT64, member, _FALSE)
    # A binary descent has no branch to mispredict, unlike clearing one bit at a time.
    position = _INT64(0)
    for width in (32, 16, 8, 4, 2, 1):
        low = builder.and_(builder.lshr(bits, position), _INT64((1 << width) - 1))
        count = call_llvm(builder, "llvm.ctpop.i64", _INT64, low)
        beyond = builder.sext(builder.icmp_signed(">=", rank, count), _INT64)
        rank = builder.sub(rank, builder.and_(beyond, count))
        position = builder.add(position, builder.and_(beyond, _INT64(width)))
    return position


@primitive(_INT, (_INT, _INT), emit_nth)
def nth(bits: int, rank: int) -> int:
    """The member with `rank` smaller ones."""
    return [member for member in range(64) if bits >> member & 1][rank]
