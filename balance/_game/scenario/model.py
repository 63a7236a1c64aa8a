"""Every key of a scenario, with its range and meaning. Error messages, the JSON Schema and the docs all read these.

A field's title is its plain label. Give a new rule a default that plays as before, and mark it `LEFT_OUT`: stored
scenarios then still open, and logs and baselines stay as they are.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, PrivateAttr

from balance import _limits as limits
from balance._files.shapes import DOTTED, ByCount, Section
from balance._files.words import KeyPath
from balance._game.bots.scripts.model import Script
from balance._game.scenario.fields import (
    LEFT_OUT,
    PER_SEAT,
    PER_TOKEN,
    Cards,
    Colour,
    Count,
    Gold,
    HeadStart,
    Points,
    Price,
    Row,
    by_player_count,
)
from balance._game.scenario.pieces import Building as Building
from balance._game.scenario.pieces import Power

FORMAT = 1
NOT_RULES = ("name", "run", "expert", "targets", "tolerances", "bots")


class Square(Section):
    row: Row = Field(title="Row", description="The row, by its dice number")
    col: int = Field(ge=0, le=limits.MAX_COLUMNS - 1, title="Column", description="The column, from 0 at the sea")


class Run(Section):
    games: int = Field(default=100_000, ge=1, le=limits.MAX_GAMES, title="Games", description="Games to play")
    seed: int = Field(
        default=1, ge=0, le=limits.MAX_SEED, title="Seed", description="The same seed gives the same games"
    )
    bots: list[str] = Field(
        default=["balanced"], min_length=1, title="Bots", description="Names or script files: one for all, or one each"
    )


class Expert(Section):
    practice: Literal["auto"] | Annotated[int, Field(ge=0, le=limits.MAX_PRACTICE)] = Field(
        default="auto",
        title="The expert's practice games",
        description="Games that the expert practises under these rules before any that count",
    )
    seed: int = Field(
        default=1,
        ge=0,
        le=limits.MAX_SEED,
        title="Seed of the expert's practice",
        description="The seed of that practice",
    )


class Game(Section):
    players: int = Field(
        ge=limits.MIN_PLAYERS, le=limits.MAX_PLAYERS, title="Players", description="The number of players"
    )
    colours: Literal["random"] | Annotated[list[Colour], PER_SEAT] = Field(
        title="Colours in turn order", description="Drawn anew each game, or listed in turn order"
    )
    target_cubes: int = Field(
        ge=1, le=limits.MAX_TARGET_CUBES, title="Cubes to win", description="Cubes that win the game (E1)"
    )
    builds_per_turn: int = Field(
        ge=1, le=limits.MAX_BUILDS_PER_TURN, title="Builds in a turn", description="The most builds in one turn"
    )
    max_turns: int = Field(
        ge=1, le=limits.MAX_TURNS, title="Turn limit", description="Player turns after which a game is unfinished (E2)"
    )

    ending: Literal["at_once", "round"] = Field(
        "at_once",
        title="When the game ends",
        description="On the spot, or when the round is played out (H8)",
        json_schema_extra=LEFT_OUT,
    )
    church_ends: bool = Field(
        False,
        title="A finished church ends the game",
        description="Whether the ninth church tile ends the game too (H8)",
        json_schema_extra=LEFT_OUT,
    )


class Start(Section):
    gold: Cards | Annotated[list[Cards], PER_SEAT] = Field(
        title="Starting gold", description="Starting gold, for all or by seat (S2)"
    )
    influence: Cards | Annotated[list[Cards], PER_SEAT] = Field(
        title="Starting influence", description="Starting influence cards, for all or by seat (S2)"
    )

    cubes: HeadStart | Annotated[list[HeadStart], PER_SEAT] = Field(
        0,
        title="Starting cubes",
        description="A head start in cubes, for all or by seat (H6)",
        json_schema_extra=LEFT_OUT,
    )


class Hand(Section):
    gold: Cards | None = Field(
        default=None, title="Hand limit for gold", description="The most gold that a player keeps after their turn (H7)"
    )
    influence: Cards | None = Field(
        default=None,
        title="Hand limit for influence",
        description="The most influence that a player keeps after their turn (H7)",
    )


class Bank(Section):
    gold: Cards = Field(title="Gold in the game", description="Gold cards in the game, starting hands included")
    influence_per_colour: Cards = Field(
        title="Influence cards of each colour", description="Influence cards of each of the three colours"
    )
    shortage: Literal["skip", "pay"] = Field(
        title="Income when the bank runs short", description="Whether production is paid after hands are halved (R3)"
    )


class Permits(Section):
    values: Annotated[list[Annotated[int, Field(ge=0, le=limits.MAX_TOKEN_VALUE)]], PER_TOKEN] = Field(
        title="Permit values", description="Each token's weight in a contest for a site (B3)"
    )
    costs: Annotated[list[Gold], PER_TOKEN] = Field(title="Permit costs", description="Gold to place each token (P1)")
    compensation: Literal["value", "cost"] | Annotated[list[Gold], PER_TOKEN] = Field(
        title="Compensation for a covered permit", description="Gold for a rival's permit that is built over (B4)"
    )
    movable: Literal["own", "any"] = Field(
        title="Permits that may be moved", description="Whose permits the bonus move may take (X1)"
    )
    full_row: Literal["adjacent", "nearest"] = Field(
        title="Placing when the ship's row is full", description="Where a permit may go if the ship's row is full (P2)"
    )


class Actions(Section):
    take_gold: Gold = Field(
        title="Gold instead of placing a permit", description="Gold taken instead of placing a permit (P4)"
    )
    bonus_gold: Gold = Field(title="Gold from the bonus action", description="Gold from the bonus action (X4)")


class Influence(Section):
    overbuild: Count = Field(
        title="Influence to build over an equal tile",
        description="Cards of one colour to build over a tile of equal size (B5)",
    )
    any_row: Count = Field(
        title="Influence to place in any row", description="Cards of one colour to place a permit in any row (P3)"
    )
    move_permit: Count = Field(
        title="Influence to move a permit", description="Cards of one colour to move a permit (X1)"
    )
    upgrade_permit: Count = Field(
        title="Influence to upgrade a permit", description="Cards of one colour to swap a permit for a higher one (X2)"
    )
    extra_permit_sets: Count = Field(
        title="Influence sets for an extra permit", description="Sets of three colours to place an extra permit (X3)"
    )
    bonus_gold_sets: Count = Field(
        title="Influence sets for bonus gold", description="Sets of three colours to take gold (X4)"
    )


class Ship(Section):
    repeat: Literal["ship_row", "previous_roll"] = Field(
        title="What diverts the ship", description="What a roll must equal to divert the ship (R1)"
    )
    # Any further, and a ship in a middle row would have nowhere to go.
    repeat_shift: int = Field(
        ge=0,
        le=limits.ROWS // 2,
        title="Rows that a diverted ship moves",
        description="Rows that a diverted ship moves (R1)",
    )


class Pirates(Section):
    cards_per_cube: Count = Field(
        title="Cards lost to pirates for each cube",
        description="Cards discarded for each own cube in the pirates' row (R5)",
    )
    loot_per_tower: Count = Field(
        title="Loot for each tower", description="Discards that the roller takes for each own tower (R6)"
    )
    loot: Literal["random", "choose"] = Field(
        title="How loot is taken", description="Loot is drawn blind, or picked from rivals' discards (R6)"
    )


class Church(Section):
    cost: Price = Field(
        title="Cost of a church tile", description="Gold for a church tile (C1), or a ladder of prices (H2)"
    )
    site: Square = Field(title="Church site", description="Where the first church tile goes (C2)")
    first_draw: int = Field(
        ge=1,
        le=limits.CHURCH_TILES,
        title="Church tiles that the first buyer draws",
        description="Tiles that the first buyer chooses from (C2)",
    )


class Walls(Section):
    side_cost: Price = Field(
        title="Cost of a north or south wall",
        description="Gold for a tile of the north or south wall (W1), or a ladder (H2)",
    )
    east_cost: Price = Field(
        title="Cost of an east wall", description="Gold for a tile of the east wall (W1), or a ladder (H2)"
    )
    side_spaces: Annotated[dict[int, int], by_player_count(0, limits.MAX_COUNT)] = Field(
        title="Spaces on each side wall",
        description="Spaces on each of the north and south walls, by player count (W1)",
    )
    stack: list[Count | Literal["tower"]] = Field(
        max_length=limits.MAX_WALL_STACK,
        title="Wall stack",
        description="Each player's tiles from the top: influence cards or a cube (W2)",
    )


class TradeField(Square):
    points: Points = Field(title="Trade points", description="Trade points for building on the square")


class Trade(Section):
    thresholds: list[Annotated[int, Field(ge=1, le=limits.MAX_TRADE_THRESHOLD)]] = Field(
        max_length=limits.MAX_THRESHOLDS,
        title="Trade points that earn a cube",
        description="Trade points that are each worth a cube (B8)",
    )
    harbour_points: Points = Field(
        title="Trade points of a harbour square", description="Trade points of every square of column 0"
    )
    fields: list[TradeField] = Field(
        max_length=limits.ROWS * limits.MAX_COLUMNS,
        title="Trade squares",
        description="Other trade squares; one in column 0 replaces harbour_points",
    )


class Board(Section):
    columns: Annotated[dict[int, int], by_player_count(1, limits.MAX_COLUMNS)] = Field(
        title="Columns of the city", description="The width of the city, by player count"
    )
    huts: dict[str, dict[str, Square]] = Field(
        {},
        title="Squares of the starter buildings",
        description="By colour, the north-west square of each starter building (S1)",
    )


class Target(Section):
    min: float | None = Field(None, title="At least", description="The lowest value that meets the target")
    max: float | None = Field(None, title="At most", description="The highest value that meets the target")


@dataclass(frozen=True)
class Extras:
    """What a scenario knows beyond its values at one player count."""

    by_count: dict[KeyPath, ByCount] = field(default_factory=dict)
    passed_over: tuple[str, ...] = field(default=(), compare=False)  # by the readers of its files


class Scenario(Section):
    """A set of rules for Elasund, and how to play it.

    Its attributes mirror the keys of the file. A value that is given by player count reads as that of `game.players`.
    """

    format: Literal[1] = Field(1, title="Format", description="The version of the scenario format")
    name: str = Field(
        "unnamed",
        max_length=limits.MAX_NAME_LENGTH,
        title="Name",
        description="The name in reports; by default the file's",
    )
    run: Run = Field(
        default_factory=Run, title="Games to play", description="What to play, unless the command says otherwise"
    )
    expert: Expert = Field(default_factory=Expert, title="The expert", description="How the expert learns these rules")
    game: Game = Field(title="The game", description="Players, and the end of the game")
    start: Start = Field(title="Starting hands", description="Starting hands")
    hand: Hand = Field(default_factory=Hand, title="Hand limits", description="Hand limits", json_schema_extra=LEFT_OUT)
    bank: Bank = Field(title="The bank", description="The supply of cards")
    permits: Permits = Field(title="Permits (tokens)", description="The construction tokens; each player has one set")
    actions: Actions = Field(title="Gold from actions", description="Gold from actions")
    influence: Influence = Field(title="Prices in influence", description="Prices in influence cards")
    ship: Ship = Field(title="The ship", description="How the ship moves")
    pirates: Pirates = Field(title="The pirates", description="What a 7 does")
    church: Church = Field(title="The church", description="The church")
    walls: Walls = Field(title="The walls", description="The city wall")
    trade: Trade = Field(title="The trade track", description="Trade points and the trade track")
    board: Board = Field(title="The board", description="The city")
    buildings: dict[str, Building] = Field(title="Buildings", description="The building tiles, by name")
    powers: dict[str, Power] = Field({}, title="Powers", description="Powers, by name (H9)", json_schema_extra=LEFT_OUT)
    targets: dict[str, Target] = Field(
        {},
        title="Targets",
        description="By metric, the range that check and tune ask for",
        json_schema_extra={DOTTED: True},
    )
    tolerances: dict[str, Annotated[float, Field(ge=0)]] = Field(
        {},
        title="Tolerances",
        description="By metric or pattern, the difference that check and compare count as none",
        json_schema_extra={DOTTED: True},
    )
    bots: dict[str, Script] = Field({}, title="Bot scripts", description="Bot scripts, by name")

    _extras: Extras = PrivateAttr(default_factory=Extras)

    @property
    def notices(self) -> tuple[str, ...]:
        """What reading passed over, and what is valid but cannot be meant, such as a power that never applies."""
        from balance._game.scenario.doubts import doubts  # which reads this model

        return (*self._extras.passed_over, *doubts(self))
