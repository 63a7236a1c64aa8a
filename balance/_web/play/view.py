"""What the screen may show of a game. Rivals' cards, the seed and the stacks never leave the server."""

from collections.abc import Sequence

from balance._game.logs.narration import narrate
from balance._game.scenario import Scenario, ladder
from balance._game.scenario.wording import house_rule_sentences, kind_name
from balance._game.scenario.wording.names import capital, cards_text
from balance._limits import INFLUENCE_COLOURS
from balance._report.board import board_data, pieces_of
from balance._web.play.choices import asked_of, tools_of
from balance._web.play.table import Table
from balance._web.tasks import Json

_STEPS_TOLD = 80
_UNCHOSEN = ("roll", "power", "resettle")


def table_view(table: Table) -> Json:
    game, viewer = table.game, table.viewer
    state, powers = game.state, game.powers
    view = position_view(game.scenario, game.order, game._lines, state, viewer)
    for player in view["players"]:
        colour = player["colour"]
        player |= {"bot": table.seats[colour], "powers": list(map(kind_name, powers[colour]))}
    return view | {
        "title": table.set_up.title,
        "version": table.version,
        "turn": game.turn,
        "actor": game.actor,
        "over": game.over,
        "winner": game.winner,
        "lastRound": game.last_round,
        "viewer": viewer,
        "hand": viewer and state["players"][viewer]["influence"],
        "canUndo": table.can_undo,
        "asked": asked_of(game) if table.may_move else None,
        "tools": tools_of(game) if table.may_move else [],
        "reference": _reference(game.scenario, state, viewer),
    }


def position_view(
    rules: Scenario, order: Sequence[str], lines: Sequence[Json], state: Json, viewer: str | None = None
) -> Json:
    """`state` is that of the last step, unless one is under way. What came since `viewer` last moved counts as new."""
    steps = [line for line in lines if "state" in line][-_STEPS_TOLD - 1 :]
    told = narrate(rules, [{"state": steps[0]["state"]}, *steps[1:]])
    # A roll follows a turn's last move at once, and must not hide it.
    latest = 2 if told[1:] and steps[-1]["action"]["type"] == "roll" != steps[-2]["action"]["type"] else 1
    own = (
        at
        for at, line in enumerate(steps)
        if at and line["player"] == viewer and line["action"]["type"] not in _UNCHOSEN
    )
    seen = min(max(len(steps) - 1 - latest, 0), max(own, default=0) if viewer else len(steps))
    before = set(pieces_of(rules, steps[seen]["state"], order))
    players = [(colour, state["players"][colour]) for colour in order]
    return {
        "board": board_data(rules),
        "order": order,
        "position": {
            "ship": state["ship"],
            "pieces": [(piece, piece not in before) for piece in pieces_of(rules, state, order)],
            "marks": [mark for one in told[-latest:] for mark in one.marks],
        },
        "players": [held | {"colour": colour, "influence": sum(held["influence"])} for colour, held in players],
        "incomes": [
            building | {"width": tile.width, "height": tile.height} | dict(tile.pays)
            for building in state["buildings"]
            if (tile := rules.buildings[building["kind"]]).income
        ],
        "bank": {
            "gold": rules.bank.gold - sum(held["gold"] for _, held in players),
            "influence": INFLUENCE_COLOURS * rules.bank.influence_per_colour
            - sum(sum(held["influence"]) for _, held in players),
        },
        "story": [
            {
                "turn": line["turn"],
                "player": one.player,
                "text": one.sentence,
                "effects": one.effects,
                "event": one.event,
            }
            for line, one in zip(steps[1:], told, strict=True)
        ],
    }


def _reference(rules: Scenario, state: Json, viewer: str | None) -> Json:
    """What a player at a real table would read off the supply and the player aid."""
    tiles = []
    for kind, tile in rules.buildings.items():
        if tile.supply != "starter":
            out = sum(
                b["kind"] == kind and (tile.supply == "neutral" or b["owner"] == viewer) for b in state["buildings"]
            )
            cost = ladder(tile.cost)[min(out, len(ladder(tile.cost)) - 1)]
            size, pays = f"{tile.width} × {tile.height}", cards_text(tile.pays.model_dump())
            tiles.append(
                [capital(kind_name(kind)), size, tile.permits, cost, len(tile.cube_rows), pays, tile.copies - out]
            )
    return {"tiles": tiles, "houseRules": list(map(str, house_rule_sentences(rules, as_played=True)))}
