"""Putting a result in its folder."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from balance._files.output import write_text
from balance._files.staging import staged
from balance._game.scenario.playtest import PLAYTEST_FILE, playtest_page
from balance._results.result import Result
from balance._results.store import write_result


def save_result(
    result: Result,
    out: str | os.PathLike[str],
    *,
    report: bool = True,
    more: Callable[[str, Path], None] = lambda part, folder: None,
    part: str = "",
) -> None:
    """Replace the result in `out` as a set. `more` may add files to it, and to each of its parts."""
    with staged(out) as stage:
        for name, inner in result._parts.items():
            save_result(inner, stage / name, report=report, more=more, part=name)
        write_result(result, stage)
        if report:
            write_report(result, stage)
        more(part, stage)


def write_report(result: Result, folder: Path) -> None:
    from balance._report.shell import write_page

    page = import_module(f"balance._studies.{result.summary['command']}.page")
    write_page(result, page.sections(result), folder)
    if "scenarios" not in result.summary:  # those of a batch are in its scenarios' folders
        rules = page.rules_to_playtest(result) if hasattr(page, "rules_to_playtest") else result.scenario
        write_text(folder / PLAYTEST_FILE, playtest_page(rules))
