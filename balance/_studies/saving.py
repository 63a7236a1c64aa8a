"""Putting a result in its folder."""

import functools
import os
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from balance._files.output import write_text
from balance._files.staging import staged
from balance._game.scenario import Scenario
from balance._game.scenario.playtest import PLAYTEST_FILE, playtest_page
from balance._results.experiment import describe, write_experiment
from balance._results.history import experiments_under
from balance._results.keeping import keep_earlier
from balance._results.result import Result
from balance._studies.naming import rules_changed
from balance._studies.packages import module_of

_More = Callable[[str, Path], None]


def save_result(
    result: Result,
    out: str | os.PathLike[str],
    *,
    report: bool = True,
    more: _More = lambda part, folder: None,
    is_default: bool = False,
    seconds: float = 0.0,
    words: Mapping[str, Any] | None = None,
) -> None:
    """Replace the result in `out` as a set. `more` may add files to it, and to each of its parts.

    A default folder has the history and the index page beside it.
    """
    folder = Path(out)
    with staged(folder, keeper=functools.partial(keep_earlier, folder, is_default, result.summary)) as stage:
        _write(result, stage, report, more, "")
        write_experiment(describe(result, datetime.now(), round(seconds, 1)).model_copy(update=words), stage)
    # A page that is there already would go on to call this folder by its earlier result.
    if is_default and (report or (folder.parent / "index.html").exists()):
        from balance._report.index import write_index

        write_index(folder.parent, experiments_under(folder.parent))


def history_words(result: Result) -> dict[str, Any]:
    """How the history is to list it: by its question, and with its rules in sentences."""
    words: dict[str, Any] = {"title": module_of(result.summary, "overview").question(result)}
    if "scenarios" not in result.summary:
        words["rules"] = list(map(str, rules_changed(tried_rules(result), as_played=False)))
    return words


def _write(result: Result, folder: Path, report: bool, more: _More, part: str) -> None:
    from balance._results.store import write_result

    for name, inner in result._parts.items():
        with staged(folder / name) as stage:  # for a manifest of its own
            _write(inner, stage, report, more, name)
    write_result(result, folder)
    if report:
        write_report(result, folder)
    more(part, folder)


def write_report(result: Result, folder: Path) -> None:
    from balance._report.shell import write_page

    overview, sections = module_of(result.summary, "overview"), module_of(result.summary, "page").sections(result)
    write_page(result, overview.question(result), overview.played(result), sections, folder)
    if "scenarios" not in result.summary:  # those of a batch are in its scenarios' folders
        write_text(folder / PLAYTEST_FILE, playtest_page(tried_rules(result)))


def tried_rules(result: Result) -> Scenario:
    """Those that a designer would take to the table: with the change, or with the pick."""
    overview = module_of(result.summary, "overview")
    rules: Scenario = overview.tried_rules(result) if hasattr(overview, "tried_rules") else result.scenario
    return rules
