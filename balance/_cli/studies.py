"""The commands that play games. running.py adds the options that they share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import balance
from balance._cli import options
from balance._cli.exits import FAILED
from balance._cli.running import Drive, study_command
from balance._limits import MAX_GAMES

_Scenarios = Annotated[
    list[str], typer.Argument(metavar="SCENARIO...", help="Scenario files, folders of them, or shipped names.")
]
_Metrics = Annotated[
    list[str] | None, typer.Option("--metric", metavar="NAME", help="A metric to show; `balance metrics` lists them.")
]
_Precision = Annotated[
    float | None, typer.Option(metavar="SHARE", help="Add games until win rates are known this closely, as in 0.002.")
]
_MaxGames = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="The cap on games for --precision.")
]
_SecondOpinion = Annotated[
    bool | None,
    typer.Option("--second-opinion/--no-second-opinion", help="Ask the experts too. The default with a report."),
]
_Vary = Annotated[
    list[str] | None, typer.Option(metavar="KEY=VALUES", help="A key and its values, as in KEY=3,5,7 or KEY=0..4.")
]


@study_command
def run(
    drive: Drive,
    scenarios: _Scenarios,
    precision: _Precision = None,
    max_games: _MaxGames = None,
    keep_games: Annotated[bool, typer.Option("--keep-games", help="Write a row for each game to Parquet.")] = False,
    players: options.PlayerCounts = None,
    second_opinion: _SecondOpinion = None,
) -> None:
    """Play games and report on them. Several scenarios are set side by side."""
    drive(
        scenarios if scenarios[1:] else scenarios[0],
        precision=precision,
        max_games=max_games,
        keep_games=keep_games,
        players=options.parse_player_counts(players),
        second_opinion=second_opinion,
    )


@study_command
def compare(
    drive: Drive,
    scenario: options.ScenarioArgument,
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="The second rule set; by default SCENARIO with --change.")
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--change", metavar="KEY=VALUE", help="Change a key in the second rule set; --set changes both."),
    ] = None,
    robust: Annotated[bool, typer.Option("--robust", help="Repeat with each style and with retrained bots.")] = False,
    metrics: _Metrics = None,
    precision: _Precision = None,
    max_games: _MaxGames = None,
    players: options.PlayerCounts = None,
    second_opinion: _SecondOpinion = None,
) -> None:
    """Find what a rule change does, by playing two rule sets on the same seeds. Either may be a results folder."""
    asked = {"changes": options.parse_settings(changes), "robust": robust, "metrics": metrics or ()}
    drive(
        scenario,
        other,
        precision=precision,
        max_games=max_games,
        **asked,
        players=options.parse_player_counts(players),
        second_opinion=second_opinion,
    )


@study_command
def sweep(
    drive: Drive,
    scenario: options.ScenarioArgument,
    vary: _Vary = None,
    metrics: _Metrics = None,
    precision: _Precision = None,
    max_games: _MaxGames = None,
    players: options.PlayerCounts = None,
    second_opinion: _SecondOpinion = None,
) -> None:
    """Measure every combination of some keys' values."""
    counts = options.parse_player_counts(players)
    drive(
        scenario,
        vary or (),
        metrics=metrics or (),
        precision=precision,
        max_games=max_games,
        players=counts,
        second_opinion=second_opinion,
    )


@study_command
def price(
    drive: Drive,
    scenario: options.ScenarioArgument,
    items: Annotated[
        list[str] | None, typer.Option(metavar="A,B,...", help="Price only these, as in permit.4,church.")
    ] = None,
    tolerance: Annotated[
        float, typer.Option(metavar="SHARE", help="The loss of win rate that counts as none.")
    ] = 0.005,
    second_opinion: _SecondOpinion = None,
) -> None:
    """Find what each token, building and action is worth, by banning one player from it."""
    drive(scenario, items=items or None, tolerance=tolerance, second_opinion=second_opinion)


@study_command
def tune(
    drive: Drive,
    scenario: options.ScenarioArgument,
    vary: _Vary = None,
    targets: Annotated[
        list[str] | None,
        typer.Option("--target", metavar="TARGET", help='In quotes, as in "seat_gap<=0.03" or "60<=turns.mean<=90".'),
    ] = None,
    trials: Annotated[int, typer.Option(metavar="N", help="The most rule sets to try.")] = 400,
    players: options.PlayerCounts = None,
    second_opinion: _SecondOpinion = None,
) -> None:
    """Find the smallest rule change that meets targets, and write it to tuned.toml. Exits 1 if none does."""
    result = drive(
        scenario,
        vary or (),
        targets or (),
        trials=trials,
        players=options.parse_player_counts(players),
        second_opinion=second_opinion,
    )
    if not result.summary["met"]:
        raise typer.Exit(FAILED)


@study_command
def tournament(drive: Drive, scenario: options.ScenarioArgument) -> None:
    """Rank bots, by playing every line-up in every seating order."""
    drive(scenario)


@study_command
def train(
    drive: Drive,
    scenario: options.ScenarioArgument,
    bot: Annotated[
        str, typer.Option(metavar="NAME", help="The bot to start from, by name or script file.")
    ] = "balanced",
    bots: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="Its rivals: one bot for all, or one each.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="The budget: games to train on, in all.")
    ] = None,
) -> None:
    """Fit a bot to these rules, to find exploits. Writes NAME-trained.toml."""
    drive(scenario, bot, bots=bots, games=games)


@study_command
def check(
    drive: Drive,
    scenarios: _Scenarios,
    baseline: Annotated[Path | None, typer.Option(metavar="FILE", help="The baseline to judge against.")] = None,
    update: Annotated[bool, typer.Option("--update", help="Write these scenarios into the baseline.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on an inconclusive result too.")] = False,
    players: options.PlayerCounts = None,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_GAMES, help="The most games for each scenario and player count."),
    ] = None,
    second_opinion: Annotated[
        bool, typer.Option("--second-opinion/--no-second-opinion", help="Ask the experts too. They fail no check.")
    ] = False,
) -> None:
    """Judge scenarios against their targets and a baseline. Writes check.md and junit.xml."""
    counts = options.parse_player_counts(players)
    summary = drive(
        scenarios,
        baseline=baseline,
        update=update,
        strict=strict,
        players=counts,
        games=games,
        second_opinion=second_opinion,
    ).summary
    if not summary["ok"]:
        raise typer.Exit(FAILED)
    if summary["verdict"] == "inconclusive":
        print("Warning: the check is inconclusive. With --strict, that exits 1.", file=sys.stderr)


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A results folder that another command wrote.")],
    as_json: options.Json = False,
) -> None:
    """Draw the plots and the page of a saved result, without playing it again."""
    result = balance.report(folder)
    if as_json:
        options.print_json(result.summary)
    else:
        print(f"Report: {folder / 'report.html'}")


COMMANDS = (run, compare, sweep, price, tune, tournament, train, check, report)
