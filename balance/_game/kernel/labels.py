"""The names along the counters' axes. This module is free of numba, so that checking a metric's name is quick."""

from balance._game.bots.scripts.vocabulary import ACTIONS, token_item
from balance._game.scenario import Scenario
from balance._limits import MAX_KINDS, MAX_TOKENS

TRACKED_ROUNDS = 40

# Items: tokens, then kinds, then the actions in the vocabulary's order.
KIND_ITEM = MAX_TOKENS
ACTION_ITEM = KIND_ITEM + MAX_KINDS
ITEMS = ACTION_ITEM + len(ACTIONS)

# The names in each list below are part of metric names and of saved results. Add to the end only.
FLOWS = (
    "start",
    "production",
    "take_gold",
    "bonus_gold",
    "compensation",
    "loot",
    "buildings",
    "walls",
    "church",
    "permits",
    "upgrade_permit",
    "pirates",
    "shortage",
    "overbuild",
    "any_row",
    "move_permit",
    "extra_permit",
    "powers",
    "hand_limit",
)
FATES = ("built", "taken", "moved", "upgraded", "church", "stranded")  # how a permit's stay on a square ends
CUBE_SOURCES = ("buildings", "trade", "walls", "church")  # a head start (H6) is none
SIDES = ("winner", "others")
ROUND_FIGURES = ("gold", "influence", "gold_income", "influence_income", "cubes")


def item_indices(scenario: Scenario) -> dict[str, int]:
    """Each item's place in `Counts.uses` and in a stance. Starter buildings are not items."""
    tokens = {token_item(token): token for token in range(len(scenario.permits.values))}
    kinds = enumerate(scenario.buildings.items(), KIND_ITEM)
    buildings = {name: index for index, (name, tile) in kinds if tile.supply != "starter"}
    return tokens | buildings | {name: index for index, name in enumerate(ACTIONS, ACTION_ITEM)}
