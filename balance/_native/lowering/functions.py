"""Functions made known to numba, and entry points compiled.

`njit` optimises and emits every function anew at each level of the call graph, and once for each mix of argument
types. Here inner functions are only lowered, and each entry point is optimised once, as a whole program.
"""

import contextlib
import functools
import gc
import inspect
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args, get_origin

from numba import types
from numba.extending import lower_builtin

from balance._native.loading import MachineCode
from balance._native.lowering import internals, small  # noqa: F401  (it defines operations)
from balance._native.lowering.lanes import VECTOR_TYPES
from balance._native.lowering.operators import declare
from balance._native.lowering.squares import SQUARES
from balance._native.lowering.struct import StructType
from balance._native.lowering.wide import WIDE
from balance._native.squares import Squares
from balance._native.wide import Wide

_Function = Callable[..., Any]
_TYPES = {None: types.none, int: types.int64, bool: types.boolean, Squares: SQUARES, Wide: WIDE, **VECTOR_TYPES}


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return types.Tuple([_numba_type(item) for item in get_args(annotation)])
    if hasattr(annotation, "_fields"):
        return types.BaseTuple.from_types(list(map(_numba_type, annotation.__annotations__.values())), annotation)
    return _TYPES[annotation] if annotation in _TYPES else StructType(annotation)


def _signature(function: _Function) -> Any:
    annotations = inspect.get_annotations(function)
    return internals.signature(_numba_type(annotations.pop("return")), *map(_numba_type, annotations.values()))


def _loses_nothing(given: Any, _: Any) -> bool:
    """numba would cut a float down to an int without a word."""
    return not isinstance(given, types.Float)


def _register(function: _Function, attribute: str) -> None:
    sig = _signature(function)
    lowered = functools.cache(lambda: internals.lower_function(function, sig, attribute))

    def call(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return internals.emit_call(context, builder, lowered(), args)

    declare(function, sig, _loses_nothing)
    lower_builtin(function, *sig.args)(call)


@contextlib.contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """numba keeps most of what it makes, so the collector would only look through it again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def compile_program(
    entry: _Function, switches: Mapping[str, bool], unregistered: deque[tuple[_Function, str]]
) -> MachineCode:
    """It empties `unregistered`, which holds functions that `entry` may call."""
    with internals.compiler_lock, _without_garbage_collection():
        while unregistered:
            _register(*unregistered.popleft())
        return internals.compile_entry(entry, _signature(entry), switches)
