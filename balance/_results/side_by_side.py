"""The few figures by which a batch compares its scenarios, for the terminal, the table and the page alike."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from balance._metrics.declaration import SHARE
from balance._results.wording import figure


class Headline(NamedTuple):
    title: str
    subject: str  # of a sentence
    unit: str


HEADLINES = {
    "seat_gap": Headline("Seat gap", "the gap between the best and worst seats' win rates", SHARE),
    "win_rate.seat.1": Headline("First seat wins", "the first seat's win rate", SHARE),
    "turns.mean": Headline("Mean length", "the mean length of a game", "turns"),
    "unfinished.rate": Headline("Unfinished", "the share of unfinished games", SHARE),
    "shortage.rate": Headline("Bank runs dry", "the share of games in which the bank runs dry", SHARE),
}


def metric_text(summary: Mapping[str, Any], metric: str) -> str:
    return figure(**summary["metrics"][metric], unit=HEADLINES[metric].unit)


def side_by_side(runs: Sequence[Mapping[str, Any]], metrics: Sequence[str]) -> tuple[str, list[str], list[list[str]]]:
    """A title, headers and rows."""
    headers = ["Scenario", "Games", *(HEADLINES[metric].title for metric in metrics)]
    rows = [[run["label"], f"{run['games']:,}", *(metric_text(run, metric) for metric in metrics)] for run in runs]
    return "Side by side", headers, rows
