"""All that balance takes from numba beyond its public `numba.extending`. A new numba release may change any of it.

A hook that has gone must not pass unnoticed: an override that is no longer called would only make the games slow.
"""

import functools
import pickle
import pkgutil
import platform
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import llvmlite
import numba
from llvmlite import ir
from llvmlite.binding import Linkage, parse_assembly
from numba import types

from balance._errors import BalanceError


class UnsupportedNumba(BalanceError):
    def __init__(self, hook: str) -> None:
        super().__init__(
            f"numba {numba.__version__} no longer has or uses {hook}, which balance needs. "
            "Install elasund-balance again from its source, which brings a numba that it was tested with."
        )


def _hook(name: str, members: str = "") -> Any:
    """Something in `numba.core`, which must have these members."""
    for needed in (name, *(f"{name}.{member}" for member in members.split())):
        try:
            pkgutil.resolve_name(f"numba.core.{needed}")
        except (ImportError, AttributeError):
            raise UnsupportedNumba(f"numba.core.{needed}") from None
    return pkgutil.resolve_name(f"numba.core.{name}")


AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature = (
    _hook(f"typing.templates:{name}")
    for name in ("AbstractTemplate", "AttributeTemplate", "infer_getattr", "infer_global", "signature")
)
cgutils = _hook("cgutils", "get_or_insert_function if_unlikely raw_memcpy unpack_tuple voidptr_t")
compiler_lock = _hook("compiler_lock:global_compiler_lock")
_config = _hook("config", "BOUNDSCHECK OPT USE_LLVMLITE_MEMORY_MANAGER")
_compiler = _hook("compiler", "Flags compile_extra CompileResult._reduce CompileResult._rebuild")
_serialise = _hook("serialize:dumps")
_cpu = _hook("registry:cpu_target")
_Library = _hook("codegen:JITCodeLibrary", "_optimize_functions _optimize_final_module _finalize_final_module")
_hook(
    "codegen:JITCodeLibrary", "_get_module_for_linking add_ir_module add_linking_library create_ir_module get_function"
)
_Codegen = _hook("codegen:JITCPUCodegen", "_customize_tm_options _module_pass_manager magic_tuple")
_hook("base:BaseContext", "add_linking_libs call_internal enable_boundscheck subtarget")
_hook("callconv:CPUCallConv", "call_function get_function_type return_status_propagate return_user_exc")


class Switches(NamedTuple):
    """Constants that each entry point defines for all that it links in."""

    plain: bool = False
    counting: bool = True


class _CompactCodegen(_Codegen):  # type: ignore[misc, valid-type]
    """Reaches functions and constants by their distance. numba loads each one's whole address first."""

    def __init__(self) -> None:
        # llvmlite's own memory manager keeps all parts of a program together, so that the distances fit.
        before, _config.USE_LLVMLITE_MEMORY_MANAGER = _config.USE_LLVMLITE_MEMORY_MANAGER, True
        try:
            super().__init__("balance")
        finally:
            _config.USE_LLVMLITE_MEMORY_MANAGER = before

    def _customize_tm_options(self, options: dict[str, Any]) -> None:
        super()._customize_tm_options(options)
        options |= {"reloc": "pic", "codemodel": "small"}


@functools.cache
def _compact_codegen() -> Any:
    """Call it with the compiler's lock. Other systems link otherwise, and keep numba's."""
    is_tested = sys.platform == "linux" and platform.machine() == "x86_64"
    return _CompactCodegen() if is_tested else _cpu.target_context.codegen()


class _UnoptimisedLibrary(_Library):  # type: ignore[misc, valid-type]
    """Holds LLVM code for an entry point to link in. numba would copy into it all that it calls, at every level."""

    callees: Sequence[Any] = ()

    def add_linking_library(self, library: Any) -> None:
        self.callees = [*self.callees, library]

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _WholeProgram(_Library):  # type: ignore[misc, valid-type]
    """An entry point with all that it calls."""

    was_hooked = False

    def add_linking_library(self, library: Any) -> None:
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            for callee in getattr(library, "callees", ()):
                self.add_linking_library(callee)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:  # once private, it loses numba's error codes and result slots
                function.linkage = Linkage.internal
        for name in Switches._fields:
            self._final_module.get_global_variable(f"balance.{name}").linkage = Linkage.internal
        # Loops here are short, and written as vectors where that pays. LLVM's own vector loops only add branches.
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False, slp_vectorize=True)
        passes.run(self._final_module, builder)
        self.was_hooked = True

    def _get_module_for_linking(self) -> Any:
        """numba stores this beside the machine code. Nothing links an entry point in, so its public names will do."""
        names = ir.Module()
        for value in (*self._final_module.functions, *self._final_module.global_variables):
            if not value.is_declaration and value.linkage not in (Linkage.internal, Linkage.private):
                ir.GlobalVariable(names, ir.IntType(8), value.name).initializer = ir.IntType(8)(0)
        return parse_assembly(str(names))


