"""What a page is made of. All text is plain: the shell escapes it, and shows `backticked` words as code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from balance._metrics.declaration import SHARE
from balance._results.text import Words, figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# In inches. Narrow plots stand two abreast and stay legible on a phone; wider ones take a row and scroll there.
NARROW, WIDE = 4.6, 9.4


@dataclass(frozen=True)
class Plot:
    name: str  # what a Finding links to, and the stem of its PNG file
    caption: Words
    draw: Callable[["Figure"], None]
    size: tuple[float, float] = (NARROW, 3.0)


@dataclass(frozen=True)
class TableView:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Words]]
    folded: bool = False  # shown on a click, for detail that most readers pass over


@dataclass(frozen=True)
class Section:
    title: str
    text: Words | list[Words] = ""  # a paragraph, or several
    plots: Sequence[Plot] = ()
    tables: Sequence[TableView] = ()
    games: Mapping[str, Any] | None = None  # for the game viewer


def size_for_rows(rows: int, width: float = NARROW) -> tuple[float, float]:
    """The size of a plot with that many dots, bars or rows of cells."""
    return width, min(1.15 + 0.25 * max(rows, 2), 40.0)


def cell(estimate: Mapping[str, Any] | None, unit: str = "", *, change: bool = False) -> Words:
    """Without the unit's name, which a table states once."""
    known = estimate is not None and estimate["value"] is not None
    return figure(estimate or {}, unit if unit == SHARE else "", change=change) if known else "-"
