"""Imports point one way, as docs/architecture.md draws them."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = re.findall(r"^\| `(_\w+?)(?:/|\.py)` ", (ROOT / "docs" / "architecture.md").read_text(), re.MULTILINE)
FOUNDATIONS = {"_errors", "_limits", "_version"}


def imported_layers(node):
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "balance":
        yield from node.module.split(".")[1:2] or [name.name for name in node.names]
    for child in ast.iter_child_nodes(node):
        yield from imported_layers(child)


def test_every_part_is_on_the_page():
    parts = {path.stem for path in (ROOT / "balance").glob("_[a-z]*")}
    assert parts == {*LAYERS, *FOUNDATIONS}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    files = [*(ROOT / "balance" / layer).rglob("*.py"), *(ROOT / "balance").glob(f"{layer}.py")]
    used = {other for path in files for other in imported_layers(ast.parse(path.read_text("utf-8")))}
    assert used <= {*LAYERS[: LAYERS.index(layer) + 1], *FOUNDATIONS}


@pytest.mark.parametrize("arguments", ["--help", "validate standard", "metrics"])
def test_quick_commands_load_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "balance", *arguments.split()]
    timings = subprocess.run(command, capture_output=True, text=True).stderr
    loaded = set(re.findall(r"\| +(\w+)$", timings, re.MULTILINE))
    assert "typer" in loaded
    assert loaded & {"numba", "numpy", "pandas", "scipy", "matplotlib", "optuna"} == set()
