"""Which games to play. Game i depends on nothing but the rules, the bots, the seed and i."""

import numbers
from collections.abc import Sequence
from dataclasses import dataclass, replace

from balance._errors import InputError
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.resolve import resolve_bots
from balance._game.scenario import Scenario
from balance._limits import MAX_GAMES, MAX_SEED


@dataclass(frozen=True)
class Job:
    scenario: Scenario
    bots: tuple[Bot, ...]  # one for each player; mixed bots take every seating order in turn
    games: int
    seed: int
    first: int = 0  # the index of the first game
    # For a first bot among others who are alike: each seating order in turn gets the same deal and dice. Then only
    # games, finished games and wins by role need be counted.
    same_deals: bool = False
    brief: bool = False  # it needs no counters by round, and none by square

    @property
    def roles(self) -> list[str]:
        """The names of the different bots, in the order of their counters."""
        return list(dict.fromkeys(bot.name for bot in self.bots))

    @property
    def effort(self) -> int:
        """About how long one game takes, in games of scripted bots."""
        return max(sum(bot.effort for bot in self.bots), 1)

    def then(self, games: int) -> "Job":
        """That many games more, after these."""
        return replace(self, first=self.first + self.games, games=games)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not low <= float(value) or value % 1:
        raise InputError(f"{name} is {value!r}; give a whole number from {low:,} to {high:,}.")
    if (number := int(value)) > high:  # type: ignore[call-overload]
        raise InputError(f"{name} is {value!r}; give a whole number from {low:,} to {high:,}.")
    return int(number)


def make_job(
    scenario: Scenario, *, bots: Sequence[Bot] | None = None, games: int | None = None, seed: int | None = None
) -> Job:
    """What is not given comes from the scenario's [run] table."""
    line_up, players = tuple(resolve_bots(scenario) if bots is None else bots), scenario.game.players
    if len({bot.name for bot in line_up}) == 1:
        line_up = line_up[:1] * players
    if len(line_up) != players:
        names = ", ".join(bot.name for bot in line_up)
        raise InputError(
            f"{scenario.name}: run.bots (--bots) names {len(line_up)} bots ({names}) for {players} players. "
            f"Give one bot for all, or exactly {players}."
        )
    games = whole_number("games", scenario.run.games if games is None else games, 1, MAX_GAMES)
    return Job(scenario, line_up, games, whole_number("seed", scenario.run.seed if seed is None else seed, 0, MAX_SEED))
