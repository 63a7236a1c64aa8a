"""The summary of a run."""

from typing import NotRequired

from balance._results.result import Head, Interval, SecondOpinion, Weighed

TABLES = ("game_length", "rules", "board", "bots")


class Opinions(SecondOpinion):
    metrics: dict[str, Weighed]


class Summary(Head):
    unfinished: int
    metrics: dict[str, Interval]
    second_opinion: NotRequired[Opinions]
