"""The compare, sweep, price and tune commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import balance
from balance._cli import options
from balance._cli.exits import FAILED
from balance._cli.printing import results_folder, show_result

if TYPE_CHECKING:
    from balance._results.result import Result

_Metrics = Annotated[
    list[str] | None, typer.Option("--metric", metavar="NAME", help="A metric to show; `balance metrics` lists them.")
]


def compare(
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
    settings: options.Set = None,
    players: options.Players = None,
    bots: options.Bots = None,
    games: options.Games = None,
    seed: options.Seed = None,
    precision: options.Precision = None,
    max_games: options.MaxGames = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    resume: options.Resume = False,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Find what a rule change does, by playing two rule sets on the same seeds."""
    first = options.load_scenario(scenario, settings, players=players, bots=bots)
    second = None if other is None else options.load_scenario(other, settings, players=players, bots=bots)
    out = results_folder(out, "compare", first.name if second is None else f"{first.name}-{second.name}")
    result = balance.compare(
        first,
        second,
        changes=options.parse_settings(changes),
        robust=robust,
        metrics=metrics or (),
        precision=precision,
        max_games=max_games,
        games=games,
        seed=seed,
        **_running(threads, scheduler, out, resume, no_report),
    )
    _show(result, out, as_json)


def sweep(
    scenario: options.ScenarioArgument,
    vary: options.Vary = None,
    metrics: _Metrics = None,
    settings: options.Set = None,
    players: options.PlayerCounts = None,
    bots: options.Bots = None,
    games: options.Games = None,
    seed: options.Seed = None,
    precision: options.Precision = None,
    max_games: options.MaxGames = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    resume: options.Resume = False,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Measure every combination of some keys' values."""
    counts, axes = options.parse_player_counts(players) or [], list(vary or ())
    count = counts[0] if len(counts) == 1 else None
    if len(counts) > 1:
        axes.append(f"game.players={','.join(map(str, counts))}")
    loaded = options.load_scenario(scenario, settings, players=max(counts, default=None), bots=bots)
    out = results_folder(out, "sweep", loaded.name)
    result = balance.sweep(
        loaded,
        axes,
        metrics=metrics or (),
        precision=precision,
        max_games=max_games,
        players=count,
        games=games,
        seed=seed,
        **_running(threads, scheduler, out, resume, no_report),
    )
    _show(result, out, as_json)


def price(
    scenario: options.ScenarioArgument,
    items: Annotated[
        list[str] | None, typer.Option("--items", metavar="A,B,...", help="Price only these, as in permit.4,church.")
    ] = None,
    tolerance: Annotated[
        float, typer.Option("--tolerance", metavar="SHARE", help="The loss of win rate that counts as none.")
    ] = 0.005,
    settings: options.Set = None,
    players: options.Players = None,
    bots: options.Bots = None,
    games: options.Games = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    resume: options.Resume = False,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Find what each token, building and action is worth, by banning one player from it."""
    loaded = options.load_scenario(scenario, settings, players=players, bots=bots, games=games, seed=seed)
    out = results_folder(out, "price", loaded.name)
    running = _running(threads, scheduler, out, resume, no_report)
    _show(balance.price(loaded, items=items or None, tolerance=tolerance, **running), out, as_json)


def tune(
    scenario: options.ScenarioArgument,
    vary: options.Vary = None,
    targets: Annotated[
        list[str] | None,
        typer.Option("--target", metavar="TARGET", help="In quotes, as in 'seat_gap<=0.03' or '60<=turns.mean<=90'."),
    ] = None,
    trials: Annotated[int, typer.Option("--trials", metavar="N", help="The most rule sets to try.")] = 400,
    settings: options.Set = None,
    players: options.PlayerCounts = None,
    bots: options.Bots = None,
    games: options.Games = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    resume: options.Resume = False,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Find the smallest rule change that meets targets, and write it to tuned.toml. Exits 1 if none does."""
    counts = options.parse_player_counts(players)
    name = options.load_scenario(scenario, settings, players=max(counts) if counts else None).name
    out = results_folder(out, "tune", name)
    result = balance.tune(
        scenario,
        vary or (),
        targets or (),
        overrides=options.parse_settings(settings),
        trials=trials,
        players=counts,
        bots=bots,
        games=games,
        seed=seed,
        **_running(threads, scheduler, out, resume, no_report),
    )
    _show(result, out, as_json)
    if not result.summary["met"]:
        raise typer.Exit(FAILED)


def _running(threads: int | None, scheduler: str | None, out: Path, resume: bool, no_report: bool) -> dict[str, Any]:
    return {
        "threads": threads,
        "scheduler": scheduler,
        "out": out,
        "resume": resume,
        "report": not no_report,
        "progress": True,
    }


def _show(result: "Result", out: Path, as_json: bool) -> None:
    from balance._report.study_tables import main_tables

    show_result(result, out, as_json, *((table.title, table.headers, table.rows) for table in main_tables(result)))
