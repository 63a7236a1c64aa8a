"""How many games to play by default, where a bot that looks ahead makes each game thousands of times slower."""

from collections.abc import Sequence
from statistics import fmean

from balance._game.bots.scripts.bot import Bot

_WORK = 5_000_000  # in games of scripted bots: a minute or two


def affordable_games(wanted: int, line_ups: Sequence[Sequence[Bot]]) -> int:
    """`wanted`, or fewer with a search bot. It depends on no clock, so results are the same on every machine."""
    effort = fmean(sum(bot.effort for bot in bots) for bots in line_ups)
    return max(min(wanted, int(_WORK / effort)), 1) if effort else wanted
