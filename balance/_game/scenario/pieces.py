"""The keys of a building and of a power. See model.py."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from balance import _limits as limits
from balance._files.shapes import DOTTED, Section
from balance._game.scenario.fields import LEFT_OUT, Adjustment, Price, TileSide
from balance._game.scenario.income import cards_of, shortest


class Income(Section):
    gold: int = Field(
        0, ge=0, le=limits.MAX_INCOME, title="Gold", description="Gold that it produces", json_schema_extra=LEFT_OUT
    )
    influence: int = Field(
        0,
        ge=0,
        le=limits.MAX_INCOME,
        title="Influence",
        description="Influence cards that it produces",
        json_schema_extra=LEFT_OUT,
    )


class Building(Section):
    supply: Literal["starter", "player", "neutral"] = Field(
        title="Supply", description="On the board from the start, in each player's own supply, or shared"
    )
    copies: int = Field(
        1, ge=0, le=limits.MAX_COPIES, title="Copies", description="Tiles in the supply; a starter has 1"
    )
    width: TileSide = Field(title="Width", description="Columns that the tile covers")
    height: TileSide = Field(title="Height", description="Rows that the tile covers")
    permits: int = Field(
        0,
        ge=0,
        le=limits.MAX_TILE_SIDE**2,
        title="Permits needed",
        description="Permits needed (B2); one of the builder's always is (B3)",
    )
    cost: Price = Field(0, title="Cost", description="Gold to build it (B4), or a ladder (H2)")
    income: Literal["gold", "influence"] | Income | None = Field(
        None, title="Income", description="The card that it produces (R2), or a number of each (H3)"
    )
    cube_rows: list[Annotated[int, Field(ge=0, le=limits.MAX_TILE_SIDE - 1)]] = Field(
        [],
        max_length=limits.MAX_TILE_CUBES,
        title="Cubes, by row",
        description="For each cube, the tile's row that it stands in, from 0",
    )

    protected: bool = Field(
        False, title="Protected", description="No building may overlap it (H4)", json_schema_extra=LEFT_OUT
    )
    trade: int = Field(
        0,
        ge=0,
        le=limits.MAX_TILE_TRADE,
        title="Trade points",
        description="Trade points on top of those of its squares (H5)",
        json_schema_extra=LEFT_OUT,
    )

    @field_validator("income")
    @classmethod
    def _one_spelling(cls, income: Any) -> Any:
        short = shortest(dict(income)) if isinstance(income, Income) else income
        return income if isinstance(short, dict) else short

    @property
    def pays(self) -> Income:
        """The income as numbers, however it is written."""
        return self.income if isinstance(self.income, Income) else Income(**cards_of(self.income))


class Gain(Section):
    gold: int = Field(
        0, ge=0, le=limits.MAX_GAIN, title="Gold gained", description="Gold from the bank", json_schema_extra=LEFT_OUT
    )
    influence: int = Field(
        0,
        ge=0,
        le=limits.MAX_GAIN,
        title="Influence gained",
        description="Influence cards from the deck",
        json_schema_extra=LEFT_OUT,
    )


class Power(Section):
    holder: str = Field(
        title="Holder", description="Who has it: all, seat.N, colour.NAME, building.KIND, first or last (H9)"
    )
    adjust: dict[str, Adjustment] = Field(
        {},
        title="Adjustments",
        description="By key, the amount that is added for the holder",
        json_schema_extra={DOTTED: True, **LEFT_OUT},
    )
    when: str | None = Field(
        None, title="Event", description="The holder's own turn, build, build.KIND, build.wall, build.church or permit"
    )
    gain: Gain | None = Field(None, title="Gain", description="The cards that the holder takes then")
