"""The options that every study's command takes, declared once, and what each does with its result."""

import functools
import gc
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import balance
from balance._cli import options
from balance._cli.printing import show_result

if TYPE_CHECKING:
    from balance import Result

Drive = Callable[..., "Result"]  # calls the command's function with these arguments and the shared ones, and prints


def _shared(
    settings: options.Set = None,
    players: options.Players = None,
    bots: options.Bots = None,
    games: options.Games = None,
    seed: options.Seed = None,
    threads: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Threads to play on; by default one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster: tcp://HOST:PORT.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder for results.")] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="A remark to keep with the result.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from the progress saved in the results folder.")
    ] = False,
    no_report: Annotated[bool, typer.Option("--no-report", help="Write no plots or HTML.")] = False,
    as_json: options.Json = False,
) -> None:
    """A command may declare one of these itself, with other help, and must then pass it on."""


def study_command(command: Callable[..., None]) -> Callable[..., None]:
    """Add the shared options to a command that is named after its function, and whose first parameter is a `Drive`."""
    _, *own = inspect.signature(command).parameters.values()
    names = [parameter.name for parameter in own]
    shared = [parameter for name, parameter in inspect.signature(_shared).parameters.items() if name not in names]

    @functools.wraps(command, assigned=("__name__", "__doc__"))
    def with_shared(**given: Any) -> None:
        values, as_json = [given.pop(name) for name in names], given.pop("as_json")
        given |= {"overrides": options.parse_settings(given.pop("settings")), "report": not given.pop("no_report")}

        def drive(*arguments: Any, **keywords: Any) -> "Result":
            from balance._studies.driver import DefaultFolder

            keywords |= given | {"out": given["out"] or DefaultFolder(), "progress": True, "_no_frames": True}
            study = getattr(balance, command.__name__)
            gc.freeze()  # all that is loaded by now stays, so no collection need look through it
            result: Result = study(*arguments, **keywords)
            show_result(result, as_json)
            return result

        command(drive, *values)

    with_shared.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    with_shared.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared)}
    return with_shared
