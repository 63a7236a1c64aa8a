"""The summary of a batch, and the few figures by which it compares its scenarios."""

from collections.abc import Sequence
from typing import NamedTuple

from balance._metrics.declaration import SHARE
from balance._report.page import TableView
from balance._results.result import Head, Result
from balance._results.text import Words, figure
from balance._studies.run import summary as run

TABLES = ()


class Part(run.Summary):
    label: str
    folder: str


class Summary(Head):
    unfinished: int
    scenarios: list[Part]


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


def side_by_side(result: Result[Summary], metrics: Sequence[str]) -> TableView:
    rows: list[list[Words]] = [
        [
            part["label"],
            f"{part['games']:,}",
            *(figure(part["metrics"][name], HEADLINES[name].unit) for name in metrics),
        ]
        for part in result.summary["scenarios"]
    ]
    return TableView("Side by side", ["Scenario", "Games", *(HEADLINES[name].title for name in metrics)], rows)


def main_tables(result: Result[Summary]) -> list[TableView]:
    return [side_by_side(result, ["seat_gap", "turns.mean", "unfinished.rate"])]
