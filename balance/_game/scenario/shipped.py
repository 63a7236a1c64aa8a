"""The scenarios that come with the package."""

from functools import cache
from pathlib import Path

from balance._files.toml import read_toml

_PACKAGE = Path(__file__).parents[2]
_IN_WHEEL = _PACKAGE / "_shipped_scenarios"
_FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "scenarios"


def shipped_names() -> list[str]:
    """`standard`, then the others by name."""
    return sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda name: (name != "standard", name))


def shipped_path(name: str) -> Path:
    return _FOLDER / f"{name}.toml"


@cache
def standard_kinds() -> tuple[str, ...]:
    return tuple(read_toml(shipped_path("standard"))["buildings"])
