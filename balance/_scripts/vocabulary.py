"""Every word that a bot script may use. The parser, the compiled bot, training and the docs all read these."""

from collections.abc import Iterable
from typing import NamedTuple


class Weight(NamedTuple):
    default: float  # the value that `balanced` plays with
    low: float
    high: float
    meaning: str


WEIGHTS = {
    "cube": Weight(1.2, 0.0, 4.0, "Worth of a cube, as a multiple of what cubes cost under the rules"),
    "income": Weight(1.0, 0.0, 4.0, "Worth of future gold income, per card expected"),
    "trade": Weight(0.5, 0.0, 2.0, "Worth of a trade point, in cubes"),
}

# What a priority's conditions can test. All of it is public knowledge (S4).
FACTS = {
    "round": "The round being played, from 1",
    "seat": "The bot's place in turn order, from 1",
    "players": "The number of players",
    "cubes": "The bot's cubes",
    "rival_cubes": "The cubes of the rival who has most",
    "lead": "`cubes` less `rival_cubes`; negative when behind",
    "gold": "Gold in the bot's hand",
    "influence": "Influence cards in the bot's hand",
    "trade": "The bot's trade points",
    "permits": "The bot's permits on the board",
    "walls": "Wall tiles that the bot has built",
}

# The items that every scenario has. Tokens and buildings come from the scenario.
ACTIONS = {
    "wall": "Build a wall tile (W1)",
    "church": "Build a church tile (C1)",
    "overbuild": "Pay influence to build over a tile of equal size (B5)",
    "any_row": "Pay influence to place a permit in any row (P3)",
    "move_permit": "Bonus: move a permit (X1)",
    "upgrade_permit": "Bonus: swap a permit for a higher one (X2)",
    "extra_permit": "Bonus: place a permit anywhere (X3)",
    "bonus_gold": "Bonus: take gold (X4)",
    "take_gold": "Take gold instead of placing a permit (P4); if banned, only when no permit can be placed",
}

MAX_LIKING = 50.0  # in gold, either way
DEFAULT_SEARCH_BUDGET = 400


def token_item(token: int) -> str:
    return f"permit.{token}"


def item_names(tokens: int, buildable_kinds: Iterable[str]) -> list[str]:
    """Everything that a script can like, prefer, avoid or ban."""
    return [*map(token_item, range(tokens)), *buildable_kinds, *ACTIONS]
