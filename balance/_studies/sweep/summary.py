"""The summary of `sweep`."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from balance._results.result import Head, Interval, SecondOpinion, Weighed

TABLES = ()


class Point(TypedDict):
    set: dict[str, Any]
    players: int
    bots: list[str]
    games: int
    unfinished: int
    metrics: dict[str, Interval]


class TheirPoint(TypedDict):
    set: dict[str, Any]
    metrics: dict[str, Weighed]


class Opinions(SecondOpinion):
    points: list[TheirPoint]


class Summary(Head):
    vary: dict[str, list[Any]]
    points: list[Point]
    second_opinion: NotRequired[Opinions]


def their_points(summary: Summary) -> list[TheirPoint]:
    return summary["second_opinion"]["points"] if "second_opinion" in summary else []


def varied_keys(summary: Summary) -> list[str]:
    """Those with several values, or else the first."""
    return [key for key, values in summary["vary"].items() if len(values) > 1] or list(summary["vary"])[:1]
