"""Writing a file that the user named, where one that is in the way may hold someone's work."""

import logging
import operator
from collections.abc import Callable
from pathlib import Path

from balance._files.output import atomic_path, kept_name
from balance._limits import MAX_WORKBOOK_BYTES


def write_keeping(path: Path, content: bytes, same: Callable[[bytes, bytes], bool] = operator.eq) -> None:
    """An old file that is not the `same` is kept under another name, with a message."""
    with atomic_path(path) as temporary:
        temporary.write_bytes(content)
        if path.exists() and (path.stat().st_size > MAX_WORKBOOK_BYTES or not same(path.read_bytes(), content)):
            aside = path.rename(kept_name(path))
            logging.getLogger("balance").warning(f"{path} was already there, so it is kept as {aside.name}.")
