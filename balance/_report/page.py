"""What a page is made of. All text is plain: the shell escapes it, and shows `backticked` words as code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from balance._metrics.declaration import SHARE
from balance._results.text import POINTS, Words, figure

if TYPE_CHECKING:
    from balance._report.canvas import Canvas

Facts = dict[str, list[Words]]  # under "What was played": each term, and its lines


@dataclass(frozen=True)
class Plot:
    name: str  # what a Finding links to, and the stem of its PNG file
    title: str
    caption: Words
    draw: Callable[["Canvas"], None]  # all below the title
    folded: bool = False  # shown on a click, unless a finding links to it


@dataclass(frozen=True)
class TableView:
    title: str
    headers: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    folded: bool = False  # shown on a click, for detail that most readers pass over


@dataclass(frozen=True)
class Section:
    title: str
    text: Words | list[Words] = ""  # a paragraph, or several
    plots: Sequence[Plot] = ()
    tables: Sequence[TableView] = ()
    games: Mapping[str, Any] | None = None  # for the game viewer


def for_look_up(*plots: Plot) -> list[Plot]:
    return [replace(plot, folded=True) for plot in plots]


def cell(estimate: Mapping[str, Any] | None, unit: str = "", *, change: bool = False) -> Words:
    """Without the unit's name, which a table states once."""
    known = estimate is not None and estimate["value"] is not None
    return figure(estimate or {}, unit if unit in (SHARE, POINTS) else "", change=change) if known else "–"
