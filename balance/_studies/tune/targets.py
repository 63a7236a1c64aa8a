"""Targets for `tune`: reading them, and how far an estimate is from meeting one."""

import math
import numbers
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from balance._errors import InputError
from balance._files.words import shown
from balance._metrics.intervals import Estimate

# Texts as after --target, or by metric a table with min and max.
Targets = Mapping[str, Mapping[str, float]] | Iterable[str] | str

_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?%?"
_FORMS = tuple(
    re.compile(form.replace("N", _NUMBER))
    for form in (
        r"(?P<min>N) *<=? *(?P<metric>.+?)(?: *<=? *(?P<max>N))?",
        r"(?P<metric>.+?) *<=? *(?P<max>N)",
        r"(?P<metric>.+?) *>=? *(?P<min>N)",
        r"(?P<metric>.+?) *= *(?P<min>N)\.\.(?P<max>N)",
    )
)


class Bounds(NamedTuple):
    min: float = -math.inf
    max: float = math.inf

    def holds(self, estimate: Estimate) -> bool:
        """A target is met when its whole interval is, so an unknown interval meets none."""
        return self.min <= estimate.low and estimate.high <= self.max

    def rules_out(self, estimate: Estimate) -> bool:
        return estimate.high < self.min or estimate.low > self.max

    def excess(self, value: float) -> float:
        """How far outside the value lies; negative inside."""
        return max(self.min - value, value - self.max)

    def within(self, other: "Bounds", metric: str) -> "Bounds":
        both = Bounds(max(self.min, other.min), min(self.max, other.max))
        if both.min > both.max:
            raise InputError(f"--target: {metric} cannot be at least {both.min:g} and at most {both.max:g}.")
        return both


class Target(NamedTuple):
    plain: Bounds = Bounds()
    percent: Bounds = Bounds()  # of the whole for a share, and otherwise of today's value

    def bounds(self, metric: str, whole: float) -> Bounds:
        """`whole` is what 100% stands for."""
        if self.percent == Bounds():
            return self.plain
        if not whole > 0:
            raise InputError(
                f"--target: {metric} is 0 or cannot be measured today, so give a number, not a percentage."
            )
        return self.plain.within(Bounds(*(end * whole / 100 for end in self.percent)), metric)

    def texts(self, metric: str) -> list[str]:
        """As --target takes them."""
        ends = (
            (sign, end, unit)
            for unit, bounds in zip(("", "%"), self, strict=True)
            for sign, end in zip("><", bounds, strict=True)
        )
        return [f"{metric}{sign}={end:.12g}{unit}" for sign, end, unit in ends if math.isfinite(end)]


def read_targets(targets: Targets) -> dict[str, Target]:
    """Two targets on one metric must both hold."""
    if isinstance(targets, Mapping):
        given = [(str(metric), Target(_from_table(metric, table))) for metric, table in targets.items()]
    else:
        given = [_from_text(text) for text in ([targets] if isinstance(targets, str) else targets)]
    found: dict[str, Target] = {}
    for metric, (plain, percent) in given:
        earlier = found.get(metric, Target())
        found[metric] = Target(earlier.plain.within(plain, metric), earlier.percent.within(percent, metric))
    return found


def _from_text(text: object) -> tuple[str, Target]:
    parts = next(filter(None, (form.fullmatch(str(text).strip()) for form in _FORMS)), None)
    if parts is None:
        raise InputError(
            f'--target: {shown(text)} is not a target. Write it in quotes, as in "seat_gap<=0.03", "built.hall>=1" '
            'or "60<=turns.mean<=90".'
        )
    words = {side: word for side, word in parts.groupdict().items() if word and side != "metric"}
    plain = {side: float(word) for side, word in words.items() if "%" not in word}
    percent = {side: float(word[:-1]) for side, word in words.items() if "%" in word}
    return parts["metric"], Target(Bounds(**plain), Bounds(**percent))


def _from_table(metric: object, table: Any) -> Bounds:
    ends = {side: end for side, end in table.items() if end is not None} if isinstance(table, Mapping) else {}
    finite = all(isinstance(end, numbers.Real) and math.isfinite(end) for end in ends.values())
    if not (ends and finite and ends.keys() <= set(Bounds._fields)):
        raise InputError(f'targets: {shown(metric)} needs a min, a max or both, as in {{"seat_gap": {{"max": 0.03}}}}.')
    return Bounds(**{side: float(end) for side, end in ends.items()})
