"""Loading or compiling the game before it is asked for, and telling the page of any compile."""

from importlib import import_module
from typing import Any

from balance._native.compiler import EntryPoint
from balance._runner.ahead import compile_ahead


def _entry_points(*modules: str) -> list[EntryPoint[Any, Any]]:
    members = (member for name in modules for member in vars(import_module(f"balance._game.{name}")).values())
    return list(dict.fromkeys(member for member in members if isinstance(member, EntryPoint)))


_GAME = _entry_points("play.chunk")[::-1]  # the one for plain rules first
_PLAY = _entry_points("kernel.referee", "play.asking")
_EXPERT = _entry_points("bots.expert.playing")
_ON_DEMAND = _entry_points("bots.expert.lessons", "bots.search")


def warm_up() -> None:
    """Other processes compile, since a compiler keeps its memory. The first answer needs only the game."""
    compile_ahead(_GAME)
    compile_ahead([*_PLAY, *_EXPERT])
    for entry in (*_GAME, *_PLAY):
        entry.prepare()


def compiling() -> str | None:
    """What is being waited for, as in "the game"."""
    awaited = (entry for entry in (*_GAME, *_PLAY, *_EXPERT, *_ON_DEMAND) if entry._lock.locked())
    return next((entry._label for entry in awaited if entry.program is None and not entry.path.exists()), None)
