"""A rules-balancing toolkit for the board game Elasund."""

from importlib import import_module
from typing import TYPE_CHECKING

from balance._errors import BalanceError, InputError, OutputError
from balance._version import __version__

if TYPE_CHECKING:
    from balance._authoring import init as init
    from balance._authoring import metrics as metrics
    from balance._authoring import schema as schema
    from balance._authoring import show as show
    from balance._authoring import validate as validate
    from balance._game.interactive.game import Game as Game
    from balance._game.interactive.move import Move as Move
    from balance._game.logs.replaying import replay as replay
    from balance._game.logs.tracing import trace as trace
    from balance._game.scenario import Scenario as Scenario
    from balance._game.scenario import load as load
    from balance._results.history import history as history
    from balance._results.result import Result as Result
    from balance._studies.check.study import check as check
    from balance._studies.compare.study import compare as compare
    from balance._studies.price.study import price as price
    from balance._studies.reporting import report as report
    from balance._studies.run.study import run as run
    from balance._studies.sweep.study import sweep as sweep
    from balance._studies.tournament.study import tournament as tournament
    from balance._studies.train.study import train as train
    from balance._studies.tune.study import tune as tune
    from balance._web.serving import serve as serve

# Imported on first use, so that a quick command does not wait for numba or pandas.
_HOMES = {
    "Scenario": "balance._game.scenario",
    "Game": "balance._game.interactive.game",
    "Move": "balance._game.interactive.move",
    "Result": "balance._results.result",
    "load": "balance._game.scenario",
    "run": "balance._studies.run.study",
    "compare": "balance._studies.compare.study",
    "sweep": "balance._studies.sweep.study",
    "price": "balance._studies.price.study",
    "tune": "balance._studies.tune.study",
    "tournament": "balance._studies.tournament.study",
    "train": "balance._studies.train.study",
    "check": "balance._studies.check.study",
    "report": "balance._studies.reporting",
    "history": "balance._results.history",
    "init": "balance._authoring",
    "metrics": "balance._authoring",
    "schema": "balance._authoring",
    "show": "balance._authoring",
    "validate": "balance._authoring",
    "replay": "balance._game.logs.replaying",
    "trace": "balance._game.logs.tracing",
    "serve": "balance._web.serving",
}

__all__ = ["BalanceError", "InputError", "OutputError", "__version__"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'balance' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
