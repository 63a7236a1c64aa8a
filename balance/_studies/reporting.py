"""A saved result, drawn again."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from balance._errors import InputError
from balance._files.staging import staged
from balance._files.words import key_text
from balance._game.job import Job, make_job
from balance._results.experiment import RESULT_FILE
from balance._results.result import Result
from balance._results.store import load_result
from balance._studies.by_players.summary import part_name
from balance._studies.packages import module_of, package_of
from balance._studies.saving import tried_rules, write_report


def report(folder: str | os.PathLike[str]) -> Result:
    """Draw the plots and report.html of the result saved in `folder`, without playing it again."""
    result = load_result(folder)
    if lacking := _lacking(result):
        path = Path(folder, RESULT_FILE)
        raise InputError(f"{path} lacks what its report needs ({lacking}). Run the command that made it again.")
    with staged(folder, replace=False) as stage:
        write_report(_with_example_moves(result), stage)
    parts = {part["folder"] for part in result.summary["scenarios"]} if result.summary["command"] == "batch" else set()
    parts |= set(map(part_name, result.summary["by_players"])) if package_of(result.summary) == "by_players" else set()
    for child in sorted(Path(folder).iterdir()):
        if child.name in parts:
            report(child)
    return result


def _lacking(result: Result) -> str:
    """Where the result departs from what its study declares. Whatever goes wrong past this check is a page's bug."""
    command = package_of(result.summary)
    if not (command.isidentifier() and (Path(__file__).parent / command / "summary.py").is_file()):
        return "a known command"
    declared = module_of(result.summary, "summary")
    try:
        TypeAdapter(declared.Summary).validate_python(result.summary, strict=True)
    except ValidationError as error:
        return key_text(("summary", *error.errors()[0]["loc"]))
    return ", ".join(f"the table {name}" for name in declared.TABLES if name not in result.tables)


def _with_example_moves(result: Result) -> Result:
    """Without a report, example games are named but no moves are saved. They can be traced if nothing has changed."""
    examples = result._examples
    if not examples or all("steps" in game for game in examples["games"]):
        return result

    from balance._studies.viewing import with_moves

    with suppress(InputError):  # a bot's file has gone
        if jobs := example_jobs(result):
            return replace(result, _examples=with_moves(examples, jobs))
    return result


def example_jobs(result: Result) -> list[Job]:
    """One for each side, or none if they would no longer play its example games."""
    from balance._studies.viewing import fingerprint

    rule_sets = [result.scenario, tried_rules(result)][: 1 + ("other" in result.summary)]
    jobs = [make_job(rules, seed=result.summary["seed"]) for rules in rule_sets]
    return jobs if fingerprint(*jobs) == result._examples["played_by"] else []
