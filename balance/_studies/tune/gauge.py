"""The games behind the targets' figures. A rule set that several candidates share is played once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from balance._game.job import Job
from balance._game.tally import Tally
from balance._metrics.intervals import Estimate
from balance._metrics.measure import LEVEL, Measured
from balance._runner.session import Session, job_key
from balance._studies.bans import PREFIX, Ban, banned_items, measure_bans
from balance._studies.tune.goals import STALLS, Estimates


class Reading(NamedTuple):
    usual: Estimates  # with 95% intervals
    strict: Estimates  # at the level that was asked for

    def with_more(self, more: "Reading") -> "Reading":
        return Reading(self.usual | more.usual, self.strict | more.strict)


class Gauge:
    def __init__(self, session: Session, names: Sequence[str]) -> None:
        self._session, self._names, self._items = session, names, banned_items(names)
        self._known: dict[tuple[object, ...], Reading] = {}
        self.played = 0

    def read(self, jobs: Sequence[Job], level: float, label: str) -> list[Reading]:
        """The targets' figures, and every main metric."""
        return list(map(Reading.with_more, self.metrics(jobs, level, label, main=True), self.bans(jobs, level, label)))

    def metrics(self, jobs: Sequence[Job], level: float, label: str, *, main: bool = False) -> list[Reading]:
        """The stalls, and the targets' figures other than ban effects."""

        def reduce(job: Job, tally: Tally) -> list[Estimates]:
            games = Measured(job, tally)
            known = [name for name in (*self._names, STALLS) if name in games.metrics]
            return [games.estimates([*games.main_names, *known] if main else known), games.estimates(known, level)]

        def play(new: Sequence[Job]) -> list[Reading]:
            self.played += sum(job.games for job in new)
            return [
                Reading(*({name: Estimate(*numbers) for name, numbers in side.items()} for side in both))
                for both in self._session.measure(new, reduce, label)
            ]

        return self._once(jobs, ("metrics", level, main), play)

    def bans(self, jobs: Sequence[Job], level: float, label: str) -> list[Reading]:
        def play(new: Sequence[Job]) -> list[Reading]:
            self.played += sum(job.games for job in new) * len(self._items)
            found = measure_bans(self._session, new, self._items, label)
            return [Reading(_effects(bans, LEVEL), _effects(bans, level)) for bans in found]

        return self._once(jobs, ("bans", level), play) if self._items else [Reading({}, {})] * len(jobs)

    def _once(
        self, jobs: Sequence[Job], question: tuple[object, ...], play: Callable[[Sequence[Job]], list[Reading]]
    ) -> list[Reading]:
        keys = [(job_key(job), *question) for job in jobs]
        if new := {key: job for key, job in zip(keys, jobs, strict=True) if key not in self._known}:
            self._known |= zip(new, play(list(new.values())), strict=True)
        return [self._known[key] for key in keys]


def _effects(bans: dict[str, Ban], level: float) -> Estimates:
    return {PREFIX + item: ban.effect(level) for item, ban in bans.items()}
