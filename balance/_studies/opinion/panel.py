"""The four networks, asked about a rule set. Each plays games of its own, and the same ones under every rule set."""

import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from balance._game.bots.scripts.bot import Bot
from balance._game.job import Job
from balance._metrics.agreement import Opinion, Scale, between_networks, opinion
from balance._metrics.declaration import SHARE, Metric
from balance._metrics.intervals import Estimate
from balance._metrics.measure import Measured
from balance._results.result import plain
from balance._runner.session import Session
from balance._studies.bans import PREFIX, Ban, banned_items, measure_bans
from balance._studies.metric_choice import job_targets

NAME, NETWORKS = "expert", 4
_SURE = 0.99
_LABEL = "Asking the experts"


class Heard(NamedTuple):
    """Estimates of all networks' games together, and of each network's."""

    pooled: Estimate
    each: Sequence[Estimate]

    def on(self, fast: Estimate, scale: Scale) -> Opinion:
        return opinion(fast, self.pooled, self.each, scale)

    def is_a_change(self, tolerance: float) -> bool:
        """For a difference: every network shows it, and it is surely not their own scatter."""
        _, low, high = between_networks(self.pooled, self.each, _SURE)
        values = [one.value for one in self.each]
        return (low > 0 and min(values) > tolerance) or (high < 0 and max(values) < -tolerance)


class Panel:
    def __init__(self, session: Session, networks: Callable[[Job], Sequence[Bot]], games: int) -> None:
        """`games` are those of all networks together, under each rule set."""
        self._session, self._networks, self._each = session, networks, max(games // NETWORKS, 1)
        self.games = self._each * NETWORKS

    def summary(self, **own: Any) -> Any:
        return plain({"bot": NAME, "games": self.games} | own)

    def _jobs(self, job: Job) -> list[Job]:
        return [
            replace(job, bots=(replace(bot, name=NAME),) * len(job.bots), games=self._each, first=at * self._each)
            for at, bot in enumerate(self._networks(job))
        ]

    def play(self, job: Job) -> list[Measured]:
        """All networks' games together, and then each network's."""
        jobs = self._jobs(job)
        tallies = self._session.play(jobs, _LABEL)
        pooled = Measured(replace(jobs[0], games=self.games), functools.reduce(operator.add, tallies))
        return [pooled, *map(Measured, jobs, tallies)]

    def hear(self, job: Job, names: Sequence[str], games: Sequence[Measured] = ()) -> dict[str, Heard]:
        """Of those metrics and ban effects that the rules have. `games` are those of `play`, if already played."""
        items, heard = banned_items(names), {}
        if games := games or (self.play(job) if len(items) < len(names) else ()):
            known = [name for name in names if name in games[0].metrics and is_about_rules(games[0].metrics[name])]
            pooled, *each = (one.estimates(known) for one in games)
            heard = {name: Heard(pooled[name], [one[name] for one in each]) for name in known}
        bans = measure_bans(self._session, self._jobs(job), items, _LABEL)
        for item in bans[0]:
            together = functools.reduce(Ban.plus, (one[item] for one in bans))
            heard[PREFIX + item] = Heard(together.effect(), [one[item].effect() for one in bans])
        return heard


def is_about_rules(metric: Metric) -> bool:
    return "bot" not in metric.family.axes


def opinions(job: Job, fast: Mapping[str, Estimate], heard: Mapping[str, Heard]) -> dict[str, Opinion]:
    """On figures of one rule set, as opposed to differences between two."""
    metrics, found = job_targets(job), {}
    for name in filter(heard.__contains__, fast):
        metric, is_rate = metrics[name], name.startswith(("win_rate.", "leader_wins."))
        is_share = metric.unit == SHARE and not is_rate and not name.startswith(PREFIX)
        scale = Scale(metric.tolerance(job.scenario, fast[name].value), is_rate / len(job.bots), is_share)
        found[name] = heard[name].on(fast[name], scale)
    return found
