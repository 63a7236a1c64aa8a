"""The summary of `tournament`."""

from balance._results.result import Head, Interval

TABLES = ("matchups", "uses")


class Matchup(Interval):
    """The bot's share of the games that one of the two wins."""

    bot: str
    rival: str
    beats: bool
    alone: float | None  # its win rate at a table of the rival
    alone_low: float | None
    alone_high: float | None


class Summary(Head):
    unfinished: int
    line_ups: int
    ranking: list[str]
    dominant: str | None
    cycle: list[str]
    matchups: list[Matchup]
    metrics: dict[str, Interval]
