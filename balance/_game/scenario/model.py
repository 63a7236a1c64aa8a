"""Every key of a scenario, with its range and meaning. Error messages, the JSON Schema and the docs all read these.

Give a new field a default that plays as before, so that scenarios which were stored without it still open.
"""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from balance import _limits as limits
from balance._files.shapes import DOTTED, Section, fixed_keys, whole
from balance._game.bots.scripts.model import Script

FORMAT = 1
NOT_RULES = ("name", "run", "expert", "targets", "tolerances", "bots")
MAX_PRACTICE = 10_000_000


def _by_player_count(low: int, high: int) -> WithJsonSchema:
    counts = range(limits.MIN_PLAYERS, limits.MAX_PLAYERS + 1)
    return WithJsonSchema(fixed_keys({str(count): whole(low, high) for count in counts}))


Gold = Annotated[int, Field(ge=0, le=limits.MAX_COST)]
Cards = Annotated[int, Field(ge=0, le=limits.MAX_CARDS)]
Count = Annotated[int, Field(ge=0, le=limits.MAX_COUNT)]
Points = Annotated[int, Field(ge=0, le=limits.MAX_SQUARE_POINTS)]
TileSide = Annotated[int, Field(ge=1, le=limits.MAX_TILE_SIDE)]
Colour = Annotated[str, WithJsonSchema({"type": "string", "enum": list(limits.COLOURS)})]
Row = Annotated[int, WithJsonSchema({"type": "integer", "enum": list(limits.ROW_NUMBERS)})]
_PER_SEAT = Field(min_length=limits.MIN_PLAYERS, max_length=limits.MAX_PLAYERS)
_PER_TOKEN = Field(min_length=1, max_length=limits.MAX_TOKENS)


class Square(Section):
    row: Row = Field(description="The row, by its dice number")
    col: int = Field(ge=0, le=limits.MAX_COLUMNS - 1, description="The column, from 0 at the sea")


class Run(Section):
    games: int = Field(default=100_000, ge=1, le=limits.MAX_GAMES, description="Games to play")
    seed: int = Field(default=1, ge=0, le=limits.MAX_SEED, description="The same seed gives the same games")
    bots: list[str] = Field(
        default=["balanced"], min_length=1, description="Names or script files: one for all, or one each"
    )


class Expert(Section):
    practice: Literal["auto"] | Annotated[int, Field(ge=0, le=MAX_PRACTICE)] = Field(
        default="auto", description="Games that the expert practises under these rules before any that count"
    )
    seed: int = Field(default=1, ge=0, le=limits.MAX_SEED, description="The seed of that practice")


class Game(Section):
    players: int = Field(ge=limits.MIN_PLAYERS, le=limits.MAX_PLAYERS, description="The number of players")
    colours: Literal["random"] | Annotated[list[Colour], _PER_SEAT] = Field(
        description="Drawn anew each game, or listed in turn order"
    )
    target_cubes: int = Field(ge=1, le=limits.MAX_TARGET_CUBES, description="Cubes that win the game (E1)")
    builds_per_turn: int = Field(ge=1, le=limits.MAX_BUILDS_PER_TURN, description="The most builds in one turn")
    max_turns: int = Field(ge=1, le=limits.MAX_TURNS, description="Player turns after which a game is unfinished (E2)")


class Start(Section):
    gold: Cards | Annotated[list[Cards], _PER_SEAT] = Field(description="Starting gold, for all or by seat (S2)")
    influence: Cards | Annotated[list[Cards], _PER_SEAT] = Field(
        description="Starting influence cards, for all or by seat (S2)"
    )


class Bank(Section):
    gold: Cards = Field(description="Gold cards in the game, starting hands included")
    influence_per_colour: Cards = Field(description="Influence cards of each of the three colours")
    shortage: Literal["skip", "pay"] = Field(description="Whether production is paid after hands are halved (R3)")


class Permits(Section):
    values: Annotated[list[Annotated[int, Field(ge=0, le=limits.MAX_TOKEN_VALUE)]], _PER_TOKEN] = Field(
        description="Each token's weight in a contest for a site (B3)"
    )
    costs: Annotated[list[Gold], _PER_TOKEN] = Field(description="Gold to place each token (P1)")
    compensation: Literal["value", "cost"] | Annotated[list[Gold], _PER_TOKEN] = Field(
        description="Gold for a rival's permit that is built over (B4)"
    )
    movable: Literal["own", "any"] = Field(description="Whose permits the bonus move may take (X1)")
    full_row: Literal["adjacent", "nearest"] = Field(description="Where a permit may go if the ship's row is full (P2)")


class Actions(Section):
    take_gold: Gold = Field(description="Gold taken instead of placing a permit (P4)")
    bonus_gold: Gold = Field(description="Gold from the bonus action (X4)")


class Influence(Section):
    overbuild: Count = Field(description="Cards of one colour to build over a tile of equal size (B5)")
    any_row: Count = Field(description="Cards of one colour to place a permit in any row (P3)")
    move_permit: Count = Field(description="Cards of one colour to move a permit (X1)")
    upgrade_permit: Count = Field(description="Cards of one colour to swap a permit for a higher one (X2)")
    extra_permit_sets: Count = Field(description="Sets of three colours to place an extra permit (X3)")
    bonus_gold_sets: Count = Field(description="Sets of three colours to take gold (X4)")


