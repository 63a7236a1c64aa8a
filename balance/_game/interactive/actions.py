"""A decision as a dict, and back. It is the log's action where there is one, and `pay` for a colour of influence."""

import numbers
from collections.abc import Mapping
from typing import Any

from balance._errors import InputError
from balance._files.words import shown
from balance._game.kernel import moves
from balance._game.kernel.moves import move_of
from balance._game.kernel.offers import PAID_IN_SETS, influence_in, move_in
from balance._game.kernel.rules import GOLD_CARD
from balance._game.logs.actions import RULE_OF_ACTION, action_of, move_for
from balance._game.logs.format import ACTION_FIELDS, Action, require_name
from balance._game.logs.position import Json, Position
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, ROW_NUMBERS, ROWS, WALL_RUNS

_CARD_MOVES = {"give_up": moves.GIVE_UP, "loot": moves.LOOT}
_FIELDS: dict[str, tuple[str, ...]] = {name: ACTION_FIELDS[name] for name in RULE_OF_ACTION} | {
    "church": (),
    "pass": (),
    "sail": ("row",),
    "first_tile": ("tile",),
    "give_up": ("card",),
    "loot": ("card",),
}
_MAY_PAY = ("build", "permit", "bonus_move", "bonus_upgrade")
_COLOURS = f"a colour's index, from 0 to {INFLUENCE_COLOURS - 1}"


def costs_one_colour(offer: int) -> bool:
    return influence_in(offer) > 0 and moves.type_of(offer) not in PAID_IN_SETS


def action_in(position: Position, offer: int) -> Json:
    move = move_in(offer)
    what = moves.what_of(move)
    match moves.type_of(move):
        case moves.PASS:
            return {"type": "pass"}
        case moves.SAIL:
            return {"type": "sail", "row": ROW_NUMBERS[what]}
        case moves.LAY:
            return {"type": "first_tile", "tile": what}
        case moves.GIVE_UP | moves.LOOT as way:
            return {"type": "loot" if way == moves.LOOT else "give_up", "card": "gold" if what == GOLD_CARD else what}
    return action_of(position, move) | ({"pay": moves.colour_of(move)} if costs_one_colour(offer) else {})


def read_move(position: Position, action: object) -> int:
    """Raises `InputError` if the action is malformed. The move may yet be illegal."""
    fields = {name: _checked(position, name, value) for name, value in _fields_of(action).items()}
    match fields["type"]:
        case "pass":
            return moves.PASS
        case "sail":
            return move_of(moves.SAIL, ROW_NUMBERS.index(fields["row"]) if fields["row"] in ROW_NUMBERS else ROWS, 0, 0)
        case "first_tile":
            return move_of(moves.LAY, fields["tile"] if 0 <= fields["tile"] < CHURCH_TILES else CHURCH_TILES, 0, 0)
        case "give_up" | "loot" as name:
            return move_of(_CARD_MOVES[name], GOLD_CARD if fields["card"] == "gold" else fields["card"], 0, 0)
    colour = fields.pop("pay", 0)
    return move_for(position, Action.model_construct(**fields), colour)


def _fields_of(action: object) -> Mapping[str, Any]:
    if not isinstance(action, Mapping) or not isinstance(name := action.get("type"), str):
        raise InputError('A move is one of legal_moves(), or a dict with a type, such as {"type": "take_gold"}.')
    if name == "roll":
        raise InputError("A roll is not a move: the game rolls the dice itself.")
    require_name("The move's type", name, _FIELDS)
    needed = {"type", *_FIELDS[name]}
    missing, unknown = needed - action.keys(), action.keys() - needed - ({"pay"} if name in _MAY_PAY else set())
    if missing or unknown:
        fault = f"lacks {min(missing)}" if missing else f"has no field {shown(unknown.pop())}"
        raise InputError(f"A {name} move {fault}. It needs {', '.join(['type', *_FIELDS[name]])}.")
    return action


def _checked(position: Position, field: str, value: Any) -> Any:
    names = {"type": _FIELDS, "kind": position.kinds, "side": WALL_RUNS, "owner": position.order}
    is_number = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    is_colour = is_number and 0 <= value < INFLUENCE_COLOURS
    if field in names:
        fits, wanted = isinstance(value, str), "a name"
        if fits:
            require_name(f"The move's {field}", value, names[field])
    elif field == "any_row":
        fits, wanted = isinstance(value, bool), "True or False"
    elif field == "card":
        fits, wanted = is_colour or (isinstance(value, str) and value == "gold"), f'"gold" or {_COLOURS}'
    elif field == "pay":
        fits, wanted = is_colour, _COLOURS
    else:
        fits, wanted = is_number and abs(value) < 10**9, "a whole number"
    if not fits:
        raise InputError(f"The move's {field} is {shown(value)}, but must be {wanted}.")
    return int(value) if is_number else value
