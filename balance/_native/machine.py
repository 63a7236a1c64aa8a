"""The machine that code is compiled for: this processor, unless numba's environment variables name another."""

import functools
import os
from importlib.metadata import version

from llvmlite import binding


def _processor() -> tuple[str, str]:
    name = os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_name()
    try:
        features = "" if name.lower() == "generic" else binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on every system
        features = ""
    return name, os.environ.get("NUMBA_CPU_FEATURES", features)


def has_wide_vectors() -> bool:
    """AVX-512, from the generation on in which it no longer slows the clock."""
    return "+avx512vbmi2" in _processor()[1].split(",")


def checks_bounds() -> bool:
    return os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


@functools.cache
def _compilers() -> tuple[str, str]:
    return version("numba"), version("llvmlite")


def toolchain() -> tuple[object, ...]:
    """All but the source that machine code depends on."""
    settings = map(os.environ.get, ("NUMBA_ENABLE_AVX", "NUMBA_OPT"))
    return *_compilers(), _processor(), checks_bounds(), *settings
