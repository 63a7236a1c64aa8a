"""Compiled code on disk, keyed on all the source that it may call, so that an edit to another file is seen.

Each entry is one checksummed file, replaced atomically: runs may share the cache, and a damaged or read-only one only
costs a compile.
"""

import contextlib
import functools
import hashlib
import os
import sys
from pathlib import Path

import platformdirs

from balance._errors import OutputError
from balance._files.output import write_bytes

_PACKAGE = Path(__file__).parent.parent
_SHARED_SOURCE = (
    "_limits.py",
    "_native/**/*.py",
    "_game/kernel/*.py",
    "_game/play/*.py",
    "_game/bots/*.py",
    "_game/bots/scripted/*.py",
    "_game/bots/scripts/vocabulary.py",
)
# The shared source never calls the expert's, so an edit there leaves its entry points compiled.
_EXPERT_SOURCE = "_game/bots/expert/**/*.py"
_EXPERT_FILES = "_game/bots/expert/**/*"  # with its networks, which decide games but are not compiled
_DIGEST_BYTES = hashlib.sha256().digest_size


def _files(*patterns: str) -> list[Path]:
    found = (path for pattern in patterns for path in sorted(_PACKAGE.glob(pattern), key=Path.as_posix))
    return [path for path in found if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")]


def _hash(paths: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@functools.cache
def source_hash() -> str:
    """Identifies everything that decides how a game is played and counted."""
    return _hash(_files(*_SHARED_SOURCE, _EXPERT_FILES))


@functools.cache
def compile_hash(home: Path) -> str:
    """Identifies all that an entry point in the file `home` may be compiled from."""
    shared = _files(*_SHARED_SOURCE)
    return _hash(shared if home in shared else [*shared, *_files(_EXPERT_SOURCE), *filter(Path.is_file, [home])])


def cache_folder() -> Path:
    return Path(os.environ.get("BALANCE_CACHE_DIR") or platformdirs.user_cache_dir("balance"))


def entry_path(name: str, home: Path, toolchain: object) -> Path:
    machine = hashlib.sha256(repr((toolchain, sys.version, sys.platform)).encode()).hexdigest()[:16]
    return cache_folder() / f"{name}-{compile_hash(home)}-{machine}.bin"


def read_entry(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, payload = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    return payload if hashlib.sha256(payload).digest() == checksum else None


def write_entry(path: Path, payload: bytes) -> None:
    with contextlib.suppress(OSError, OutputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(path, hashlib.sha256(payload).digest() + payload)
