"""What a thing is worth: the win rate that one player loses when banned from it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from balance._game.bots.scripts.vocabulary import power_item
from balance._game.job import Job
from balance._game.tally import Tally
from balance._limits import COLOURS
from balance._metrics.intervals import UNKNOWN, Array, Estimate, Ratio, normal_quantile, variance_of
from balance._metrics.measure import LEVEL
from balance._runner.session import Session
from balance._studies.metric_choice import job_targets

PREFIX = "ban_effect."  # of its name as a target
NOT_KNOWN = Estimate(UNKNOWN, UNKNOWN, UNKNOWN)


class Ban(NamedTuple):
    """One player's wins and the finished games, by group of games: with the ban, and in the same games without it."""

    banned: Array
    twin: Array | None
    fair: float | None  # what the twin is known to win, where all players are the same bot

    @property
    def finished(self) -> int:
        """Of the games without the ban."""
        return 0 if self.twin is None else int(self.twin[1].sum())

    def plus(self, more: "Ban") -> "Ban":
        twin = None if self.twin is None or more.twin is None else self.twin + more.twin
        return Ban(self.banned + more.banned, twin, self.fair)

    def _ways(self) -> dict[str, tuple[float, float]]:
        """Each way to measure the loss, with its value and variance."""
        banned, ways = Ratio(*self.banned), {}
        if banned.groups > 1 and self.fair is not None:
            ways["fair"] = self.fair - banned.value, banned.value * (1 - banned.value) / banned.per
        if self.twin is not None and (groups := min(banned.groups, (twin := Ratio(*self.twin)).groups)) > 1:
            ways["paired"] = twin.value - banned.value, variance_of(twin.influence - banned.influence, groups)
        return ways

    @property
    def needs_twin(self) -> bool:
        """Whether the twin's games narrow the interval more than as many more games with the ban would."""
        ways = self._ways()
        return self.fair is None or ("paired" in ways and 2 * ways["paired"][1] < ways["fair"][1])

    def effect(self, level: float = LEVEL) -> Estimate:
        """The win rate that the ban costs, measured in the way that gives the narrower interval."""
        if not (ways := self._ways()):
            return NOT_KNOWN
        (value, variance), quantile = min(ways.values(), key=lambda way: way[1]), normal_quantile(level)
        # As in Wilson's interval, the second term allows for outcomes too rare to have been seen.
        reach = quantile * math.sqrt(variance + (quantile / int(self.banned[1].sum())) ** 2)
        return Estimate(value, max(value - reach, -1.0), min(value + reach, 1.0))


def banned_items(names: Iterable[str]) -> list[str]:
    """The items whose ban effect is among these targets."""
    return [name.removeprefix(PREFIX) for name in dict.fromkeys(names) if name.startswith(PREFIX)]


def singled_out(job: Job, item: str | None) -> Job:
    """The first player, banned from the item if there is one, as a bot of its own that takes every seat in turn."""
    first, *others = job.bots
    bots = [replace(first, name="subject"), *(replace(bot, name=f"other {bot.name}") for bot in others)]
    banned = 0 if item is None else len(bots) if _fixed_holder(job, item) else 1
    return replace(job, bots=(*(replace(bot, ban=(*bot.ban, str(item))) for bot in bots[:banned]), *bots[banned:]))


def _fixed_holder(job: Job, item: str) -> str:
    """The seat or colour that holds the item, if it is such a power. Whoever plays there is the one to lose it."""
    holders = {power_item(name): power.holder for name, power in job.scenario.powers.items()}
    return holders[item] if holders.get(item, "").startswith(("seat.", "colour.")) else ""


def subject_wins(job: Job, tally: Tally, holder: str = "") -> list[list[int]]:
    """Wins and finished games, by group of games."""
    groups, (kind, _, which) = tally.groups, holder.partition(".")
    if kind == "colour":
        return [groups[field][:, COLOURS.index(which)].tolist() for field in ("colour_wins", "colour_places")]
    wins = groups["seat_wins"][:, int(which) - 1] if kind else groups["role_wins"][:, 0]
    return [wins.tolist(), groups["finished"].tolist()]


def fair_share(job: Job) -> float | None:
    return 1 / len(job.bots) if len(job.roles) == 1 else None


def measure_bans(session: Session, jobs: Sequence[Job], items: Sequence[str], label: str) -> list[dict[str, Ban]]:
    """For each job, the ban of each of those items that its rules have."""

    def wins(job: Job, tally: Tally) -> dict[str, list[list[int]]]:
        return {holder: subject_wins(job, tally, holder) for holder in {_fixed_holder(job, item) for item in items}}

    present = [[item for item in items if PREFIX + item in known] for known in map(job_targets, jobs)]
    every = [singled_out(job, item) for job, some in zip(jobs, present, strict=True) if some for item in (None, *some)]
    won, bans = iter(session.measure(every, wins, label) if every else ()), []
    for job, some in zip(jobs, present, strict=True):
        twin, holders = next(won) if some else {}, {item: _fixed_holder(job, item) for item in some}
        bans.append(
            {
                item: Ban(np.array(next(won)[holder]), np.array(twin[holder]), None if holder else fair_share(job))
                for item, holder in holders.items()
            }
        )
    return bans
