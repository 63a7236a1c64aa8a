"""Stale compiled code would play old rules without a word, so the cache must see every edit and trust nothing."""

import ast
import shutil
from pathlib import Path

import pytest

import balance
from balance._native import cache
from balance._native.compiler import EntryPoint

PACKAGE = Path(balance.__file__).parent
DECORATORS = {"compiled", "inlined", "seldom", "entry_point"}


def doubled(number: int) -> int:
    return 2 * number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BALANCE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def compiles(caplog):
    """Call a tiny entry point as a new process would, and say whether it had to compile."""

    def call():
        caplog.clear()
        assert EntryPoint(doubled, "a test")(21) == 42
        return "Compiling a test" in caplog.text

    return call


def holds_compiled_code(path):
    imports = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
    return any(
        node.module == "balance._native.compiler" and name.name in DECORATORS for node in imports for name in node.names
    )


def test_an_edit_to_any_compiled_source_changes_the_hash(tmp_path, monkeypatch):
    copy = Path(shutil.copytree(PACKAGE, tmp_path / "balance", ignore=shutil.ignore_patterns("__pycache__")))
    sources = [
        *filter(holds_compiled_code, copy.rglob("*.py")),
        copy / "_limits.py",
        copy / "_game" / "kernel" / "state.py",
    ]
    assert copy / "_game" / "kernel" / "building.py" in sources
    hashes = [cache.source_hash()]
    monkeypatch.setattr(cache, "_PACKAGE", copy)
    assert cache.source_hash.__wrapped__() == hashes[0]
    for path in sources:
        path.write_bytes(path.read_bytes() + b"# edited\n")
        assert cache.source_hash.__wrapped__() not in hashes, f"an edit to {path.name} goes unseen"
        hashes.append(cache.source_hash.__wrapped__())


@pytest.mark.parametrize(
    ("edited", "changed"),
    [
        ("_game/kernel/state.py", {"the game", "the expert", "a test", "the version"}),
        ("_game/bots/expert/inner/new.py", {"the expert", "a test", "the version"}),
        ("_game/bots/expert/networks/new.bin", {"the version"}),
        ("_game/bots/expert/__pycache__/new.pyc", set()),
        ("../test_new.py", {"a test"}),
    ],
)
def test_an_edit_recompiles_only_what_can_call_it(tmp_path, monkeypatch, edited, changed):
    package = tmp_path / "balance"
    homes = {
        "the game": package / "_game/play/chunk.py",
        "the expert": package / "_game/bots/expert/deciding.py",
        "a test": package / "../test_new.py",
    }
    monkeypatch.setattr(cache, "_PACKAGE", package)
    for path in [*homes.values(), package / edited]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()

    def hashes():
        compiled = {name: cache.compile_hash.__wrapped__(home) for name, home in homes.items()}
        return compiled | {"the version": cache.source_hash.__wrapped__()}

    before = hashes()
    (package / edited).write_text("edited")
    assert {name for name, _ in hashes().items() - before.items()} == changed


def test_code_is_loaded_until_the_hash_changes(folder, compiles, monkeypatch):
    assert [compiles(), compiles()] == [True, False]
    monkeypatch.setattr(cache, "compile_hash", lambda home: "edited")
    assert [compiles(), compiles()] == [True, False]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda stored: stored[:-100], lambda stored: stored[:500] + b"????" + stored[504:]]
)
def test_a_damaged_cache_costs_one_compile(folder, compiles, damage):
    compiles()
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_cache_that_cannot_be_written_costs_a_compile_each_time(folder, compiles):
    folder.write_text("a file in the folder's place stops even root, as permissions would not")
    assert [compiles(), compiles()] == [True, True]
