"""A sweep in plain sentences."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from balance._game.scenario import Scenario
from balance._metrics.declaration import Metric
from balance._results.result import Finding
from balance._results.text import figure, listing, played_by, point_text, say
from balance._studies.metric_choice import HEADLINE, described, is_usage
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


def findings(summary: Summary, shown: Sequence[Metric], scenario: Scenario) -> list[Finding]:
    points, moved, flat = summary["points"], [], []
    for metric in shown:
        if (ends := _ends(points, metric.name)) is None:
            continue
        least, most = (point["metrics"][metric.name]["value"] for point in ends)
        if _sure_spread(metric.name, *ends) > 0 and most - least > metric.tolerance(scenario, least):
            moved.append(_span(summary, metric, *ends))
        else:
            flat.append(metric.name)
    found = moved
    if flat and len(points) > 1:
        found.append(Finding(f"No clear change across the grid in {listing(flat)}.", flat[0]))
    bots = played_by(bot for point in points for bot in point["bots"])
    found.append(Finding(f"These are experiments with {bots}, at {len(points):,} point{'s' * (len(points) > 1)}."))
    if (precision := summary.get("precision")) and not precision["met"]:
        wanted = f"±{100 * precision['half_width']:g} points"
        found.append(Finding(f"Not every point's win rates are known to {wanted}. See --max-games."))
    return found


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
