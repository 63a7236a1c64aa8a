"""Short ways to give a compiled type an operation, from a function that emits its LLVM instructions."""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import extending, types
from numba.extending import lower_builtin

from balance._native.internals import AbstractTemplate, cgutils, infer_global, signature

Emit = Callable[..., Any]  # (builder, *values) -> value
_Function = TypeVar("_Function", bound=Callable[..., Any])


def _fits(given: Any, wanted: Any) -> bool:
    return bool(given == wanted or (wanted == types.int64 and isinstance(given, types.Integer | types.Boolean)))


def declare(function: Any, sig: Any, fits: Callable[[Any, Any], bool]) -> None:
    """Let numba's type inference call `function` with arguments that fit `sig`."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, args: Any, _: Any) -> Any:
            return sig if len(args) == len(sig.args) and all(map(fits, args, sig.args)) else None

    infer_global(function, types.Function(Template))


def define(function: Any, result: Any, operands: tuple[Any, ...], emit: Emit) -> None:
    """Make `function(*operands)`, or an operator, available to compiled code."""
    declare(function, signature(result, *operands), _fits)
    lower_builtin(function, *operands)(lambda context, builder, sig, args: emit(builder, *args))


def primitive(result: Any, operands: tuple[Any, ...], emit: Emit) -> Callable[[_Function], _Function]:
    """Decorate a declaration, whose Python body only documents it."""

    def decorate(function: _Function) -> _Function:
        define(function, result, operands, emit)
        return function

    return decorate


def intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    """numba's, for an operation whose types follow from its arguments."""
    made: Callable[..., Any] = extending.intrinsic(typer)
    return made


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    declaration = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, declaration, name), args)
