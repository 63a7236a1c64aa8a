"""The kinds of value that a scenario's keys hold, each with its range."""

from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from balance import _limits as limits
from balance._files.shapes import COUNTS, fixed_keys, whole

# Marks a key that stored data leaves out while it has its default.
OPTIONAL = "x-left-out-at-default"
LEFT_OUT: dict[str, Any] = {OPTIONAL: True}


def by_player_count(low: int, high: int) -> WithJsonSchema:
    return WithJsonSchema(fixed_keys({count: whole(low, high) for count in COUNTS}))


def ladder(price: int | list[int]) -> list[int]:
    """The steps of a price: entry n holds while n stand on the board, and the last from then on (H2)."""
    return [price] if isinstance(price, int) else price


Gold = Annotated[int, Field(ge=0, le=limits.MAX_COST)]
Price = Gold | Annotated[list[Gold], Field(min_length=1, max_length=limits.MAX_LADDER)]
HeadStart = Annotated[int, Field(ge=0, le=limits.MAX_TARGET_CUBES - 1)]
Adjustment = Annotated[int, Field(ge=-limits.MAX_ADJUSTMENT, le=limits.MAX_ADJUSTMENT)]
Cards = Annotated[int, Field(ge=0, le=limits.MAX_CARDS)]
Count = Annotated[int, Field(ge=0, le=limits.MAX_COUNT)]
Points = Annotated[int, Field(ge=0, le=limits.MAX_SQUARE_POINTS)]
TileSide = Annotated[int, Field(ge=1, le=limits.MAX_TILE_SIDE)]
Colour = Annotated[str, WithJsonSchema({"type": "string", "enum": list(limits.COLOURS)})]
Row = Annotated[int, WithJsonSchema({"type": "integer", "enum": list(limits.ROW_NUMBERS)})]
PER_SEAT = Field(min_length=limits.MIN_PLAYERS, max_length=limits.MAX_PLAYERS)
PER_TOKEN = Field(min_length=1, max_length=limits.MAX_TOKENS)
