"""The commands about bots: tournament and train."""

from typing import Annotated

import typer

from balance._cli import options
from balance._cli.printing import results_folder, show_result
from balance._limits import MAX_GAMES


def tournament(
    scenario: options.ScenarioArgument,
    bots: options.Bots = None,
    settings: options.Set = None,
    players: options.Players = None,
    games: options.Games = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    resume: options.Resume = False,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Rank bots, by playing every line-up in every seating order."""
    loaded = options.load_scenario(scenario, settings, players=players, bots=bots, seed=seed)
    from balance._report.pages.tournament import matchup_table, ranking_table
    from balance._studies import tournament as study

    folder = results_folder(out, "tournament", loaded.name)
    result = study.tournament(
        loaded,
        None if bots is None else loaded.run.bots,
        games=games,
        threads=threads,
        scheduler=scheduler,
        out=folder,
        resume=resume,
        report=not no_report,
        progress=True,
    )
    tables = (ranking_table(result), matchup_table(result))
    show_result(result, folder, as_json, *((table.title, table.headers, table.rows) for table in tables))


def train(
    scenario: options.ScenarioArgument,
    bot: Annotated[
        str, typer.Option("--bot", metavar="NAME", help="The bot to start from, by name or script file.")
    ] = "balanced",
    field: Annotated[
        str | None, typer.Option("--bots", metavar="A,B,...", help="Its rivals: one bot for all, or one each.")
    ] = None,
    settings: options.Set = None,
    players: options.Players = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="The budget: games to train on, in all.")
    ] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    resume: options.Resume = False,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Fit a bot to these rules, to find exploits. Writes NAME-trained.toml."""
    loaded = options.load_scenario(scenario, settings, players=players, seed=seed)
    from balance._report.pages.train import uses_table
    from balance._studies import train as study

    folder = results_folder(out, "train", loaded.name)
    result = study.train(
        loaded,
        bot,
        bots=field,
        games=games,
        threads=threads,
        scheduler=scheduler,
        out=folder,
        resume=resume,
        report=not no_report,
        progress=True,
    )
    table = uses_table(result)
    show_result(result, folder, as_json, (table.title, table.headers, table.rows))
    if not as_json:
        print(f"The trained bot is {folder / result.summary['trained']['name']}.toml; use it with --bots.")
