"""The things that have a price, and the scenario keys that hold it."""

from collections.abc import Iterable
from typing import NamedTuple

from balance._errors import InputError
from balance._files.words import key_text, match, shown, suggest
from balance._game.bots.scripts.vocabulary import power_item, token_item
from balance._game.scenario import Scenario
from balance._limits import MAX_COST, MAX_COUNT

_INFLUENCE_KEYS = {
    "overbuild": "overbuild",
    "any_row": "any_row",
    "move_permit": "move_permit",
    "upgrade_permit": "upgrade_permit",
    "extra_permit": "extra_permit_sets",
    "bonus_gold": "bonus_gold_sets",
}
# By unit: how far above today's cost the search for a break-even goes at least, and the highest valid cost.
_REACH = {"gold": (12, MAX_COST), "cards": (6, MAX_COUNT), "sets": (3, MAX_COUNT)}
_EVERY_COST_UP_TO = 20


class Item(NamedTuple):
    name: str
    unit: str  # gold; cards of one influence colour; sets of three colours; or none, for a power
    costs: dict[str, int]  # by key. The first is the item's cost, and any other moves with it.
    group: str  # its peers are the others in it

    @property
    def key(self) -> str:
        return next(iter(self.costs))

    @property
    def cost(self) -> int:
        return self.costs[self.key]

    def priced_at(self, cost: int) -> dict[str, int]:
        return {key: min(max(now + cost - self.cost, 0), MAX_COST) for key, now in self.costs.items()}

    def costs_to_try(self) -> list[int]:
        """From 0 up, today's among them: every whole number at first, then steps of a tenth."""
        if not self.unit:
            return []
        reach, limit = _REACH[self.unit]
        highest, costs = min(self.cost + max(self.cost, reach), limit), [0]
        while costs[-1] < highest:
            costs.append(min(costs[-1] + (1 if costs[-1] < _EVERY_COST_UP_TO else costs[-1] // 10), highest))
        return sorted({*costs, self.cost})


def priced_items(scenario: Scenario, names: str | Iterable[str] | None = None) -> list[Item]:
    """All, or those named. One string may hold several names, parted by commas."""
    items = {item.name: item for item in _all_items(scenario)}
    if names is None:
        return list(items.values())
    texts, chosen = [names] if isinstance(names, str) else list(map(str, names)), {}
    for typed in [word for text in texts for word in ([text] if text in items else text.split(","))] or [""]:
        if (name := match(typed, items)) is None:
            raise InputError(f"--items: {shown(typed)} has no price under these rules. {suggest(typed, items)}")
        chosen[name] = items[name]
    return list(chosen.values())


def _steps(key: str, price: int | list[int]) -> dict[str, int]:
    """A ladder moves as a whole."""
    return {key: price} if isinstance(price, int) else {f"{key}[{step}]": cost for step, cost in enumerate(price)}


def _all_items(scenario: Scenario) -> Iterable[Item]:
    for token, cost in enumerate(scenario.permits.costs):
        yield Item(token_item(token), "gold", {f"permits.costs[{token}]": cost}, "tokens")
    for kind, tile in scenario.buildings.items():
        if tile.supply != "starter":
            yield Item(kind, "gold", _steps(key_text(("buildings", kind, "cost")), tile.cost), "buildings")
    walls = scenario.walls
    yield Item(
        "wall",
        "gold",
        _steps("walls.side_cost", walls.side_cost) | _steps("walls.east_cost", walls.east_cost),
        "buildings",
    )
    yield Item("church", "gold", _steps("church.cost", scenario.church.cost), "buildings")
    for action, key in _INFLUENCE_KEYS.items():
        unit = "sets" if key.endswith("_sets") else "cards"
        yield Item(action, unit, {f"influence.{key}": getattr(scenario.influence, key)}, "actions")
    for name in scenario.powers:
        yield Item(power_item(name), "", {key_text(("powers", name)): 0}, "powers")
