"""The ways in which a bot can decide. All that the rest of the package knows of an engine is its row here."""

from typing import NamedTuple

_BANS = ("ban", "max_bid")
_TASTES = ("weights", "likes", "prefer", "avoid")


class Engine(NamedTuple):
    root: str  # the built-in bot that a script extends to play with it
    noun: str  # for messages
    keys: tuple[str, ...]  # what a script may set
    skill: int  # its rung on the ladder from chance to good play
    effort: int = 0  # what a seat adds to a game's time, in games of scripted bots; for each unit of a budget
    guest: str | None = None  # the module that decides for it, unless the game loop does: see play/guests.py


ENGINES = {
    "random": Engine("random", "a random bot", ("ban",), 0),
    "scripted": Engine("balanced", "a scripted bot", (*_BANS, *_TASTES, "priorities"), 1),
    # A player makes about 40 decisions in a game, each of which spends the whole budget on play-outs.
    "search": Engine(
        "search", "a search bot", (*_BANS, *_TASTES, "priorities", "budget"), 2, 40, "balance._game.bots.search"
    ),
    # About 8 under the standard rules, and 14 where no token is free.
    "expert": Engine(
        "expert", "the expert", (*_BANS, "priorities", "networks"), 3, 12, "balance._game.bots.expert.playing"
    ),
}
ROOTS = tuple(engine.root for engine in ENGINES.values())
