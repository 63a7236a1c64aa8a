"""The summary of `tournament`, and the tables that show it."""

import itertools

from balance._metrics.declaration import SHARE
from balance._report.page import TableView
from balance._results.result import Head, Interval, Result
from balance._results.text import Words, figure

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


def main_tables(result: Result[Summary]) -> list[TableView]:
    summary, rows = result.summary, list[list[Words]]()
    rates = {bot: figure(summary["metrics"][f"win_rate.bot.{bot}"], SHARE) for bot in summary["ranking"]}
    ranks: list[list[Words]] = [[str(rank), bot, rates[bot]] for rank, bot in enumerate(rates, 1)]
    pairs = {(row["bot"], row["rival"]): row for row in summary["matchups"]}
    for bot, rival in itertools.combinations(summary["ranking"], 2):
        row, back = pairs[bot, rival], pairs[rival, bot]
        verdict = "beats it" if row["beats"] else "loses to it" if back["beats"] else "no clear edge"
        alone = [figure((side["alone"], side["alone_low"], side["alone_high"]), SHARE) for side in (row, back)]
        rows.append([bot, rival, figure(row, SHARE), verdict, *alone])
    headers = ["Bot", "Rival", "Share of their wins", "Verdict", "Bot alone", "Rival alone"]
    return [TableView("Ranking", ["Rank", "Bot", "Wins per place"], ranks), TableView("Matchups", headers, rows)]
