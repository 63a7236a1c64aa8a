"""Moves made one by one, and written down as the lines of a log."""

from collections.abc import Sequence
from copy import deepcopy

from balance._game.bots.scripted.packing import denied_powers
from balance._game.job import Job
from balance._game.kernel import moves
from balance._game.kernel.legality import FAULTS
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import BUILDING, DISCARDING, LAYING, PAUSED, ROLLING, TRIMMING
from balance._game.logs.actions import action_of
from balance._game.logs.format import FORMAT, PIRATE_ROLL
from balance._game.logs.position import Json, Position
from balance._game.scenario import Scenario, rules_data


def dealt_position(job: Job, rules: Rules, index: int, roles: Sequence[int]) -> Position:
    """Game `index` of the job, before its first roll. `roles` are by seat."""
    position, bots = Position(job.scenario, rules), {bot.name: bot for bot in job.bots}
    position.start(job.seed, index, roles)
    for seat, role in enumerate(roles):
        position.deny_powers(seat, denied_powers(job.scenario, bots[job.roles[role]]))
    return position


def opening_line(job: Job, index: int, position: Position, bots: list[str]) -> Json:
    denied = position.denied_powers()
    return {
        "format": FORMAT,
        "game": index,
        "seed": job.seed,
        "order": list(position.order),
        "bots": bots,
        **({"denied_powers": denied} if denied else {}),
        "state": position.snapshot(),
        "scenario": logged_rules(job.scenario),
    }


def logged_rules(scenario: Scenario) -> Json:
    return {"name": scenario.name, **rules_data(scenario)}


def closing_line(position: Position) -> Json:
    return {"winner": position.winner, "turns": position.turn}


class Scribe:
    """A roll, a church tile or a discard may take several moves, and gets its line with the last. A pass gets none."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._line: Json = {}  # of the step that is under way

    def copy(self) -> "Scribe":
        twin = Scribe(self.position.copy())
        twin._line = deepcopy(self._line)
        return twin

    def play(self, move: int) -> list[Json]:
        """Make a legal move. Returns the lines that it completes, with those of the gains and discards that follow."""
        lines = self._step(move)
        while self.position.phase == PAUSED:
            lines += self._step(moves.GO_ON)
        return lines

    def _step(self, move: int) -> list[Json]:
        position = self.position
        if not self._line and move != moves.PASS:
            self._line = {"turn": position.turn, "player": position.order[position.actor], "action": self._begin(move)}
        elif position.phase == DISCARDING:
            self._line["action"]["discards"][position.order[position.actor]] += 1
        elif moves.type_of(move) == moves.LOOT:
            self._line["action"]["loot"] += 1
        is_church = move == moves.CHURCH or moves.type_of(move) == moves.LAY
        tiles = position.church_tiles() if is_church else {}

        if fault := position.play(move, stepwise=True):
            raise RuntimeError(f"a bot broke rule {': '.join(FAULTS[fault])}, in turn {position.turn}")

        if move == moves.PASS or ROLLING < position.phase < BUILDING or position.phase in (LAYING, TRIMMING):
            return []
        line, self._line = self._line, {}
        if line["action"]["type"] == "roll":
            line["action"]["row"] = position.ship
        elif is_church:
            (line["action"]["tile"],) = set(position.church_tiles().values()) - set(tiles.values())
        return [line | {"state": position.snapshot()}]

    def _begin(self, move: int) -> Json:
        if move == moves.GO_ON:
            power = self.position.power_due
            return {"type": "discard"} if power is None else {"type": "power", "name": power}
        if moves.type_of(move) != moves.ROLL:
            return action_of(self.position, move)
        dice = [moves.what_of(move), moves.where_of(move)]
        roll: Json = {"type": "roll", "dice": dice, "row": None}
        if sum(dice) == PIRATE_ROLL:
            roll |= {"discards": dict.fromkeys(self.position.order, 0), "loot": 0}
        return roll
