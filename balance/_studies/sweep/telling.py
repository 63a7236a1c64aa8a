"""The shape of a sweep's curves, and where they meet their targets, in words."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from balance._game.scenario import Scenario, with_overrides
from balance._game.scenario.wording import key_phrase, value_words
from balance._results.result import Finding
from balance._results.text import Words, amount, figure, listing, say, target_text, unit_words
from balance._studies.naming import Names
from balance._studies.opinion.wording import Side, on_sides, side_of
from balance._studies.sweep.shapes import (
    Curve,
    Points,
    are_numbers,
    is_straight,
    point_by_point,
    shape_of,
    todays_value,
)
from balance._studies.sweep.summary import Summary, their_points, varied_keys
from balance._studies.varying import PLAYERS_KEY

_MINOR = 1 / 3  # of the main key's effect
_MOST_NAMED = 4


class Teller:
    def __init__(self, summary: Summary, scenario: Scenario, names: Names) -> None:
        self._summary, self._scenario, self.names, self._keys = summary, scenario, names, varied_keys(summary)
        self._today = {key: todays_value(summary, scenario, key) for key in self._keys}

    def shape(self, metric: str, key: str, curves: Mapping[str, Curve]) -> Words:
        """Of the curve over `key`. It has no capital and no last full stop."""
        curve, rule, label = curves[key], key_phrase(self._scenario, key), self.names.label(metric)
        if not curve.values:
            return f"“{label}” cannot be measured"
        shape, (lowest, highest), last = shape_of(curve), curve.ends, len(curve.values) - 1

        def at(place: int) -> Words:
            return say(
                figure(curve.estimates[place], self.names.unit(metric)), f" {self._at(key, curve.values[place])}"
            )

        match shape.kind:
            case "rises" | "falls":
                trend = f"{self.names.moves(metric, shape.kind == 'rises')} as we raise {rule}: from "
                words = say(trend, at(0), " to ", at(last), self.bends(metric, curve))
            case "peak" | "dip":
                turn, way = (highest, "highest") if shape.kind == "peak" else (lowest, "lowest")
                ends = self._bare(metric, key, curve, (0, last))
                words = say(f"“{label}” turns as we raise {rule}. It is {way}, ", at(turn), f", against {ends}")
            case "uneven":
                words = say(f"“{label}” goes up and down with {rule}, between ", at(lowest), " and ", at(highest))
            case "differs":
                today = self._today[key]
                base = curve.values.index(today) if today in curve.values else lowest
                other = highest if curve.rises(base, highest) or not curve.rises(lowest, base) else lowest
                change = f"with {rule} set to “{value_words(curve.values[other])}”"
                told = figure(curve.estimates[other], self.names.unit(metric))
                words = say(f"{self.names.moves(metric, other == highest)} {change}: ", told, ", against ", at(base))
            case _:
                return f"“{label}” shows no clear change: {self.extremes(metric, curve, key=key)}"
        return say(words, self._other_keys(key, curves))

    def on_combinations(self, metric: str, tolerance: float) -> Words:
        """Where no rule moves it on average, some of their combinations may still differ. It is empty if none do."""
        points = self._summary["points"]
        curve = point_by_point(points, metric, tolerance)
        if not self._keys[1:] or not curve.values or not curve.rises(*curve.ends):
            return ""
        unit, label = self.names.unit(metric), self.names.label(metric)
        low, high = (
            say(figure(curve.estimates[at], unit), f", with {self._setting(points[curve.values[at]]['set'])}")
            for at in curve.ends
        )
        return say(f"“{label}” depends on the combination. It is lowest, ", low, ", and highest, ", high)

    def _setting(self, point: Mapping[str, Any]) -> str:
        return str(listing([f"{key_phrase(self._scenario, key)} {self._at(key, point[key])}" for key in self._keys]))

    def extremes(self, metric: str, curve: Curve, like: Curve | None = None, key: str = "") -> str:
        """Its values where a finding on it, or on the curve that it is `like`, gives them."""
        model = like or curve
        shape, last = shape_of(model), len(model.values) - 1
        places = {"rises": (0, last), "falls": (0, last), "flat": (0, last)}.get(shape.kind, model.ends)
        known = [curve.values.index(model.values[at]) for at in places if model.values[at] in curve.values]
        return self._bare(metric, key, curve, known if known[1:] else (0, len(curve.values) - 1)[: len(curve.values)])

    @staticmethod
    def is_alike(own: Curve, theirs: Curve) -> bool:
        """They have one shape, and the experts' curve does not surely move where the fast bots' is level."""
        shape = shape_of(own)
        if shape.kind != shape_of(theirs).kind or (shape.is_straight and not is_straight(theirs, slack=2)):
            return False
        level = [
            [at for at, value in enumerate(theirs.values) if value in own.values[stretch]]
            for end, stretch in (
                (shape.level_until, slice((shape.level_until or 0) + 1)),
                (shape.level_from, slice(shape.level_from, None)),
            )
            if end is not None
        ]
        return not any(theirs.rises(*pair) for some in level for pair in itertools.permutations(some, 2))

    def on_target(self, metric: str) -> Finding | None:
        """Where the whole interval is within the scenario's target."""
        points, label = self._summary["points"], self.names.label(metric)
        bounds = {count: target_of(self._scenario, metric, count) for count in {point["players"] for point in points}}
        if not (given := set(filter(None, bounds.values()))):
            return None
        target = (
            f"its target of {target_text(*min(given), self.names.unit(metric))}" if len(given) == 1 else "its target"
        )
        own = {repr(point["set"]): point for point in points}

        def side(point: Mapping[str, Any]) -> Side:
            aim = bounds[own[repr(point["set"])]["players"]]
            return side_of(point["metrics"].get(metric, {}), *aim) if aim else "undecided"

        met = [point["set"] for point in points if side(point) == "met"]
        words = f"“{label}” {self._meets(target, met, points)}."
        if not (asked := [point for point in their_points(self._summary) if metric in point["metrics"]]):
            return Finding(words, metric, metric)
        theirs = [point["set"] for point in asked if side(point) == "met"]
        is_alike = theirs == [point["set"] for point in asked if point["set"] in met]
        # That neither is shown to meet it may be for want of games, or because they were asked at other values.
        if is_alike and (theirs or (not met and all(side(point) == "missed" for point in asked))):
            return Finding(f"{words} So it is for the experts.", metric, metric, agreement="confirmed")
        views = (on_sides(one["metrics"][metric], side(own[repr(one["set"])]), side(one)) for one in asked)
        if not is_alike and any(view["agreement"] == "disputed" for view in views):
            words = f"With stronger play, “{label}” {self._meets(target, theirs, asked)}. The fast bots differ: "
            words += f"for them it {self._meets('it', met, points)}."
            return Finding(words, metric, metric, agreement="disputed")
        words += f" For the experts it {self._meets('it', theirs, asked)}."
        return Finding(words, metric, metric, agreement="open")

    def _meets(self, target: str, met: Sequence[Mapping[str, Any]], points: Points) -> str:
        if not met:
            return f"is not shown to meet {target} at any value tried"
        if len(met) == len(points):
            return f"meets {target} at every value tried"
        has_today = any(self._is_today(point["set"]) for point in points)
        today = ", but not as it is today" * (has_today and not any(map(self._is_today, met)))
        if self._keys[1:]:
            told = self._setting(min(met, key=self._distance))
            return f"meets {target} in {len(met)} of {len(points)} combinations{today}. The nearest has {told}"
        (key,) = self._keys
        tried, good = ([one[key] for one in some] for some in ([point["set"] for point in points], met))
        where = str(
            listing(
                list(map(value_words, good)) if are_numbers(good) else [f"“{value_words(v)}”" for v in good],
                _MOST_NAMED,
            )
        )
        if are_numbers(tried) and good[2:] and all(one in good for one in tried if min(good) <= one <= max(good)):
            where = f"{min(good)} to {max(good)}"
        return f"meets {target} with {key_phrase(self._scenario, key)} at {where}{today}"

    def _is_today(self, point: Mapping[str, Any]) -> bool:
        return all(point[key] == self._today[key] for key in self._keys)

    def _distance(self, point: Mapping[str, Any]) -> float:
        pairs = [(point[key], self._today[key]) for key in self._keys]
        return float(sum(abs(pair[0] - pair[1]) if are_numbers(pair) else pair[0] != pair[1] for pair in pairs))

    def _at(self, key: str, value: Any) -> str:
        text = value_words(value) if are_numbers([value]) else f"“{value_words(value)}”"
        today = "today's " * (key in self._today and value == self._today[key])
        return f"{'at' if are_numbers([value]) else 'with'} {today}{text}"

    def _bare(self, metric: str, key: str, curve: Curve, places: Iterable[int]) -> str:
        unit = self.names.unit(metric)
        told = [f"{figure(curve.estimates[at], unit).bare} {self._at(key, curve.values[at])}" for at in places]
        return str(listing(told)) or "no figure"

    def bends(self, metric: str, curve: Curve) -> str:
        shape, xs, unit = shape_of(curve), curve.values, self.names.unit(metric)
        if shape.is_straight:
            step = amount(curve.size / (xs[-1] - xs[0]), unit, most=1)
            return f". That is steady, at about {step}{unit_words(unit)} for each step of 1" * (step.rstrip("%") != "0")
        start = "" if shape.level_until is None else f"it hardly moves up to {xs[shape.level_until]}"
        end = "" if shape.level_from is None else f"levels off from {xs[shape.level_from]} on"
        if start or end:
            return f". I{(f'{start}, and {end}' if start and end else start or f'it {end}')[1:]}"
        steps = [
            (abs(curve.estimates[at + 1].value - curve.estimates[at].value) / (xs[at + 1] - xs[at]), at)
            for at in range(len(xs) - 1)
        ]
        at = max(steps)[1]
        is_sure = steps[1:] and (curve.rises(at, at + 1) or curve.rises(at + 1, at))
        return f". It moves fastest from {xs[at]} to {xs[at + 1]}" if is_sure else ""

    def _other_keys(self, key: str, curves: Mapping[str, Curve]) -> str:
        others = {key_phrase(self._scenario, name): one for name, one in curves.items() if name != key}
        if not others:
            return ""
        major = [name for name, one in others.items() if one.size > _MINOR * curves[key].size]
        if len(others) == 1:
            return f". That is averaged over {listing(list(others))}, which matters {'too' if major else 'far less'}"
        rest = f"It depends on {listing(major)} too" if major else "They matter far less"
        return f". That is averaged over the other rules. {rest}"


def target_of(scenario: Scenario, metric: str, players: int) -> tuple[float | None, float | None] | None:
    if metric in scenario.targets and players != scenario.game.players:
        scenario = with_overrides(scenario, {PLAYERS_KEY: players, "run.bots": ["balanced"]})
    target = scenario.targets.get(metric)
    return (target.min, target.max) if target and (target.min, target.max) != (None, None) else None
