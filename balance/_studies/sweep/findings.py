"""A sweep in plain sentences."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from balance._game.scenario import Scenario
from balance._metrics.agreement import Scale
from balance._metrics.declaration import Metric
from balance._metrics.intervals import Estimate
from balance._results.result import Finding, Weighed, plain
from balance._results.text import figure, listing, played_by, point_text, say
from balance._studies.metric_choice import HEADLINE, described, is_usage
from balance._studies.opinion.panel import Heard
from balance._studies.opinion.wording import disputed_last, only_theirs, weakest, weighed
from balance._studies.sweep.asking import Asked, change
from balance._studies.sweep.summary import Summary

_Points = Sequence[Mapping[str, Any]]
_MOVERS, _MAX_TARGETS = 3, 3
_MAX_TREND_POINTS = 50


def shown_metrics(points: _Points, catalogue: Mapping[str, Metric], scenario: Scenario) -> list[str]:
    """The headline metrics, those with targets, and the choices that the grid moves most."""

    def movement(name: str) -> float:
        ends = _ends(points, name)
        if ends is None or _sure_spread(name, *ends) <= 0:
            return 0.0
        low, high = (point["metrics"][name]["value"] for point in ends)
        return float((high - low) / (high + low) ** 0.5)

    movers = sorted(filter(movement, filter(is_usage, catalogue)), key=movement, reverse=True)
    targets = [name for name in scenario.targets if name in catalogue]
    return list(dict.fromkeys([*HEADLINE, *targets[:_MAX_TARGETS], *movers[:_MOVERS]]))


def findings(
    summary: Summary, shown: Sequence[Metric], scenario: Scenario, asked: Sequence[Asked] = ()
) -> list[Finding]:
    points, found, flat = summary["points"], [], {}
    for metric in shown:
        if (ends := _ends(points, metric.name)) is None:
            continue
        least, most = (point["metrics"][metric.name]["value"] for point in ends)
        tolerance = metric.tolerance(scenario, least)
        moved = _sure_spread(metric.name, *ends) > 0 and most - least > tolerance
        own = _span(summary, metric, *ends) if moved else Finding("")
        finding = _weighed(own, metric, Scale(tolerance), [one for one in asked if metric.name in one.heard])
        if finding.words:
            found.append(finding)
        else:
            flat[metric.name] = finding.agreement
    if flat and len(points) > 1:
        agreement = weakest(filter(None, flat.values()))
        found.append(
            Finding(f"No clear change across the grid in {listing(list(flat))}.", next(iter(flat)), agreement=agreement)
        )
    bots = played_by(bot for point in points for bot in point["bots"])
    found.append(Finding(f"These are experiments with {bots}, at {len(points):,} point{'s' * (len(points) > 1)}."))
    if (precision := summary.get("precision")) and not precision["met"]:
        wanted = f"±{100 * precision['half_width']:g} points"
        found.append(Finding(f"Not every point's win rates are known to {wanted}. See --max-games."))
    return disputed_last(found)


def _weighed(own: Finding, metric: Metric, scale: Scale, asked: Sequence[Asked]) -> Finding:
    """The experts are held to the change between the fast bots' extremes. `own` has no words if there is none."""
    name, meaning = metric.name, described(metric).meaning
    if (
        len(
            asked := [
                one
                for one in asked
                if not math.isnan(one.heard[name].pooled.value) and _with_interval([one.point], name)
            ]
        )
        < 2
    ):
        return own

    def between(order: Callable[[Asked], float]) -> tuple[Estimate, Heard, Weighed, str]:
        start, *_, end = sorted(asked, key=order)
        fast, heard = change(name, start, end)
        return (
            fast,
            heard,
            plain(heard.on(fast, scale)),
            f"from {point_text(start.point['set'])} to {point_text(end.point['set'])}",
        )

    fast, _, opinion, where = between(lambda one: one.point["metrics"][name]["value"] or 0)
    if own.words:
        rise = figure(fast, metric.unit, change=True)
        own = own._replace(words=say(own.words, f" The change {where} is ", rise, "."), figure=rise)
        return weighed(own, opinion, f"{meaning}, {where}")
    fast, heard, theirs, where = between(lambda one: one.heard[name].pooled.value)
    if heard.is_a_change(scale.tolerance) and theirs["agreement"] != "confirmed":
        finding = Finding(say(f"{meaning}, {where}: ", figure(theirs, metric.unit, change=True), "."), name, name)
        return only_theirs(finding, figure(fast, metric.unit, change=True), theirs["agreement"])
    return own._replace(agreement="confirmed" if opinion["agreement"] == theirs["agreement"] == "confirmed" else "open")


def _ends(points: _Points, name: str) -> tuple[Mapping[str, Any], Mapping[str, Any]] | None:
    """The points with the metric's lowest and highest values."""
    known = sorted(_with_interval(points, name), key=lambda point: point["metrics"][name]["value"])
    return (known[0], known[-1]) if known else None


def _with_interval(points: _Points, name: str) -> _Points:
    return [point for point in points if name in point["metrics"] and None not in point["metrics"][name].values()]


def _sure_spread(name: str, lowest: Mapping[str, Any], highest: Mapping[str, Any]) -> float:
    """The room between their intervals, widened by half because they are the extremes of many."""
    least, most = lowest["metrics"][name], highest["metrics"][name]
    noise = least["high"] - least["value"] + most["value"] - most["low"]
    return float(most["value"] - least["value"] - 1.5 * noise)


def _span(summary: Summary, metric: Metric, lowest: Mapping[str, Any], highest: Mapping[str, Any]) -> Finding:
    least, most = (figure(point["metrics"][metric.name], metric.unit) for point in (lowest, highest))
    span = say(least, f" at {point_text(lowest['set'])} to ", most, f" at {point_text(highest['set'])}.")
    words = say(f"{described(metric).meaning}: from ", span, _trend(summary, metric.name))
    return Finding(words, metric.name, metric.name, most)


def _trend(summary: Summary, name: str) -> str:
    """For one key with numbers as values: whether the curve turns."""
    (key, values), *others = summary["vary"].items()
    if others or not all(type(value) in (int, float) for value in values):
        return ""
    known = sorted(_with_interval(summary["points"], name), key=lambda point: point["set"][key])
    pairs = list(itertools.combinations(known[:: 1 + len(known) // _MAX_TREND_POINTS], 2))
    rises = any(_sure_spread(name, before, after) > 0 for before, after in pairs)
    falls = any(_sure_spread(name, after, before) > 0 for before, after in pairs)
    return " It does not move in one direction." * (rises and falls)
