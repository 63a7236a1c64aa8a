"""What one more starting gold is worth, which turns a ban's effect into a price."""

import math
from dataclasses import replace

import numpy as np

from balance._game.job import Job
from balance._game.scenario import Scenario, by_seat, with_overrides
from balance._game.tally import Tally
from balance._limits import MAX_CARDS
from balance._metrics.intervals import NOT_KNOWN, Estimate, Ratio, paired
from balance._metrics.measure import LEVEL
from balance._runner.session import Session

_GOLD_STEP = 2


def worth_of_gold(session: Session, job: Job) -> Estimate:
    """The win rate that one more starting gold brings: the slope from a smaller hand to a larger, seat by seat."""
    scenario, players = job.scenario, job.scenario.game.players
    hands = by_seat(scenario.start.gold, players)
    less, more = min(_GOLD_STEP, *hands), min(_GOLD_STEP, scenario.bank.gold - sum(hands), MAX_CARDS - max(hands))
    if not less + more:
        return NOT_KNOWN
    each = -(-job.games // players)
    jobs = [
        replace(job, scenario=_dealt(scenario, hands, seat, extra), games=each, first=seat * each, brief=True)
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
