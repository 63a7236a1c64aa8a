"""Writing a scenario: start one, check it, and see it resolved, with the metrics that its targets can name."""

import fnmatch
import logging
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from balance._errors import InputError, OutputError
from balance._files.keeping import write_keeping
from balance._files.output import write_text
from balance._files.text import as_path
from balance._files.words import is_device_name
from balance._game.scenario import Scenario, ScenarioLike, export_tiles, json_schema, load, to_data, to_toml
from balance._game.scenario.playtest import playtest_page
from balance._game.scenario.template import template_text
from balance._limits import COLOURS, MAX_PLAYERS

if TYPE_CHECKING:
    import pandas as pd


def init(path: str | os.PathLike[str] = "my-scenario.toml", *, extends: str = "standard", force: bool = False) -> Path:
    """Write a scenario that extends another, with every rule as a comment to edit, and return its path."""
    target = as_path("path", path)
    if os.path.isdir(target):
        target /= "my-scenario.toml"
    elif not target.suffix:
        target = target.with_suffix(".toml")
    if device := next(filter(is_device_name, target.parts), None):
        complaint = f"Windows keeps the name {device} for a device"
        if sys.platform == "win32":
            raise OutputError(f"Cannot write {target}: {complaint}. Choose another name, such as my-{device}.")
        logging.getLogger("balance").warning(f"{target}: {complaint}, so the file cannot be copied there.")
    if os.path.lexists(target) and not force:
        raise OutputError(f"{target} already exists. Choose another name, or replace it with --force.")
    write_text(target, template_text(extends, target))
    return target


def validate(scenario: ScenarioLike, *, overrides: Mapping[str, Any] | None = None) -> Scenario:
    """Check a scenario, its bots and its targets without playing. Returns it, or raises `InputError`."""
    loaded = load(scenario, overrides)
    check_metric_names(loaded, loaded.name if isinstance(scenario, Scenario) else os.fspath(scenario))
    return loaded


def show(
    scenario: ScenarioLike,
    *,
    overrides: Mapping[str, Any] | None = None,
    tiles: str | os.PathLike[str] | None = None,
    playtest: str | os.PathLike[str] | None = None,
) -> str:
    """The resolved scenario as TOML.

    With `tiles`, its buildings are also written to that CSV or xlsx file, and with `playtest`, a sheet to print to that
    HTML file. A file that is in the way is kept under another name.
    """
    loaded = load(scenario, overrides)
    if tiles is not None:
        export_tiles(loaded, as_path("tiles", tiles))
    if playtest is not None:
        write_playtest(loaded, as_path("playtest", playtest))
    return to_toml(loaded)


def write_playtest(scenario: Scenario, path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the name must end in .html. For a PDF, print that page from a browser.")
    write_keeping(path, playtest_page(scenario).encode())


def schema() -> dict[str, Any]:
    """The JSON Schema of a scenario file, for editors."""
    return json_schema()


def metrics(scenario: ScenarioLike = "standard", *, overrides: Mapping[str, Any] | None = None) -> "pd.DataFrame":
    """The metrics that the scenario's rules and bots have, indexed by name, with their topic, unit and meaning."""
    import pandas as pd

    return pd.DataFrame.from_dict(describe_metrics(load(scenario, overrides)), orient="index").rename_axis("metric")


def describe_metrics(scenario: Scenario) -> dict[str, dict[str, Any]]:
    from balance._metrics.catalogue import TOPICS, metrics_of

    topics = {family.name: topic for topic, families in TOPICS.items() for family in families}
    return {
        name: {
            "topic": topics[metric.family.name],
            "unit": metric.unit,
            "label": metric.label,
            "meaning": metric.meaning,
            "correlation": metric.family.correlation,
            "detail": metric.family.detail,
        }
        for name, metric in metrics_of(scenario, scenario.run.bots).items()
    }


def check_metric_names(scenario: Scenario, source: str) -> None:
    """Refuse a target or a tolerance that names no metric, and a pattern that matches none."""
    elsewhere = [name for name in to_data(scenario)["targets"] if name not in scenario.targets]
    if not (scenario.targets or scenario.tolerances or elsewhere):
        return
    from balance._metrics.catalogue import require_metrics, targets_of

    known = targets_of(scenario, scenario.run.bots)
    require_metrics(scenario.targets, known, f"{source}: targets")
    if elsewhere:  # with bounds only at other player counts, which may have more seats and colours
        seated = [f"win_rate.seat.{seat + 1}" for seat in range(MAX_PLAYERS)]
        require_metrics(elsewhere, [*known, *seated, *(f"win_rate.colour.{c}" for c in COLOURS)], f"{source}: targets")
    unmatched = (key for key in scenario.tolerances if not any(fnmatch.fnmatchcase(name, key) for name in known))
    require_metrics(unmatched, known, f"{source}: tolerances")
