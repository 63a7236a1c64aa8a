"""Compiled code on disk, keyed on all compiled source so that an edit anywhere is seen.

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
_COMPILED_SOURCE = (
    "_limits.py",
    "_native/*.py",
    "_game/kernel/*.py",
    "_game/play/*.py",
    "_game/bots/*.py",
    "_game/bots/scripted/*.py",
    "_game/bots/scripts/vocabulary.py",
)
_DIGEST_BYTES = hashlib.sha256().digest_size


@functools.cache
def source_hash() -> str:
    """Identifies everything that decides how a game is played and counted."""
    digest = hashlib.sha256()
    for pattern in _COMPILED_SOURCE:
        for path in sorted(_PACKAGE.glob(pattern), key=lambda path: path.name):
            digest.update(path.name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def entry_path(name: str, toolchain: object) -> Path:
    folder = Path(os.environ.get("BALANCE_CACHE_DIR") or platformdirs.user_cache_dir("balance"))
    machine = hashlib.sha256(repr((toolchain, sys.version, sys.platform)).encode()).hexdigest()[:16]
    return folder / f"{name}-{source_hash()}-{machine}.bin"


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
