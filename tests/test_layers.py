"""Imports point one way, as docs/architecture.md draws them."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ROWS = re.findall(r"^\| `(_[\w/]+?)(?:/|\.py)` ", (ROOT / "docs" / "architecture.md").read_text(), re.MULTILINE)
LAYERS = ["_errors", "_limits", "_version", *(row.replace("/", ".") for row in ROWS)]
MODULES = {
    ".".join(path.relative_to(ROOT / "balance").with_suffix("").parts): path for path in ROOT.glob("balance/**/*.py")
}


def layer_of(module):
    return max((layer for layer in LAYERS if f"{module}.".startswith(f"{layer}.")), key=len, default=None)


def imported_modules(node):
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "balance":
        yield from (f"{node.module}.{name.name}".removeprefix("balance.") for name in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imported_modules(child)


def test_every_part_is_on_the_page():
    assert {layer_of(module) for module in MODULES if not module.endswith("__")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    trees = [ast.parse(path.read_text("utf-8")) for module, path in MODULES.items() if layer_of(module) == layer]
    used = {layer_of(module) for tree in trees for module in imported_modules(tree)}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


@pytest.mark.parametrize("arguments", ["--help", "validate standard", "metrics"])
def test_quick_commands_load_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "balance", *arguments.split()]
    timings = subprocess.run(command, capture_output=True, text=True).stderr
    loaded = set(re.findall(r"\| +(\w+)$", timings, re.MULTILINE))
    assert "typer" in loaded
    assert loaded & {"numba", "numpy", "pandas", "scipy", "matplotlib", "optuna"} == set()
