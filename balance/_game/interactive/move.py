"""One thing that the player to decide can do."""

from typing import Any

from balance._game.interactive.actions import action_in, costs_one_colour
from balance._game.interactive.advice import Thought
from balance._game.kernel import moves
from balance._game.kernel.offers import gold_in, influence_in
from balance._game.logs.narration import describe_action
from balance._game.logs.position import Position
from balance._limits import INFLUENCE_COLOURS

_SENTENCES = {
    "pass": "passes",
    "sail": "moves the ship to row {row}",
    "church": "buys a church tile",
    "first_tile": "lays tile {tile} on the church site",
    "give_up": "gives up {card}",
    "loot": "loots {card}",
}


class Move:
    """Made by a `Game`. `str(move)` is a sentence, and two moves are equal if their actions are."""

    __slots__ = ("_offer", "_position", "_seat", "_thought")

    def __init__(self, position: Position, seat: int, offer: int, thought: Thought | None = None) -> None:
        self._position = position  # read only for its names, which never change
        self._seat = seat
        self._offer = offer
        self._thought = thought

    @property
    def action(self) -> dict[str, Any]:
        """The move as plain data, which `Game.play` takes too."""
        return action_in(self._position, self._offer)

    @property
    def price(self) -> dict[str, Any]:
        """What it cost when it was offered: `gold`, compensation included, and `influence` by colour."""
        cards, paying = influence_in(self._offer), moves.colour_of(self._offer)
        in_sets = not costs_one_colour(self._offer)
        influence = [cards if in_sets or colour == paying else 0 for colour in range(INFLUENCE_COLOURS)]
        return {"gold": gold_in(self._offer), "influence": influence}

    def __str__(self) -> str:
        action, position = self.action, self._position
        if action["type"] in _SENTENCES:
            card = "1 gold" if action.get("card") == "gold" else f"1 influence of colour {action.get('card')}"
            deed = _SENTENCES[action["type"]].format_map(action | {"card": card})
        else:
            deed = describe_action(position.scenario, action)
        gold, cards = gold_in(self._offer), influence_in(self._offer)
        colour = f"colour {action['pay']}" if "pay" in action else "each colour"
        paid = [f"{amount} {what}" for amount, what in ((gold, "gold"), (cards, f"influence of {colour}")) if amount]
        price = f" ({' and '.join(paid)})" if paid else ""
        return f"{position.order[self._seat].capitalize()} {deed}{price}."

    def __repr__(self) -> str:
        return f"<Move: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return moves.type_of(self._offer) == moves.type_of(other._offer) and self.action == other.action

    def __hash__(self) -> int:
        return hash(tuple(self.action.items()))
