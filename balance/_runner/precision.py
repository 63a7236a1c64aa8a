"""How many games give win-rate intervals of a wanted width.

The rule looks only at the width of intervals, never at where they lie, so stopping by it leaves them honest.
"""

import math
import numbers
from collections.abc import Iterator

from balance._errors import InputError
from balance._game.job import Job, whole_number
from balance._game.tally import Tally
from balance._limits import MAX_GAMES

DEFAULT_MAX_GAMES = 10_000_000
FIRST_GAMES = 1_000  # enough to tell roughly how many more are needed
_QUANTILE = 1.96
_SPARE = 1.02  # so that one more step is usually the last
_HOPELESS = 10_000  # games without a winner, after which no win rate is to be had


def check_precision(half_width: object) -> float:
    if isinstance(half_width, bool) or not isinstance(half_width, numbers.Real) or not 0 < float(half_width) < 0.5:
        raise InputError(
            f"precision (--precision) is {half_width!r}; give a share above 0 and below 0.5, "
            "such as 0.002 for 0.2 points either way."
        )
    return float(half_width)


def precision_goal(precision: float | None, max_games: int | None) -> tuple[float, int] | None:
    """The half-width and the cap on games, if a precision is asked for."""
    if precision is None:
        if max_games is not None:
            raise InputError("max_games (--max-games) caps --precision. For a fixed number of games, use --games.")
        return None
    cap = DEFAULT_MAX_GAMES if max_games is None else whole_number("max_games", max_games, 1, MAX_GAMES)
    return check_precision(precision), cap


def games_needed(job: Job, tally: Tally, half_width: float) -> float:
    """An estimate of the games needed in all. It is no more than `tally.games` once the intervals are narrow enough."""
    if not tally.finished:
        return _HOPELESS
    growth = max(
        _trials_needed(wins / trials, half_width * places) / trials for wins, trials, places in _rates(job, tally)
    )
    return tally.games if growth <= 1 else tally.games * growth * _SPARE + 1


def _rates(job: Job, tally: Tally) -> Iterator[tuple[int, int, int]]:
    """Wins, trials, and the places that share those wins."""
    for wins in tally.total("seat_wins")[: len(job.bots)]:
        yield wins, tally.finished, 1
    for wins, trials in zip(tally.total("colour_wins"), tally.total("colour_places"), strict=True):
        if trials:
            yield wins, trials, 1
    for role, wins in zip(job.roles, tally.total("role_wins"), strict=False):
        yield wins, tally.finished, sum(bot.name == role for bot in job.bots)


def _trials_needed(share: float, half_width: float) -> float:
    """Wilson's interval ends at the rates p that lie z * sqrt(p (1 - p) / n) away, and reaches further towards 1/2."""
    end = min(min(share, 1 - share) + half_width, 0.5)
    reach = _QUANTILE * math.sqrt(end * (1 - end)) / max(half_width, 1e-9)
    return reach**2
