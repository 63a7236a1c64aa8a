"""A call from one entry point to another, which is compiled apart and found only at run time."""

from typing import Any

from numba import types

from balance._native.internals import cgutils, emit_call_at
from balance._native.operators import intrinsic


@intrinsic
def call_at(_: Any, address: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    """Call an entry point that takes four structs and returns an int. A struct may be given by its address."""
    given = (first, second, third, fourth)

    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        pointers = [
            builder.inttoptr(value, cgutils.voidptr_t) if kind == types.int64 else value
            for kind, value in zip(given, args[1:], strict=True)
        ]
        return emit_call_at(context, builder, args[0], pointers)

    return types.int64(types.int64, *given), generate
