"""The decorators of compiled code. A function's annotations are its one numba signature.

`njit` optimises and emits every function anew at each level of the call graph, and once for each mix of argument
types. Here inner functions are only lowered, and each entry point is optimised once, as a whole program.
"""

import contextlib
import functools
import gc
import inspect
import logging
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, get_args, get_origin

from numba import types
from numba.extending import lower_builtin

from balance._native import cache, internals
from balance._native.lanes import VECTOR_TYPES
from balance._native.operators import declare
from balance._native.squares import Squares, squares_type
from balance._native.struct import StructType
from balance._native.wide import Wide, wide_type

_LOG = logging.getLogger("balance")
_Function = TypeVar("_Function", bound=Callable[..., Any])
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_TYPES: dict[Any, Any] = {
    None: types.none,
    int: types.int64,
    bool: types.boolean,
    Squares: squares_type,
    Wide: wide_type,
    **VECTOR_TYPES,
}


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return types.Tuple([_numba_type(item) for item in get_args(annotation)])
    if hasattr(annotation, "_fields"):
        return types.BaseTuple.from_types(list(map(_numba_type, annotation.__annotations__.values())), annotation)
    return _TYPES[annotation] if annotation in _TYPES else StructType(annotation)


def _signature(function: Callable[..., Any]) -> Any:
    annotations = inspect.get_annotations(function)
    return internals.signature(_numba_type(annotations.pop("return")), *map(_numba_type, annotations.values()))


def _loses_nothing(given: Any, _: Any) -> bool:
    """numba would cut a float down to an int without a word."""
    return not isinstance(given, types.Float)


def _register(function: _Function, *, inline: bool = False, cold: bool = False) -> _Function:
    sig = _signature(function)

    @functools.cache
    def lowered() -> Any:
        result = internals.compile_function(function, sig, inline=inline)
        if cold:
            internals.mark_cold(result)
        return result

    def call(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return internals.emit_call(context, builder, lowered(), sig, args)

    declare(function, sig, _loses_nothing)
    lower_builtin(function, *sig.args)(call)
    return function


def compiled(function: _Function) -> _Function:
    """A function for other compiled code to call."""
    return _register(function)


def inlined(function: _Function) -> _Function:
    """The same, always copied into its caller: for small hot functions, and any that pass vectors."""
    return _register(function, inline=True)


def seldom(function: _Function) -> _Function:
    """Like `compiled`, for one that few turns of a usual game call. Its callers are laid out for the other turns."""
    return _register(function, cold=True)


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


class EntryPoint(Generic[_Arguments, _Result]):
    """A compiled function for Python to call. It releases the GIL, and compiles or loads on first use."""

    def __init__(self, function: Callable[_Arguments, _Result], label: str, **switches: bool) -> None:
        self._function, self._label, self._switches = function, label, internals.Switches(**switches)
        self._classes = list(inspect.get_annotations(function).values())[:-1]
        self._lock = threading.Lock()
        self.result: Any = None
        self.name = f"{function.__module__}:{function.__name__}"
        self.elsewhere: threading.Event | None = None  # if another process compiles it; set once that is over

    @property
    def path(self) -> Path:
        """In the cache."""
        home = Path(inspect.getfile(self._function))
        return cache.entry_path(self._function.__name__, home, (self._function.__module__, internals.toolchain()))

    def _announce(self) -> None:
        # A warning, so that a program which has not set up logging is still told why it waits.
        _LOG.warning("Compiling %s. This happens once; later runs load it from %s.", self._label, self.path.parent)

    def prepare(self) -> None:
        with self._lock:
            if self.elsewhere and not self.elsewhere.is_set():
                self._announce()
                while not self.elsewhere.wait(0.1):  # on Windows, an endless wait is deaf to Ctrl-C
                    pass
            if self.result is None:
                with internals.compiler_lock:
                    self.result = self._load_or_compile()

    @property
    def address(self) -> int:
        """For `call_at`."""
        self.prepare()
        return internals.address_of(self.result)

    def _load_or_compile(self) -> Any:
        if payload := cache.read_entry(path := self.path):
            return internals.from_bytes(payload)
        self._announce()
        sig = _signature(self._function)
        with _without_garbage_collection():
            result = internals.compile_function(self._function, sig, switches=self._switches)
        cache.write_entry(path, internals.to_bytes(result))
        return result

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        if self.result is None:
            self.prepare()
        for value, wanted in zip(args, self._classes, strict=True):
            if wanted not in _TYPES and not isinstance(value, wanted):  # a wrong struct would corrupt memory
                raise TypeError(f"{self._function.__name__} needs a {wanted.__name__}, not {type(value).__name__}")
        return self.result.entry_point(*args)  # type: ignore[no-any-return]


def entry_point(
    label: str, *, plain: bool = False, counting: bool = True
) -> Callable[[Callable[_Arguments, _Result]], EntryPoint[_Arguments, _Result]]:
    """`label` completes the message "Compiling ...".

    A `plain` one reads every `rare` field as 0, and one that is not `counting` writes to no `Counters`. Both save time.
    """
    return lambda function: EntryPoint(function, label, plain=plain, counting=counting)
