"""How many games to play by default, where a bot that looks ahead makes each game thousands of times slower."""

from collections.abc import Sequence
from statistics import fmean

from balance._game.bots.scripts.bot import Bot

_GAMES_PER_PLAYOUT = 40  # about the decisions of one player's game, each of which spends the whole budget
_WORK = 5_000_000  # in games of scripted bots: a minute or two


def affordable_games(wanted: int, line_ups: Sequence[Sequence[Bot]]) -> int:
    """`wanted`, or fewer with a search bot. It depends on no clock, so results are the same on every machine."""
    playouts = fmean(sum(bot.budget for bot in bots if bot.engine == "search") for bots in line_ups)
    return max(min(wanted, int(_WORK / (_GAMES_PER_PLAYOUT * playouts))), 1) if playouts else wanted
