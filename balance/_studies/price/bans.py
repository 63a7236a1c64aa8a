"""The experiments behind `price`: one player is banned from an item, or starts with more or less gold."""

import math
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from balance._game.job import Job
from balance._game.scenario import Scenario, by_seat, with_overrides
from balance._game.tally import Tally
from balance._limits import MAX_CARDS
from balance._metrics.intervals import UNKNOWN, Array, Estimate, Ratio, normal_quantile, paired, variance_of
from balance._metrics.measure import LEVEL
from balance._runner.session import Session
from balance._studies.price.items import Item

_FIRST_LOOK, _GROWTH = 1_200, 3  # a multiple of every number of seating orders
# For looks before the last, so that looking often adds little to the chance of a wrong answer.
_SURE_LEVEL, _HOPELESS_LEVEL = 0.998, 0.99
_GOLD_STEP = 2
NOT_KNOWN = Estimate(UNKNOWN, UNKNOWN, UNKNOWN)


class Ban(NamedTuple):
    """One player's wins and the finished games, by group of games: with the ban, and in the same games without it."""

    banned: Array
    twin: Array | None
    fair: float | None  # what the twin is known to win, where all players are the same bot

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


class Probe(NamedTuple):
    cost: int
    effect: Estimate
    games: int
    under: bool  # whether the ban is shown to cost less than the tolerance


def singled_out(job: Job, item: Item | None) -> Job:
    """The first player, banned from the item if there is one, as a bot of its own that takes every seat in turn."""
    first, *others = job.bots
    subject = replace(first, name="subject", ban=(*first.ban, item.name) if item else first.ban)
    return replace(job, bots=(subject, *(replace(bot, name=f"other {bot.name}") for bot in others)))


def subject_wins(job: Job, tally: Tally) -> list[list[int]]:
    return [tally.groups["role_wins"][:, 0].tolist(), tally.groups["finished"].tolist()]


def fair_share(job: Job) -> float | None:
    return 1 / len(job.bots) if len(job.roles) == 1 else None


# Yields the jobs that it needs next, is sent their `subject_wins`, and returns its answer.
_Search = Generator[list[Job], list[Array], Any]


def scan_costs(
    session: Session, job: Job, today: Mapping[str, Ban], items: Sequence[Item], tolerance: float
) -> dict[str, list[Probe]]:
    """For each item, the costs tried. The searches advance together, so that their games share the pool."""
    searches = {item.name: _scan(job, item, today[item.name], tolerance) for item in items}
    replies: dict[str, Any] = dict.fromkeys(searches)
    found = {}
    while replies:
        wanted = {}
        for name, reply in replies.items():
            try:
                wanted[name] = searches[name].send(reply)
            except StopIteration as end:
                found[name] = end.value
        batch = [job for jobs in wanted.values() for job in jobs]
        label = f"Break-even costs: {len(found)} of {len(items)} done"
        wins = iter(session.measure(batch, subject_wins, label) if batch else ())
        replies = {name: [np.array(next(wins)) for _ in jobs] for name, jobs in wanted.items()}
    return found


def _scan(job: Job, item: Item, today: Ban, tolerance: float) -> _Search:
    """Upward from 0, with no bisection: a ban's effect need not fall as the cost rises."""
    probes: list[Probe] = []
    for cost in item.costs_to_try():
        if cost == item.cost:
            probes.append(Probe(cost, today.effect(), job.games, today.effect().high < tolerance))
        else:
            priced = replace(job, scenario=with_overrides(job.scenario, item.priced_at(cost)))
            probes.append((yield from _probe(priced, item, cost, tolerance)))
        if probes[-1].under:
            break
    return probes


def _probe(job: Job, item: Item, cost: int, tolerance: float) -> _Search:
    """Adds games until the effect is shown to be under the tolerance, or the rest of the job's could hardly show it."""
    part = replace(job, games=min(_FIRST_LOOK, job.games))
    banned, twin = yield [singled_out(part, item), singled_out(part, None)]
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
            banned, twin = yield [singled_out(part, item), singled_out(part, None)]
            ban = Ban(ban.banned + banned, ban.twin + twin, ban.fair)
        else:
            (banned,) = yield [singled_out(part, item)]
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
