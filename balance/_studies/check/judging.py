"""Verdicts. A result passes when its 95% interval is in range, and fails when a far wider interval is out of it."""

import fnmatch
import functools
import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from balance._metrics.intervals import Estimate, normal_quantile
from balance._metrics.measure import LEVEL, Measured
from balance._metrics.unpaired import unpaired_difference, widened
from balance._studies.bans import PREFIX, Ban
from balance._studies.check.baseline import Entry, rounded
from balance._studies.metric_choice import job_targets

Verdict = Literal["pass", "fail", "inconclusive"]
Row = dict[str, Any]

FALSE_ALARMS = 0.001
# A default tolerance is at least this share of the metric's spread between single games. Without it, a metric that
# rests on few events in each game could pass only after many millions of games.
_LEAST_TOLERANCE = 0.02
# A figure about something that seldom happens is left to the metric that counts how often it happens. A check is
# more lenient than an update, so that chance does not move a metric in and out.
_RARE_IN_BASELINE, _RARE_IN_CHECK = 0.01, 0.001
_FEWEST_EVENTS = 30  # to estimate a spread from


def alarm_level(results: int, looks: int) -> float:
    """Bonferroni's level, over every result at every look."""
    return 1 - FALSE_ALARMS / (max(results, 1) * looks)


def overall(rows: Iterable[Row]) -> Verdict:
    verdicts = {row["verdict"] for row in rows}
    return "fail" if "fail" in verdicts else "inconclusive" if "inconclusive" in verdicts else "pass"


def baseline_names(measured: Measured) -> list[str]:
    """The main metrics, and those of the rest that a tolerance or a target asks for."""
    scenario = measured.job.scenario
    asked = [name for name in (*scenario.targets, *scenario.tolerances) if name in measured.metrics]
    names = dict.fromkeys([*measured.main_names, *asked])
    return [name for name in names if _events(measured, name) >= _RARE_IN_BASELINE * measured.tally.games]


def judge_targets(measured: Measured, bans: Mapping[str, Ban], level: float) -> list[Row]:
    rows, effects = [], {PREFIX + item: ban for item, ban in bans.items()}
    for name, target in measured.job.scenario.targets.items():
        if name in measured.metrics or name in effects:
            low, high = -math.inf if target.min is None else target.min, math.inf if target.max is None else target.max
            at = effects[name].effect if name in effects else functools.partial(measured.estimate, name)
            verdict = _verdict(at(LEVEL), at(level), low, high)
            rows.append(_row(measured, name, "target", verdict, at(LEVEL)) | {"min": target.min, "max": target.max})
    return rows


def judge_baseline(measured: Measured, entry: Entry, level: float) -> list[Row]:
    games = measured.tally.games
    names = [name for name in entry.metrics if name in measured.metrics]
    estimates = measured.estimates(name for name in names if _events(measured, name) >= _RARE_IN_CHECK * games)
    # The baseline's very games, with the very same outcome: there is no sampling error in that difference.
    replayed = (games, measured.job.seed) == (entry.games, entry.seed) and all(
        rounded(estimate) == entry.metrics[name] for name, estimate in estimates.items()
    )
    rows = []
    for name, now in estimates.items():
        then = Estimate(*entry.metrics[name])
        change = wide = Estimate(0.0, 0.0, 0.0)
        if not replayed:
            change = unpaired_difference(then, now)
            wide = unpaired_difference(_stored_at(measured, name, then, level), measured.estimate(name, level))
        tolerance = _tolerance(measured, name, then, entry.games)
        verdict = _verdict(change, wide, -tolerance, tolerance)
        against = {"baseline": then, "change": change, "tolerance": tolerance}
        rows.append(_row(measured, name, "baseline", verdict, now) | against)
    return rows


def _verdict(usual: Estimate, wide: Estimate, low: float, high: float) -> Verdict:
    """An unknown bound compares as false, and so decides nothing."""
    if wide.high < low or wide.low > high:
        return "fail"
    return "pass" if low <= usual.low and usual.high <= high else "inconclusive"


def _row(measured: Measured, name: str, kind: str, verdict: Verdict, estimate: Estimate) -> Row:
    scenario, metric = measured.job.scenario, measured.metrics.get(name) or job_targets(measured.job)[name]
    if verdict == "fail" and metric.family.method in ("mean", "share") and _events(measured, name) < _FEWEST_EVENTS:
        verdict = "inconclusive"
    case = {"scenario": scenario.name, "players": scenario.game.players, "games": measured.tally.games}
    about = {"kind": kind, "metric": name, "verdict": verdict, "unit": metric.unit}
    return case | about | estimate._asdict() | {"label": metric.label}


def _events(measured: Measured, name: str) -> int:
    """How many things the metric is an average over."""
    return measured.ratio(name).per if callable(measured.metrics[name].family.ratio) else measured.tally.finished


def _stored_at(measured: Measured, name: str, stored: Estimate, level: float) -> Estimate:
    value, low, high = widened(stored, level)
    step = measured.metrics[name].family.method == "percentile"  # whole turns: an interval of no width still has error
    return Estimate(value, low - step, high + step)


def _tolerance(measured: Measured, name: str, stored: Estimate, games: int) -> float:
    scenario, metric = measured.job.scenario, measured.metrics[name]
    tolerance = metric.tolerance(scenario, stored.value)
    chosen = any(pattern == name or fnmatch.fnmatchcase(name, pattern) for pattern in scenario.tolerances)
    if chosen or metric.family.method == "percentile":
        return tolerance
    spread = (stored.high - stored.low) / (2 * normal_quantile(LEVEL)) * math.sqrt(games)
    return max(tolerance, _LEAST_TOLERANCE * spread)
