"""Scenario files and overrides, turned into a checked `Scenario`."""

from balance._game.scenario.differences import Change, changes, layer_between
from balance._game.scenario.fields import ladder
from balance._game.scenario.keys import parse_key, parse_setting, parse_value
from balance._game.scenario.model import Scenario
from balance._game.scenario.overrides import checked_overrides, value_at, with_overrides
from balance._game.scenario.reading import ScenarioLike, find_scenario, from_data, load, load_with, standard_rules
from balance._game.scenario.schema import json_schema
from balance._game.scenario.shipped import shipped_names
from balance._game.scenario.soundness import by_seat
from balance._game.scenario.tiles import export_tiles
from balance._game.scenario.writing import rules_data, to_data, to_toml, toml_text, toml_value

__all__ = [
    "Change",
    "Scenario",
    "ScenarioLike",
    "by_seat",
    "changes",
    "checked_overrides",
    "export_tiles",
    "find_scenario",
    "from_data",
    "json_schema",
    "ladder",
    "layer_between",
    "load",
    "load_with",
    "parse_key",
    "parse_setting",
    "parse_value",
    "rules_data",
    "shipped_names",
    "standard_rules",
    "to_data",
    "to_toml",
    "toml_text",
    "toml_value",
    "value_at",
    "with_overrides",
]
