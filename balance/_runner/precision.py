"""Playing in steps, until win-rate intervals have a wanted width.

The rule looks only at the width of intervals, never at where they lie, so stopping by it leaves them honest.
"""

import math
import numbers
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from balance._errors import InputError
from balance._game.job import Job, whole_number
from balance._game.tally import Tally
from balance._limits import MAX_GAMES
from balance._runner.session import Session

DEFAULT_MAX_GAMES = 10_000_000
FIRST_GAMES = 1_000  # enough to tell roughly how many more are needed
_QUANTILE = 1.96
_SPARE = 1.02  # so that one more step is usually the last
_HOPELESS = 10_000  # games without a winner, after which no win rate is to be had


Sides = list[tuple[Job, Tally]]


class Precision(NamedTuple):
    half_width: float
    max_games: int


def precision_goal(precision: float | None, max_games: int | None) -> Precision | None:
    if precision is None:
        if max_games is not None:
            raise InputError("max_games (--max-games) caps --precision. For a fixed number of games, use --games.")
        return None
    cap = DEFAULT_MAX_GAMES if max_games is None else whole_number("max_games", max_games, 1, MAX_GAMES)
    if isinstance(precision, bool) or not isinstance(precision, numbers.Real) or not 0 < float(precision) < 0.5:
        raise InputError(
            f"precision (--precision) is {precision!r}; give a share above 0 and below 0.5, "
            "such as 0.002 for 0.2 points either way."
        )
    return Precision(float(precision), cap)


def play_in_steps(
    session: Session,
    jobs: Sequence[Job],
    label: str,
    goal: Precision | None,
    *,
    needed: Callable[[Sides, float], float] | None = None,
    preview: Callable[[Sides], None] | None = None,
    keep: bool = False,
) -> Sides:
    """Play the jobs, and for a `goal` add games until no more are `needed`: by default, for each job's win rates.

    All jobs get as many games as the most demanding needs, so that they stay paired. `preview` sees the earlier steps.
    """
    if not goal and not (preview and len({job.games for job in jobs}) == 1):
        return list(zip(jobs, session.play(jobs, label, keep=keep), strict=True))
    cap = goal.max_games if goal else jobs[0].games
    played, wanted = 0, min(jobs[0].games if goal else FIRST_GAMES // jobs[0].effort + 1, cap)
    sides: Sides = [(job, Tally()) for job in jobs]
    while wanted > played:
        if played and preview:
            preview(sides)
        more = session.play([replace(job, first=played, games=wanted - played) for job in jobs], label, keep=keep)
        played, sides = wanted, [(replace(job, games=wanted), tally + more.pop(0)) for job, tally in sides]
        wanted = math.ceil(min((needed or _most_needed)(sides, goal.half_width) if goal else 3 * played, cap))
    return sides


def _most_needed(sides: Sides, half_width: float) -> float:
    return max(games_needed(job, tally, half_width) for job, tally in sides)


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
