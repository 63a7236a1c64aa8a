"""How a command ends: a message and an exit status, with no traceback for anything that the user can put right."""

import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import typer
from typer.core import TyperGroup

from balance._cli.printing import printable
from balance._errors import BalanceError

FAILED = 1  # a check failed, a target was not met, or a log holds an illegal move
BAD_INPUT = 2  # or an output that cannot be written
INTERRUPTED = 130
PIPE_CLOSED = 141  # what a shell reports for any program whose reader left, as `head` does


class _Once(logging.Filter):
    """A command may read one file several times, as it does for each player count."""

    def __init__(self) -> None:
        super().__init__()
        self.said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        is_new = record.getMessage() not in self.said
        self.said.add(record.getMessage())
        return is_new


class CleanExits(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        notices = logging.StreamHandler(sys.stderr)
        notices.addFilter(_Once())
        logging.getLogger("balance").addHandler(notices)
        try:
            try:
                return super().invoke(ctx)
            finally:
                logging.getLogger("balance").removeHandler(notices)
                sys.stdout.flush()  # so that a failure to write shows here, and not as Python shuts down
        except BalanceError as error:
            print_error(error)
            raise typer.Exit(BAD_INPUT) from None
        except KeyboardInterrupt:
            print("Interrupted.", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None
        except BrokenPipeError:
            _drop_stdout()
            raise typer.Exit(PIPE_CLOSED) from None
        except OSError as error:
            _drop_stdout()
            print_error(error)
            raise typer.Exit(BAD_INPUT) from None


@contextmanager
def prompt_interrupts() -> Iterator[None]:
    """After Ctrl-C, skip Python's shutdown: it would wait for a compiler that is still at work, or crash under it."""
    try:
        yield
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            sys.stderr.flush()
            os._exit(INTERRUPTED)
        raise


def print_error(error: Exception) -> None:
    print(f"Error: {printable(str(error))}", file=sys.stderr)


def prepare_streams() -> None:
    """Let any name be printed, and make redirected output UTF-8 whatever the locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def _drop_stdout() -> None:
    """Python flushes again as it exits, and would complain a second time."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
