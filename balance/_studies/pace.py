"""How many games to play by default, where a stronger bot makes each game far slower."""

from collections.abc import Sequence
from statistics import fmean

from balance._game.bots.scripts.bot import Bot
from balance._game.scenario.model import Run

_WORK = 5_000_000  # in games of scripted bots: a minute or two
DEFAULT_GAMES = Run().games


def affordable_games(wanted: int, line_ups: Sequence[Sequence[Bot]], jobs: float = 1) -> int:
    """`wanted`, or fewer if slow bots play that many `jobs`. No clock has a say, so every machine plays the same."""
    effort = fmean(sum(bot.effort for bot in bots) for bots in line_ups)
    return max(min(wanted, int(_WORK / effort / jobs)), 1) if effort else wanted
