"""The keys that every summary starts with."""

import shlex
from typing import Any

from balance._files.staging import SCENARIO_FILE
from balance._game.job import Job
from balance._game.scenario import changes, load
from balance._results.result import FORMAT
from balance._version import __version__


def summary_head(command: str, job: Job, *, reproduce: list[str]) -> dict[str, Any]:
    """`reproduce` holds the arguments that the results folder's scenario.toml does not already settle."""
    return {
        "format": FORMAT,
        "command": command,
        "scenario": job.scenario.name,
        "players": job.scenario.game.players,
        "seed": job.seed,
        "games": job.games,
        "bots": [bot.name for bot in job.bots],
        "version": __version__,
        "changes": [change._asdict() for change in changes(load("standard"), job.scenario)],
        "reproduce": shlex.join(["balance", command, SCENARIO_FILE, *reproduce]),
    }
