"""Run the commands of docs/walkthrough.md as they are typed there, and print their answers.

python benchmarks/walkthrough.py [WORD]...    only the commands that hold one of the words
"""

import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import balance
from balance._game.scenario import changes

PAGE = Path(__file__).parents[1] / "docs" / "walkthrough.md"
TUNED = ("seat-fix", "shorter-fairer")  # shipped scenarios that it finds, each in a results folder of that name


def blocks(language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


def commands() -> list[str]:
    return "".join(blocks("sh")).splitlines()


def main(words: list[str]) -> int:
    started, failures = time.monotonic(), 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mint.toml").write_text(blocks("toml")[0], encoding="utf-8")
        for command in commands():
            if not words or any(word in command for word in words):
                print(f"\n$ {command}", flush=True)
                before = time.monotonic()
                status = subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=folder).returncode
                print(f"[exit status {status}, {time.monotonic() - before:.0f} s]", flush=True)
                failures += status > ("tune" in command)  # a tuning that is not met ends with 1
        for name in TUNED:
            if (tuned := Path(folder, "reports", name, "tuned.toml")).exists():
                stale = changes(balance.load(name), balance.load(tuned))
                print(
                    f"\nscenarios/{name}.toml {'should change:' if stale else 'is the tuned pick.'}", *stale, sep="\n  "
                )
                failures += bool(stale)
    print(f"\n{time.monotonic() - started:.0f} s in all")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
