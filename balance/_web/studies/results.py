"""The results in the working folder, and the rules that each offers to the editor."""

from pathlib import Path

from balance._errors import InputError
from balance._game.scenario import Scenario, load, with_overrides
from balance._game.scenario.wording import key_label
from balance._results.experiment import EXPERIMENT_FILE, RESULT_FILE
from balance._results.history import as_data, experiments_under
from balance._web.folder import own_path, result_folders
from balance._web.tasks import Json

_MOST_POINTS = 200
_PICKS = {"tune": "Load the pick into the editor", "compare": "Load the changed rules into the editor"}


def history() -> list[Json]:
    found = [entry for folder in result_folders() if _is_own(folder) for entry in experiments_under(folder)]
    found.sort(key=lambda entry: entry[1].time, reverse=True)
    return [
        entry | {"folder": folder.as_posix(), "changes": about.rules or about.changes}
        for entry, (folder, about) in zip(as_data(found), found, strict=True)
    ]


def results_folder(name: str) -> Path:
    if not (_is_own(folder := own_path(name)) and (folder / RESULT_FILE).is_file()):
        raise InputError(f"{name} holds no result.")
    return folder


def details(name: str) -> Json:
    from balance._results.store import load_result
    from balance._results.text import value_text
    from balance._studies.varying import scenario_key

    result = load_result(folder := results_folder(name))
    summary, rules = result.summary, result.scenario
    points = [
        ", ".join(f"{key_label(rules, scenario_key(key))}: {value_text(value)}" for key, value in point["set"].items())
        for point in summary.get("points", [])[:_MOST_POINTS]
    ]
    pick = _PICKS.get(summary["command"], "Load these rules into the editor")
    return {
        "folder": folder.as_posix(),
        "hasReport": (folder / "report.html").is_file(),
        "hasSheet": (folder / "playtest.html").is_file(),
        "pick": None if points or "scenarios" in summary else pick,
        "points": points,
        "examples": [game["label"] for game in result._examples.get("games", [])],
    }


def picked_rules(name: str, point: int | None) -> Scenario:
    from balance._results.store import load_result
    from balance._studies.compare.folders import rules_in
    from balance._studies.varying import as_overrides

    folder = results_folder(name)
    if point is None:
        return load(rules_in(folder))
    result = load_result(folder)
    if not 0 <= point < len(points := result.summary.get("points", [])):
        raise InputError(f"{name} has no such point.")
    return with_overrides(result.scenario, as_overrides(points[point]["set"]))


def _is_own(folder: Path) -> bool:
    """Its files may be links that lead elsewhere."""
    try:
        for name in (RESULT_FILE, EXPERIMENT_FILE):
            own_path(str(folder / name))
    except InputError:
        return False
    return True
