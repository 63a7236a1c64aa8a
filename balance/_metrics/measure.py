"""The metrics of one set of games, and the paired differences between two."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from balance._game.job import Job
from balance._game.play.chunk import UNFINISHED
from balance._game.scenario import rules_data
from balance._game.tally import Tally
from balance._metrics import intervals
from balance._metrics.catalogue import metrics_of
from balance._metrics.declaration import CARDS, Metric, Setting
from balance._metrics.intervals import UNKNOWN, Array, Estimate, Ratio

LEVEL = 0.95


class Difference(NamedTuple):
    a: float
    b: float
    value: float  # b - a
    low: float
    high: float


class Measured:
    def __init__(self, job: Job, tally: Tally) -> None:
        self.job, self.tally = job, tally
        self._setting = Setting(job.scenario, [bot.name for bot in job.bots])

    @functools.cached_property
    def metrics(self) -> dict[str, Metric]:
        metrics = metrics_of(self.job.scenario, self._setting.bots)
        return {name: one for name, one in metrics.items() if not (self.job.brief and one.family.is_by_round)}

    @functools.cached_property
    def play(self) -> object:
        """Equal for two sets of games that no seed could tell apart."""
        return rules_data(self.job.scenario), self.job.bots

    @property
    def main_names(self) -> list[str]:
        """The metrics that comparisons and baselines cover by default."""
        return [name for name, metric in self.metrics.items() if not metric.family.detail]

    @property
    def lengths(self) -> Array:
        """Finished games by their number of turns."""
        lengths: Array = self.tally.totals.lengths.copy()
        lengths[UNFINISHED] = 0
        return lengths

    def ratio(self, name: str) -> Ratio:
        """For any metric but a gap or a percentile."""
        metric = self.metrics[name]
        assert callable(metric.family.ratio)
        return Ratio(*metric.family.ratio(self.tally.groups, self._setting, *metric.indices))

    def spanned(self, gap: str) -> dict[str, Ratio]:
        """The win rates that a gap spans, without those of colours that finished no game."""
        family = self.metrics[gap].family.ratio
        rates = {name: self.ratio(name) for name, metric in self.metrics.items() if metric.family.name == family}
        return {name: rate for name, rate in rates.items() if rate.per}

    def estimate(self, name: str, level: float = LEVEL) -> Estimate:
        family = self.metrics[name].family
        if family.method == "gap":
            return intervals.gap(list(self.spanned(name).values()), level)
        if isinstance(family.ratio, int):
            return intervals.percentile(self.lengths, family.ratio, level)
        ratio = self.ratio(name)
        if family.method == "exact" or not ratio.per:
            return Estimate(ratio.value, ratio.value, ratio.value)
        if family.method == "trials":
            return self._trials(name, ratio, level)
        if family.method == "share":
            return ratio.share(level)
        return ratio.mean(level, self.lump(name))

    def lump(self, name: str) -> int:
        """How much one event may add to the metric's count. A shortage moves half the bank at a stroke."""
        return max(self.job.scenario.bank.gold // 2, 1) if self.metrics[name].unit == CARDS else 1

    def _trials(self, name: str, ratio: Ratio, level: float) -> Estimate:
        """Each game is one trial, even where one bot takes several places in it."""
        places = ratio.per // self.tally.finished if name.startswith("win_rate.bot.") else 1
        if places == self.job.scenario.game.players:
            return Estimate(ratio.value, ratio.value, ratio.value)
        games = ratio.per // places
        _, low, high = intervals.wilson(ratio.count / games, games, intervals.normal_quantile(level))
        return Estimate(ratio.value, min(low / places, ratio.value), max(high / places, ratio.value))

    def estimates(self, names: Iterable[str] | None = None, level: float = LEVEL) -> dict[str, Estimate]:
        """By default all, less the rounds that too few games reached to give an interval."""
        found = {name: self.estimate(name, level) for name in (self.metrics if names is None else names)}
        if names is not None:
            return found
        need = "value" if self.tally.games == 1 else "high"
        by_round = {name for name in found if self.metrics[name].family.is_by_round}
        return {n: e for n, e in found.items() if n not in by_round or not math.isnan(getattr(e, need))}


def difference(a: Measured, b: Measured, name: str, level: float = LEVEL) -> Difference:
    """b less a, where both played the same game indices with the same seed."""
    first, second = a.estimate(name, level), b.estimate(name, level)
    value, method = second.value - first.value, a.metrics[name].family.method
    apart = second.low - first.high, second.high - first.low  # holds however the two sides are related
    if math.isnan(value):
        low = high = UNKNOWN
    elif apart[0] == apart[1] or (a.play == b.play and a.tally == b.tally):
        low = high = value
    elif method == "percentile":
        low, high = apart
    elif method == "gap":
        # Pairing helps only while it is clear which pair is the widest, and on an even side it is not.
        paired = _gap_bounds(a, b, name, level)
        low, high = max(paired[0], apart[0]), min(paired[1], apart[1])
    else:
        _, low, high = intervals.change(a.ratio(name), b.ratio(name), a.tally.games, a.lump(name), level)
    return Difference(first.value, second.value, value, low, high)


def _gap_bounds(a: Measured, b: Measured, name: str, level: float) -> tuple[float, float]:
    """The gap changes by no less than a's widest pair does, and by no more than b's widest pair does."""
    before, after = a.spanned(name), b.spanned(name)
    if before.keys() != after.keys():
        return -1.0, 1.0
    moved = [
        (y.value - x.value, y.influence - x.influence) for x, y in zip(before.values(), after.values(), strict=True)
    ]
    groups = min(rate.groups for rate in (*before.values(), *after.values()))
    one_game = 2 / min(rate.per for rate in before.values())  # a win that passes from one of a pair to the other

    def changes(rates: dict[str, Ratio]) -> Array:
        leads = intervals.leads(list(rates.values()), level)
        floor = max(lead.low for lead in leads.values())
        widest = [pair for pair, lead in leads.items() if lead.high >= floor]  # all that could be
        return np.array(
            [
                intervals.paired(moved[i][0] - moved[j][0], moved[i][1] - moved[j][1], groups, level, one_game)
                for i, j in widest
            ]
        )

    return float(changes(before)[:, 1].min()), float(changes(after)[:, 2].max())
