"""What one bot does more and less of than another."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from balance._metrics.intervals import Estimate
from balance._metrics.measure import LEVEL
from balance._metrics.unpaired import unpaired_difference, widened
from balance._results.text import Text, amount, figure, listing

_LEAST_USES, _LEAST_SHARE = 0.05, 0.1  # a smaller difference is not worth a mention


class Habit(NamedTuple):
    item: str
    uses: float  # per game and player
    usual: float
    change: Estimate


def habits(own: Mapping[str, Estimate], usual: Mapping[str, Estimate]) -> list[Habit]:
    """The items whose use clearly differs, allowing for their number; the most striking first."""
    found = []
    for item in own:
        habit = Habit(item, own[item].value, usual[item].value, unpaired_difference(usual[item], own[item]))
        _, low, high = widened(habit.change, 1 - (1 - LEVEL) / len(own))
        if (low > 0 or high < 0) and abs(habit.change.value) >= max(_LEAST_USES, _LEAST_SHARE * habit.usual):
            found.append(habit)
    return sorted(found, key=lambda habit: -abs(habit.change.value) / math.sqrt(habit.uses + habit.usual))


def listed(found: Sequence[Habit], name_of: Callable[[str], str], *, more: bool, most: int) -> Text:
    """As in "the church (1.30 times a game, against 0.10)"; empty if there is none."""

    def told(habit: Habit) -> str:
        uses, usual = (amount(number, "", figure(habit.change)) for number in (habit.uses, habit.usual))
        return f"{name_of(habit.item)} ({uses} times a game, against {usual})"

    return listing([told(habit) for habit in found if (habit.change.value > 0) == more][:most])
