import importlib
import os
import subprocess
import sys

import pytest

from balance._native.lowering import internals
from balance._runner.ahead import compile_ahead

SOURCE = """
import os
from balance._native.compiler import entry_point

if os.environ.get("BREAK_HELPER"):
    os._exit(1)

@entry_point("a test")
def doubled(number: int) -> int:
    return 2 * number
"""


@pytest.fixture
def doubled(tmp_path, monkeypatch):
    (tmp_path / "tiny_entry.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("BALANCE_CACHE_DIR", str(tmp_path / "cache"))
    yield importlib.import_module("tiny_entry").doubled
    del sys.modules["tiny_entry"]


def test_another_process_compiles_it_whatever_lies_in_the_working_folder(doubled, tmp_path, monkeypatch):
    os.mkdir(tmp_path / "designs")
    (tmp_path / "designs/signal.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path / "designs")
    compile_ahead([doubled])
    monkeypatch.setattr(internals, "compile_entry", lambda *_, **__: pytest.fail("it was compiled here"))
    assert doubled(21) == 42


def test_it_is_compiled_here_if_the_other_process_dies(doubled, monkeypatch):
    monkeypatch.setenv("BREAK_HELPER", "1")
    compile_ahead([doubled])
    assert doubled.elsewhere and doubled(21) == 42


def test_games_do_not_wait_for_pandas():
    code = "import sys; from balance import compare, price, run, sweep; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("line", ["compare standard flat-costs", "sweep standard --vary church.cost=5,6"])
def test_the_quick_commands_never_load_pandas(line, tmp_path):
    code = "import sys; sys.modules['pandas'] = None; from balance._cli.main import main; main()"
    words = [*line.split(), "--games", "5000", "--no-second-opinion", "--out", tmp_path]
    subprocess.run([sys.executable, "-c", code, *words], check=True)
    assert (tmp_path / "report.html").exists() and list(tmp_path.glob("tables/*.csv"))


def test_a_study_whose_code_is_in_the_cache_needs_neither_numba_nor_scipy(tmp_path):
    study = "balance.compare('standard', 'flat-costs', games=50, second_opinion=False, out=sys.argv[1])"
    subprocess.run([sys.executable, "-c", f"import sys, balance; {study}", tmp_path / "first"], check=True)
    code = f"import sys; sys.modules.update(numba=None, scipy=None); import balance; {study}"
    subprocess.run([sys.executable, "-c", code, tmp_path / "second"], check=True)
    assert (tmp_path / "second/report.html").exists()
