"""Files to text, whatever editor saved them."""

import codecs
import os
import unicodedata
from pathlib import Path

from balance._errors import InputError
from balance._files.bounds import in_bounds
from balance._files.words import described
from balance._limits import MAX_FILE_BYTES

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def exists(path: Path) -> bool:
    """Whether there is a file to read, even for names that the system rejects."""
    try:
        return path.exists() and not path.is_dir()
    except (OSError, ValueError):
        return False


def as_path(argument: str, value: object, of: str = "a file") -> Path:
    """An argument of a public function."""
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{argument} must be the path of {of}, not {described(value)}.")
    return Path(value)


def path_from(folder: Path, written: str) -> Path:
    """A path that a file in `folder` names, perhaps with Windows separators."""
    path = in_bounds(folder / written)
    return path if exists(path) else in_bounds(folder / written.replace("\\", "/"))


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    in_bounds(path)
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if len(content) > limit:
        raise InputError(f"{path}: the file is larger than the limit of {limit:,} bytes.")
    return content


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def decode(content: bytes, source: str) -> str:
    """Text with plain newlines and composed accents."""
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(f"{source}, line {line}: this is not {encoding} text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise InputError(f"{source}: this is not a text file. Save it as plain UTF-8 text.")
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:200]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    # A file with any accent in UTF-8 is damaged UTF-8, which Windows-1252 would silently garble.
    is_utf8 = content.isascii() or not content.decode("utf-8", "ignore").isascii()
    return "utf-8" if is_utf8 else "cp1252"
