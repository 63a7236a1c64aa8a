"""Replacing a folder's results as a set, and touching nothing else in it.

New files are written to a hidden folder and then renamed into place, so a full disk leaves the earlier set whole. A
manifest of checksums tells the files that the tool wrote from those that people added or edited.
"""

import hashlib
import itertools
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from balance._errors import OutputError
from balance._files.conform import refuse_newer_format
from balance._files.output import prepare_folder, write_text

MANIFEST = "balance-files.json"
SCENARIO_FILE = "scenario.toml"
_FORMAT = 1
_STAGE = ".balance-staging-"

_Checksums = dict[str, list[str]]  # by path in the folder; a path has two while it is being replaced


def check_destination(out: str | os.PathLike[str]) -> Path:
    """Create the folder, and refuse one that cannot take results."""
    folder = prepare_folder(out)
    known = _read_manifest(folder)
    if os.path.lexists(folder / SCENARIO_FILE) and not _is_ours(folder, SCENARIO_FILE, known):
        raise OutputError(
            f"The results would overwrite {folder / SCENARIO_FILE}, which balance did not write, or which was edited "
            "since. Choose another folder with --out, or rename that file."
        )
    for path in (folder / "summary.json", folder / "report.html"):
        if path.exists() and not path.is_file():
            raise OutputError(f"Cannot write {path}: it is a folder or a device. Choose another folder with --out.")
    for name in ("tables", "plots"):
        if os.path.lexists(folder / name):
            prepare_folder(folder / name)
    return folder


def clear_stages(folder: Path) -> None:
    """Remove what killed runs left half written. Only for the holder of the folder's lock."""
    for stage in folder.glob(f"{_STAGE}*"):
        shutil.rmtree(stage, ignore_errors=True)


@contextmanager
def staged(out: str | os.PathLike[str], *, replace: bool = True) -> Iterator[Path]:
    """Yield an empty folder, whose files move to `out` if the block ends well. They join the set, or `replace` it."""
    folder = check_destination(out) if replace else prepare_folder(out)
    stage = folder / f"{_STAGE}{os.urandom(6).hex()}"
    try:
        stage.mkdir()
        yield stage
        _swap(stage, folder, replace)
    except OSError as error:
        if isinstance(error, OutputError):
            raise OutputError(str(error).replace(str(stage), str(folder))) from None
        cause = error.strerror or error
        raise OutputError(f"Cannot write to {folder}: {cause}. Free some space or choose another place.") from None
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _swap(stage: Path, folder: Path, replace: bool) -> None:
    old = _read_manifest(folder)
    # summary.json goes last, as scripts take it for the sign that the rest is there.
    files = sorted(filter(Path.is_file, stage.rglob("*")), key=lambda path: (path.name == "summary.json", path))
    new = {path.relative_to(stage).as_posix(): [_checksum(path)] for path in files}
    for parent in {Path(name).parent for name in new}:
        prepare_folder(folder / parent)
        if (stage / parent / MANIFEST).exists() and (inner := _read_manifest(folder / parent)):
            # A result within this one, as in a batch, may since have been written on its own.
            inner[MANIFEST] = [_checksum(folder / parent / MANIFEST)]
            old |= {(parent / name).as_posix(): sums for name, sums in inner.items()}
    # Scenarios and bots that an earlier command made may be the input of this one.
    kept = {name: sums for name, sums in old.items() if not replace or _is_input(name)}
    _write_manifest(stage / MANIFEST, kept | new)
    _write_manifest(folder / MANIFEST, old | {name: old.get(name, []) + sums for name, sums in new.items()})
    for name in new:
        if os.path.lexists(folder / name) and not (_is_ours(folder, name, old) or _is_ours(folder, name, new)):
            _set_aside(folder / name)
    for name in new:
        (stage / name).replace(folder / name)
    for name in old.keys() - new.keys() - kept.keys():
        if _is_ours(folder, name, old):
            _remove(folder, Path(name))
    (stage / MANIFEST).replace(folder / MANIFEST)


def _is_input(name: str) -> bool:
    return name.endswith(".toml") and Path(name).name != SCENARIO_FILE


def _set_aside(path: Path) -> None:
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in itertools.count(1))
    aside = path.rename(next(name for name in names if not os.path.lexists(name)))
    print(f"{path} was not as balance wrote it, so it is kept as {aside.name}.", file=sys.stderr)


def _remove(folder: Path, name: Path) -> None:
    with suppress(OSError):  # a folder that still holds something stays
        (folder / name).unlink()
        for parent in name.parents[:-1]:
            (folder / parent).rmdir()


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def _is_ours(folder: Path, name: str, known: _Checksums) -> bool:
    path = folder / name
    try:
        inside = path.resolve().is_relative_to(folder.resolve())
        return name in known and inside and path.is_file() and _checksum(path) in known[name]
    except (OSError, ValueError):
        return False


def _read_manifest(folder: Path) -> _Checksums:
    """Without a readable manifest, no file counts as the tool's."""
    try:
        data = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return {}
    if not isinstance(data, dict):
        return {}
    refuse_newer_format(data, _FORMAT, str(folder / MANIFEST))
    files = data.get("files")
    return {name: sums for name, sums in files.items() if isinstance(sums, list)} if isinstance(files, dict) else {}


def _write_manifest(path: Path, files: _Checksums) -> None:
    write_text(path, json.dumps({"format": _FORMAT, "files": files}, indent=1, sort_keys=True) + "\n")
