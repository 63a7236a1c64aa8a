"""A numba that has changed inside is refused by name, and only one file needs mending for it."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from numba.core import codegen, compiler

import balance
from balance._native import loading
from balance._native.compiler import EntryPoint, seldom
from balance._native.lowering import internals
from balance._native.squares import Squares, first


def test_no_other_file_reaches_into_numba():
    private = re.compile(r"numba\.core|call_conv|fndesc|\bcontext\.(?!cast|get_dummy_value)\w+\(")
    reaching = [path for path in Path(balance.__file__).parent.rglob("*.py") if private.search(path.read_text("utf-8"))]
    assert reaching == [Path(internals.__file__)]


@pytest.mark.parametrize(
    ("owner", "hook"),
    [(codegen.CPUCodeLibrary, "_optimize_functions"), (compiler, "compile_extra"), (compiler, "Flags")],
)
def test_a_hook_that_has_gone_is_named(owner, hook, monkeypatch):
    monkeypatch.delattr(owner, hook)
    with pytest.raises(balance.BalanceError, match=rf"no longer has or uses numba\.core\..*{hook}"):
        runpy.run_path(internals.__file__)


def same(number: int) -> int:
    return number


@pytest.mark.parametrize("hook", ["_optimize_final_module", "_finalize_final_module"])
def test_an_override_that_is_no_longer_called_is_named(hook, monkeypatch, tmp_path):
    monkeypatch.setenv("BALANCE_CACHE_DIR", str(tmp_path))
    monkeypatch.delattr(internals._WholeProgram, hook)
    with pytest.raises(balance.BalanceError, match=hook):
        EntryPoint(same, "a test").prepare()


_PRIMES = np.array([2, 3, 5, 7, 11])


def prime(rank: int) -> int:
    return _PRIMES[rank]


def test_code_also_loads_as_on_systems_where_it_is_not_compact(monkeypatch, tmp_path):
    monkeypatch.setenv("BALANCE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(internals, "_codegen", internals._cpu.target_context.codegen)
    monkeypatch.setattr(loading, "IS_COMPACT", False)
    assert [EntryPoint(prime, "a test")(rank) for rank in (4, 1)] == [11, 3]  # compiled, then from the cache


@pytest.mark.parametrize("convention", ["", internals._CONVENTION])
def test_without_bounds_checks_every_kind_of_result_comes_back(convention, monkeypatch, tmp_path):
    """Calls then take another way, and the convention differs between systems."""

    @seldom
    def split(number: int) -> tuple[int, Squares, bool]:
        return number // 10, Squares(number) << 100, number > 50

    @seldom
    def weigh(a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int) -> int:
        return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h

    def use(number: int) -> int:
        tens, squares, is_large = split(number)
        return weigh(tens, first(squares), is_large, 0, 0, 0, 0, number) + 10_000 * tens

    monkeypatch.setenv("BALANCE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(internals, "checks_bounds", lambda: False)
    monkeypatch.setattr(internals, "_CONVENTION", convention)
    assert EntryPoint(use, "a test")(72) == 7 + 2 * 103 + 3 + 8 * 72 + 70_000
