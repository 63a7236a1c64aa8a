"""The searches behind `price`: a ban at today's cost, and at one cost after another for as long as each is open."""

import math
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from balance._game.job import Job
from balance._game.scenario import with_overrides
from balance._metrics.intervals import Estimate, normal_quantile
from balance._metrics.measure import LEVEL
from balance._runner.session import Session
from balance._studies.bans import Ban, fair_share, play_bans
from balance._studies.price.items import Item

_ORDERS = 24  # a multiple of every number of seating orders
_FIRST_LOOK, _GROWTH = 1_200, 2
_SURE_LEVEL = 0.998  # for looks before the last, so that looking often adds little to the chance of a wrong answer
NONE_IN_RANGE, UNKNOWN_COST = "none in range", "unknown"


class Probe(NamedTuple):
    cost: int
    effect: Estimate
    games: int
    under: bool  # whether the ban is shown to cost less than the tolerance

    @property
    def is_open(self) -> bool:
        """The ban is neither shown to be harmless nor to hurt."""
        return not (self.under or self.effect.low > 0)

    def is_blind(self, tolerance: float) -> bool:
        """It is open, and too few games were played to show even a ban without any effect to be harmless."""
        return self.is_open and not self.effect.high - self.effect.value < tolerance


def break_even(item: Item, probes: Sequence[Probe], today: Estimate, tolerance: float) -> int | str:
    """The first cost at which the ban is shown to be harmless, unless a lack of games is why no lower one was."""
    if not probes or any(probe.is_blind(tolerance) for probe in [probe for probe in probes if not probe.under][-1:]):
        return UNKNOWN_COST
    if probes[-1].cost >= item.cost and not (today.low > 0 or today.high < tolerance):
        return UNKNOWN_COST
    if probes[-1].under:
        return probes[-1].cost
    return NONE_IN_RANGE if probes[-1].cost == item.costs_to_try()[-1] else UNKNOWN_COST


_Answer = TypeVar("_Answer")
_Search = Generator[Job, Ban, _Answer]  # yields the games that it needs next, and is sent the ban's record in them


def _together(session: Session, searches: Mapping[str, _Search[None]], budget: float) -> None:
    """The searches, by item, share the pool, and stop where they are before they pass `budget` games."""
    replies: dict[str, Any] = dict.fromkeys(searches)
    while replies:
        wanted = {}
        for name, reply in replies.items():
            with suppress(StopIteration):
                wanted[name] = searches[name].send(reply)
        budget -= sum(job.games * (1 if fair_share(job, name) else 2) for name, job in wanted.items())
        if budget < 0:
            return
        step = f"Break-even costs: {len(searches) - len(wanted)} of {len(searches)} done"
        bans = play_bans(session, [(job, name) for name, job in wanted.items()], step)
        replies = dict(zip(wanted, bans, strict=True))


def ban_each(session: Session, job: Job, items: Sequence[Item], tolerance: float) -> dict[str, Probe]:
    bans = play_bans(session, [(job, item.name) for item in items], "Banning each item")
    return {
        item.name: Probe(item.cost, ban.effect(), job.games, ban.effect().high < tolerance)
        for item, ban in zip(items, bans, strict=True)
    }


def scan_costs(
    session: Session,
    job: Job,
    today: Mapping[str, Probe],
    items: Sequence[Item],
    tolerance: float,
    budget: float = math.inf,
) -> dict[str, list[Probe]]:
    """For each item, the costs tried within `budget` games in all."""
    probes: dict[str, list[Probe]] = {item.name: [] for item in items}
    searches = {item.name: _scan(job, item, today[item.name], tolerance, probes[item.name]) for item in items}
    _together(session, searches, budget)
    return probes


def _more(job: Job, played: int, wanted: float, cap: int) -> Job:
    """The games from `played` to `wanted`; or to the cap, if that would leave only a few."""
    total = cap if wanted * 1.1 > cap else math.ceil(wanted / _ORDERS) * _ORDERS
    return replace(job, first=played, games=total - played)


def _plain_reach(job: Job, ban: Ban) -> float:
    """The half-width of the banned player's win rate, if all the job's games were played, each on a deal of its own."""
    rate = int(ban.banned[0].sum()) / max(ban.games, 1)
    return normal_quantile(LEVEL) * math.sqrt(rate * (1 - rate) / job.games)


def _scan(job: Job, item: Item, today: Probe, tolerance: float, probes: list[Probe]) -> _Search[None]:
    """Upward from 0, with no bisection: a ban's effect need not fall as the cost rises."""
    for cost in item.costs_to_try():
        if cost == item.cost:
            probes.append(today)
        else:
            priced = replace(job, scenario=with_overrides(job.scenario, item.priced_at(cost)))
            probes.append((yield from _probe(priced, cost, tolerance)))
        if probes[-1].under or sum(probe.is_blind(tolerance) for probe in probes[-2:]) == 2:
            return


def _probe(job: Job, cost: int, tolerance: float) -> _Search[Probe]:
    """Adds games until the effect is shown to be under the tolerance, or the rest of the job's could hardly show it."""
    part = _more(job, 0, _FIRST_LOOK, job.games)
    ban, played = (yield part), part.games
    while True:
        value, _, high = ban.effect()
        # A twin doubles the cost. And where the ban seldom changes a game, half the games do better than all promise.
        is_sharp = (high - value) ** 2 * played < _plain_reach(job, ban) ** 2 * job.games / 2
        cap = job.games // 2 if is_sharp or ban.twin is not None else job.games
        if played >= cap:
            return Probe(cost, ban.effect(), played, high < tolerance)
        if ban.effect(_SURE_LEVEL).high < tolerance:
            return Probe(cost, ban.effect(), played, True)
        share = played / cap
        at_best = value - (high - value) * math.sqrt(1 - share)  # where the other games could bring the value
        if not at_best + (high - value) * math.sqrt(share) < tolerance:
            return Probe(cost, ban.effect(), played, False)
        part = _more(job, played, played * _GROWTH, cap)
        ban, played = ban.plus((yield part)), played + part.games
