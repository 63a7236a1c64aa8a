"""The experts at a table. New rules they practise in the background, and meanwhile play with what they know."""

from collections.abc import Sequence
from dataclasses import replace

from balance._game.bots.scripts.bot import EXPERT, Bot
from balance._game.bots.scripts.resolve import resolve_bots
from balance._game.interactive.game import Game
from balance._game.job import make_job
from balance._game.practice import practice_games, practised
from balance._native.threads import usable_cores
from balance._studies.warming import compile_bots
from balance._web.tasks import Json, Task


class Coach:
    def __init__(self, game: Game, seated: Sequence[str]) -> None:
        self._scenario = game.scenario
        bots = [bot for name in dict.fromkeys(seated) for bot in resolve_bots(self._scenario, [name])]
        experts = {repr(bot): bot for bot in (*bots, EXPERT)}.values()
        self._pupils = [bot for bot in experts if practice_games(bot, [self._scenario])]
        self.has_a_seat = any(bot in self._pupils for bot in bots)
        self._advisers = game._advisers.readied_by(_as_it_is)
        self._task: Task | None = None

    def seated(self, game: Game) -> Game:
        """The same game, whose experts are now the best that are ready."""
        game._advisers = self._advisers
        return game

    def practise(self, *, again: bool = False) -> None:
        """Once, unless it was stopped and is asked for `again`."""
        if self._pupils and (self._task is None or (again and self._task.is_cut_short)):
            self._task = task = Task()
            task.start(lambda: self._practise(task))

    def stop(self) -> None:
        if self._task:
            self._task.stop()

    def status(self) -> Json | None:
        return self._task.status() if self._task else None

    def _practise(self, task: Task) -> None:
        compile_bots([make_job(self._scenario, bots=[EXPERT])], needs_expert=True)
        spare = max(usable_cores() - 1, 1)  # one core stays free for the game and the editor
        ready = practised(self._pupils, [self._scenario], threads=spare, tell=task.tell)
        taught = dict(zip(map(repr, self._pupils), ready, strict=True))
        self._advisers = self._advisers.readied_by(lambda bot: taught.get(repr(bot)) or _as_it_is(bot))


def _as_it_is(bot: Bot) -> Bot:
    """With networks of its own, an expert does not practise."""
    return replace(bot, networks=bot.own_networks()) if bot.takes("networks") else bot
