"""The decorators of compiled code. A function's annotations are its one numba signature."""

import inspect
import logging
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar, cast

from balance._native import cache, machine
from balance._native.loading import MachineCode, Program

_LOG = logging.getLogger("balance")
_Function = TypeVar("_Function", bound=Callable[..., Any])
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_unregistered: deque[tuple[Callable[..., Any], str]] = deque()  # with their LLVM attribute, until numba is needed


def compiled(function: _Function) -> _Function:
    """A function for other compiled code to call."""
    _unregistered.append((function, ""))
    return function


def inlined(function: _Function) -> _Function:
    """The same, always copied into its caller: for small hot functions, and any that pass vectors."""
    _unregistered.append((function, "alwaysinline"))
    return function


def seldom(function: _Function) -> _Function:
    """Like `compiled`, for one that few turns of a usual game call. Its callers are laid out for the other turns."""
    _unregistered.append((function, "cold"))
    return function


class Switches(NamedTuple):
    """Constants that each entry point defines for all that it links in."""

    plain: bool = False
    counting: bool = True


class EntryPoint(Generic[_Arguments, _Result]):
    """A compiled function for Python to call, with structs and ints. It compiles or loads on first use."""

    def __init__(self, function: Callable[_Arguments, _Result], label: str, **switches: bool) -> None:
        self._function, self._label, self._switches = function, label, Switches(**switches)
        *self._classes, self._returns = inspect.get_annotations(function).values()
        self._lock = threading.Lock()
        self.program: Program | None = None
        self.name = f"{function.__module__}:{function.__name__}"
        self.elsewhere: threading.Event | None = None  # if another process compiles it; set once that is over

    @property
    def path(self) -> Path:
        """In the cache."""
        home = Path(inspect.getfile(self._function))
        return cache.entry_path(self._function.__name__, home, (self._function.__module__, machine.toolchain()))

    def _announce(self) -> None:
        # A warning, so that a program which has not set up logging is still told why it waits.
        _LOG.warning("Compiling %s. This happens once; later runs load it from %s.", self._label, self.path.parent)

    def prepare(self) -> Program:
        with self._lock:
            if self.elsewhere and not self.elsewhere.is_set():
                self._announce()
                while not self.elsewhere.wait(0.1):  # on Windows, an endless wait is deaf to Ctrl-C
                    pass
            if self.program is None:
                self.program = Program(self._load_or_compile(), len(self._classes))
            return self.program

    @property
    def address(self) -> int:
        """For `call_at`."""
        return self.prepare().address

    def _load_or_compile(self) -> MachineCode:
        if payload := cache.read_entry(path := self.path):
            return MachineCode.from_bytes(payload)
        self._announce()
        from balance._native.lowering.functions import compile_program

        code = compile_program(self._function, self._switches._asdict(), _unregistered)
        cache.write_entry(path, code.to_bytes())
        return code

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        words: list[Any] = []
        for value, wanted in zip(args, self._classes, strict=True):
            if wanted is not int and not isinstance(value, wanted):  # a wrong struct would corrupt memory
                raise TypeError(f"{self._function.__name__} needs a {wanted.__name__}, not {type(value).__name__}")
            words.append(getattr(value, "address", value))
        result = (self.program or self.prepare()).call(words)
        return cast(_Result, result if self._returns is int else None)


def entry_point(
    label: str, *, plain: bool = False, counting: bool = True
) -> Callable[[Callable[_Arguments, _Result]], EntryPoint[_Arguments, _Result]]:
    """`label` completes the message "Compiling ...". It returns an int or nothing.

    A `plain` one reads every `rare` field as 0, and one that is not `counting` writes to no `Counters`. Both save time.
    """
    return lambda function: EntryPoint(function, label, plain=plain, counting=counting)
