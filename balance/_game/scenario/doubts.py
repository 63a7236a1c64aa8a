"""What is valid but cannot be meant: powers that never apply, and bots' conditions that never hold."""

import math
from collections.abc import Iterator

from balance._files.words import key_text
from balance._game.scenario.fields import ladder
from balance._game.scenario.model import Scenario
from balance._game.scenario.pieces import Power
from balance._game.scenario.powers import adjusted_kind
from balance._limits import INFLUENCE_COLOURS, MAX_PLAYERS, MIN_PLAYERS


def doubts(scenario: Scenario) -> Iterator[str]:
    for name, power in scenario.powers.items():
        key = key_text(("powers", name))
        if cause := _without_holder(scenario, power.holder):
            yield f"{key} can never apply: {cause}."
        else:
            yield from (f"{key}.{part} can never apply: {cause}." for part, cause in _idle_parts(scenario, power))
    for name, script in scenario.bots.items():
        for index, priority in enumerate(script.priorities):
            for fact, cause in _impossible(scenario, priority.when):
                key = key_text(("bots", name, "priorities", index, "when", fact))
                yield f"{key} can never hold, so that priority never applies: {cause}."


def _without_holder(scenario: Scenario, holder: str) -> str | None:
    sort, _, which = holder.partition(".")
    players, colours = scenario.game.players, scenario.game.colours
    if sort == "seat" and int(which) > players:
        return f"there is no seat {which} with {players} players"
    if sort == "colour" and colours != "random" and which not in colours[:players]:
        return f"{which} is not among the {players} colours in play (game.colours)"
    if sort == "building" and scenario.buildings[which].supply != "starter":
        return _never_built(scenario, which)
    return None


def _never_built(scenario: Scenario, what: str) -> str | None:
    if what == "wall" and not scenario.walls.stack:
        return "walls.stack is empty"
    if (tile := scenario.buildings.get(what)) is None:
        return None
    if tile.supply == "starter":
        return f"{what} is a starter, which is never built"
    if not tile.copies:
        return f"{what} has no copies"
    discounted = any(power.adjust.get(f"buildings.{what}.cost", 0) < 0 for power in scenario.powers.values())
    if ladder(tile.cost)[0] > scenario.bank.gold and not discounted:
        return f"{what} costs more than all the gold in the game"
    return None


def _idle_parts(scenario: Scenario, power: Power) -> Iterator[tuple[str, str]]:
    if power.when and (cause := _never_built(scenario, power.when.partition(".")[2])):
        yield "when", cause
    if power.gain and not (power.gain.gold or power.gain.influence):
        yield "gain", "it is 0 cards"
    if power.adjust and not any(power.adjust.values()) and not power.gain:
        yield "adjust", "every amount is 0"
    for key, amount in power.adjust.items():
        if amount and (cause := _nothing_to_adjust(scenario, key, amount)):
            yield key_text(("adjust", key)), cause


def _nothing_to_adjust(scenario: Scenario, key: str, amount: int) -> str | None:
    section, _, name = key.partition(".")
    kind = adjusted_kind(key)
    built = kind or ("wall" if section == "walls" else None)
    if built and (cause := _never_built(scenario, built)):
        return cause
    if key == "walls.side_cost" and not scenario.walls.side_spaces[scenario.game.players]:
        return "the side walls have no spaces"
    value = scenario.buildings[kind].cost if kind else getattr(getattr(scenario, section), name)
    if value is None:
        return f"there is no such limit to adjust. Set {key}"
    raised = any(power.adjust.get(key, 0) > 0 for power in scenario.powers.values())
    return "that is 0 already, and goes no lower" if amount < 0 and not any(ladder(value)) and not raised else None


def _impossible(scenario: Scenario, when: dict[str, int | dict[str, int]]) -> Iterator[tuple[str, str]]:
    asked, spans = {}, _spans(scenario)
    for fact, bounds in when.items():
        ends = {"min": bounds, "max": bounds} if isinstance(bounds, int) else bounds
        least, most = spans[fact]
        asked[fact] = low, high = max(ends.get("min", least), least), min(ends.get("max", most), most)
        if low > high:
            yield fact, f"{fact} is always " + (f"{least} or more" if most == math.inf else f"from {least} to {most}")
    if any(low > high for low, high in asked.values()):
        return
    own, rival, lead, seat, players = (
        (spans | asked)[fact] for fact in ("cubes", "rival_cubes", "lead", "seat", "players")
    )
    if lead[0] > own[1] - rival[0] or lead[1] < own[0] - rival[1]:
        yield "lead", "it contradicts the conditions on cubes and rival_cubes"
    if seat[0] > players[1]:
        yield "seat", "it contradicts the condition on players"


def _spans(scenario: Scenario) -> dict[str, tuple[float, float]]:
    """What each fact can be. A script may be meant for several player counts, so every seat and count is allowed."""
    game = scenario.game
    cubes = game.target_cubes - 1 if game.ending == "at_once" else math.inf
    return {
        "round": (1, math.ceil(game.max_turns / game.players)),
        "seat": (1, MAX_PLAYERS),
        "players": (MIN_PLAYERS, MAX_PLAYERS),
        "cubes": (0, cubes),
        "rival_cubes": (0, cubes),
        "lead": (-cubes, cubes),
        "gold": (0, scenario.bank.gold),
        "influence": (0, scenario.bank.influence_per_colour * INFLUENCE_COLOURS),
        "trade": (0, math.inf),
        "permits": (0, len(scenario.permits.values)),
        "walls": (0, len(scenario.walls.stack)),
    }
