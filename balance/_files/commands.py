"""Commands to print, quoted so that they can be pasted into sh, cmd.exe and PowerShell alike."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable

_BARE = re.compile(r"[\w./:=+,-]+")
_READ_IN_QUOTES = re.compile(r'["$`!“”„]|%\w+%|\\\\|\\$')  # what one of the shells acts on, even in double quotes
_TAKE_TOML = ("--set", "--change", "--vary")
_PLAIN_STRING = re.compile(r'"([^"\'\\]*)"')


def command_line(words: Iterable[str]) -> str:
    line, previous = [], ""
    for word in words:
        if previous in _TAKE_TOML and "'" not in word and "\\" not in word:
            word = _PLAIN_STRING.sub(r"'\1'", word)  # TOML reads single quotes the same
        line.append(_quoted(word))
        previous = word
    return " ".join(line)


def _quoted(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    if not _READ_IN_QUOTES.search(word):
        return f'"{word}"'
    # No one spelling serves every shell, so take this system's.
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)
