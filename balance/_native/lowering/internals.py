"""All that balance takes from numba beyond its public `numba.extending`. A new numba release may change any of it.

A hook that has gone must not pass unnoticed: an override that is no longer called would only make the games slow.
"""

import ctypes
import functools
import pickle
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numba
from llvmlite import ir
from llvmlite.binding import Linkage
from numba import types

from balance._errors import BalanceError
from balance._native.loading import IS_COMPACT, MachineCode
from balance._native.machine import checks_bounds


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
_compiler = _hook("compiler", "Flags compile_extra")
_cpu = _hook("registry:cpu_target")
_Library = _hook("codegen:JITCodeLibrary", "_optimize_functions _optimize_final_module _finalize_final_module")
_hook("codegen:JITCodeLibrary", "add_ir_module add_linking_library create_ir_module finalize get_function")
_Codegen = _hook("codegen:JITCPUCodegen", "_customize_tm_options _module_pass_manager magic_tuple")
_hook(
    "base:BaseContext", "add_linking_libs call_internal call_internal_no_propagate declare_function enable_boundscheck"
)
_hook("callconv:CPUCallConv", "call_function get_function_type return_status_propagate return_user_exc")

# With this one, twelve arguments travel in registers, and only the caller saves any. It is untested elsewhere.
_CONVENTION = "preserve_nonecc" if IS_COMPACT else ""


class _CompactCodegen(_Codegen):  # type: ignore[misc, valid-type]
    def _customize_tm_options(self, options: dict[str, Any]) -> None:
        super()._customize_tm_options(options)
        # LLVM would clear the vector registers' upper halves at every call. `_leaving_tidily` does so once.
        options |= {"reloc": "pic", "codemodel": "small", "features": f"{options['features']},-vzeroupper".lstrip(",")}


@functools.cache
def _codegen() -> Any:
    return _CompactCodegen("balance") if IS_COMPACT else _cpu.target_context.codegen()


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

    switches: Mapping[str, bool] = {}
    is_optimised = False
    object_file = b""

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
        for name in self.switches:
            self._final_module.get_global_variable(f"balance.{name}").linkage = Linkage.internal
        # Loops here are short, and written as vectors where that pays. LLVM's own vector loops only add branches.
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False, slp_vectorize=True)
        passes.run(self._final_module, builder)
        self.is_optimised = True

    def _finalize_final_module(self) -> None:
        self.object_file, self._finalized = self._codegen._tm.emit_object(self._final_module), True


def _flags(*, inline: bool) -> Any:
    wanted = {
        "nrt": False,  # nothing may allocate, so nothing counts references
        "error_model": "numpy",
        "no_rewrites": True,
        "boundscheck": checks_bounds(),
        "forceinline": inline,
        "no_cfunc_wrapper": True,
        "no_cpython_wrapper": True,
        "no_compile": True,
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


def _compile(function: Callable[..., Any], sig: Any, library: Any, *, inline: bool = False) -> Any:
    typing, target, flags = _cpu.typing_context, _cpu.target_context, _flags(inline=inline)
    return _compiler.compile_extra(typing, target, function, sig.args, sig.return_type, flags, {}, library=library)


class Lowered(NamedTuple):
    result: Any  # numba's
    sig: Any
    attributes: tuple[str, ...]
    is_direct: bool  # see `_direct_function`


def lower_function(function: Callable[..., Any], sig: Any, attribute: str) -> Lowered:
    """As LLVM code for entry points to link in. A cold one, and the ways to it, are kept out of the hot code."""
    library, is_inlined = _UnoptimisedLibrary(_codegen(), function.__name__), attribute == "alwaysinline"
    attributes, is_direct = ("cold", "noinline") if attribute == "cold" else (), not (is_inlined or checks_bounds())
    result = _compile(function, sig, library, inline=is_inlined or is_direct)
    for name in () if is_direct else attributes:
        library.get_function(result.fndesc.llvm_func_name).add_function_attribute(name)
    return Lowered(result, sig, attributes, is_direct)


def _leaving_tidily(module: Any, inner: Any) -> str:
    """The symbol of a function around `inner`. Without this, older vector code would run slowly after it."""
    called = _cpu.target_context.declare_function(module, inner)
    function = ir.Function(module, called.function_type, f"tidy{called.name}")
    builder = ir.IRBuilder(function.append_basic_block())
    status = builder.call(called, function.args, attrs=("noinline",))
    builder.call(module.declare_intrinsic("llvm.x86.avx.vzeroupper", fnty=ir.FunctionType(ir.VoidType(), [])), [])
    builder.ret(status)
    return str(function.name)


def compile_entry(function: Callable[..., Any], sig: Any, switches: Mapping[str, bool]) -> MachineCode:
    library = _WholeProgram(_codegen(), function.__name__)
    library.switches, module = switches, library.create_ir_module("switches")
    for name, is_on in switches.items():
        _switch(module, name).initializer = ir.IntType(1)(int(is_on))
    entry = _compile(function, sig, library).fndesc
    symbol = _leaving_tidily(module, entry) if IS_COMPACT and processor_has("avx") else entry.llvm_func_name
    library.add_ir_module(module)
    library.finalize()
    for hook, result in (("_optimize", library.is_optimised), ("_finalize", library.object_file)):
        if not result:
            raise UnsupportedNumba(f"numba.core.codegen:JITCodeLibrary.{hook}_final_module")
    return MachineCode(symbol, library.object_file)


class _Error(ctypes.Structure):
    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


def error_at(address: int) -> Exception:
    """The one that compiled code has described there."""
    error = _Error.from_address(address)
    kind, arguments, _ = pickle.loads(ctypes.string_at(error.pickled, error.size))
    return kind(*arguments)  # type: ignore[no-any-return]


def processor_has(feature: str) -> bool:
    """By LLVM's name, such as bmi2."""
    return f"+{feature}" in _codegen().magic_tuple()[2].split(",")


def _direct_function(context: Any, module: Any, callee: Lowered, kinds: Sequence[Any]) -> Any:
    """The same, with its result in registers. numba keeps those for errors, which only bounds checks raise."""
    name, sig = f"direct{callee.result.fndesc.llvm_func_name}", callee.sig
    if name in module.globals:
        return module.globals[name]
    function = ir.Function(module, ir.FunctionType(context.get_value_type(sig.return_type), kinds), name)
    function.linkage, function.calling_convention = "linkonce_odr", _CONVENTION
    for attribute in callee.attributes:
        function.attributes.add(attribute)
    builder = ir.IRBuilder(function.append_basic_block())
    builder.ret(context.call_internal_no_propagate(builder, callee.result.fndesc, sig, function.args)[1])
    return function


def emit_call(context: Any, builder: Any, callee: Lowered, args: Any) -> Any:
    """Its code is linked in."""
    context.add_linking_libs([callee.result.library])
    if callee.is_direct:
        return builder.call(_direct_function(context, builder.module, callee, [arg.type for arg in args]), args)
    return context.call_internal(builder, callee.result.fndesc, callee.sig, args)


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
