"""The command that lists earlier results."""

from pathlib import Path
from typing import Annotated

import typer

from balance._cli import options
from balance._cli.printing import printable, table_text


def history(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="The folder to look under.")] = Path("reports"),
    as_json: options.Json = False,
) -> None:
    """List the results under a folder, newest first, and write index.html there."""
    from balance._results.history import as_data, experiments_under

    experiments = experiments_under(folder)
    if as_json:
        return options.print_json(as_data(experiments))
    if not experiments:
        return print(f"There are no results under {folder}. `balance run standard` writes one.")
    rows = [
        [f"{about.time.astimezone():%Y-%m-%d %H:%M}", about.command, about.title, str(place), about.note or ""]
        for place, about in experiments
    ]
    rows = [[printable(" ".join(cell.splitlines())) for cell in row] for row in rows]
    print(table_text(f"Results under {folder}, newest first", ["When", "Command", "What", "Folder", "Note"], rows))

    from balance._report.index import write_index

    if page := write_index(folder, experiments):
        print(f"\nWith their headlines: {page}")
