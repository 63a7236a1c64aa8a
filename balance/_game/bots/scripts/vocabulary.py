"""Every word that a bot script may use. The parser, the compiled bot, training and the docs all read these."""

from collections.abc import Iterable
from typing import NamedTuple


class Weight(NamedTuple):
    default: float  # the value that `balanced` plays with
    low: float
    high: float
    meaning: str


WEIGHTS = {
    "cube": Weight(0.2, 0, 3, "Worth of a cube at the start, as a multiple of what cubes cost under the rules"),
    "urgency": Weight(0.95, -1, 3, "Added to `cube` as the leader goes from no cubes to the target"),
    "housed_cube": Weight(1.6, 0, 6, "Worth of a cube on a new building, as a multiple of one on a wall or the church"),
    "fragility": Weight(1.7, 0, 4, "How much less the cubes and points of a small building count, early in the game"),
    "income": Weight(1, 0, 2, "Worth of each gold that a building is expected to produce, in gold"),
    "influence_income": Weight(0.55, 0, 2, "Worth of each influence card that it is expected to produce, in gold"),
    "influence": Weight(0.9, 0, 3, "Worth of an influence card in hand, in gold"),
    "surplus": Weight(0.45, 0, 2, "How fast gold loses worth in a hand that holds more than `comfort`"),
    "comfort": Weight(1.25, 0, 3, "The hand at which gold starts to lose worth, as a multiple of what cubes cost"),
    "trade": Weight(1.7, 0, 4, "Worth of a trade point, in cubes"),
    "trade_step": Weight(0.1, 0, 1.5, "Added when the points reach the next threshold, in cubes"),
    "raid": Weight(0.45, 0, 2, "Worth of a cube that a rival loses, in own cubes"),
    "pride": Weight(2.4, 0, 5, "Cost of building over an own cube, in cubes"),
    "church_fear": Weight(5.3, 0, 10, "Cost of a site that the church will reach, in cubes"),
    "compensation": Weight(1.4, 0, 3, "Cost of each gold paid to a rival"),
    "contest": Weight(0.3, -2, 4, "Worth of each point of value in the rival permits that a build removes, in gold"),
    "overhead": Weight(8.5, -4, 16, "Gold that the permits and turns behind any building are taken to cost"),
    "building": Weight(0.65, -12, 12, "Added to the worth of every building, in gold"),
    "size": Weight(0.7, -2, 4, "Added for each square that a building covers, in gold"),
    "wall": Weight(1.5, -6, 6, "Added to the worth of each wall tile, in gold"),
    "wall_race": Weight(0.3, 0, 3, "Side-wall spaces that rivals are expected to take for each that the bot needs"),
    "church": Weight(0.8, -12, 12, "Added to the worth of a church tile, in gold"),
    "permit": Weight(0.95, -6, 6, "Added to the worth of placing a permit instead of taking gold, in gold"),
    "ambition": Weight(0.95, 0, 2.5, "Share of a project's worth that counts for placing one permit on it"),
    "effort": Weight(
        3.7, 0, 7, "Cost of each permit still to be placed, as a multiple of the gold and token that it takes"
    ),
    "shortfall": Weight(4, 0, 8, "Cost of each gold that the bot lacks for a project, in gold"),
    "bid": Weight(0.1, 0, 2, "Share of a site's worth that a high bid protects, the more the fewer tokens beat it"),
    "top_bid": Weight(0.3, 0, 2, "Share that is added for a bid which no one token beats"),
    "spread": Weight(3.3, -2, 10, "Cost of each own permit that already waits elsewhere, in gold"),
    "commitment": Weight(0.7, 0, 2, "Share of its plan's worth that the bot charges to any other use of a permit"),
    "patience": Weight(
        0.95, 0, 2, "Share of its plan's worth that it charges to a build that uses up the plan's permits"
    ),
    "saving": Weight(0.5, 0, 3, "Share of its plan's worth that it charges to spending the plan's gold"),
    "hoarding": Weight(1.6, 0, 4, "Share of its plan's worth that it adds to taking gold, when only gold is lacking"),
    "any_row": Weight(-6.8, -12, 4, "Gold added to the worth of placing in any row, for each card that it costs"),
    "move_permit": Weight(-0.85, -6, 4, "The same, for moving a permit"),
    "upgrade_permit": Weight(0.9, -6, 4, "The same, for upgrading a permit"),
    "extra_permit": Weight(-1.8, -6, 4, "The same, for an extra permit"),
    "bonus_gold": Weight(-0.3, -3, 3, "The same, for bonus gold"),
    "last_gold": Weight(0.5, 0, 4, "Added to the worth of each bonus gold, when it is all that the plan lacks"),
    "piracy": Weight(0.35, 0, 2, "Worth of a card that the ship costs or denies a rival, in own cards"),
    "steering": Weight(0.05, 0, 2, "Share of a site's worth that counts for sailing to its row"),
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
DEFAULT_SEARCH_BUDGET = 200


def token_item(token: int) -> str:
    return f"permit.{token}"


def power_item(power: str) -> str:
    """In a script's `ban`, it takes the power (H9) from the bot for the whole game."""
    return f"power.{power}"


def item_names(tokens: int, buildable_kinds: Iterable[str]) -> list[str]:
    """Everything that a script can like, prefer, avoid or ban."""
    return [*map(token_item, range(tokens)), *buildable_kinds, *ACTIONS]
