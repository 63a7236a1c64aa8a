"""A log file as numbered JSON values, a line at a time, so that a log of any length fits in memory."""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from balance._errors import InputError
from balance._limits import MAX_FILE_BYTES

STANDARD_INPUT = "-"
_PADDING = " \t\n\ufeff\x1a"  # files joined by `cat` have byte-order marks inside; some editors end with Ctrl-Z


def read_lines(path: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    if path == STANDARD_INPUT:
        yield from _lines(sys.stdin.buffer)
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 (only opening is guarded)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    with stream:
        yield from _lines(stream)


def _lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    encoding = json.detect_encoding(cast(io.BufferedReader, stream).peek(4)[:4])
    text = io.TextIOWrapper(stream, encoding, errors="replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_FILE_BYTES + 1), ""), 1):
            if line.strip(_PADDING):
                yield number, line
    finally:
        text.detach()  # or it would close standard input


def _number(text: str) -> int | float:
    return int(value) if (value := float(text)).is_integer() else value


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(fields := dict(pairs)) < len(pairs):
        seen: set[str] = set()
        for name, _ in pairs:
            if name in seen:
                raise InputError(f"the field {json.dumps(name[:80])} appears twice in one object. Keep one.")
            seen.add(name)
    return fields


def parse_json(line: str) -> object:
    if len(line) > MAX_FILE_BYTES:
        raise InputError(f"the line is longer than the limit of {MAX_FILE_BYTES:,} characters.")
    try:
        return json.loads(line.strip(_PADDING), parse_float=_number, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not JSON ({error.msg.removesuffix(' at')} at character {error.colno}). "
            "A log has one whole JSON object on each line."
        ) from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("the JSON holds a number that is too long, or is nested too deeply.") from None
