"""The summary of `tune`."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from balance._results.result import Head, Interval, SecondOpinion, Weighed

TABLES = ("candidates",)


class Judged(Interval):
    metric: str
    players: int
    min: float | None
    max: float | None
    met: bool
    min_percent: NotRequired[float | None]  # of today's value, where that is how the bound was given
    max_percent: NotRequired[float | None]


class TheirJudged(Judged, Weighed):
    verdict: Literal["met", "missed", "undecided"]


class Opinions(SecondOpinion):
    metrics: dict[str, Weighed]
    targets: list[TheirJudged]
    stalls: bool
    met: bool
    command: str  # that tunes with the experts


class Entry(TypedDict):
    set: dict[str, Any]
    changed: dict[str, Any]
    distance: float
    status: str
    games: int
    unfinished: NotRequired[float]  # the share of its games
    targets: list[Judged]


class Summary(Head):
    set: dict[str, Any]  # the pick
    met: bool
    changed: dict[str, Any]
    was: dict[str, Any]
    distance: float
    confirmation: dict[str, int]
    metrics: dict[str, Interval]
    by_players: dict[str, dict[str, Interval]]
    targets: list[Judged]
    unchanged: list[Judged]
    runners_up: list[Entry]
    smaller_undecided: list[Entry]
    grid: int
    tried: int
    tried_all_smaller: bool
    tried_all: bool
    helped: NotRequired[bool]  # if not, the unchanged rules stand in for the pick
    today: NotRequired[list[Judged]]  # the unchanged rules on the search's seed, which relative targets rest on
    stalling: NotRequired[list[Entry]]
    shortlisted_from: NotRequired[int]  # the rule sets that the fast bots tried first, for slow bots to choose among
    second_opinion: NotRequired[Opinions]


def their_row(summary: Summary, row: Judged) -> TheirJudged | None:
    rows = summary["second_opinion"]["targets"] if "second_opinion" in summary else []
    return next((one for one in rows if (one["metric"], one["players"]) == (row["metric"], row["players"])), None)


def value_inside(row: Judged) -> bool:
    value, low, high = row["value"], row["min"], row["max"]
    return value is not None and (low is None or low <= value) and (high is None or value <= high)