class Ship(Section):
    repeat: Literal["ship_row", "previous_roll"] = Field(description="What a roll must equal to divert the ship (R1)")
    # Any further, and a ship in a middle row would have nowhere to go.
    repeat_shift: int = Field(ge=0, le=limits.ROWS // 2, description="Rows that a diverted ship moves (R1)")


class Pirates(Section):
    cards_per_cube: Count = Field(description="Cards discarded for each own cube in the pirates' row (R5)")
    loot_per_tower: Count = Field(description="Discards that the roller takes for each own tower (R6)")
    loot: Literal["random", "choose"] = Field(description="Loot is drawn blind, or picked from rivals' discards (R6)")


class Church(Section):
    cost: Gold = Field(description="Gold for a church tile (C1)")
    site: Square = Field(description="Where the first church tile goes (C2)")
    first_draw: int = Field(ge=1, le=limits.CHURCH_TILES, description="Tiles that the first buyer chooses from (C2)")


class Walls(Section):
    side_cost: Gold = Field(description="Gold for a tile of the north or south wall (W1)")
    east_cost: Gold = Field(description="Gold for a tile of the east wall (W1)")
    side_spaces: Annotated[dict[int, int], _by_player_count(0, limits.MAX_COUNT)] = Field(
        description="Spaces on each of the north and south walls, by player count (W1)"
    )
    stack: list[Count | Literal["tower"]] = Field(
        max_length=limits.MAX_WALL_STACK, description="Each player's tiles from the top: influence cards or a cube (W2)"
    )


class TradeField(Square):
    points: Points = Field(description="Trade points for building on the square")


class Trade(Section):
    thresholds: list[Annotated[int, Field(ge=1, le=limits.MAX_TRADE_THRESHOLD)]] = Field(
        max_length=limits.MAX_THRESHOLDS, description="Trade points that are each worth a cube (B8)"
    )
    harbour_points: Points = Field(description="Trade points of every square of column 0")
    fields: list[TradeField] = Field(
        max_length=limits.ROWS * limits.MAX_COLUMNS,
        description="Other trade squares; one in column 0 replaces harbour_points",
    )


class Board(Section):
    columns: Annotated[dict[int, int], _by_player_count(1, limits.MAX_COLUMNS)] = Field(
        description="The width of the city, by player count"
    )
    huts: dict[str, dict[str, Square]] = Field(
        {}, description="By colour, the north-west square of each starter building (S1)"
    )


class Building(Section):
    supply: Literal["starter", "player", "neutral"] = Field(
        description="On the board from the start, in each player's own supply, or shared"
    )
    copies: int = Field(1, ge=0, le=limits.MAX_COPIES, description="Tiles in the supply; a starter has 1")
    width: TileSide = Field(description="Columns that the tile covers")
    height: TileSide = Field(description="Rows that the tile covers")
    permits: int = Field(
        0, ge=0, le=limits.MAX_TILE_SIDE**2, description="Permits needed (B2); one of the builder's always is (B3)"
    )
    cost: Gold = Field(0, description="Gold to build it (B4)")
    income: Literal["gold", "influence"] | None = Field(None, description="The card that it produces (R2)")
    cube_rows: list[Annotated[int, Field(ge=0, le=limits.MAX_TILE_SIDE - 1)]] = Field(
        [], max_length=limits.MAX_TILE_CUBES, description="For each cube, the tile's row that it stands in, from 0"
    )


class Target(Section):
    min: float | None = Field(None, description="The lowest value that meets the target")
    max: float | None = Field(None, description="The highest value that meets the target")


class Scenario(Section):
    """A set of rules for Elasund, and how to play it. Its attributes mirror the keys of the file."""

    format: Literal[1] = Field(1, description="The version of the scenario format")
    name: str = Field(
        "unnamed", max_length=limits.MAX_NAME_LENGTH, description="The name in reports; by default the file's"
    )
    run: Run = Field(default_factory=Run, description="What to play, unless the command says otherwise")
    expert: Expert = Field(default_factory=Expert, description="How the expert learns these rules")
    game: Game = Field(description="Players, and the end of the game")
    start: Start = Field(description="Starting hands")
    bank: Bank = Field(description="The supply of cards")
    permits: Permits = Field(description="The construction tokens; each player has one set")
    actions: Actions = Field(description="Gold from actions")
    influence: Influence = Field(description="Prices in influence cards")
    ship: Ship = Field(description="How the ship moves")
    pirates: Pirates = Field(description="What a 7 does")
    church: Church = Field(description="The church")
    walls: Walls = Field(description="The city wall")
    trade: Trade = Field(description="Trade points and the trade track")
    board: Board = Field(description="The city")
    buildings: dict[str, Building] = Field(description="The building tiles, by name")
    targets: dict[str, Target] = Field(
        {}, description="By metric, the range that check and tune ask for", json_schema_extra={DOTTED: True}
    )
    tolerances: dict[str, Annotated[float, Field(ge=0)]] = Field(
        {},
        description="By metric or pattern, the difference that check and compare count as none",
        json_schema_extra={DOTTED: True},
    )
    bots: dict[str, Script] = Field({}, description="Bot scripts, by name")
