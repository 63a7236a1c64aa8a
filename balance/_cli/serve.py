"""The command that opens the workbench."""

from typing import Annotated

import typer

import balance


def serve(
    scenario: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO]", help="The rules to start from; by default where you left off.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65_535, help="The port, by default 8642; 0 picks a free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open the workbench in the browser: change a rule, see the answer, and play the game."""

    def announce(address: str) -> None:
        print(address, flush=True)
        typer.echo("The workbench is at that address. Ctrl-C stops it, and your work is kept.", err=True)

    balance.serve(scenario, port=port, browser=not no_browser, ready=announce)
