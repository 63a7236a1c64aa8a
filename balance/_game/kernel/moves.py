"""A move is one int: its type, and up to four small fields."""

from balance._native.compiler import inlined

# The meaning of each type's `what` field, and which other fields it uses. `colour` is the influence colour paid.
MOVE_TYPES = (
    "roll",  # what, where: the two dice
    "sail",  # the row
    "give_up",  # a card, to a shortage (R3), to pirates (R5) or over a hand limit (H7)
    "loot",  # a card
    "build",  # a kind; where, colour
    "wall",  # a run
    "church",
    "lay",  # the first buyer's choice of tile (C2)
    "resettle",  # a kind; where
    "pass",  # build no more, or take no bonus
    "permit",  # a token; where
    "any_row",  # a token; where, colour
    "take_gold",
    "move_permit",  # a token; where, colour, owner
    "upgrade_permit",  # the new token; where, colour
    "extra_permit",  # a token; where
    "bonus_gold",
    "go_on",  # after a pause; see State.stepwise
)
(
    ROLL,
    SAIL,
    GIVE_UP,
    LOOT,
    BUILD,
    WALL,
    CHURCH,
    LAY,
    RESETTLE,
    PASS,
    PERMIT,
    ANY_ROW,
    TAKE_GOLD,
    MOVE_PERMIT,
    UPGRADE_PERMIT,
    EXTRA_PERMIT,
    BONUS_GOLD,
    GO_ON,
) = range(len(MOVE_TYPES))
NO_MOVE = -1


@inlined
def move_of(move_type: int, what: int, where: int, colour: int) -> int:
    return move_type | what << 8 | where << 16 | colour << 24


@inlined
def with_owner(move: int, owner: int) -> int:
    return move | owner << 28


@inlined
def type_of(move: int) -> int:
    return move & 255


@inlined
def what_of(move: int) -> int:
    return move >> 8 & 255


@inlined
def where_of(move: int) -> int:
    return move >> 16 & 255


@inlined
def colour_of(move: int) -> int:
    return move >> 24 & 15


@inlined
def owner_of(move: int) -> int:
    return move >> 28 & 7
