"""Writing files so that a reader finds either the old content or the new, never a part."""

import errno
import itertools
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from balance._errors import BalanceError, OutputError
from balance._files.bounds import in_bounds

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def prepare_folder(path: str | os.PathLike[str]) -> Path:
    """Create the folder and prove that it takes a file, so that no work is done for nothing."""
    folder = in_bounds(Path(path), writing=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"\0")
    except (FileExistsError, NotADirectoryError):
        raise OutputError(f"Cannot write to {folder}: a file is in the way. Choose another folder.") from None
    except OSError as error:
        raise cannot_write(folder, error) from None
    return folder


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, which replaces `path` if the block ends without an error."""
    target = in_bounds(Path(path), writing=True)
    # Not mkstemp, whose files only their owner can read.
    temporary = target.parent / f".partial-{os.urandom(8).hex()}{target.suffix}"
    try:
        if target.exists() and not target.is_file():
            raise OutputError(f"Cannot write {target}: it is a folder or a device. Choose another name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        temporary.replace(target)
    except BalanceError:
        raise
    except OSError as error:
        raise cannot_write(target, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    with atomic_path(path) as temporary:
        temporary.write_bytes(data)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    write_bytes(path, text.encode("utf-8", "backslashreplace"))


def csv_safe(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula. `csv_plain` undoes it."""
    return "'" + text if _looks_like_formula(text) else text


def csv_plain(text: str) -> str:
    return text[1:] if text.startswith("'") and _looks_like_formula(text) else text


def _looks_like_formula(text: str) -> bool:
    # Apostrophes are looked through, so that text which starts with one survives the round trip.
    return text.lstrip("' ").startswith(_FORMULA_STARTS)


def free_name(numbered: Callable[[int], Path]) -> Path:
    """The first of a series of paths, from 1, that is not taken."""
    return next(path for path in map(numbered, itertools.count(1)) if not os.path.lexists(path))


def kept_name(path: Path) -> Path:
    """For a file that is in the way."""
    return free_name(lambda number: path.with_stem(f"{path.stem}.kept-{number}"))


def is_in_use(error: OSError) -> bool:
    """Windows refuses a file that another program holds open just as it does a protected one."""
    return isinstance(error, PermissionError) or error.errno in (errno.EBUSY, errno.ETXTBSY)


def cannot_write(path: Path, error: OSError) -> OutputError:
    advice = "Choose another place."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        advice = "Free some space or choose another place."
    elif is_in_use(error):
        advice = "If it is open in another program, close it. Otherwise choose another place."
    return OutputError(f"Cannot write {path}: {error.strerror or error}. {advice}")
