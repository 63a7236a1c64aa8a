"""The few facts by which a result is told from the others of a day. They have a small file, so that lists are quick."""

import json
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import AwareDatetime, BaseModel

from balance._files.conform import refuse_newer_format
from balance._files.output import write_text
from balance._game.scenario import Change, Scenario
from balance._game.scenario.wording import key_label, key_phrase, value_words

if TYPE_CHECKING:
    from balance._results.result import Result

EXPERIMENT_FILE = "experiment.json"
RESULT_FILE = "result.json"
_FORMAT = 1
_NAMED_IN_TITLE = 2


class Experiment(BaseModel):
    command: str
    time: AwareDatetime  # when it ended
    seconds: float | None  # that it took; unknown for a result of the first release
    title: str
    note: str | None
    changes: list[str]
    rules: list[str] = []  # the same changes, in a designer's words
    headline: str


def describe(result: "Result", time: datetime, seconds: float | None) -> Experiment:
    """From the summary alone. A study that is being saved has better words for `title` and `rules`."""
    summary = result.summary
    changed = [*summary.get("changes", ()), *summary.get("other", {}).get("changes", ())]
    changed += [{"key": key, "old": summary["was"][key], "new": new} for key, new in summary.get("changed", {}).items()]
    return Experiment(
        command=summary["command"],
        time=time.astimezone(),
        seconds=seconds,
        title=_title(summary, result.scenario),
        note=summary.get("note"),
        changes=[str(Change(change["key"], change["old"], change["new"])) for change in changed],
        rules=[_told(change, result.scenario) for change in changed],
        headline=next(iter(result.findings), ""),
    )


def _told(change: Mapping[str, Any], scenario: Scenario) -> str:
    return f"{key_label(scenario, change['key'])}: {value_words(change['new'])} instead of {value_words(change['old'])}"


def _title(summary: Mapping[str, Any], scenario: Scenario) -> str:
    name, other = summary.get("scenario", scenario.name), summary.get("other", {})
    if other.get("scenario", name) != name:
        return f"{name} against {other['scenario']}"
    if varied := list(summary.get("vary") or summary.get("set") or ()):
        return f"{name}, varying {_some([key_phrase(scenario, key) for key in varied])}"
    changes = other.get("changes") or (summary.get("changes") if name == "standard" else None)
    settings = [key_phrase(scenario, change["key"]) for change in changes or ()]
    return f"{name}, with a change to {_some(settings)}" if settings else name


def _some(items: list[str]) -> str:
    rest = len(items) - _NAMED_IN_TITLE
    return ", ".join(items[:_NAMED_IN_TITLE]) + (f" and {rest} more" if rest > 0 else "")


def write_experiment(experiment: Experiment, folder: Path) -> None:
    data = {"format": _FORMAT} | experiment.model_dump(mode="json")
    write_text(folder / EXPERIMENT_FILE, json.dumps(data, indent=2) + "\n")


def read_experiment(folder: Path) -> Experiment:
    """Without its own file, it is worked out from the result. Raises `InputError` if that cannot be read either."""
    try:
        data = json.loads((folder / EXPERIMENT_FILE).read_bytes())
        experiment = Experiment.model_validate(data)
    except (OSError, ValueError, RecursionError):
        from balance._results.store import damage_named, load_result

        result, path = load_result(folder), folder / RESULT_FILE
        with damage_named(path):
            return describe(result, datetime.fromtimestamp(path.stat().st_mtime), None)
    refuse_newer_format(data, _FORMAT, str(folder / EXPERIMENT_FILE))
    return experiment
