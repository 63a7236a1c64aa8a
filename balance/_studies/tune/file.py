"""tuned.toml: a shipped scenario, and every change from it. It needs no other file, so it can be moved or sent."""

from balance._game.scenario import (
    Scenario,
    ScenarioLike,
    find_scenario,
    layer_between,
    load,
    shipped_names,
    to_toml,
    toml_text,
)
from balance._game.scenario.shipped import shipped_path

TUNED_FILE = "tuned.toml"


def tuned_text(origin: ScenarioLike, tuned: Scenario) -> str:
    parent = load(extends := _shipped_parent(origin))
    # A file that extends another cannot reorder its tiles, and bots that tie between two go by their order.
    order = [*(kind for kind in parent.buildings if kind in tuned.buildings), *tuned.buildings]
    if list(dict.fromkeys(order)) != list(tuned.buildings):
        return to_toml(tuned.model_copy(update={"name": "tuned"}))
    return toml_text({"extends": extends} | layer_between(parent, tuned))


def _shipped_parent(origin: ScenarioLike) -> str:
    if isinstance(origin, Scenario):
        return origin.name if origin.name in shipped_names() else "standard"
    path = find_scenario(origin).resolve()
    return path.stem if path == shipped_path(path.stem).resolve() else "standard"
