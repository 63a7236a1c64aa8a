"""The summary of a batch, and the few figures by which it compares its scenarios."""

from balance._results.result import Head
from balance._studies.run import summary as run

TABLES = ()


class Part(run.Summary):
    label: str
    folder: str


class Summary(Head):
    unfinished: int
    scenarios: list[Part]


HEADLINES = ("seat_gap", "win_rate.seat.1", "turns.mean", "unfinished.rate", "shortage.rate")
