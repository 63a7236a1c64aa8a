"""Which rules a network knows: those that it was taught, at any prices and within some ranges."""

import json
from typing import Any

from balance._game.bots.networks import Networks
from balance._game.scenario import Scenario, rules_data

# Key -> the least and the most that the shipped networks were taught.
RANGES = {
    "start.gold": (0, 10),
    "start.influence": (0, 4),
    "bank.gold": (30, 100),
    "bank.influence_per_colour": (8, 24),
    "game.target_cubes": (6, 14),
    "actions.take_gold": (1, 4),
    "actions.bonus_gold": (1, 4),
}
# The other wordings of the published rules, which they were taught too.
WORDINGS = {
    "bank.shortage": "pay",
    "permits.movable": "any",
    "permits.full_row": "nearest",
    "ship.repeat": "previous_roll",
    "pirates.loot": "choose",
}
_NO_MATTER = ("game.colours", "game.max_turns", "permits.costs", "permits.compensation")


def prices_of(scenario: Scenario) -> dict[str, Any]:
    """Every price but the tokens', by key."""
    tiles = {
        f"buildings.{name}.cost": tile.cost for name, tile in scenario.buildings.items() if tile.supply != "starter"
    }
    influence = {f"influence.{key}": price for key, price in scenario.influence}
    walls = {"walls.side_cost": scenario.walls.side_cost, "walls.east_cost": scenario.walls.east_cost}
    return tiles | influence | walls | {"church.cost": scenario.church.cost}


def essence_of(scenario: Scenario) -> dict[str, Any]:
    """The rules, less all that a network can take as it comes. A ladder is a house rule, and stays."""
    rules = rules_data(scenario)
    for key in (*_NO_MATTER, *WORDINGS):
        section, name = key.split(".")
        del rules[section][name]
    for key, (least, most) in RANGES.items():
        section, name = key.split(".")
        values = value if isinstance(value := rules[section][name], list) else [value]
        if least <= min(values) and max(values) <= most:
            del rules[section][name]
    del rules["influence"]
    prices = [(rules["walls"], "side_cost"), (rules["walls"], "east_cost"), (rules["church"], "cost")]
    for table, name in [*prices, *((tile, "cost") for tile in rules["buildings"].values())]:
        if not isinstance(table.get(name), list):
            table.pop(name, None)
    for table, name in ((rules["board"], "columns"), (rules["walls"], "side_spaces")):
        table[name] = table[name][str(scenario.game.players)]
    return rules


def is_known(networks: Networks, scenario: Scenario) -> bool:
    return essence_of(scenario) in json.loads(networks.known)
