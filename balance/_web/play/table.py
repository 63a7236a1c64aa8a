"""A game at the screen: who sits where, and its moves, from which it is played again after an undo or a restart."""

from typing import NamedTuple, Self

from balance._errors import InputError
from balance._game.interactive.game import Game
from balance._game.interactive.move import Move
from balance._game.scenario import from_data
from balance._web.play.coach import Coach
from balance._web.tasks import Json

PERSON = ""  # in place of a bot's name
_NO_CHOICE = ("pass", "give_up", "loot", "sail")  # made for a person who has no other move


class SetUp(NamedTuple):
    title: str
    seats: list[str]
    seed: int
    rules: Json | None = None
    log: list[Json] | None = None  # to play on from, in place of `rules`
    private: bool = True  # several people hide their cards from each other


class Table:
    def __init__(self, set_up: SetUp) -> None:
        self.set_up = set_up
        if set_up.log:
            self._start = Game.from_log(set_up.log, seed=set_up.seed)
        else:
            self._start = Game(from_data(set_up.rules or {}, "the game"), set_up.seed, bots="balanced")
        if len(set_up.seats) != len(self._start.order):
            raise InputError(f"This game has {len(self._start.order)} seats, not {len(set_up.seats)}.")
        self.seats = dict(zip(self._start.order, set_up.seats, strict=True))
        self.coach = Coach(self._start, [name for name in set_up.seats if name != PERSON])
        self.game = self._start.copy()
        self.version = 0  # counts every change, so that a click on an old position is refused
        self._actions: list[Json] = []
        self._choices: list[int] = []  # the places in `_actions` at which a person chose
        self._looking: str | None = None  # the person who last asked to see their cards
        self._make_forced_moves()

    @classmethod
    def restored(cls, data: Json) -> Self:
        table = cls(SetUp(**data["set_up"]))
        table._replay(data["actions"])
        table._choices, table.version = data["choices"], data["version"]
        return table

    def as_data(self) -> Json:
        moves = {"actions": self._actions, "choices": self._choices, "version": self.version}
        return {"set_up": self.set_up._asdict()} | moves

    @property
    def people(self) -> list[str]:
        return [colour for colour, bot in self.seats.items() if bot == PERSON]

    @property
    def viewer(self) -> str | None:
        """The one person whose cards may be on the screen."""
        if len(self.people) == 1:
            return self.people[0]
        actor = self.game.actor
        return actor if actor in self.people and (actor == self._looking or not self.set_up.private) else None

    @property
    def may_move(self) -> bool:
        return not self.game.over and self.game.actor == self.viewer

    @property
    def can_undo(self) -> bool:
        return bool(self._choices)

    def reveal(self) -> None:
        self._looking = self.game.actor

    def choose(self, actions: list[Json]) -> None:
        """A person's move, perhaps after passing. If any is illegal, nothing changes."""
        if not self.may_move:
            raise InputError("It is not your move.")
        trial = self.game.copy()
        for action in actions:
            if (trial.actor, trial.turn) != (self.game.actor, self.game.turn):
                raise InputError("It is not your move.")
            trial.play(action)
        self._choices.append(len(self._actions))
        self.game, self._actions, self.version = trial, self._actions + actions, self.version + 1
        self._make_forced_moves()

    def advance(self) -> None:
        """Let the bots play until there is something to tell, or a person must decide."""
        told = len(self.game._lines)
        while (actor := self.game.actor) and self.seats[actor] != PERSON and len(self.game._lines) == told:
            self._play(self.coach.seated(self.game).bot_move(self.seats[actor]))
            self._make_forced_moves()

    def undo(self) -> None:
        """Back to a person's last choice. The same dice and cards will come."""
        if self._choices:
            self._replay(self._actions[: self._choices.pop()])
            self.version += 1

    def log(self) -> list[Json]:
        lines = self.game.log()
        now = [bot or "player" for bot in self.set_up.seats]
        earlier = self.set_up.log[0].get("bots") if self.set_up.log and self.set_up.log[1:] else None
        if isinstance(earlier, list) and len(earlier) == len(now):
            now = [" + ".join(dict.fromkeys([str(old), new])) for old, new in zip(earlier, now, strict=True)]
        return [lines[0] | {"bots": now}, *lines[1:]]

    def _play(self, move: Move) -> None:
        action = move.action
        self.game.play(move)
        self._actions.append(action)
        self.version += 1

    def _make_forced_moves(self) -> None:
        while self.game.actor in self.people:
            only, *others = self.game.legal_moves()
            if others or only.action["type"] not in _NO_CHOICE:
                return
            self._play(only)

    def _replay(self, actions: list[Json]) -> None:
        game = self._start.copy()
        for action in actions:
            game.play(action)
        self.game, self._actions = game, list(actions)
