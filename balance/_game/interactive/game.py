"""One game, move by move."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Self

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.interactive.actions import costs_one_colour, read_move
from balance._game.interactive.advice import Adviser, Advisers, BotName, Thought, new_mind, without_plan
from balance._game.interactive.move import Move
from balance._game.job import Job, make_job, whole_number
from balance._game.kernel import state as phases
from balance._game.kernel.legality import FAULTS, OUT_OF_ORDER
from balance._game.kernel.moves import NO_MOVE
from balance._game.kernel.offers import influence_in, move_in
from balance._game.kernel.packing import pack_rules
from balance._game.logs.format import BrokenRule, require_name
from balance._game.logs.position import Json, Position
from balance._game.logs.replaying import Log, position_in
from balance._game.logs.scribe import Scribe, closing_line, dealt_position, logged_rules, opening_line
from balance._game.play.match import seatings
from balance._game.scenario import Scenario, ScenarioLike, load_with
from balance._limits import INFLUENCE_COLOURS, MAX_GAMES, MAX_SEED

_NO_BOT = "player"  # a log's name for whoever made a move that no bot gave
_EXPECTED = {
    phases.SAILING: "move the ship",
    phases.HALVING: "give up a card",
    phases.DISCARDING: "give up a card",
    phases.LOOTING: "loot a card",
    phases.BUILDING: "build or pass",
    phases.LAYING: "choose the first church tile",
    phases.PLACING: "place a permit or take gold",
    phases.BONUS: "take a bonus action or pass",
}
_RULE_OF_PAYMENT = {"build": "B5", "permit": "P3", "bonus_move": "X1", "bonus_upgrade": "X2"}


class Game:
    """A game of Elasund that waits at each decision. docs/game.md has examples.

    It has the deal and the dice of game `index` of a run of `scenario` with `seed` and `bots`. Those two default to
    the scenario's own, and the bots play only when `bot_move` asks them.
    """

    def __init__(
        self,
        scenario: ScenarioLike = "standard",
        seed: int | None = None,
        index: int = 0,
        *,
        bots: BotNames | None = None,
    ) -> None:
        job = make_job(load_with(scenario, {}, bots=bots), seed=seed)
        index = whole_number("index", index, 0, MAX_GAMES - 1)
        orders = seatings(job.bots)
        roles = orders[index % len(orders)]
        position = dealt_position(job, pack_rules(job.scenario), index, roles)
        line_up = [job.roles[role] for role in roles]
        self._begin(job, index, position, line_up, [opening_line(job, index, position, line_up)])

    @classmethod
    def from_log(
        cls, log: Log, step: int | None = None, seed: int = 1, *, scenario: ScenarioLike | None = None
    ) -> Self:
        """The position after that step of a log's first game, with new dice: 0 is the opening, and None the last.

        `log` and `scenario` are as for `replay`. The log must be legal as far as that step.
        """
        position, lines = position_in(log, step, whole_number("seed", seed, 0, MAX_SEED), scenario)
        if scenario is not None:
            lines[0]["scenario"] = logged_rules(position.scenario)
        game, job = cls.__new__(cls), make_job(position.scenario, seed=seed)
        game._begin(job, 0, position, [bot.name for bot in job.bots], lines)
        logged = lines[0].get("bots")
        if len(lines) > 1 and isinstance(logged, list) and len(logged) == len(position.order):
            game._deciders = [tuple(str(names).split(" + ")) for names in logged]
        return game

    def _begin(self, job: Job, index: int, position: Position, line_up: list[str], lines: list[Json]) -> None:
        self._scribe, self._lines = Scribe(position), lines  # no line is changed once written, so copies share them
        self._advisers, self._line_up = Advisers(job, index), line_up
        self._mind = new_mind()  # replaced, and never changed
        self._thoughts: dict[str, Thought] = {}  # by bot, about this decision
        self._deciders: list[tuple[str, ...]] = [()] * len(line_up)  # by seat: who has moved for it, the latest last
        self._leave_to_chance()

    @property
    def _position(self) -> Position:
        return self._scribe.position

    @property
    def scenario(self) -> Scenario:
        return self._position.scenario

    @property
    def order(self) -> list[str]:
        """The colours, in turn order."""
        return list(self._position.order)

    @property
    def bots(self) -> dict[str, str]:
        """By colour, the bot that the run seats there."""
        return dict(zip(self.order, self._line_up, strict=True))

    @property
    def turn(self) -> int:
        """One player's turn, counted from 1."""
        return self._position.turn

    @property
    def actor(self) -> str | None:
        """The colour that must decide now, which may be in a rival's turn. None once the game is over."""
        return None if self.over else self._position.order[self._position.actor]

    @property
    def over(self) -> bool:
        return self._position.phase == phases.OVER

    @property
    def winner(self) -> str | None:
        """None while the game goes on, and if it ends unfinished."""
        return self._position.winner

    @property
    def last_round(self) -> bool:
        """Whether the game ends with this round (H8)."""
        return self._position.is_last_round

    @property
    def powers(self) -> dict[str, dict[str, int]]:
        """By colour, the powers that it holds now (H9), each with its number of copies."""
        return self._position.powers()

    @property
    def state(self) -> dict[str, Any]:
        """The position, as in a log."""
        return self._position.snapshot()

    def view(self, colour: str) -> dict[str, Any]:
        """The position as that player may know it (S4): a rival's `influence` is only a number of cards."""
        require_name("colour", str(colour), self.order)
        state = self.state
        for rival in state["players"].keys() - {colour}:
            state["players"][rival]["influence"] = sum(state["players"][rival]["influence"])
        return state

    def legal_moves(self) -> list[Move]:
        """All that the actor can do, each once. The list is empty only when the game is over."""
        position, seat = self._position, self._position.actor
        return [Move(position, seat, offer) for offer in position.referee.offers()]

    def bot_move(self, bot: BotName | None = None) -> Move:
        """What a bot would do now: one named as for --bots, or else the run's bot for this seat. Nothing changes."""
        if self.over:
            raise InputError("The game is over, so no bot has a move.")
        return self._advice(self._advisers[self._line_up[self._position.actor] if bot is None else bot])

    def _advice(self, adviser: Adviser) -> Move:
        position, seat = self._position, self._position.actor
        is_its_plan = self._deciders[seat][-1:] in ((), (adviser.name,))
        mind = self._mind if is_its_plan else without_plan(self._mind, seat)
        thought = adviser.think(position.referee.state, mind, self._basis())
        offer = position.referee.offer(thought.move)
        thought = self._thoughts[adviser.name] = thought._replace(move=move_in(offer))
        return Move(position, seat, offer, thought)

    def odds(self) -> dict[str, float]:
        """Each colour's chance to win, as `expert` sees it from what the actor knows. They add up to 1.

        Once the game is over the winner has it all, and in an unfinished game nobody has any.
        """
        if self.over:
            return {colour: float(colour == self.winner) for colour in self.order}
        return dict(zip(self.order, self._advisers.expert.odds(self._position.referee.state), strict=True))

    def play(self, move: Move | Mapping[str, Any]) -> None:
        """Make the actor's move, and let chance play on to the next decision.

        An illegal or malformed move raises `InputError`, and changes nothing.
        """
        try:
            legal = self._legal(move.action if isinstance(move, Move) else move)
        except BrokenRule as broken:
            raise InputError(f"That move breaks rule {broken.rule}: {broken.cause}.") from None
        seat, decider = self._position.actor, _NO_BOT
        if thought := self._thought_behind(legal, move._thought if isinstance(move, Move) else None):
            decider, self._mind = thought.bot, thought.mind
            self._position.set_bot_stream(seat, thought.stream)
        self._deciders[seat] = (*(name for name in self._deciders[seat] if name != decider), decider)
        self._thoughts = {}
        self._lines += self._scribe.play(legal)
        self._leave_to_chance()

    def copy(self) -> Self:
        """An independent game, with the same cards and dice to come."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._scribe, twin._lines = self._scribe.copy(), list(self._lines)
        twin._thoughts, twin._deciders = dict(self._thoughts), list(self._deciders)
        return twin

    __copy__ = copy

    def log(self) -> list[dict[str, Any]]:
        """The lines so far, as `trace` gives them. A step of several moves gets its line once it is settled."""
        lines = deepcopy(self._lines)
        if isinstance(named := lines[0].get("bots"), list) and len(named) == len(self._deciders):
            lines[0]["bots"] = [" + ".join(names) or name for names, name in zip(self._deciders, named, strict=True)]
        return [*lines, closing_line(self._position)] if self.over else lines

    def __repr__(self) -> str:
        now = f"{self.actor} to decide" if not self.over else f"{self.winner} has won" if self.winner else "unfinished"
        return f"<Game of {self.scenario.name}: turn {self.turn}, {now}>"

    def _leave_to_chance(self) -> None:
        while (move := self._position.referee.chance_move()) != NO_MOVE:
            self._lines += self._scribe.play(move)

    def _legal(self, action: Mapping[str, Any]) -> int:
        """The kernel's move for an action. Raises `BrokenRule` if it is illegal."""
        position, referee = self._position, self._position.referee
        move = read_move(position, action)
        if "pay" not in action and action["type"] in _RULE_OF_PAYMENT:
            self._require_free(action)
        if fault := referee.fault(move):
            rule, cause = FAULTS[fault]
            if fault == OUT_OF_ORDER:
                cause += f": {self.actor} must {_EXPECTED[position.phase]}"
            raise BrokenRule(rule, cause)
        return move_in(referee.offer(move))

    def _require_free(self, action: Mapping[str, Any]) -> None:
        """The choice of a colour is the player's, so it is not made for them."""
        referee, hand = self._position.referee, self._position.hands()[self._position.actor]
        move = read_move(self._position, {**action, "pay": max(range(INFLUENCE_COLOURS), key=hand.__getitem__)})
        if not referee.fault(move) and costs_one_colour(offer := referee.offer(move)):
            cause = f"it costs {influence_in(offer)} influence of one colour, so give that colour's index as pay"
            raise BrokenRule(_RULE_OF_PAYMENT[action["type"]], cause)

    def _basis(self) -> bytes:
        return self._position.referee.state.to_bytes() + self._mind.to_bytes()

    def _thought_behind(self, move: int, carried: Thought | None) -> Thought | None:
        """A bare action may have come from several bots that were asked. Then the seat's usual one counts."""
        if carried and carried.basis == self._basis():
            return carried
        agreeing = {bot: thought for bot, thought in self._thoughts.items() if thought.move == move}
        seat = self._position.actor
        preferred = (*reversed(self._deciders[seat]), self._line_up[seat], *reversed(agreeing))
        return next((agreeing[bot] for bot in preferred if bot in agreeing), None)
