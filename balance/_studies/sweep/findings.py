"""A sweep in plain sentences: which way each measure goes, and where it turns, levels off or meets its target."""

import math
from collections.abc import Callable, Mapping, Sequence

from balance._game.scenario import Scenario
from balance._metrics.agreement import Scale
from balance._metrics.declaration import Agreement, Metric
from balance._results.result import Finding
from balance._results.text import figure, listing, played_by, say, sentence
from balance._studies.metric_choice import HEADLINE, is_usage
from balance._studies.naming import Names
from balance._studies.opinion.panel import Heard
from balance._studies.opinion.wording import disputed_last, weakest
from balance._studies.sweep.asking import Asked, change
from balance._studies.sweep.shapes import Curve, Points, curve_of, point_by_point, shape_of
from balance._studies.sweep.summary import Summary, their_points, varied_keys
from balance._studies.sweep.telling import Teller

_MOVERS, _MAX_TARGETS = 3, 3


def shown_metrics(points: Points, catalogue: Mapping[str, Metric], scenario: Scenario) -> list[str]:
    """The headline metrics, those with targets, and the choices that the grid moves most."""

    def movement(name: str) -> float:
        curve = point_by_point(points, name, 0)
        if not curve.values or not curve.rises(*curve.ends):
            return 0.0
        return float(curve.size / sum(curve.estimates[at].value for at in curve.ends) ** 0.5)

    sizes = {name: movement(name) for name in filter(is_usage, catalogue)}
    movers = sorted(filter(sizes.get, sizes), key=lambda name: -sizes[name])
    targets = [name for name in scenario.targets if name in catalogue]
    return list(dict.fromkeys([*HEADLINE, *targets[:_MAX_TARGETS], *movers[:_MOVERS]]))


def findings(
    summary: Summary, shown: Sequence[Metric], scenario: Scenario, asked: Sequence[Asked] = ()
) -> list[Finding]:
    points, names = summary["points"], Names([scenario], summary["bots"], shown)
    teller, bots = Teller(summary, scenario, names), played_by(bot for point in points for bot in point["bots"])
    moves, flat = list[tuple[tuple[bool, float], Finding]](), {}
    for metric in shown if points[1:] else ():
        values = [value for point in points if (value := figure(point["metrics"].get(metric.name) or {}).value)]
        tolerance = metric.tolerance(scenario, min(values, default=0))
        curves = {key: curve_of(points, key, metric.name, tolerance) for key in varied_keys(summary)}
        finding = _weighed(summary, teller, metric.name, curves, asked)
        if finding.words:
            size = max(curve.size for curve in curves.values()) / max(tolerance, 1e-9)
            moves.append(((is_usage(metric.name), -size), finding))
        elif any(curve.values for curve in curves.values()):
            flat[metric.name] = finding.agreement
    found = disputed_last(finding for _, finding in sorted(moves, key=lambda pair: pair[0]))
    found[1:1] = filter(None, (teller.on_target(metric.name) for metric in shown))
    if flat:
        things = listing([names.noun(name) for name in flat])
        words = sentence("no clear change in ", things, "" if asked else f", with {bots}")
        found.append(Finding(words, next(iter(flat)), agreement=weakest(flat.values())))
    found = disputed_last(found)
    if not found:
        why = "These games are too few to show a shape." if points[1:] else "One value shows no shape: give several."
        found = [Finding(why)]
    elif found[0].agreement == "disputed":
        found.insert(0, Finding("The fast bots and the experts disagree on every measure, so go by the experts."))
    if (precision := summary.get("precision")) and not precision["met"]:
        wanted = f"±{100 * precision['half_width']:g} points"
        found.append(Finding(f"Not all win rates are known to {wanted}. Raise `--max-games` to go on."))
    return found


def _weighed(
    summary: Summary, teller: Teller, name: str, curves: Mapping[str, Curve], asked: Sequence[Asked]
) -> Finding:
    """With no words if nothing moves. The experts are held to the change between the extremes, and to the shape."""
    key, unit = max(curves, key=lambda key: curves[key].size), teller.names.unit(name)
    own, shape = curves[key], shape_of(curves[key])
    words = teller.on_combinations(name, own.tolerance) if shape.kind == "flat" else teller.shape(name, key, curves)
    finding = Finding(
        words and sentence(words), name, name, figure(own.estimates[own.ends[1]], unit) if words else None
    )
    asked = [
        one
        for one in asked
        if name in one.heard and not math.isnan(one.heard[name].pooled.value)
        if None not in one.point["metrics"][name].values()
    ]
    if len(asked) < 2:
        return finding

    def between(order: Callable[[Asked], float]) -> tuple[Heard, Agreement]:
        start, *_, end = sorted(asked, key=order)
        fast, heard = change(name, start, end)
        return heard, heard.on(fast, Scale(own.tolerance)).agreement

    their_curves = {key: curve_of(their_points(summary), key, name, own.tolerance) for key in curves}
    theirs = their_curves[key]
    _, agreement = between(lambda one: one.point["metrics"][name]["value"] or 0)
    if words and agreement == "disputed":
        lead = sentence("with stronger play, ", teller.shape(name, key, their_curves))
        words = say(lead, f" The fast bots differ: they give {teller.extremes(name, own)}.")
        return finding._replace(words=words, agreement=agreement)
    if words:
        is_alike = teller.is_alike(own, theirs)
        if shape.kind == "flat" or shape_of(theirs).kind != shape.kind:
            told = sentence("with stronger play, ", teller.shape(name, key, their_curves))
        else:
            bends = "" if is_alike else teller.bends(name, theirs).replace(". It ", ", and for them it ")
            told = sentence(f"the experts give {teller.extremes(name, theirs, like=own)}{bends}")
        return finding._replace(words=say(finding.words, " ", told), agreement=agreement if is_alike else "open")
    heard, on_theirs = between(lambda one: one.heard[name].pooled.value)
    key = max(their_curves, key=lambda key: their_curves[key].size)
    if heard.is_a_change(own.tolerance) and on_theirs != "confirmed" and shape_of(their_curves[key]).kind != "flat":
        told = sentence(teller.shape(name, key, their_curves))
        words = say("Only stronger play shows this. ", told, " The fast bots show no clear change.")
        return Finding(words, name, name, agreement=on_theirs)
    return finding._replace(agreement="confirmed" if agreement == on_theirs == "confirmed" else "open")
