"""Engines that are compiled apart from the game loop, so that only those who use one wait for it.

A guest's module has `new_memory(match, bot)`, which gives a struct for one thread's use, and an entry point
`decide(match, game, memory, signal)`, which gives the move of `game.state.actor`.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np

from balance._game.bots.engines import ENGINES
from balance._game.bots.scripts.bot import Bot
from balance._game.play.loop import Game
from balance._game.play.match import Match
from balance._native.calls import call_at
from balance._native.compiler import inlined
from balance._native.struct import Struct, field, rare


class Signal(Struct):
    """Set from another thread to end chunks early. Their totals are then incomplete."""

    stop: int = field(np.uint8)


class Guest(Struct):
    """Addresses, which hold in one process only. All zeros for a bot that the loop plays itself."""

    decide: int = rare(np.int64)
    memory: int = field(np.int64)


def guest_module(bot: Bot) -> Any:
    name = ENGINES[bot.engine].guest
    return name and import_module(name)


def invite(guests: Sequence[Guest], match: Match, roles: Sequence[Bot]) -> list[Struct]:
    """Fill in the guests, by role. Hold on to the result for as long as they play."""
    memories = []
    for guest, bot in zip(guests, roles, strict=False):
        if module := guest_module(bot):
            memories.append(module.new_memory(match, bot))
            guest.decide, guest.memory = module.decide.address, memories[-1].address
    return memories


@inlined
def ask_guest(guest: Guest, match: Match, game: Game, signal: Signal) -> int:
    return call_at(guest.decide, match, game, guest.memory, signal)
