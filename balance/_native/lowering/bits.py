"""The operations of `bits`."""

from typing import Any

from numba import types

from balance._native.bits import has, highest, lowest, nth, size
from balance._native.lowering.internals import processor_has
from balance._native.lowering.operators import FALSE, INT, INT64, call_llvm, define


def emit_nth(builder: Any, bits: Any, rank: Any) -> Any:
    if processor_has("bmi2"):
        member = call_llvm(builder, "llvm.x86.bmi.pdep.64", INT64, builder.shl(INT64(1), rank), bits)
        return call_llvm(builder, "llvm.cttz.i64", INT64, member, FALSE)
    # A binary descent has no branch to mispredict, unlike clearing one bit at a time.
    position = INT64(0)
    for width in (32, 16, 8, 4, 2, 1):
        low = builder.and_(builder.lshr(bits, position), INT64((1 << width) - 1))
        count = call_llvm(builder, "llvm.ctpop.i64", INT64, low)
        beyond = builder.sext(builder.icmp_signed(">=", rank, count), INT64)
        rank = builder.sub(rank, builder.and_(beyond, count))
        position = builder.add(position, builder.and_(beyond, INT64(width)))
    return position


define(lowest, INT, (INT,), lambda b, bits: call_llvm(b, "llvm.cttz.i64", INT64, bits, FALSE))
define(highest, INT, (INT,), lambda b, bits: b.xor(call_llvm(b, "llvm.ctlz.i64", INT64, bits, FALSE), INT64(63)))
define(size, INT, (INT,), lambda b, bits: call_llvm(b, "llvm.ctpop.i64", INT64, bits))
define(has, types.boolean, (INT, INT), lambda b, bits, member: b.trunc(b.lshr(bits, member), FALSE.type))
define(nth, INT, (INT, INT), emit_nth)
