"""The command that draws a saved result again."""

from pathlib import Path
from typing import Annotated

import typer

from balance._cli import options


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A results folder that another command wrote.")],
    as_json: options.Json = False,
) -> None:
    """Draw the plots and the page of a saved result, without playing it again."""
    from balance._studies import reporting

    result = reporting.report(folder)
    if as_json:
        options.print_json(result.summary)
    else:
        print(f"Report: {folder / 'report.html'}")
