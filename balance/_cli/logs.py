"""The commands for game logs: trace and replay."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from balance._cli import options
from balance._cli.exits import FAILED
from balance._limits import MAX_GAMES


def trace(
    scenario: options.ScenarioArgument,
    game: Annotated[int, typer.Option(metavar="I", min=0, max=MAX_GAMES - 1, help="The first game, from 0.")] = 0,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="Games to write.")] = 1,
    text: Annotated[bool, typer.Option("--text", help="Write a transcript with a drawn board instead.")] = False,
    settings: options.Set = None,
    players: options.Players = None,
    bots: options.Bots = None,
    seed: options.Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON Lines, as is the default.")] = False,
) -> None:
    """Write games of a run, move for move, as a log."""
    if text and as_json:
        raise typer.BadParameter("choose --text or --json, not both.")
    loaded = options.load_scenario(scenario, settings, players=players, bots=bots, seed=seed)

    from balance._game.logs.tracing import game_logs
    from balance._game.logs.transcript import transcript

    for log in game_logs(loaded, game, count):
        print(transcript(loaded, log) if text else "\n".join(json.dumps(line, separators=(",", ":")) for line in log))


def replay(
    log: Annotated[str, typer.Argument(metavar="LOG", help="A log file, or - for standard input.")],
    scenario: Annotated[
        str | None,
        typer.Option("--scenario", metavar="SCENARIO", help="The rules; by default the log's own, or else standard."),
    ] = None,
    settings: options.Set = None,
    as_json: options.Json = False,
) -> None:
    """Check a log against the rules, and name its first fault."""
    from balance._game.logs import replaying

    verdict = replaying.replay(log, scenario=scenario, overrides=options.parse_settings(settings))
    source = replaying.source_name(log)
    if as_json:
        options.print_json({"legal": verdict.legal, **asdict(verdict)})
    elif verdict.legal:
        games, steps = verdict.games, verdict.steps
        print(f"{source} is legal: {games:,} game{'s' * (games != 1)}, {steps:,} step{'s' * (steps != 1)}.")
    if not verdict.legal:
        typer.echo(f"{source}, line {verdict.line}: rule {verdict.rule}: {verdict.cause}.", err=True)
        raise typer.Exit(FAILED)
