"""A saved result, drawn again."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import jinja2

from balance._errors import InputError
from balance._files.staging import staged
from balance._report import write_report
from balance._results.result import Result
from balance._results.store import RESULT_FILE, load_result


def report(folder: str | os.PathLike[str]) -> Result:
    """Draw the plots and report.html of the result saved in `folder`, without playing it again."""
    result = load_result(folder)
    try:
        with staged(folder, replace=False) as stage:
            write_report(_with_example_moves(result), stage)
    except (LookupError, TypeError, ModuleNotFoundError, jinja2.UndefinedError) as error:
        path = Path(folder, RESULT_FILE)
        raise InputError(
            f"{path} lacks what its report needs ({error}). Run the command that made it again."
        ) from error
    parts = {part["folder"] for part in result.summary["scenarios"]} if result.summary["command"] == "batch" else ()
    for child in sorted(Path(folder).iterdir()):
        if child.name in parts:
            report(child)
    return result


def _with_example_moves(result: Result) -> Result:
    """A run without a report names its example games but saves no moves. They can be traced if nothing has changed."""
    examples = result._extras.get("examples") if result.summary["command"] == "run" else None
    if not examples or all("steps" in game for game in examples["games"]):
        return result

    from balance._game.job import make_job
    from balance._studies.examples import fingerprint, with_moves

    with suppress(InputError):  # a bot's file has gone
        job = make_job(result.scenario, seed=result.summary["seed"])
        if fingerprint(job) == examples["played_by"]:
            return replace(result, _extras={**result._extras, "examples": with_moves(examples, job)})
    return result
