"""The kernel's moves as a log's actions, and back."""

from balance._game.kernel import moves
from balance._game.kernel.moves import move_of, with_owner
from balance._game.logs.format import Action, BrokenRule
from balance._game.logs.position import Json, Position
from balance._limits import WALL_RUNS

RULE_OF_ACTION = {
    "build": "B4",
    "resettle": "B7",
    "wall": "W1",
    "church": "C1",
    "permit": "P1",
    "take_gold": "P4",
    "bonus_move": "X1",
    "bonus_upgrade": "X2",
    "bonus_permit": "X3",
    "bonus_gold": "X4",
}
_BARE_MOVES = {"church": moves.CHURCH, "take_gold": moves.TAKE_GOLD, "bonus_gold": moves.BONUS_GOLD}


def action_of(position: Position, move: int) -> Json:
    """For a move of steps 2 to 4, other than a pass. A church action still lacks its tile."""
    what, place = moves.what_of(move), position.place(moves.where_of(move))
    match moves.type_of(move):
        case moves.BUILD:
            return {"type": "build", "kind": position.kinds[what], **place}
        case moves.RESETTLE:
            return {"type": "resettle", "kind": position.kinds[what], **place}
        case moves.WALL:
            return {"type": "wall", "side": WALL_RUNS[what]}
        case moves.PERMIT | moves.ANY_ROW as way:
            return {"type": "permit", "token": what, **place, "any_row": way == moves.ANY_ROW}
        case moves.MOVE_PERMIT:
            return {"type": "bonus_move", "owner": position.order[moves.owner_of(move)], "token": what, **place}
        case moves.UPGRADE_PERMIT:
            return {"type": "bonus_upgrade", "token": what, **place}
        case moves.EXTRA_PERMIT:
            return {"type": "bonus_permit", "token": what, **place}
    return {"type": next(name for name, bare in _BARE_MOVES.items() if bare == move)}


def move_for(position: Position, action: Action, colour: int) -> int:
    """The reverse. `colour` is the influence that pays, if any must."""
    square = position.square(action.row, action.col)
    if action.type in _BARE_MOVES:
        return _BARE_MOVES[action.type]
    if action.type == "wall":
        return move_of(moves.WALL, WALL_RUNS.index(action.side), 0, 0)
    if action.type == "build":
        return move_of(moves.BUILD, position.kinds.index(action.kind), square, colour)
    if action.type == "resettle":
        return move_of(moves.RESETTLE, position.kinds.index(action.kind), square, 0)
    if not 0 <= action.token < len(position.scenario.permits.values):
        raise BrokenRule(RULE_OF_ACTION[action.type], f"the game has no token {action.token}")
    if action.type == "bonus_move":
        return with_owner(move_of(moves.MOVE_PERMIT, action.token, square, colour), position.order.index(action.owner))
    if action.type == "bonus_upgrade":
        return move_of(moves.UPGRADE_PERMIT, action.token, square, colour)
    if action.any_row:
        return move_of(moves.ANY_ROW, action.token, square, colour)
    return move_of(moves.PERMIT if action.type == "permit" else moves.EXTRA_PERMIT, action.token, square, 0)