def _flags(*, entry: bool, inline: bool) -> Any:
    wanted = {
        "nrt": False,  # nothing may allocate, so nothing counts references
        "error_model": "numpy",
        "no_rewrites": True,
        "boundscheck": checks_bounds(),
        "forceinline": inline,
        "no_cfunc_wrapper": True,
        "release_gil": entry,
        "no_cpython_wrapper": not entry,
        "no_compile": not entry,
    }
    flags = _compiler.Flags()
    for name, value in wanted.items():
        if not hasattr(flags, name):
            raise UnsupportedNumba(f"the compiler flag {name}")
        setattr(flags, name, value)
    return flags


def _switch(module: Any, name: str) -> Any:
    constant = module.globals.get(f"balance.{name}") or ir.GlobalVariable(module, ir.IntType(1), f"balance.{name}")
    constant.global_constant = True
    return constant


def emit_switch(builder: Any, name: str) -> Any:
    return builder.load(_switch(builder.module, name))


def compile_function(
    function: Callable[..., Any], sig: Any, *, switches: Switches | None = None, inline: bool = False
) -> Any:
    """With switches it is an entry point, and comes out as machine code. Any other is LLVM code for one to link in."""
    entry = switches is not None
    typing, target, flags = _cpu.typing_context, _cpu.target_context, _flags(entry=entry, inline=inline)
    library = (_WholeProgram if entry else _UnoptimisedLibrary)(_compact_codegen(), function.__name__)
    library.enable_object_caching()
    if switches is not None:
        module = library.create_ir_module("switches")
        for name, is_on in switches._asdict().items():
            _switch(module, name).initializer = ir.IntType(1)(int(is_on))
        library.add_ir_module(module)
    result = _compiler.compile_extra(typing, target, function, sig.args, sig.return_type, flags, {}, library=library)
    if entry and not library.was_hooked:
        raise UnsupportedNumba("numba.core.codegen:JITCodeLibrary._optimize_final_module")
    return result


def mark_cold(result: Any) -> None:
    """Of a function that is no entry point: keep it, and the ways to it, out of the hot code."""
    function = result.library.get_function(result.fndesc.llvm_func_name)
    function.add_function_attribute("cold")
    function.add_function_attribute("noinline")


def to_bytes(result: Any) -> bytes:
    return bytes(_serialise(result._reduce()))


def from_bytes(payload: bytes) -> Any:
    target = _cpu.target_context.subtarget(_internal_codegen=_compact_codegen())
    return _compiler.CompileResult._rebuild(target, *pickle.loads(payload))


def address_of(result: Any) -> int:
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def toolchain() -> tuple[Any, ...]:
    """All but the source that machine code depends on."""
    processor = _cpu.target_context.codegen().magic_tuple()
    return numba.__version__, llvmlite.__version__, processor, _config.BOUNDSCHECK, int(_config.OPT)


def processor_has(feature: str) -> bool:
    """By LLVM's name, such as bmi2."""
    return f"+{feature}" in _cpu.target_context.codegen().magic_tuple()[2].split(",")


def checks_bounds() -> bool:
    return bool(_config.BOUNDSCHECK)


def emit_call(context: Any, builder: Any, callee: Any, sig: Any, args: Any) -> Any:
    """To a result of `compile_function`, whose code is linked in."""
    context.add_linking_libs([callee.library])
    return context.call_internal(builder, callee.fndesc, sig, args)


def emit_call_at(context: Any, builder: Any, address: Any, pointers: Sequence[Any]) -> Any:
    """To an entry point that takes pointers and returns an int. An error that it raises is passed on."""
    convention, kinds = context.call_conv, [types.voidptr] * len(pointers)
    function = builder.inttoptr(address, convention.get_function_type(types.int64, kinds).as_pointer())
    status, result = convention.call_function(builder, function, types.int64, kinds, pointers)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def emit_bounds_check(context: Any, builder: Any, index: Any, size: int, message: str) -> None:
    """Nothing, unless NUMBA_BOUNDSCHECK is set."""
    if context.enable_boundscheck:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, index.type(size))):
            context.call_conv.return_user_exc(builder, IndexError, (message,))
