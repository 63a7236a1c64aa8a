"""Speed and memory: python -m benchmarks [--quick]. docs/performance.md explains each figure."""

import argparse
import os
import platform
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from benchmarks import commands, game, kernel, workbench


def processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    return next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.processor())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the rates on one core")
    quick = parser.parse_args().quick
    print(f"{processor()}, {os.cpu_count()} cores; Python {platform.python_version()}, numba {version('numba')}\n")
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        # Commands come first: a process counts its parent's memory in its peak, and this one is still small.
        parts = [commands.figures(Path(folder)), workbench.figures(Path(folder, "workbench")), game.figures()]
        parts = [*([] if quick else parts), kernel.figures(Path(folder))]
        for figure in (figure for part in parts for figure in part):
            print(figure, flush=True)
            missed += [figure.label] * figure.is_missed
    print(f"\nMissed: {'; '.join(missed)}" if missed else "\nEvery limit is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
