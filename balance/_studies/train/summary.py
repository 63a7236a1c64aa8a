"""The summary of `train`."""

from typing import NotRequired

from typing_extensions import TypedDict

from balance._results.result import Head, Interval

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
    networks: NotRequired[str]  # the file of a trained expert, beside its script
    metrics: dict[str, Interval]
