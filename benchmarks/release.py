"""The last release, taken from this checkout's history, to be measured side by side with today's code."""

import io
import os
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASE = "5d6c41c"
# It runs in the release's folder, and so takes the release's own way of timing a run.
_TIMING = """
import sys, pathlib, balance
from benchmarks.kernel import make_job, rates
assert pathlib.Path(balance.__file__).resolve().is_relative_to(pathlib.Path.cwd().resolve())
for games in sys.stdin:
    print(*rates(make_job(balance.load("standard"), games=int(games))), flush=True)
"""


def release_source(folder: Path) -> Path | None:
    """Unpacked under `folder`; put it on PYTHONPATH to run it. None, with a message, if it cannot be had."""
    source = folder / RELEASE
    if not source.exists():
        command = ["git", "archive", "--format=zip", RELEASE]
        try:
            archive = subprocess.run(command, cwd=Path(__file__).parents[1], check=True, capture_output=True).stdout
        except (OSError, subprocess.CalledProcessError):
            print(f"Skipping the release: git cannot find commit {RELEASE} here. Use a clone with its whole history.")
            return None
        zipfile.ZipFile(io.BytesIO(archive)).extractall(source)
    return source


@contextmanager
def release_rates(source: Path) -> Iterator[Callable[[int], tuple[float, float]]]:
    """Gives a function from a number of standard games to the release's turns and games a second."""
    command, environment = [sys.executable, "-c", _TIMING], os.environ | {"PYTHONPATH": str(source)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=source, env=environment, stdin=pipe, stdout=pipe, text=True) as process:

        def rates(games: int) -> tuple[float, float]:
            assert process.stdin and process.stdout
            print(games, file=process.stdin, flush=True)
            if not (answer := process.stdout.readline()):
                sys.exit(f"The release, {RELEASE}, did not run: see its error above.")
            turns, played = map(float, answer.split())
            return turns, played

        yield rates
