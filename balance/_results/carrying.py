"""A trained expert's networks travel with each result that it played in, so that the folder works after a move."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from balance._files.output import write_bytes
from balance._game.bots.networks import read_networks
from balance._game.scenario import Scenario
from balance._game.scenario.writing import toml_value


def carry_networks(scenario: Scenario, folder: Path) -> dict[str, str]:
    """Copy in the files that its bots name. Returns each one's name in the folder, by the path that it had."""
    names = {}
    for path in filter(None, {script.networks for script in scenario.bots.values()}):
        networks = read_networks(Path(path))
        write_bytes(folder / networks.file_name, networks.to_bytes())
        names[path] = networks.file_name
    return names


def with_paths(scenario: Scenario, paths: Mapping[str, str]) -> Scenario:
    bots = {
        name: script.model_copy(update={"networks": paths.get(script.networks or "", script.networks)})
        for name, script in scenario.bots.items()
    }
    return scenario.model_copy(update={"bots": bots}) if paths else scenario


def text_with_paths(name: str, text: str, paths: Mapping[str, str]) -> str:
    """For a scenario file of that name within the folder."""
    way_up = "../" * (len(PurePosixPath(name).parts) - 1)
    for old, new in paths.items():
        text = text.replace(toml_value(old), toml_value(way_up + new))
    return text


def anchored(scenario: Scenario, folder: Path) -> Scenario:
    """A scenario as a result stored it, with the full paths of its networks."""
    names = filter(None, (script.networks for script in scenario.bots.values()))
    return with_paths(scenario, {name: str((folder / name).absolute()) for name in names})
