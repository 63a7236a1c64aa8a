"""The summary of `train`, and the table that shows it."""

from typing_extensions import TypedDict

from balance._report.page import TableView
from balance._results.result import Head, Interval, Result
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


def main_tables(result: Result[Summary]) -> list[TableView]:
    sides = ("untrained", "trained")
    rows = [
        [row["item"], *(figure((row[side], row[f"{side}_low"], row[f"{side}_high"])) for side in sides)]
        for row in result.tables["uses"].to_dict("records")
    ]
    return [
        TableView(
            "Uses per game", ["Item", result.summary["untrained"]["name"], result.summary["trained"]["name"]], rows
        )
    ]
