"""The keyword arguments that every study takes."""

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, ParamSpec, TypedDict

from balance._results.result import Result
from balance._runner.pool import Runner
from balance._runner.progress import Watcher

_Arguments = ParamSpec("_Arguments")


class DefaultFolder(NamedTuple):
    """As `out`: a folder within this one, named after the study."""

    parent: Path = Path("reports")


class Options(TypedDict, total=False):
    overrides: Mapping[str, Any] | None  # as --set takes them
    games: int | None
    seed: int | None
    threads: int | None
    scheduler: str | None
    out: str | os.PathLike[str] | DefaultFolder | None  # without it, no file is written
    resume: bool
    report: bool
    progress: bool | Watcher
    cancel: Event | None  # once it is set, the study raises concurrent.futures.CancelledError
    _runner: Runner | None  # one that outlives the call
    _preview: Callable[[Result], None] | None  # `run` and `compare` pass it their result on the games so far


_DEFAULTS = {"resume": False, "report": True, "progress": False}


def takes_options(function: Callable[_Arguments, Result]) -> Callable[_Arguments, Result]:
    """Spell out `**options` in the signature, refuse other keywords, and fill in the defaults."""
    *own, _ = (signature := inspect.signature(function)).parameters.values()
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=_DEFAULTS.get(name), annotation=kind)
        for name, kind in Options.__annotations__.items()
    ]
    whole = signature.replace(parameters=[*own, *shared])

    @functools.wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Result:
        bound = whole.bind(*arguments, **keywords)
        bound.apply_defaults()
        return function(*bound.args, **bound.kwargs)

    public = [parameter for name, parameter in whole.parameters.items() if not name.startswith("_")]
    checked.__signature__ = whole.replace(parameters=public)  # type: ignore[attr-defined]
    return checked
