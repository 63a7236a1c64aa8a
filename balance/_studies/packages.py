"""Which package speaks for a result."""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any


def package_of(summary: Mapping[str, Any]) -> str:
    command = str(summary.get("command"))
    return "by_players" if command in ("run", "compare") and "by_players" in summary else command


def module_of(summary: Mapping[str, Any], name: str) -> ModuleType:
    return import_module(f"balance._studies.{package_of(summary)}.{name}")
