"""Compiling in a second process while this one compiles the game: a process has one compiler. They share the cache."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from balance._native.compiler import EntryPoint

_Entries = Sequence[EntryPoint[Any, Any]]


def compile_ahead(entries: _Entries) -> None:
    """In this order. Whatever the other process fails to leave in the cache is compiled here when it is needed."""
    missing = [entry for entry in entries if entry.program is None and not entry.elsewhere and not entry.path.exists()]
    if not missing or getattr(sys, "frozen", False):
        return
    with suppress(OSError):
        (folder := missing[0].path.parent).mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            helper = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *(entry.name for entry in missing)],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            for entry in missing:
                entry.elsewhere = threading.Event()
            threading.Thread(target=_follow, args=(helper, missing), daemon=True).start()


def _follow(helper: "subprocess.Popen[bytes]", entries: _Entries) -> None:
    """The helper writes a line for each. Once it has ended, reading returns at once."""
    with helper:
        for entry in entries:
            assert helper.stdout and entry.elsewhere
            helper.stdout.readline()
            entry.elsewhere.set()


def _end_with_the_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _help(names: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # These come first, since on Windows a blocked read holds up loading a library.
    entries = list(map(resolve_name, names))
    import_module("balance._native.lowering.functions")
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    for entry in entries:
        entry.prepare()
        print(flush=True)


if __name__ == "__main__":
    _help(sys.argv[1:])
