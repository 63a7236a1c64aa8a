"""The searches behind `price`: a ban at one cost after another, and a start with more or less gold."""

import math
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from balance._game.job import Job
from balance._game.scenario import Scenario, by_seat, with_overrides
from balance._game.tally import Tally
from balance._limits import MAX_CARDS
from balance._metrics.intervals import Array, Estimate, Ratio, paired
from balance._metrics.measure import LEVEL
from balance._runner.session import Session
from balance._studies.bans import NOT_KNOWN, Ban, fair_share, singled_out, subject_wins
from balance._studies.price.items import Item

_FIRST_LOOK, _GROWTH = 1_200, 3  # a multiple of every number of seating orders
# For looks before the last, so that looking often adds little to the chance of a wrong answer.
_SURE_LEVEL, _HOPELESS_LEVEL = 0.998, 0.99
_GOLD_STEP = 2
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


# Yields the jobs that it needs next, is sent their `subject_wins`, and returns its answer.
_Search = Generator[list[Job], list[Array], Any]


def scan_costs(
    session: Session,
    job: Job,
    today: Mapping[str, Ban],
    items: Sequence[Item],
    tolerance: float,
    budget: float = math.inf,
) -> dict[str, list[Probe]]:
    """For each item, the costs tried. The searches advance together, so that their games share the pool.

    They stop where they are before they would pass `budget` games in all.
    """
    probes: dict[str, list[Probe]] = {item.name: [] for item in items}
    searches = {item.name: _scan(job, item, today[item.name], tolerance, probes[item.name]) for item in items}
    replies: dict[str, Any] = dict.fromkeys(searches)
    while replies:
        wanted = {}
        for name, reply in replies.items():
            with suppress(StopIteration):
                wanted[name] = searches[name].send(reply)
        batch = [job for jobs in wanted.values() for job in jobs]
        if (budget := budget - sum(job.games for job in batch)) < 0:
            break
        label = f"Break-even costs: {len(items) - len(wanted)} of {len(items)} done"
        wins = iter(session.measure(batch, subject_wins, label) if batch else ())
        replies = {name: [np.array(next(wins)) for _ in jobs] for name, jobs in wanted.items()}
    return probes


def _scan(job: Job, item: Item, today: Ban, tolerance: float, probes: list[Probe]) -> _Search:
    """Upward from 0, with no bisection: a ban's effect need not fall as the cost rises."""
    for cost in item.costs_to_try():
        if cost == item.cost:
            probes.append(Probe(cost, today.effect(), job.games, today.effect().high < tolerance))
        else:
            priced = replace(job, scenario=with_overrides(job.scenario, item.priced_at(cost)))
            probes.append((yield from _probe(priced, item, cost, tolerance)))
        if probes[-1].under or sum(probe.is_blind(tolerance) for probe in probes[-2:]) == 2:
            return


def _probe(job: Job, item: Item, cost: int, tolerance: float) -> _Search:
    """Adds games until the effect is shown to be under the tolerance, or the rest of the job's could hardly show it."""
    part = replace(job, games=min(_FIRST_LOOK, job.games))
    banned, twin = yield [singled_out(part, item.name), singled_out(part, None)]
    ban = Ban(banned, twin, fair_share(job))
    while (played := part.first + part.games) < (cap := job.games // (2 if ban.needs_twin else 1)):
        value, _, high = ban.effect()
        if ban.effect(_SURE_LEVEL).high < tolerance:
            return Probe(cost, ban.effect(), played, True)
        reach_at_the_end = (high - value) * math.sqrt(played / cap)
        if not ban.effect(_HOPELESS_LEVEL).low + reach_at_the_end < tolerance:
            return Probe(cost, ban.effect(), played, False)
        part = part.then((played * _GROWTH if played * (_GROWTH + 1) < cap else cap) - played)
        if ban.needs_twin:
            banned, twin = yield [singled_out(part, item.name), singled_out(part, None)]
            ban = Ban(ban.banned + banned, ban.twin + twin, ban.fair)
        else:
            (banned,) = yield [singled_out(part, item.name)]
            ban = Ban(ban.banned + banned, None, ban.fair)
    return Probe(cost, ban.effect(), played, ban.effect().high < tolerance)


def worth_of_gold(session: Session, job: Job) -> Estimate:
    """The win rate that one more starting gold brings: the slope from a smaller hand to a larger, seat by seat."""
    scenario, players = job.scenario, job.scenario.game.players
    hands = by_seat(scenario.start.gold, players)
    less, more = min(_GOLD_STEP, *hands), min(_GOLD_STEP, scenario.bank.gold - sum(hands), MAX_CARDS - max(hands))
    if not less + more:
        return NOT_KNOWN
    each = -(-job.games // players)
    jobs = [
        replace(job, scenario=_dealt(scenario, hands, seat, extra), games=each, first=seat * each)
        for extra in (-less, more)
        for seat in range(players)
    ]

    def seat_wins(job: Job, tally: Tally) -> list[list[int]]:
        return [tally.groups["seat_wins"][:, job.first // each].tolist(), tally.groups["finished"].tolist()]

    wins = np.array(session.measure(jobs, seat_wins, "The worth of gold"))
    poor, rich = Ratio(*wins[:players].sum(axis=0)), Ratio(*wins[players:].sum(axis=0))
    gain = paired(rich.value - poor.value, rich.influence - poor.influence, min(poor.groups, rich.groups), LEVEL)
    return Estimate(*(number / (less + more) for number in gain))


def _dealt(scenario: Scenario, hands: list[int], seat: int, extra: int) -> Scenario:
    return with_overrides(scenario, {"start.gold": [gold + extra * (at == seat) for at, gold in enumerate(hands)]})


def in_gold(effect: Estimate, gold: Estimate) -> Estimate:
    """Their ratio, with Fieller's interval. It is unknown unless gold is shown to help."""
    if not gold.low > 0:
        return NOT_KNOWN
    square = gold.value**2 - (gold.value - gold.low) ** 2
    spread = (effect.value * (gold.value - gold.low)) ** 2 + (effect.high - effect.value) ** 2 * square
    centre, reach = effect.value * gold.value / square, math.sqrt(spread) / square
    return Estimate(effect.value / gold.value, centre - reach, centre + reach)
