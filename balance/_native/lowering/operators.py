"""Short ways to give a compiled type an operation, from a function that emits its LLVM instructions."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin

from balance._native.lowering.internals import AbstractTemplate, cgutils, infer_global, signature

Emit = Callable[..., Any]  # (builder, *values) -> value
_Typer = Callable[..., Any]
INT = types.int64
INT16, INT32, INT64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)
FALSE = ir.IntType(1)(0)


def _fits(given: Any, wanted: Any) -> bool:
    return bool(given == wanted or (wanted == INT and isinstance(given, types.Integer | types.Boolean)))


def _infer(function: Any, signature_for: Callable[[Any], Any]) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, args: Any, _: Any) -> Any:
            return signature_for(args)

    infer_global(function, types.Function(Template))


def declare(function: Any, sig: Any, fits: Callable[[Any, Any], bool]) -> None:
    """Let numba's type inference call `function` with arguments that fit `sig`."""
    _infer(function, lambda args: sig if len(args) == len(sig.args) and all(map(fits, args, sig.args)) else None)


def define(function: Any, result: Any, operands: tuple[Any, ...], emit: Emit) -> None:
    """Make `function(*operands)`, or an operator, available to compiled code."""
    declare(function, signature(result, *operands), _fits)
    lower_builtin(function, *operands)(lambda context, builder, sig, args: emit(builder, *args))


def generic(function: Any) -> Callable[[_Typer], _Typer]:
    """For one whose types follow from its arguments. Given those, the decorated function returns a signature and a
    numba code generator, or None if they do not fit.
    """

    def decorate(typer: _Typer) -> _Typer:
        def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
            result = typer(*sig.args)[1](context, builder, sig, args)
            return context.get_dummy_value() if result is None else result

        _infer(function, lambda args: (found := typer(*args)) and found[0])
        lower_builtin(function, types.VarArg(types.Any))(generate)
        return typer

    return decorate


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    declaration = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, declaration, name), args)


def hidden(builder: Any, word: Any) -> Any:
    """The same int64 at no cost, but LLVM can no longer tell where it came from, and so not rewrite that."""
    nothing = ir.InlineAsm(ir.FunctionType(INT64, [INT64]), "", "=r,0")
    return builder.call(nothing, [word], attrs=("readnone", "nounwind"))
