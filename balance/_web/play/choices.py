"""The legal moves, sorted for a hand to pick from: first a tool, such as the 3-permit, then its place on the board."""

from typing import Any

from balance._game.interactive.game import Game
from balance._game.interactive.move import Move
from balance._game.kernel import state as phases
from balance._game.scenario import Scenario
from balance._game.scenario.wording import kind_name, token_name
from balance._game.scenario.wording.names import capital, cards_text, counted
from balance._limits import CHURCH_SIDE, ROW_NUMBERS
from balance._web.tasks import Json

_PASS = {"type": "pass"}
_ASKING = {
    phases.HALVING: "The bank is short of influence. Give up half of yours, a card at a time.",
    phases.DISCARDING: "The pirates have come. Give up a card for each of your cubes in their row.",
    phases.TRIMMING: "You are over the hand limit. Give up a card.",
    phases.LOOTING: "Your towers take loot. Choose a card.",
    phases.BUILDING: "Build, or go straight on to place a permit or take gold.",
    phases.LAYING: "Choose the first church tile. The frame shows where the whole church will then stand.",
    phases.RESETTLING: "Your hut was removed. Set it down again.",
    phases.PLACING: "Place a permit, or take gold.",
    phases.BONUS: "Take a bonus action, or end your turn.",
}
_GROUPS = {"build": "Build", "wall": "Build", "church": "Build", "permit": "Place", "take_gold": "Place"}


def asked_of(game: Game) -> str:
    position = game._position
    if position.phase == phases.SAILING:
        roll = position.referee.state.roll
        return (
            "You rolled a 7. Send the pirates to a row." if roll == 7 else f"You rolled {roll} again. Divert the ship."
        )
    return _ASKING.get(position.phase, "Choose.")


def tools_of(game: Game) -> list[Json]:
    """Whoever may build is offered the next step too, which saves them a pass."""
    moves = [([move.action], move) for move in game.legal_moves()]
    if game._position.phase == phases.BUILDING:
        after = game.copy()
        after.play(_PASS)
        moves = [one for one in moves if one[0] != [_PASS]]
        moves += [([_PASS, move.action], move) for move in after.legal_moves()]
    tools: dict[str, Json] = {}
    state = game.state
    for actions, move in moves:
        about = _tool(game.scenario, actions[-1], game.actor) | _gives(game, actions)
        tool = tools.setdefault(repr(about), about | {"spots": {}})
        place = _spot(game.scenario, state, actions[-1])
        spot = tool["spots"].setdefault(repr(place), {"place": place, "moves": []})
        spot["moves"].append({"actions": actions, "price": move.price, "words": deed_of(move)})
    listed = [tool | {"spots": list(tool["spots"].values())} for tool in tools.values()]
    return sorted(
        listed, key=lambda tool: (tool["group"] != "Build", tool["type"] == "pass", tool["type"].endswith("gold"))
    )


def deed_of(move: Move) -> str:
    """With the colours of influence by the letters that the page gives them."""
    words = str(move)
    for index, letter in enumerate("ABC"):
        words = words.replace(f"influence of colour {index}", f"influence {letter}")
    return words


def _tool(rules: Scenario, action: Json, actor: str | None) -> Json:
    kind = action["type"]
    tool: Json = {"type": kind, "group": _GROUPS.get(kind, "Bonus" if kind.startswith("bonus") else "")}
    token = token_name(rules, action["token"]) if "token" in action else ""
    if token:
        tool["disc"] = {"value": rules.permits.values[action["token"]], "colour": action.get("owner", actor)}
    if "card" in action:
        tool["card"] = action["card"]
    if "kind" in action:
        tile = rules.buildings[action["kind"]]
        facts = [f"{tile.width} × {tile.height}", *[counted(len(tile.cube_rows), "cube")] * bool(tile.cube_rows)]
        facts += [f"pays {cards_text(tile.pays.model_dump())}"] * bool(tile.income)
        return tool | {"label": capital(kind_name(action["kind"])), "about": ", ".join(facts)}
    card, owner = action.get("card"), action.get("owner")
    labels = {
        "pass": "End turn",
        "sail": "Move the ship",
        "wall": "Wall tile",
        "church": "Church tile",
        "first_tile": f"Tile {action.get('tile')}",
        "permit": token,
        "take_gold": "Take gold",
        "bonus_gold": "Take gold",
        "bonus_permit": f"Extra {token}",
        "bonus_upgrade": f"Swap for the {token}",
        "bonus_move": f"Move the {token}" if owner == actor else f"Move {owner}'s {token}",
    }
    return tool | {"label": labels.get(kind) or ("Gold" if card == "gold" else f"Influence {'ABC'[card or 0]}")}


def _gives(game: Game, actions: list[Json]) -> Json:
    kind, actor = actions[-1]["type"], game.actor
    if kind == "wall":
        top = game.scenario.walls.stack[
            sum(wall["owner"] == actor for run in game.state["walls"].values() for wall in run)
        ]
        return {"gives": "a cube" if top == "tower" else f"{top} influence"}
    if kind in ("take_gold", "bonus_gold"):  # powers and a short bank have a say
        after = game.copy()
        for action in actions:
            after.play(action)
        gold = [state["players"][actor]["gold"] for state in (game.state, after._lines[len(game._lines)]["state"])]
        return {"gives": str(gold[1] - gold[0])}
    return {}


def _spot(rules: Scenario, state: Json, action: Json) -> Any:
    """Where on the board the move is made, if anywhere."""
    if action["type"] == "sail":
        return {"sea": action["row"]}
    if action["type"] == "wall":
        return {"run": action["side"], "space": len(state["walls"][action["side"]])}
    if action["type"] == "first_tile":
        (down, across), site = divmod(action["tile"], CHURCH_SIDE), rules.church.site
        row = ROW_NUMBERS[ROW_NUMBERS.index(site.row) - down]
        return {"row": row, "col": site.col - across, "width": CHURCH_SIDE, "height": CHURCH_SIDE}
    if "col" not in action:
        return None
    tile = rules.buildings[action["kind"]] if "kind" in action else None
    size = {"width": tile.width, "height": tile.height} if tile else {"width": 1, "height": 1}
    return {"row": action["row"], "col": action["col"]} | size
