"""Keeping a process to some folders, whatever paths its requests and its files name."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from balance._errors import InputError

_writable: list[Path] = []  # empty for no bounds
_readable: list[Path] = []


@contextmanager
def kept_to(folders: Sequence[Path], *, also_reading: Sequence[Path] = ()) -> Iterator[None]:
    """For all threads."""
    _writable[:] = [folder.resolve() for folder in folders]
    _readable[:] = [*_writable, *(folder.resolve() for folder in also_reading)]
    try:
        yield
    finally:
        _writable.clear()
        _readable.clear()


def lies_in(path: Path, folder: Path) -> bool:
    """After following links. `folder` is resolved already."""
    # Even looking at a network path would send Windows to that host.
    if Path(os.path.abspath(path)).drive.startswith(("\\\\", "//")) and path.drive and path.drive != folder.drive:
        return False
    try:
        return Path(os.path.realpath(path)).is_relative_to(folder)
    except (OSError, ValueError):
        return False


def in_bounds(path: Path, *, writing: bool = False) -> Path:
    """The same path. Raises `InputError` if it is out of bounds."""
    folders = _writable if writing else _readable
    if folders and not any(lies_in(path, folder) for folder in folders):
        raise InputError(
            f"{path} is outside the working folder, which the workbench keeps to. "
            "Move it in, or start `balance serve` in a folder that holds it."
        )
    return path
