"""The targets at each player count, and how figures are judged against them."""

import fnmatch
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from balance._game.job import Job
from balance._metrics.catalogue import require_metrics
from balance._metrics.declaration import SHARE, Metric
from balance._metrics.intervals import NOT_KNOWN, Estimate
from balance._studies.bans import PREFIX, banned_items
from balance._studies.metric_choice import job_targets
from balance._studies.tune.targets import Bounds, Target, read_targets

STALLS = "unfinished.rate"
UNMEASURED_MISS, _STALLING_MISS = 1e6, 1e5
_STALLS_SHARE = 4

Estimates = dict[str, Estimate]
Status = Literal["met", "missed", "stalls", "undecided", "unconfirmed", "unplayable"]


class Goal(NamedTuple):
    """One target at one player count."""

    table: int  # the index of the player count
    metric: Metric
    target: Target
    bounds: Bounds = Bounds()
    scale: float = 1  # misses are added up in these units

    @property
    def is_relative(self) -> bool:
        return self.metric.unit != SHARE and self.target.percent != Bounds()

    def of(self, estimates: Sequence[Estimates]) -> Estimate:
        return estimates[self.table].get(self.metric.name, NOT_KNOWN)

    def judged(self, estimates: Sequence[Estimates], jobs: Sequence[Job]) -> dict[str, Any]:
        """A row of the summary."""
        aim = {"metric": self.metric.name, "players": len(jobs[self.table].bots), **self.bounds._asdict()}
        relative = (
            {f"{side}_percent": end for side, end in self.target.percent._asdict().items()} if self.is_relative else {}
        )
        return aim | self.of(estimates)._asdict() | {"met": self.bounds.holds(self.of(estimates))} | relative


def _spelled_out(given: Mapping[str, Target], known: Collection[str]) -> dict[str, Target]:
    """A name with * stands for every metric that it matches, but those that have a target of their own."""
    found: dict[str, Target] = {}
    for pattern, target in given.items():
        names = [name for name in known if fnmatch.fnmatchcase(name, pattern)] if "*" in pattern else []
        found |= {name: given.get(name, target) for name in names or [pattern]}
    return found


def most_stalls(job: Job, today: Estimate) -> float:
    """The largest share of unfinished games that counts as no more than today's."""
    return max(today.value + job_targets(job)[STALLS].tolerance(job.scenario, today.value), today.high)


@dataclass(frozen=True)
class Goals:
    each: Sequence[Goal]
    most_stalls: Sequence[float] = ()  # by player count. Most metrics leave stalled games out, and so flatter them

    @classmethod
    def read(cls, given: Mapping[str, Target], jobs: Sequence[Job]) -> "Goals":
        """A target applies at each player count that has its metric: seat 4 needs four players."""
        catalogues = list(map(job_targets, jobs))
        own = [read_targets({name: aim.model_dump() for name, aim in job.scenario.targets.items()}) for job in jobs]
        known = dict.fromkeys(name for catalogue in catalogues for name in catalogue)
        given = _spelled_out(given, known)
        require_metrics([name for wanted in (*own, given) for name in wanted], known, "targets")
        goals = [
            Goal(table, catalogue[name], target)
            for table, catalogue in enumerate(catalogues)
            for name, target in {**own[table], **given}.items()
            if name in catalogue
        ]
        return cls(
            [
                goal if goal.is_relative else goal._replace(bounds=goal.target.bounds(goal.metric.name, 1))
                for goal in goals
            ]
        )

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(goal.metric.name for goal in self.each))

    @property
    def bans(self) -> int:
        return len(banned_items(self.names))

    @property
    def jobs_each(self) -> float:
        """How many jobs it takes to measure a rule set at one player count."""
        return self.bans + self.plain_games(_STALLS_SHARE) / _STALLS_SHARE

    def plain_games(self, games: int) -> int:
        """Of those without a ban. Where all targets are on bans, a few tell whether a rule set stalls."""
        return games if len(self.names) > self.bans else max(games // _STALLS_SHARE, 1)

    def without_bans(self) -> "Goals":
        return Goals([goal for goal in self.each if not goal.metric.name.startswith(PREFIX)], self.most_stalls)

    def against(self, jobs: Sequence[Job], today: Sequence[Estimates]) -> "Goals":
        """With the bounds that today's figures give."""
        each = []
        for goal in self.each:
            bounds = goal.target.bounds(goal.metric.name, goal.of(today).value if goal.is_relative else 1)
            if goal.is_relative:  # to four digits, so that the bound can be read and typed
                bounds = Bounds(*(float(f"{end:.4g}") for end in bounds))
            untuned = jobs[goal.table].scenario.model_copy(update={"tolerances": {}})
            each.append(
                goal._replace(bounds=bounds, scale=goal.metric.tolerance(untuned, next(filter(math.isfinite, bounds))))
            )
        allowed = {goal.table for goal in each if goal.metric.name == STALLS}
        most = [1.0 if table in allowed else most_stalls(job, today[table][STALLS]) for table, job in enumerate(jobs)]
        return Goals(each, most)

    def status(self, estimates: Sequence[Estimates]) -> Status:
        if any(goal.bounds.rules_out(goal.of(estimates)) for goal in self.each):
            return "missed"
        if self.stalls(estimates, "low"):
            return "stalls"
        met = all(goal.bounds.holds(goal.of(estimates)) for goal in self.each)
        return "met" if met and not self.stalls(estimates) else "undecided"

    def stalls(self, estimates: Sequence[Estimates], bound: str = "value") -> bool:
        return any(
            getattr(found[STALLS], bound) > most for found, most in zip(estimates, self.most_stalls, strict=True)
        )

    def closeness(self, estimates: Sequence[Estimates]) -> tuple[float, float]:
        """The sum of the misses, and the largest, which is negative if every value lies inside its target."""
        misses = [goal.bounds.excess(goal.of(estimates).value) / goal.scale for goal in self.each]
        misses = [UNMEASURED_MISS if math.isnan(miss) else miss for miss in misses]
        return sum(max(miss, 0.0) for miss in misses) + _STALLING_MISS * self.stalls(estimates), max(misses)

    def is_nearer(self, pick: Sequence[Estimates], today: Sequence[Estimates]) -> bool:
        """Whether the pick misses by less than today's rules do, by more than chance could make up."""
        noise = [
            (found.high - found.low) / 2 / goal.scale
            for goal in self.each
            if any(goal.bounds.excess(goal.of(side).value) > 0 for side in (pick, today))
            for found in (goal.of(pick), goal.of(today))
        ]
        return self.closeness(today)[0] - self.closeness(pick)[0] > math.hypot(*noise)
