"""The command that gates a CI job."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from balance._cli import options
from balance._cli.exits import FAILED
from balance._cli.printing import results_folder, show_result
from balance._limits import MAX_GAMES

_MOST_ROWS = 20


def check(
    scenarios: Annotated[
        list[str], typer.Argument(metavar="SCENARIO...", help="Scenario files, shipped names, or folders of scenarios.")
    ],
    baseline: Annotated[Path | None, typer.Option(metavar="FILE", help="The baseline to judge against.")] = None,
    update: Annotated[bool, typer.Option("--update", help="Write these scenarios into the baseline.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on an inconclusive result too.")] = False,
    settings: options.Set = None,
    players: options.PlayerCounts = None,
    bots: options.Bots = None,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_GAMES, help="The most games for each scenario and player count."),
    ] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    resume: options.Resume = False,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Judge scenarios against their targets and a baseline. Writes check.md and junit.xml."""
    from balance._results import verdicts
    from balance._studies import check as study

    folder = results_folder(out, "check", Path(scenarios[0]).stem)
    result = study.check(
        scenarios,
        baseline=baseline,
        update=update,
        strict=strict,
        overrides=options.parse_settings(settings),
        players=options.parse_player_counts(players),
        bots=bots,
        games=games,
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        out=folder,
        resume=resume,
        report=not no_report,
        progress=True,
    )
    summary, tables = result.summary, []
    for case in summary["cases"]:
        rows = [row for row in verdicts.rows_of(summary, case) if row["verdict"] != "pass" or row["kind"] == "target"]
        title = verdicts.case_label(case["scenario"], case["players"])
        title += f": the worst {_MOST_ROWS} of {len(rows)}" * (len(rows) > _MOST_ROWS)
        tables.append((title, verdicts.HEADERS, list(map(verdicts.cells, rows[:_MOST_ROWS]))))
    overview = [verdicts.case_cells(summary, case) for case in summary["cases"]]
    show_result(result, folder, as_json, *tables, ("Verdicts", verdicts.CASE_HEADERS, overview))
    if not summary["ok"]:
        raise typer.Exit(FAILED)
    if summary["verdict"] == "inconclusive":
        print("Warning: the check is inconclusive. With --strict, that exits 1.", file=sys.stderr)
