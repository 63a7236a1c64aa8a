"""A tournament's question, what it played, and its tables."""

import itertools

from balance._game.scenario.wording.names import counted, listed
from balance._metrics.declaration import SHARE
from balance._report.page import Facts, TableView
from balance._results.result import Result
from balance._results.text import Words, figure
from balance._studies.naming import game_name
from balance._studies.played import facts, games_text
from balance._studies.tournament.summary import Summary


def question(result: Result[Summary]) -> str:
    return f"Which way of playing wins {game_name(result.scenario)}?"


def played(result: Result[Summary]) -> Facts:
    summary = result.summary
    games = f"{games_text(summary['games'], summary['unfinished'])}, over {counted(summary['line_ups'], 'line-up')}"
    return facts(result, bots=[listed(summary["ranking"])], games=[games])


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
    headers = [
        "Bot",
        "Rival",
        "The bot's share of their wins",
        "Verdict",
        "The bot, alone among rivals",
        "The rival, alone among bots",
    ]
    return [TableView("Ranking", ["Rank", "Bot", "Win rate"], ranks), TableView("Matchups", headers, rows)]
