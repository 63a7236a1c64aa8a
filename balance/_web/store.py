"""Work that is not saved yet, kept in a hidden folder so that it outlasts a reload and a restart."""

import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from balance._errors import BalanceError
from balance._files.conform import refuse_newer_format
from balance._files.output import kept_name, write_text
from balance._files.text import read_bytes

FOLDER = Path(".balance-workbench")
FORMAT = 1
_MAX_BYTES = 50_000_000
_Restored = TypeVar("_Restored")


class Store:
    def __init__(self) -> None:
        self.trouble: str | None = None  # for the page to show
        self._lock = threading.Lock()

    def names(self, prefix: str) -> list[str]:
        """Without the prefix, the latest first."""
        with suppress(OSError):
            paths = sorted(FOLDER.glob(f"{prefix}*.json"), key=lambda path: -path.stat().st_mtime)
            return [path.stem.removeprefix(prefix) for path in paths if "." not in path.stem]
        return []

    def read(self, name: str, restore: Callable[[dict[str, Any]], _Restored]) -> _Restored | None:
        """A file that cannot be used is set aside, so that nothing overwrites it."""
        path = FOLDER / f"{name}.json"
        if not path.is_file():
            return None
        try:
            data = json.loads(read_bytes(path, _MAX_BYTES))
            refuse_newer_format(data, FORMAT, str(path))
            return restore(data)
        except (BalanceError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            cause = str(error) if isinstance(error, BalanceError) else f"{path} is damaged."
            with suppress(OSError):
                cause += f" It is kept as {path.rename(kept_name(path))}."
            self._report(f"Earlier work could not be taken up. {cause}")
            return None

    def write(self, name: str, data: dict[str, Any]) -> None:
        """Work goes on in memory if this fails."""
        try:
            with self._lock:
                if not (FOLDER / ".gitignore").exists():
                    write_text(FOLDER / ".gitignore", "*\n")
                write_text(FOLDER / f"{name}.json", json.dumps({"format": FORMAT} | data))
        except (BalanceError, OSError) as error:
            self._report(f"Unsaved work will not outlast a restart. {error}")

    def remove(self, name: str) -> None:
        with suppress(OSError):
            (FOLDER / f"{name}.json").unlink()

    def _report(self, trouble: str) -> None:
        self.trouble = trouble
        logging.getLogger("balance").warning(trouble)
