"""A bot script as it is written, in a file or under a scenario's [bots]."""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from balance._files.shapes import DOTTED, Section, fixed_keys, whole
from balance._game.bots.scripts.vocabulary import FACTS, MAX_LIKING, WEIGHTS
from balance._limits import MAX_FACT, MAX_PRIORITIES, MAX_SEARCH_BUDGET, MAX_TOKEN_VALUE

SCRIPT_FORMAT = 1

_FACT = whole(-MAX_FACT, MAX_FACT)
_BOUNDS = {"anyOf": [_FACT, fixed_keys({"min": _FACT, "max": _FACT})]}
_WHEN = fixed_keys({fact: _BOUNDS | {"description": meaning} for fact, meaning in FACTS.items()})
_WEIGHTS = fixed_keys(
    {
        name: {"type": "number", "minimum": weight.low, "maximum": weight.high, "description": weight.meaning}
        for name, weight in WEIGHTS.items()
    }
)

Weights = Annotated[dict[str, float], WithJsonSchema(_WEIGHTS)]
When = Annotated[dict[str, int | dict[str, int]], WithJsonSchema(_WHEN)]
Liking = Annotated[float, Field(ge=-MAX_LIKING, le=MAX_LIKING)]
Bid = Annotated[int, Field(ge=0, le=MAX_TOKEN_VALUE)]
Budget = Annotated[int, Field(ge=1, le=MAX_SEARCH_BUDGET)]


class PriorityScript(Section):
    when: When = Field({}, description="Conditions that must all hold: a number, or a table with min and max")
    prefer: list[str] = Field([], description="Items to take whenever they are legal")
    avoid: list[str] = Field([], description="Items to take only to win on the spot")
    ban: list[str] = Field([], description="Items never to take")
    max_bid: Bid | None = Field(None, description="The highest permit value to put on the board")
    weights: Weights = Field({}, description="Weights that replace the bot's own")


class Script(Section):
    format: Literal[1] = Field(1, description="The version of the script format")
    extends: str = Field("balanced", description="The bot to start from: a name, or a path relative to this file")
    description: str | None = Field(None, description="What the bot is for")
    budget: Budget | None = Field(None, description="Play-outs per decision, for a bot that extends search")
    networks: str | None = Field(None, description="For a bot that extends expert: the file that `train` wrote for it")
    ban: list[str] = Field([], description="Tokens, buildings and actions never to use")
    max_bid: Bid | None = Field(None, description="The highest permit value to put on the board")
    weights: Weights = Field({}, description="How the bot values things")
    likes: dict[str, Liking] = Field(
        {}, description="Gold added to the worth of an item", json_schema_extra={DOTTED: True}
    )
    priorities: list[PriorityScript] = Field(
        [], max_length=MAX_PRIORITIES, description="Rules that apply while their conditions hold; earlier ones win"
    )
