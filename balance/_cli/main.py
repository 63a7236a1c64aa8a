"""The `balance` command."""

import atexit
import gc
import os
from typing import Annotated

import typer

from balance._cli import authoring, history, logs, serve, studies
from balance._cli.exits import CleanExits, prepare_streams, prompt_interrupts
from balance._version import __version__

# Without Rich's markup, help starts faster and keeps text such as permits.costs[4].
app = typer.Typer(
    cls=CleanExits,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

_AUTHORING = (authoring.init, authoring.validate, authoring.show, authoring.metrics, authoring.schema)
for command in (serve.serve, *studies.COMMANDS, history.history, logs.trace, logs.replay, *_AUTHORING):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"balance {__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Find out what a rule change does to the board game Elasund, by letting bots play it.

    SCENARIO is a TOML file, or the name of a shipped scenario such as standard.
    """


def main() -> None:
    # Starting up makes many objects and no garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # nor is there any need to collect on the way out
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # it would search every installed package
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, on cores that the games need
    prepare_streams()
    with prompt_interrupts():
        app(prog_name="balance")
