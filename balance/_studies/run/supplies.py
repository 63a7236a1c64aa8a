"""What can sell out."""

from collections.abc import Iterable
from typing import NamedTuple

from balance._game.scenario import Scenario
from balance._limits import CHURCH_TILES, EAST_WALL_SPACES

SOLD_OUT = 0.9  # of the supply


class Supply(NamedTuple):
    name: str
    size: int

    def share(self, built: Iterable[float | None]) -> list[float | None]:
        return [number and min(number / self.size, 1) for number in built]


def supplies(scenario: Scenario, players: int | None = None) -> dict[str, Supply]:
    """By the metric that counts how many are built."""
    side = scenario.walls.side_spaces[players or scenario.game.players]
    every = {
        "built.church": Supply("church tiles", CHURCH_TILES),
        "rule.W1.side": Supply("north and south wall spaces", 2 * side),
        "rule.W1.east": Supply("east wall spaces", EAST_WALL_SPACES),
    }
    return {metric: supply for metric, supply in every.items() if supply.size}
