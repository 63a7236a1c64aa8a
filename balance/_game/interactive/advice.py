"""Bots asked for one move at a time. They think on a copy, so that asking changes nothing."""

import functools
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from balance._errors import InputError
from balance._game.bots.scripted.mind import UNDECIDED, Mind, forget
from balance._game.bots.scripts.bot import EXPERT, Bot
from balance._game.bots.scripts.resolve import resolve_bots
from balance._game.job import Job, make_job
from balance._game.kernel.state import BOT_STREAM, State
from balance._game.play import loop
from balance._game.play.asking import decide_once
from balance._game.play.guests import Signal, guest_module
from balance._game.play.match import make_match
from balance._game.practice import practised

BotName = str | os.PathLike[str]


class Thought(NamedTuple):
    """A bot's move, with what deciding it did to the bot. That takes effect only if the move is played."""

    bot: str
    move: int
    mind: Mind
    stream: int  # the seat's random stream
    basis: bytes  # the position and the memory that it started from


def new_mind() -> Mind:
    mind = Mind()
    forget(mind)
    return mind


def without_plan(mind: Mind, seat: int) -> Mind:
    """For a seat whose last move someone else chose."""
    fresh = mind.copy()
    fresh.planned_at, fresh.projects[seat] = 0, UNDECIDED
    return fresh


class Adviser:
    """One bot of a job, in whichever seat must decide. All that it keeps between questions is caches."""

    def __init__(self, job: Job, bot: Bot, index: int) -> None:
        self.name, self._match, self._game = bot.name, make_match(job.scenario, job.bots), loop.Game()
        self._game.index = index
        self._game.policy[:] = job.roles.index(bot.name)
        self._guest = guest_module(bot)
        self._memory = self._guest and self._guest.new_memory(self._match, *practised([bot], [job.scenario]))
        self._lock = threading.Lock()

    @contextmanager
    def _seated(self, state: State) -> Iterator[loop.Game]:
        with self._lock:  # copies of a game share their advisers, and may be on other threads
            self._game.state.become(state)
            yield self._game

    def think(self, state: State, mind: Mind, basis: bytes) -> Thought:
        with self._seated(state) as game:
            game.mind.become(mind)
            if self._guest:
                move = self._guest.decide(self._match, game, self._memory, Signal())
            else:
                move = decide_once(self._match, game)
            return Thought(self.name, move, game.mind.copy(), int(game.state.streams[BOT_STREAM + state.actor]), basis)

    def odds(self, state: State) -> list[float]:
        """By seat. Only the expert has a view of them."""
        with self._seated(state) as game:
            return list(self._guest.odds(self._match, game, self._memory))


class Advisers:
    """Those of one game of a job, each made when it is first asked for."""

    def __init__(self, job: Job, index: int, readied: Callable[[Bot], Bot] | None = None) -> None:
        """`readied` may give an expert its networks. One that has none practises first, if the rules call for it."""
        self._job, self._index, self._readied = job, index, readied or (lambda bot: bot)
        self._known: dict[str, Adviser] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Advisers, (self._job, self._index)

    def readied_by(self, readied: Callable[[Bot], Bot]) -> "Advisers":
        return Advisers(self._job, self._index, readied)

    @functools.cached_property
    def expert(self) -> Adviser:
        """The built-in one, whatever the scenario calls its own bots."""
        job = make_job(self._job.scenario, bots=[EXPERT], seed=self._job.seed)
        return Adviser(job, self._readied(EXPERT), self._index)

    def __getitem__(self, name: BotName) -> Adviser:
        if not isinstance(name, str | os.PathLike):
            raise InputError(f'bot is {name!r}; give a name such as "balanced", or the path of a script.')
        if (reference := os.fspath(name)) not in self._known:
            job = self._job
            (bot,) = resolve_bots(job.scenario, [reference])
            # A bot of the line-up is given the run's own match, in case its play depends on the seating.
            if bot not in job.bots:
                job = make_job(job.scenario, bots=[bot], seed=job.seed)
            self._known[reference] = Adviser(job, self._readied(bot), self._index)
        return self._known[reference]
