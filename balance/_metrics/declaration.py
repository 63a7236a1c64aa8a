"""How a metric is declared, and how a declaration becomes the metrics of one scenario."""

import fnmatch
import functools
import itertools
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from balance._game.bots.scripts.vocabulary import ACTIONS, power_item
from balance._game.kernel import labels
from balance._game.scenario import Scenario
from balance._game.scenario.wording.names import capital, item_name, item_phrase, kind_name, token_name
from balance._limits import COLOURS

# How the interval is found; see intervals.py.
Method = Literal["trials", "share", "mean", "exact", "gap", "percentile"]
Agreement = Literal["confirmed", "disputed", "open"]  # of the experts with a figure; see agreement.py
SHARE = "share"  # the unit of everything from 0 to 1
CARDS = "cards per game"


@dataclass(frozen=True)
class Setting:
    """What metric names and sizes depend on."""

    scenario: Scenario
    bots: Sequence[str]  # the name of each player's bot

    @property
    def players(self) -> int:
        return self.scenario.game.players

    def axis(self, name: str) -> dict[str, int]:
        """The labels that a placeholder in a name stands for, each with its index in the counters."""
        scenario, colours = self.scenario, self.scenario.game.colours
        match name:
            case "seat":
                return {str(seat + 1): seat for seat in range(self.players)}
            case "colour":
                return {c: i for i, c in enumerate(COLOURS) if colours == "random" or c in colours[: self.players]}
            case "round":
                return {str(index + 1): index for index in range(labels.TRACKED_ROUNDS)}
            case "item":
                return labels.item_indices(scenario)
            case "bannable":
                items = (item for item in self.axis("item") if item != "take_gold")
                return _numbered([*items, *map(power_item, scenario.powers)])
            case "action":
                return {name: i for name, i in self.axis("item").items() if name in ACTIONS and name not in _BUILT}
            case "build":
                return {n: i for n, i in self.axis("item").items() if n in scenario.buildings or n in _BUILT}
            case "kind" | "earner":
                tiles = enumerate(scenario.buildings.items())
                return {n: i for i, (n, t) in tiles if t.supply != "starter" and (name == "kind" or t.income)}
            case "tile":
                return _numbered(scenario.buildings)
            case "power":
                return _numbered(scenario.powers)
            case "token":
                return _numbered(map(str, range(len(scenario.permits.values))))
            case "bot":
                return _numbered(dict.fromkeys(self.bots))
        return _numbered({"fate": labels.FATES, "source": labels.CUBE_SOURCES, "side": labels.SIDES}[name])

    def words(self, axis: str, label: str) -> str:
        """A label of that axis as a designer would say it."""
        if axis == "token":
            return token_name(self.scenario, int(label))
        if axis == "bannable":
            return item_phrase(self.scenario, label)
        if axis in ("item", "action", "build"):
            return item_name(self.scenario, label)
        return label if axis == "bot" else _WORDS.get(axis, {}).get(label) or kind_name(label)


_BUILT = ("wall", "church")
_WORDS = {
    "side": {"winner": "the winner", "others": "each other player"},
    "source": {"church": "the church"},
    "fate": {
        "built": "built on by its owner",
        "taken": "built on by a rival",
        "church": "sent back by the church",
        "stranded": "still on the board at the end",
    },
}


def _numbered(names: Any) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


@dataclass(frozen=True)
class Family:
    """Metrics of one form. Placeholders in `name`, `meaning` and `label` are axes of a Setting.

    `ratio(counters, setting, *indices)` gives a numerator and a denominator for each group of games. For a gap it is
    the name of the family that the gap spans, and for a percentile the percent.
    """

    name: str
    unit: str
    method: Method
    ratio: Callable[..., tuple[Any, Any]] | str | int
    meaning: str
    correlation: bool = False  # it sorts players by how they fared, so it shows no cause
    detail: bool = False  # left out of comparisons and baselines, unless asked for by name
    label: str = ""  # for headings and plots, where `meaning` is too long or too technical for them
    only_if: Callable[[Scenario], object] = lambda scenario: True  # a house rule is no case of a game without it

    @property
    def axes(self) -> list[str]:
        return [axis for _, axis, _, _ in string.Formatter().parse(self.name) if axis]

    @functools.cached_property
    def is_by_round(self) -> bool:
        return "round" in self.axes

    def metrics(self, setting: Setting) -> Sequence["Metric"]:
        if not self.only_if(setting.scenario):
            return ()
        choices = (
            tuple((label, index, setting.words(axis, label)) for label, index in setting.axis(axis).items())
            for axis in self.axes
        )
        return _metrics_along(self, *choices)


@functools.lru_cache(maxsize=1024)  # a study's rule sets seldom differ in their metrics
def _metrics_along(family: Family, *axes: Sequence[tuple[str, int, str]]) -> Sequence["Metric"]:
    """Each axis has its labels, each with its index and its words."""
    names, metrics = family.axes, []
    for choice in itertools.product(*axes):
        parts = {axis: label for axis, (label, _, _) in zip(names, choice, strict=True)}
        words = {axis: said for axis, (_, _, said) in zip(names, choice, strict=True)}
        meaning, label = (capital(text.format(**words)) for text in (family.meaning, family.label or family.meaning))
        metrics.append(Metric(family.name.format(**parts), meaning, family, tuple(i for _, i, _ in choice), label))
    return tuple(metrics)


@dataclass(frozen=True)
class Metric:
    name: str
    meaning: str
    family: Family
    indices: tuple[int, ...]
    label: str  # in plain words, with no index and no key

    @property
    def unit(self) -> str:
        return self.family.unit

    def tolerance(self, scenario: Scenario, reference: float) -> float:
        """The largest difference from `reference` that counts as none. The scenario's last matching pattern wins."""
        if self.name in scenario.tolerances:
            return scenario.tolerances[self.name]
        for pattern, tolerance in reversed(scenario.tolerances.items()):
            if fnmatch.fnmatchcase(self.name, pattern):
                return tolerance
        if self.unit == SHARE:
            return 0.01 if self.family.method in ("trials", "gap") else 0.02
        if self.family.method == "percentile":
            return max(2.0, 0.03 * abs(reference))
        return max(0.05, 0.03 * abs(reference))
