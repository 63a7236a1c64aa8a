"""The type of plots: DejaVu Sans, which comes with matplotlib, or a font of this computer for names that it lacks."""

import functools
import importlib.util
import re
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SCALE = 2  # pixels of a picture for each pixel of a page
_SURELY_THERE = re.compile("[ -\u017f\u2013\u2019−“”…→✚◆]*")
_LIKELY = re.compile(
    "NotoSansCJK-R|SourceHanSans|PingFang|Hiragino|AppleSDGothic|msyh|YuGoth|malgun|wqy", re.IGNORECASE
)


@functools.cache
def _own_font(bold: bool) -> str:
    # Found without importing matplotlib, which takes about as long as drawing a whole report.
    spec = importlib.util.find_spec("matplotlib")
    assert spec is not None and spec.origin is not None
    return str(Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf" / f"DejaVuSans{'-Bold' if bold else ''}.ttf")


@functools.cache
def _system_fonts() -> list[str]:
    from matplotlib.font_manager import findSystemFonts

    return sorted(findSystemFonts(), key=lambda path: (not _LIKELY.search(path), path))


@functools.lru_cache(maxsize=32)
def _letters_of(path: str) -> frozenset[int]:
    from matplotlib.ft2font import FT2Font

    with suppress(OSError, RuntimeError):  # a font that cannot be read, or that has only fixed sizes
        ImageFont.truetype(path, 12)
        return frozenset(FT2Font(path).get_charmap())
    return frozenset()


@functools.lru_cache(maxsize=1024)
def _font_with(letters: frozenset[int], bold: bool) -> str | None:
    if letters <= _letters_of(_own_font(bold)):
        return _own_font(bold)
    return next((path for path in _system_fonts() if letters <= _letters_of(path)), None)


def font_file(text: str, bold: bool = False) -> str | None:
    """None if no font of this computer has all its letters."""
    return _own_font(bold) if _SURELY_THERE.fullmatch(text) else _font_with(frozenset(map(ord, text)), bold)


@functools.cache
def _open(path: str, size: float, is_simple: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, round(size * SCALE), layout_engine=ImageFont.Layout.BASIC if is_simple else None)


def _font(text: str, size: float, bold: bool) -> ImageFont.FreeTypeFont:
    return _open(font_file(text, bold) or _own_font(bold), size, bool(_SURELY_THERE.fullmatch(text)))


def width_of(text: str, size: float, bold: bool = False) -> float:
    return _font(text, size, bold).getlength(text) / SCALE


@functools.lru_cache(maxsize=2048)
def stencil(text: str, size: float, bold: bool) -> Image.Image:
    """The text in white on black, with the middle of its line at half the height."""
    font, height = _font(text, size, bold), round(1.6 * size * SCALE)
    image = Image.new("L", (round(font.getlength(text)) + 2, height))
    ImageDraw.Draw(image).text((1, round(height / 2 + 0.36 * size * SCALE)), text, 255, font, anchor="ls")
    return image


def wrap(text: str, width: float, size: float, bold: bool = False, most: int = 3) -> list[str]:
    """Lines that fit the width. If there are too many the middle goes, as long names tend to differ at their ends."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    if len(lines := _lines(text, width, size, bold)) <= most:
        return lines
    kept = min(sum(map(len, lines[:most])), len(text))
    while len(lines) > most and kept:
        kept -= 1
        lines = _lines(f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}", width, size, bold)
    return lines


def _lines(text: str, width: float, size: float, bold: bool) -> list[str]:
    if width_of(text, size, bold) <= width:
        return [text]
    lines = [""]
    for word in text.split(" "):
        if width_of(longer := f"{lines[-1]} {word}".lstrip(), size, bold) <= width:
            lines[-1] = longer
        elif width_of(word, size, bold) <= width:
            lines.append(word)
        else:
            lines += [""] * bool(lines[-1])
            for letter in word:
                lines += [""] * (bool(lines[-1]) and width_of(lines[-1] + letter, size, bold) > width)
                lines[-1] += letter
    return lines
