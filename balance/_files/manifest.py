"""A folder's checksums, which tell the files that the tool wrote from those that people added or edited."""

import hashlib
import json
from pathlib import Path

from balance._files.conform import refuse_newer_format
from balance._files.output import write_text

MANIFEST = "balance-files.json"
_FORMAT = 1

Checksums = dict[str, list[str]]  # by path in the folder; a path has two while it is being replaced


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def is_inside(folder: Path, name: str) -> bool:
    """Whether a manifest's name is that of a file within the folder, and no way out of it."""
    try:
        plain = not Path(name).anchor and ".." not in Path(name).parts
        return plain and (folder / name).resolve().is_relative_to(folder.resolve()) and (folder / name).is_file()
    except (OSError, ValueError):
        return False


def is_ours(folder: Path, name: str, known: Checksums) -> bool:
    try:
        return name in known and is_inside(folder, name) and checksum(folder / name) in known[name]
    except OSError:
        return False


def read_manifest(folder: Path) -> Checksums:
    """Without a readable manifest, no file counts as the tool's."""
    try:
        data = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    if not isinstance(data, dict):
        return {}
    refuse_newer_format(data, _FORMAT, str(folder / MANIFEST))
    files = data.get("files")
    return {name: sums for name, sums in files.items() if isinstance(sums, list)} if isinstance(files, dict) else {}


def write_manifest(path: Path, files: Checksums) -> None:
    write_text(path, json.dumps({"format": _FORMAT, "files": files}, indent=1, sort_keys=True) + "\n")
