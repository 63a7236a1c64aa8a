"""Tuning with slow bots at a fixed cost: the fast bots shortlist, and only the most promising get more games."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from balance._errors import InputError
from balance._game.bots.scripts.bot import Bot
from balance._game.job import Job
from balance._metrics.measure import LEVEL
from balance._runner.session import Session
from balance._studies.tune.candidates import Candidate, Confirmation
from balance._studies.tune.gauge import Gauge
from balance._studies.tune.goals import Goals
from balance._studies.tune.search import Search
from balance._studies.tune.space import Point, Space

_FAST_GAMES, _FAST_BUDGET = 20_000, 1_000_000  # for a candidate, and in all


class Race(NamedTuple):
    rounds: Sequence[tuple[int, int]]  # how many candidates play, and by what their games are divided

    @classmethod
    def of(cls, jobs: float) -> "Race":
        """Where one candidate takes many `jobs`, a long race would leave too few games to confirm its winner."""
        return cls(((32, 16), (8, 4), (3, 1)) if jobs <= 8 else ((6, 4),))

    @property
    def starters(self) -> int:
        return self.rounds[0][0]

    @property
    def cost(self) -> float:
        """In candidates' games. Today's rules are played twice, and the winner once more."""
        return sum(kept / share for kept, share in self.rounds) + 3

    def run(self, search: Search, shortlist: Sequence[Point]) -> Confirmation:
        """The smallest changes fill any places that the shortlist leaves."""
        points = dict.fromkeys([*shortlist, *itertools.islice(search.space.nearest_first(), self.starters)])
        running = search.enter(list(points)[: min(self.starters, search.trials)])
        if not running:
            raise InputError("--vary: none of the rule sets tried can be played. Narrow the ranges.")
        for kept, share in self.rounds:
            search.look(running[:kept], max(search.games // share, 1))
            looked = {one.point for one in running[:kept]}
            running = _still_in([one for one in search.ranking() if one.point in looked])
        return search.confirm(running[0])


def _still_in(ranked: list[Candidate]) -> list[Candidate]:
    """Without those that cannot win: a sure miss while another may hit, and any change past one that surely hits."""
    best = ranked[0]
    if best.status == "met":
        return [best, *(one for one in ranked if one.status == "undecided" and one.distance < best.distance)]
    return [one for one in ranked if one.status == "undecided"] or ranked


def _fast(job: Job) -> Job:
    return replace(job, bots=(Bot("balanced"),) * len(job.bots), games=_FAST_GAMES)


def shortlist(
    session: Session, space: Space, goals: Goals, jobs: Sequence[Job], trials: int, places: int
) -> tuple[list[Point], int]:
    """The fast bots' best, and how many rule sets they tried. They have no say on a line-up, or in a small grid."""
    if space.size <= places or len(jobs[0].roles) > 1 or any("bot" in goal.metric.family.axes for goal in goals.each):
        return [], 0
    jobs = list(map(_fast, jobs))
    today = [one.usual for one in Gauge(session, goals.names).metrics(jobs, LEVEL, "Shortlisting with the fast bots")]
    try:
        search = Search(session, space, goals.against(jobs, today), jobs[0], trials, _fast, label="Shortlisting")
    except InputError:  # a percentage of something that the fast bots never do
        return [], 0
    search.explore(_FAST_BUDGET)
    best = [one.point for one in search.ranking() if one.games]
    # Stronger play may need a step more than the fast bots' best, where their search had no cause to go.
    beside = [point for first in best[:1] for point in space.neighbours(first)]
    return list(dict.fromkeys([*best[: places * 2 // 3], *beside, *best]))[:places], len(best)
