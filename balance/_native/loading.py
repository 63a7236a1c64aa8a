"""Machine code put into memory and called. It needs LLVM's loader, which starts ten times as soon as numba."""

import ctypes
import platform
import sys
from collections.abc import Sequence
from typing import NamedTuple

from llvmlite import binding

# Here code reaches its functions and constants by their distance, and not by their whole address as numba's does.
IS_COMPACT = sys.platform == "linux" and platform.machine() == "x86_64"


class MachineCode(NamedTuple):
    symbol: str  # of its entry point
    object_file: bytes

    def to_bytes(self) -> bytes:
        return self.symbol.encode() + b"\n" + self.object_file

    @classmethod
    def from_bytes(cls, data: bytes) -> "MachineCode":
        symbol, _, object_file = data.partition(b"\n")
        return cls(symbol.decode(), object_file)


class Program:
    """An entry point in memory, for as long as this lives. It takes int64s and addresses, and releases the GIL."""

    def __init__(self, code: MachineCode, arguments: int) -> None:
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        binding.check_jit_execution()
        module = binding.parse_assembly("")
        module.triple = binding.get_process_triple()
        machine = binding.Target.from_triple(module.triple).create_target_machine(jit=True)
        # llvmlite's own memory manager keeps all parts of a program together, so that the distances fit.
        self._engine = binding.create_mcjit_compiler(module, machine, use_lmm=IS_COMPACT or None)
        self._engine.add_object_file(binding.ObjectFileRef.from_data(code.object_file))
        self._engine.finalize_object()
        self.address: int = self._engine.get_function_address(code.symbol)
        kinds = [ctypes.c_void_p, ctypes.c_void_p, *[ctypes.c_int64] * arguments]
        self._function = ctypes.CFUNCTYPE(ctypes.c_int32, *kinds)(self.address)

    def call(self, arguments: Sequence[int]) -> int:
        """As numba's functions call each other: it fills in a result or an error, and returns which."""
        result, error = ctypes.c_int64(), ctypes.c_void_p()
        if self._function(ctypes.byref(result), ctypes.byref(error), *arguments) > 0:
            from balance._native.lowering.internals import error_at

            raise error_at(error.value or 0)
        return result.value
