"""The shape of a log's lines. What does not fit is malformed; whether it obeys the rules is decided elsewhere."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from balance._errors import InputError
from balance._files.words import key_text, shown, suggest
from balance._game.scenario import Scenario
from balance._limits import COLOURS, INFLUENCE_COLOURS, MAX_PLAYERS, MIN_PLAYERS, WALL_RUNS

FORMAT = 1
PIRATE_ROLL = 7

ACTION_FIELDS = {
    "roll": ("dice", "row"),
    "build": ("kind", "row", "col"),
    "resettle": ("kind", "row", "col"),
    "wall": ("side",),
    "church": ("tile",),
    "permit": ("token", "row", "col", "any_row"),
    "take_gold": (),
    "bonus_move": ("owner", "token", "row", "col"),
    "bonus_upgrade": ("token", "row", "col"),
    "bonus_permit": ("token", "row", "col"),
    "bonus_gold": (),
    "power": ("name",),
    "discard": (),
}
_OPTIONAL_FIELDS = {"roll": ("discards", "loot")}

Number = Annotated[int, Field(ge=-(10**9), le=10**9)]
Cards = Annotated[Number, BeforeValidator(lambda cards: len(cards) if isinstance(cards, list) else cards)]


class BrokenRule(Exception):
    """A well-formed line that the rules do not allow."""

    def __init__(self, rule: str, cause: str) -> None:
        self.rule, self.cause = rule, cause


class _Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="ignore")


class Player(_Record):
    gold: Number
    influence: list[Number] = Field(min_length=INFLUENCE_COLOURS, max_length=INFLUENCE_COLOURS)
    trade: Number
    cubes: Number


class Piece(_Record):
    owner: str
    row: Number
    col: Number


class Building(Piece):
    kind: str


class Permit(Piece):
    token: Number


class ChurchTile(Piece):
    tile: Number


class Wall(_Record):
    owner: str
    tower: bool


class Walls(_Record):
    north: list[Wall]
    south: list[Wall]
    east_top: list[Wall]
    east_bottom: list[Wall]

    def by_side(self) -> dict[str, list[Wall]]:
        return {side: getattr(self, side) for side in WALL_RUNS}


class State(_Record):
    ship: Number | None
    players: dict[str, Player]
    buildings: list[Building]
    permits: list[Permit]
    church: list[ChurchTile]
    walls: Walls

    def hands(self, order: list[str]) -> list[list[int]]:
        return [[*self.players[colour].influence, self.players[colour].gold] for colour in order]


class Action(_Record):
    """Only the fields of its type are read. The others keep these defaults."""

    type: str
    dice: list[Number] = Field([1, 1], min_length=2, max_length=2)
    discards: dict[str, Cards] | None = None
    loot: Cards | None = None
    kind: str = ""
    name: str = ""
    side: str = ""
    owner: str = ""
    tile: Number = 0
    token: Number = 0
    row: Number = 0
    col: Number = 0
    any_row: bool = False


class Opening(_Record):
    format: Literal[1]
    order: list[str] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
    state: State
    scenario: Any = None
    denied_powers: dict[str, list[str]] = {}


class Step(_Record):
    turn: Number
    player: str
    action: Action
    state: State


class Closing(_Record):
    winner: str | None
    turns: Number


_Line = TypeVar("_Line", bound=_Record)


def parse_line(data: object) -> Opening | Step | Closing:
    if not isinstance(data, dict):
        raise InputError("each line of a log must be one JSON object, in braces.")
    if "action" in data:
        return _validated(Step, data | {"action": _known_fields(data["action"])})
    if "format" in data or "order" in data:
        if isinstance(data.get("format"), int) and data["format"] != FORMAT:
            raise InputError(f"format is {shown(data['format'])}, and this version reads only format {FORMAT}.")
        return _validated(Opening, data)
    if "winner" in data or "turns" in data:
        return _validated(Closing, data)
    raise InputError("this is not an opening line (with format), a step (with action) or a closing line (with winner).")


def _known_fields(action: object) -> dict[str, Any]:
    if not isinstance(action, dict) or not isinstance(name := action.get("type"), str):
        raise InputError('action must be an object with a type, such as {"type": "take_gold"}.')
    require_name("action.type", name, ACTION_FIELDS)
    for field in ACTION_FIELDS[name]:
        if field not in action:
            raise InputError(f"action.{field} is missing. A {name} action has {', '.join(ACTION_FIELDS[name])}.")
    known = ("type", *ACTION_FIELDS[name], *_OPTIONAL_FIELDS.get(name, ()))
    return {field: action[field] for field in known if field in action}


def _validated(shape: type[_Line], data: dict[str, Any]) -> _Line:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "missing":
            raise InputError(f"{key_text(first['loc'])} is missing.") from None
        wanted = "it should be an object" if first["type"] == "model_type" else first["msg"].lower()
        raise InputError(f"{key_text(first['loc'])} is {shown(first['input'])}: {wanted}.") from None


def require_name(field: str, name: str, choices: Collection[str]) -> None:
    if name not in choices:
        raise InputError(f"{field} names {shown(name)}, which this game does not have. {suggest(name, choices)}")


def check_order(order: list[str]) -> None:
    for colour in order:
        require_name("order", colour, COLOURS)
        if order.count(colour) > 1:
            raise InputError(f"order lists {colour} twice.")


def check_names(line: Opening | Step | Closing, order: list[str], scenario: Scenario) -> None:
    """Every colour, kind, side and power must be one of this game's."""
    kinds, powers = scenario.buildings, scenario.powers
    if isinstance(line, Closing):
        if line.winner is not None:
            require_name("winner", line.winner, order)
        return
    if isinstance(line, Step):
        require_name("player", line.player, order)
        for field, choices in (("kind", kinds), ("side", WALL_RUNS), ("owner", order), ("name", powers)):
            if field in ACTION_FIELDS[line.action.type]:
                require_name(f"action.{field}", getattr(line.action, field), choices)
        for colour in line.action.discards or ():
            require_name("action.discards", colour, order)
    else:
        for colour, names in line.denied_powers.items():
            require_name("denied_powers", colour, order)
            for name in names:
                require_name("denied_powers", name, powers)
    state = line.state
    if state.players.keys() != set(order):
        raise InputError(f"state.players must have one entry for each of {', '.join(order)}, and no other.")
    for building in state.buildings:
        require_name("state.buildings", building.kind, kinds)
    for field in ("buildings", "permits", "church"):
        for piece in getattr(state, field):
            require_name(f"state.{field}", piece.owner, order)
    for side, run in state.walls.by_side().items():
        for wall in run:
            require_name(f"state.walls.{side}", wall.owner, order)
