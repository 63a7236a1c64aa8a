"""Replacing a folder's results as a set, and touching nothing else in it.

New files are written to a hidden folder and then renamed into place, so a full disk leaves the earlier set whole. If a
rename fails, as it does on Windows for a file that is open, those before it are undone.
"""

import logging
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from balance._errors import OutputError
from balance._files.manifest import MANIFEST, Checksums, checksum, is_ours, read_manifest, write_manifest
from balance._files.output import cannot_write, free_name, is_in_use, kept_name, prepare_folder

SCENARIO_FILE = "scenario.toml"
_STAGE = ".balance-staging-"
# What only describes one result. Any other file may be the input of a later command, as tuned.toml is.
_DESCRIPTION = re.compile(r"(.*/)?((plots|tables)/[^/]*|scenario\.toml|[^/]*\.(json|html|md|xml|xlsx|parquet))")

# Entered, with the folder of new files, just before they move in. It gives the earlier files to keep beside them.
Keeper = Callable[[Path], AbstractContextManager[Collection[str]]]


def check_destination(out: str | os.PathLike[str]) -> Path:
    """Create the folder, and refuse one that cannot take results."""
    folder = prepare_folder(out)
    known = read_manifest(folder)
    if os.path.lexists(folder / SCENARIO_FILE) and not is_ours(folder, SCENARIO_FILE, known):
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


def outlives_its_result(name: str) -> bool:
    """Whether a file stays in its folder when the next result has none of that name."""
    return not _DESCRIPTION.fullmatch(name)


@contextmanager
def staged(
    out: str | os.PathLike[str], *, replace: bool = True, keeper: Keeper = lambda stage: nullcontext(())
) -> Iterator[Path]:
    """Yield an empty folder, whose files move to `out` if the block ends well. They join the set, or `replace` it."""
    folder = check_destination(out) if replace else prepare_folder(out)
    stage = folder / f"{_STAGE}{os.urandom(6).hex()}"
    replaced = stage.with_name(f"{stage.name}-replaced")
    try:
        stage.mkdir()
        yield stage
        try:
            with keeper(stage) as beside:
                _swap(stage, folder, replaced, replace, beside)
        except OSError as error:
            if replace and is_in_use(error):
                raise _left_unplaced(stage, folder, error) from None
            raise
    except OutputError as error:
        raise OutputError(str(error).replace(str(stage), str(folder))) from None
    except OSError as error:
        raise cannot_write(_file_of(error, stage, folder), error) from None
    finally:
        for hidden in (stage, replaced):
            shutil.rmtree(hidden, ignore_errors=True)


def _swap(stage: Path, folder: Path, replaced: Path, replace: bool, beside: Collection[str]) -> None:
    # summary.json goes last, as scripts take it for the sign that the rest is there.
    files = sorted(filter(Path.is_file, stage.rglob("*")), key=lambda path: (path.name == "summary.json", path))
    new = {path.relative_to(stage).as_posix(): [checksum(path)] for path in files}
    before = read_manifest(folder)
    old = before | _inner_manifests(stage, folder, new)
    staying = {name: sums for name, sums in old.items() if not replace or outlives_its_result(name)}
    stale = [name for name in old.keys() - new.keys() - staying.keys() if is_ours(folder, name, old)]
    foreign = [
        name
        for name in new
        if os.path.lexists(folder / name) and not (is_ours(folder, name, old) or is_ours(folder, name, new))
    ]
    write_manifest(stage / MANIFEST, staying | new)
    replaced.mkdir()

    with ExitStack() as undo:

        def move(source: Path, target: Path) -> Path:
            source.replace(target)
            undo.callback(_quietly, target.replace, source)
            return target

        # Both sets count as the tool's meanwhile, so that the next command mends a swap that was killed.
        write_manifest(folder / MANIFEST, old | {name: old.get(name, []) + sums for name, sums in new.items()})
        undo.callback(_quietly, write_manifest, folder / MANIFEST, before)
        kept = {name: move(folder / name, kept_name(folder / name)) for name in dict.fromkeys([*foreign, *beside])}
        for number, name in enumerate([*stale, *new]):
            try:
                if os.path.lexists(folder / name):
                    move(folder / name, replaced / str(number))
            except OSError:
                if is_ours(folder, name, new):  # it is open, but as it should be
                    continue
                raise
            if name in new:
                move(stage / name, folder / name)
        (stage / MANIFEST).replace(folder / MANIFEST)
        undo.pop_all()

    for name in stale:
        for parent in Path(name).parents[:-1]:
            _quietly((folder / parent).rmdir)  # one that still holds something stays
    for name, aside in kept.items():
        why = "was not as balance wrote it" if name in foreign else "belongs to the earlier result"
        logging.getLogger("balance").warning(f"{folder / name} {why}, so it is kept as {aside.name}.")


def _inner_manifests(stage: Path, folder: Path, new: Checksums) -> Checksums:
    """Make room for the new files. A result within this one, as in a batch, may since have been written on its own."""
    found: Checksums = {}
    for parent in {Path(name).parent for name in new}:
        prepare_folder(folder / parent)
        if (stage / parent / MANIFEST).exists() and (inner := read_manifest(folder / parent)):
            inner[MANIFEST] = [checksum(folder / parent / MANIFEST)]
            found |= {(parent / name).as_posix(): sums for name, sums in inner.items()}
    return found


def _quietly(step: Callable[..., object], *arguments: object) -> None:
    with suppress(OSError):
        step(*arguments)


def _file_of(error: OSError, stage: Path, folder: Path) -> Path:
    """The file that an error is about, under the name that its user knows."""
    path = Path(error.filename) if isinstance(error.filename, str | Path) else folder
    return folder / path.relative_to(stage) if path.is_relative_to(stage) else path


def _left_unplaced(stage: Path, folder: Path, error: OSError) -> OutputError:
    place = stage.rename(free_name(lambda number: folder / f"new-{number}"))
    files = (path for path in place.rglob("*") if path.is_file() and path != place / MANIFEST)
    write_manifest(place / MANIFEST, {path.relative_to(place).as_posix(): [checksum(path)] for path in files})
    return OutputError(
        f"{_file_of(error, stage, folder)} is open in another program, or protected ({error.strerror}). "
        f"So the earlier result stays whole, and the new one is in {place}. Close that file before the next command."
    )
