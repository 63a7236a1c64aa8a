"""The commands for writing a scenario: init, validate, show, metrics and schema."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from balance._cli import options
from balance._cli.exits import BAD_INPUT, print_error
from balance._cli.printing import table_text
from balance._errors import InputError
from balance._files.commands import command_line


def init(
    path: Annotated[Path, typer.Argument(metavar="[FILE]", help="The file to write.")] = Path("my-scenario.toml"),
    extends: Annotated[str, typer.Option(metavar="SCENARIO", help="The scenario to start from.")] = "standard",
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Start a scenario file, with every rule ready to edit."""
    from balance import _authoring

    written = _authoring.init(path, extends=extends, force=force)
    print(f"Wrote {written}. Edit it, then: {command_line(['balance', 'run', str(written)])}", file=sys.stderr)


def validate(
    scenarios: options.ScenarioArguments,
    settings: options.Set = None,
    players: options.Players = None,
    bots: options.Bots = None,
    as_json: options.Json = False,
) -> None:
    """Check scenarios and their bots without playing."""
    from balance._authoring import check_metric_names
    from balance._game.scenario import changes, load
    from balance._game.scenario.wording import change_sentences

    standard = load("standard")
    results: list[dict[str, object]] = []
    for reference in scenarios:
        try:
            scenario = options.load_scenario(reference, settings, players=players, bots=bots)
            check_metric_names(scenario, reference)
        except InputError as error:
            print_error(error)
            results.append({"scenario": reference, "valid": False, "error": str(error)})
            continue
        changed = [f"{each.text} ({each.key})" for each in change_sentences(standard, scenario)]
        found = {"changes": [change._asdict() for change in changes(standard, scenario)], "notices": scenario.notices}
        results.append({"scenario": reference, "valid": True, **found})
        if not as_json:
            rules = "Changed from standard:" if changed else "It plays by the standard rules."
            print(f"{reference} is valid. {rules}", *changed, sep="\n  ")
    if as_json:
        options.print_json({"results": results})
    if not all(result["valid"] for result in results):
        raise typer.Exit(BAD_INPUT)


def show(
    scenario: options.ScenarioArgument,
    settings: options.Set = None,
    players: options.Players = None,
    bots: options.Bots = None,
    games: options.Games = None,
    seed: options.Seed = None,
    tiles: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the buildings to a .csv or .xlsx file instead.")
    ] = None,
    playtest: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a one-page sheet for a playtest to an .html file instead."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Print a scenario with everything that it extends filled in."""
    from balance._authoring import write_playtest
    from balance._game.scenario import export_tiles, to_data, to_toml, toml_value

    loaded = options.load_scenario(scenario, settings, players=players, bots=bots, games=games, seed=seed)
    if tiles is not None:
        export_tiles(loaded, tiles)
        line = f"buildings_file = {toml_value(tiles.name)}"
        print(f"Wrote {tiles}. To use it, put {line} at the top of a scenario beside it.", file=sys.stderr)
    if playtest is not None:
        write_playtest(loaded, playtest)
        print(f"Wrote {playtest}. Open it in a browser, and print it.", file=sys.stderr)
    if as_json:
        options.print_json(to_data(loaded))
    elif tiles is None and playtest is None:
        print(to_toml(loaded), end="")


def metrics(
    scenario: options.ScenarioArgument = "standard",
    like: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only names that hold it, with those by round, bot and rule.")
    ] = None,
    settings: options.Set = None,
    players: options.Players = None,
    bots: options.Bots = None,
    as_json: options.Json = False,
) -> None:
    """List the metrics that targets, tolerances and --metric can name."""
    from balance._authoring import describe_metrics

    every = describe_metrics(options.load_scenario(scenario, settings, players=players, bots=bots))
    found = {name: about for name, about in every.items() if (like or "").casefold() in name.casefold()}
    if not found:
        raise InputError(f"--like: no metric's name holds {like!r}. Leave it out to see the main ones.")
    if as_json:
        options.print_json({"metrics": found})
        return
    topics: dict[str, list[list[str]]] = {}
    for name, about in found.items():
        if like or not about["detail"]:
            topics.setdefault(about["topic"], []).append([name, about["unit"], about["meaning"]])
    print(*(table_text(topic, ["Name", "Unit", "Meaning"], rows) for topic, rows in topics.items()), sep="\n\n")
    if not like:
        print("\nFor those by round, bot and rule, add --like round, --like bot or --like rule.")


def schema() -> None:
    """Print the JSON Schema of scenario files, for editors."""
    from balance._game.scenario import json_schema

    options.print_json(json_schema())
