"""What every study begins and ends with."""

import os
from pathlib import Path

from balance._files.staging import staged
from balance._game.bots.scripts.resolve import BotNames
from balance._game.scenario import Scenario, ScenarioLike, load_with
from balance._results.result import Result
from balance._results.store import write_result


def study_scenario(
    scenario: ScenarioLike,
    *,
    players: int | None = None,
    bots: BotNames | None = None,
    games: int | None = None,
    seed: int | None = None,
) -> Scenario:
    """The scenario with these arguments written into it, and checked again."""
    given = (("players", "game.players", players), ("games", "run.games", games), ("seed", "run.seed", seed))
    return load_with(scenario, {name: {key: value} for name, key, value in given if value is not None}, bots=bots)


def save_result(result: Result, out: str | os.PathLike[str] | None, *, report: bool = True) -> None:
    """Replace the result in `out` as a set. Without a folder, do nothing."""
    if out is not None:
        with staged(out) as stage:
            write_files(result, stage, report=report)


def write_files(result: Result, folder: Path, *, report: bool) -> None:
    write_result(result, folder)
    if report:
        from balance._report import write_report

        write_report(result, folder)
