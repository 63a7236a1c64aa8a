"""The colours of plots and boards, each as #rrggbb."""

from collections.abc import Sequence

INK, MUTED, FAINT, WHITE = "#1f2933", "#5f6b76", "#e4e7ea", "#ffffff"
# Okabe and Ito's palette, which colour-blind readers can tell apart. No plot relies on colour alone.
BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#98a2ab"
RED_INK = "#a84a00"  # dark enough for text
PLAYER_COLOURS = {"red": "#c8321f", "blue": "#1565b8", "green": "#4cbf8f", "yellow": "#efc319"}
SEQUENTIAL = ("#f7f9fb", "#8fc0df", BLUE, "#08304f")
DIVERGING = ("#b35806", "#f3c78b", "#f7f7f7", "#9cc7e2", "#08599c")


def rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    return red, green, blue


def ink_on(colour: str) -> str:
    """The text colour that can be read on that ground."""
    red, green, blue = rgb(colour)
    return WHITE if 0.3 * red + 0.59 * green + 0.11 * blue < 0.55 else INK


def shade(scale: Sequence[str], share: float) -> str:
    """The colour that far along a scale, from 0 to 1."""
    place = min(max(share, 0), 1) * (len(scale) - 1)
    at = min(int(place), len(scale) - 2)
    mixed = (a + (b - a) * (place - at) for a, b in zip(rgb(scale[at]), rgb(scale[at + 1]), strict=True))
    return "#" + bytes(round(255 * channel) for channel in mixed).hex()
