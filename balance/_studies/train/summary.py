"""The summary of `train`, and the table that shows it."""

from typing import cast

from typing_extensions import TypedDict

from balance._report.page import TableView
from balance._results.result import Result
from balance._results.summary import Head, Interval
from balance._results.text import figure

TABLES = ("uses", "training", "weights")


class Side(TypedDict):
    name: str
    win_rate: Interval


class Summary(Head):
    unfinished: int
    training_games: int
    untrained: Side
    trained: Side
    gain: Interval
    exploit: bool
    script: str
    metrics: dict[str, Interval]


def summary_of(result: Result) -> Summary:
    return cast(Summary, result.summary)


def main_tables(result: Result) -> list[TableView]:
    sides = ("untrained", "trained")
    rows = [
        [row["item"], *(figure((row[side], row[f"{side}_low"], row[f"{side}_high"])) for side in sides)]
        for row in result.tables["uses"].to_dict("records")
    ]
    return [TableView("Uses per game", ["Item", *(result.summary[side]["name"] for side in sides)], rows)]
