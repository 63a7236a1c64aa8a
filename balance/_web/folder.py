"""The working folder: what it holds, and the names by which a request may mean its files."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from balance._errors import InputError
from balance._files.bounds import lies_in
from balance._files.words import is_device_name, shown
from balance._game.scenario import find_scenario, shipped_names
from balance._game.scenario.shipped import shipped_path
from balance._results.experiment import RESULT_FILE
from balance._web.limits import MAX_FOLDER_DEPTH, MAX_FOLDERS

_NOT_OURS = ("node_modules", "site-packages", "__pycache__")


def own_path(name: str) -> Path:
    """A path within the working folder, relative to it. Hidden files are none of the page's business."""
    path, here = Path(name), Path.cwd().resolve()
    if not name.isprintable() or not lies_in(path, here):
        raise InputError(f"{shown(name)} is outside the working folder, which the workbench keeps to.")
    path = Path(os.path.relpath(path.resolve() if path.is_absolute() or ".." in path.parts else path))
    if any(part.startswith(".") or is_device_name(part) for part in path.parts):
        raise InputError(f"{shown(name)} is a hidden or reserved name. Choose another.")
    return path


def new_file(name: str, suffix: str) -> Path:
    """For a name that was typed, with or without its ending."""
    name = name.strip().replace("\\", "/")
    if not name or name.endswith("/") or len(name.encode(errors="replace")) > 200 or set(name) & set('<>:"|?*'):
        raise InputError(f'Give a file name such as mine{suffix}: up to 200 letters, and none of < > : " | ? *')
    return own_path(name if name.lower().endswith(suffix) else name + suffix)


def scenario_reference(scenario: str | os.PathLike[str]) -> str:
    """A shipped name or a relative path, as a command in the working folder takes it."""
    path = find_scenario(scenario)
    if path == shipped_path(path.stem):
        return path.stem
    name = own_path(str(path)).as_posix()
    return f"./{name}" if name in shipped_names() or name.startswith("-") else name


def files_ending(suffix: str) -> list[Path]:
    """Those of results are left out, as the history offers them."""
    here = Path.cwd().resolve()
    found = (folder / name for folder, names in _walk() if RESULT_FILE not in names for name in names)
    wanted = (path for path in found if path.suffix.lower() == suffix and not path.name.startswith("."))
    return [path for path in wanted if str(path).isprintable() and path.is_file() and lies_in(path, here)]


def result_folders() -> list[Path]:
    """The outermost ones."""
    return [folder for folder, names in _walk() if RESULT_FILE in names and folder != Path()]


def _walk() -> Iterator[tuple[Path, list[str]]]:
    """The nearest folders first, so that a huge one does not use up the limit."""
    queue = [Path()]
    for folder in itertools.islice(queue, MAX_FOLDERS):
        _, inner, names = next(os.walk(folder), ("", [], []))
        if "pyvenv.cfg" in names:
            continue
        names = [name for name in sorted(names) if name != RESULT_FILE or folder != Path()]
        yield folder, names
        if RESULT_FILE not in names and len(folder.parts) < MAX_FOLDER_DEPTH:
            shown_ones = (name for name in sorted(inner) if not name.startswith(".") and name not in _NOT_OURS)
            queue += [folder / name for name in shown_ones if not os.path.islink(folder / name)]
