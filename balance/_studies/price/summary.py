"""The summary of `price`."""

from typing import NotRequired

from typing_extensions import TypedDict

from balance._results.result import Head, Interval, SecondOpinion, Weighed

TABLES = ()


class CostTried(Interval):
    cost: int
    games: int


class Entry(TypedDict):
    cost: int
    unit: str
    key: str
    used: Interval
    ban_effect: Interval
    gold: Interval  # the ban effect in starting gold
    break_even: int | str
    scan: list[CostTried]
    flag: str | None
    games: NotRequired[int]  # of its ban at today's cost
    group: NotRequired[str]
    peer_effect: NotRequired[float | None]  # the median ban effect of the others in its group


class Opinions(SecondOpinion):
    prices: dict[str, Weighed]  # of each ban effect
    used: dict[str, Weighed]


class Summary(Head):
    unfinished: int
    tolerance: float
    gold: Interval  # the win rate that one more starting gold brings
    prices: dict[str, Entry]
    second_opinion: NotRequired[Opinions]


def scan_plot(item: str) -> str:
    """The name of the plot of its worth at each cost."""
    return f"worth-{item}"
