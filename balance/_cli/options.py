"""The arguments and options that commands share, so that each means the same everywhere."""

import json
import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from balance._errors import InputError
from balance._limits import MAX_GAMES, MAX_PLAYERS, MAX_SEED, MIN_PLAYERS

if TYPE_CHECKING:
    from balance._game.scenario import Scenario

_SCENARIO_HELP = "A scenario file, or the name of a shipped scenario."

ScenarioArgument = Annotated[str, typer.Argument(metavar="SCENARIO", help=_SCENARIO_HELP)]
ScenarioArguments = Annotated[list[str], typer.Argument(metavar="SCENARIO...", help=_SCENARIO_HELP)]

Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a key, as in church.cost=6 or permits.costs[4]=3."),
]
Players = Annotated[
    int | None, typer.Option("--players", metavar="N", help=f"Players, from {MIN_PLAYERS} to {MAX_PLAYERS}.")
]
PlayerCounts = Annotated[
    str | None, typer.Option("--players", metavar="N,N,...", help="One or more player counts, as in 2,3,4.")
]
Bots = Annotated[str | None, typer.Option("--bots", metavar="A,B,...", help="Bots, by name or script file.")]
Games = Annotated[int | None, typer.Option("--games", metavar="N", min=1, max=MAX_GAMES, help="Games to play.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", min=0, max=MAX_SEED, help="The same seed gives the same games.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def load_scenario(scenario: str, settings: list[str] | None = None, **named: Any) -> "Scenario":
    from balance._studies import loading

    return loading.load_scenario(scenario, parse_settings(settings), **named)


def parse_settings(settings: list[str] | None) -> dict[str, Any]:
    """Repeated KEY=VALUE options as overrides, with the keys as typed."""
    from balance._game.scenario import parse_setting

    overrides: dict[str, Any] = {}
    for key, value in map(parse_setting, settings or ()):
        overrides.pop(key, None)  # a key that is given again applies at its later place
        overrides[key] = value
    return overrides


def parse_player_counts(text: str | None) -> list[int] | None:
    if text is None:
        return None
    allowed = [str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
    words = re.split(r"\s*,\s*", text.strip())
    if not set(words) <= set(allowed):
        raise InputError(f"--players must be one or more of {','.join(allowed)}, parted by commas, not {text!r}.")
    return [int(word) for word in dict.fromkeys(words)]


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))
