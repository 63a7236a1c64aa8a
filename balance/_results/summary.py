"""What all summaries share. Each study's summary.py adds its own keys; an unknown number is None."""

from typing import Any, NotRequired

from typing_extensions import TypedDict  # before Python 3.12, pydantic can check no other

FORMAT = 1


class Interval(TypedDict):
    value: float | None
    low: float | None
    high: float | None


class RuleChange(TypedDict):
    key: str
    old: Any
    new: Any


class PrecisionMet(TypedDict):
    half_width: float
    max_games: int
    met: bool


class Head(TypedDict):
    format: int
    command: str
    scenario: str
    players: Any  # a count, or a list of them
    seed: Any  # a list, for a batch with several
    games: int
    bots: list[str]
    version: str
    changes: list[RuleChange]  # from the standard rules
    reproduce: str
    precision: NotRequired[PrecisionMet]
