"""A game's log in sentences, with the board drawn after each round."""

import textwrap

from balance._game.logs.drawing import KEY, draw_board, short_names
from balance._game.logs.format import PIRATE_ROLL
from balance._game.logs.position import Json
from balance._game.scenario import Scenario

_WIDTH = 116
_SENTENCES = {
    "build": "builds {kind} at {place}",
    "resettle": "sets {kind} down again at {place}",
    "wall": "builds a {wall} on the {side} wall",
    "church": "lays church tile {tile}",
    "permit": "places permit {value} at {place}",
    "take_gold": "takes gold",
    "bonus_move": "moves {owner}'s permit {value} to {place}, as a bonus",
    "bonus_upgrade": "swaps the permit at {place} for permit {value}, as a bonus",
    "bonus_permit": "places permit {value} at {place}, as a bonus",
    "bonus_gold": "takes gold, as a bonus",
    "power": "gains from the power {name}",
    "discard": "returns the cards over the hand limit",
}


def transcript(scenario: Scenario, log: list[Json]) -> str:
    """`log` is one whole game, as `trace` writes it."""
    opening, *steps, closing = log
    lines, state, players = _heading(scenario, opening), opening["state"], len(opening["order"])
    lines += _table(scenario, state)
    for step in steps:
        if step["action"]["type"] == "roll":
            rounds, seat = divmod(step["turn"] - 1, players)
            if rounds and not seat:
                lines += ["", f"After round {rounds}", *_table(scenario, state)]
            lines += ["", f"Turn {step['turn']}: {step['player']}"]
        lines.append(f"  {step['player']} {describe(scenario, step)}")
        lines += [f"      {effect}" for effect in _effects(scenario, step, state)]
        state = step["state"]
    if winner := closing["winner"]:
        ending = f"{winner} wins in turn {closing['turns']}, with {state['players'][winner]['cubes']} cubes."
        if scenario.game.ending == "round" or scenario.game.church_ends:
            ending += _tie_break(state["players"], winner)
    else:
        ending = f"Unfinished: nobody has won after {closing['turns']} turns."
    return "\n".join([*lines, "", "At the end", *_table(scenario, state), "", ending, ""])


def _tie_break(players: Json, winner: str) -> str:
    """H8."""
    best = players[winner]
    level = [held for colour, held in players.items() if colour != winner and held["cubes"] == best["cubes"]]
    if not level:
        return ""
    by_seat = any(held["gold"] == best["gold"] for held in level)
    return f" The tie goes to {'the later seat' if by_seat else 'the most gold'}."


def _heading(scenario: Scenario, opening: Json) -> list[str]:
    seats = ", ".join(f"{colour} ({bot})" for colour, bot in zip(opening["order"], opening["bots"], strict=True))
    kinds = ", ".join(f"{short}={kind}" for kind, short in short_names(scenario).items())
    return [
        f"Game {opening['game']} of {scenario.name}, seed {opening['seed']}",
        f"In turn order: {seats}",
        *(f"{colour} plays without {', '.join(names)}" for colour, names in opening.get("denied_powers", {}).items()),
        "",
        *KEY,
        *textwrap.wrap(f"Buildings: {kinds or 'none'}.", _WIDTH),
        "",
    ]


def _table(scenario: Scenario, state: Json) -> list[str]:
    return draw_board(scenario, state) + [
        f"    {colour:<7} cubes {held['cubes']:<3} gold {held['gold']:<3} trade {held['trade']:<3} "
        f"influence {'/'.join(map(str, held['influence']))}"
        for colour, held in state["players"].items()
    ]


def _place(piece: Json) -> str:
    return f"row {piece['row']}, col {piece['col']}"


def describe(scenario: Scenario, step: Json) -> str:
    """What the player does, to follow their name."""
    action = step["action"]
    if action["type"] == "roll":
        return _describe_roll(action)
    return describe_action(scenario, action, "side" in action and step["state"]["walls"][action["side"]][-1]["tower"])


def describe_action(scenario: Scenario, action: Json, is_tower: bool = False) -> str:
    words = action | {"wall": "tower" if is_tower else "tile"}
    if "col" in action:
        words["place"] = _place(action)
    if "token" in action:
        words["value"] = scenario.permits.values[action["token"]]
    return _SENTENCES[action["type"]].format_map(words) + (", paying for any row" if action.get("any_row") else "")


def _describe_roll(action: Json) -> str:
    total = sum(action["dice"])
    rolled = f"rolls {action['dice'][0]} + {action['dice'][1]} = {total}"
    if total != PIRATE_ROLL:
        return f"{rolled}{'' if action['row'] == total else ' again'}; the ship goes to row {action['row']}"
    losses = ", ".join(f"{colour} discards {cards}" for colour, cards in action["discards"].items() if cards)
    loot = f"; the roller loots {action['loot']}" if action["loot"] else ""
    return f"{rolled} and sends the pirates to row {action['row']}; {losses or 'nobody discards'}{loot}"


def _effects(scenario: Scenario, step: Json, before: Json) -> list[str]:
    after, effects = step["state"], []
    for building in before["buildings"]:
        if building not in after["buildings"]:
            effects.append(f"{building['owner']}'s {building['kind']} at {_place(building)} is removed")
    if step["action"]["type"] in ("build", "church"):
        lifted = [permit for permit in before["permits"] if permit not in after["permits"]]
        if names := [f"{permit['owner']} {scenario.permits.values[permit['token']]}" for permit in lifted]:
            effects.append(f"permits returned: {', '.join(names)}")
    changes = {colour: _changes(before["players"][colour], held) for colour, held in after["players"].items()}
    if any(changes.values()):
        effects.append("; ".join(f"{colour}: {change}" for colour, change in changes.items() if change))
    return effects


def _changes(before: Json, after: Json) -> str:
    gains = {name: after[name] - before[name] for name in ("gold", "trade", "cubes")}
    gains["influence"] = sum(after["influence"]) - sum(before["influence"])
    return ", ".join(f"{name} {gain:+}" for name, gain in gains.items() if gain)
