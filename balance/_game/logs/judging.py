"""One logged game, step by step. The kernel decides what is legal and what follows; this translates."""

from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._game.kernel.legality import FAULTS, GAME_ENDED, OUT_OF_ORDER
from balance._game.kernel.moves import move_of
from balance._game.kernel.rules import CARD_TYPES, Rules
from balance._game.logs.actions import RULE_OF_ACTION, move_for
from balance._game.logs.cards import Decks, card_given_up, cards_to_loot, colour_paid
from balance._game.logs.comparing import Difference, first_difference
from balance._game.logs.format import PIRATE_ROLL, Action, BrokenRule, Closing, Opening, Step
from balance._game.logs.opening import set_up
from balance._game.logs.position import Hand, Position
from balance._game.scenario import Scenario
from balance._game.scenario.wording.names import counted
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, ROW_NUMBERS, ROWS

_EXPECTED = {
    phases.ROLLING: "{player} must roll",
    phases.BUILDING: "{player} must build, place a permit or take gold",
    phases.PLACING: "{player} has no build left, and must place a permit or take gold",
    phases.PAUSED: "it is {player}'s turn",
    phases.BONUS: "only a bonus action of {player} or the next roll can follow",
}
# Where one field of the state after an action is decided by a rule other than the action's own.
_RULE_OF_FIELD = {
    "roll": {"ship": "R1"},
    "build": {"influence": "B5", "buildings": "B5", "cubes": "B6", "trade": "B8"},
    "wall": {"influence": "W2", "towers": "W2", "cubes": "W2"},
    "church": {"church": "C2", "permits": "C3", "buildings": "C3", "trade": "C3"},
    "permit": {"influence": "P3"},
}


class Judge:
    """Every method raises `BrokenRule` at a fault. Lines must have passed `check_names`."""

    def __init__(self, scenario: Scenario, rules: Rules, opening: Opening) -> None:
        self.position = Position(scenario, rules, opening.order)
        set_up(self.position, opening)
        self.decks = Decks(scenario.bank.influence_per_colour, self.position.hands())
        self._has_rolled = False

    def step(self, line: Step) -> None:
        position, action = self.position, line.action
        self._pass_to(action.type)
        self._check_pause(action)
        self._check_whose_turn(line)
        before, after = position.hands(), line.state.hands(position.order)
        if action.type == "roll":
            self._roll(line, before, after)
        elif action.type == "power":
            self._play(moves.GO_ON)
            self._accept_draws(line, "H9", before, after)
        elif action.type == "discard":
            self._discard(line, after[position.actor])
        elif action.type == "wall":
            self._play(move_for(position, action, 0))
            self._accept_draws(line, "W1", before, after)
        else:
            if action.type == "church":
                self._buy_church_tile(action.tile)
            else:
                self._play(move_for(position, action, colour_paid(before[position.actor], after[position.actor])))
            self._compare(line, RULE_OF_ACTION[action.type])
        self.decks.allow_early_shuffle(after)

    def close(self, line: Closing) -> None:
        position = self.position
        if position.phase == phases.BONUS:
            self._play(moves.PASS)
        self._check_pause(None)
        if position.is_last_round and position.phase != phases.OVER:
            raise BrokenRule("H8", f"the round is played out, to the end of {position.order[-1]}'s turn")
        if line.winner != position.winner:
            by_standings = position.is_last_round or position.referee.fault(moves.PASS) == GAME_ENDED
            cause = f"the winner is given as {line.winner or 'nobody'}, but {position.winner or 'nobody'} has won"
            raise BrokenRule("H8" if by_standings else "E1", cause)
        if position.phase != phases.OVER:
            last = position.scenario.game.max_turns
            raise BrokenRule("E2", f"a game with no winner goes on to the end of turn {last}")
        if line.turns != position.turn:
            raise BrokenRule("E1" if line.winner else "E2", f"the game took {position.turn} turns, not {line.turns}")

    def _play(self, move: int) -> None:
        self._refuse(self.position.play(move, stepwise=True))

    def _refuse(self, fault: int) -> None:
        if fault:
            rule, cause = FAULTS[fault]
            raise BrokenRule(rule, f"{cause}: {self._expected()}" if fault == OUT_OF_ORDER else cause)

    def _expected(self) -> str:
        return _EXPECTED[self.position.phase].format(player=self.position.order[self.position.actor])

    def _pass_to(self, action: str) -> None:
        """Declining to build, or to take a bonus, writes no line."""
        ends_building = self.position.phase == phases.BUILDING and action in ("permit", "take_gold")
        if ends_building or (self.position.phase == phases.BONUS and action in ("roll", "discard")):
            self._play(moves.PASS)

    def _check_pause(self, action: Action | None) -> None:
        """A gain (H9) and a discard (H7) each have a line when they are due, and only then."""
        position, logged = self.position, action and action.type
        if (power := position.power_due) is not None:
            if action is None or (action.type, action.name) != ("power", power):
                raise BrokenRule("H9", f"{position.order[position.actor]}'s power {power} must answer now")
        elif logged == "power":
            raise BrokenRule("H9", "no power answers now")
        elif position.phase == phases.PAUSED and logged != "discard":
            raise BrokenRule("H7", f"{position.order[position.actor]} is over a hand limit, and must discard")
        elif position.phase != phases.PAUSED and logged == "discard":
            raise BrokenRule("H7", "a player discards only after step 4, and only when over a limit")

    def _check_whose_turn(self, line: Step) -> None:
        position, resettles = self.position, line.action.type == "resettle"
        if position.phase == phases.OVER or (position.phase == phases.RESETTLING and not resettles):
            self._refuse(position.referee.fault(moves.PASS))
        if resettles and position.phase != phases.RESETTLING:
            raise BrokenRule("B7", "no hut is waiting to be set down")
        if line.player != (actor := position.order[position.actor]):
            if resettles:
                raise BrokenRule("B7", f"{actor} sets a hut down next, not {line.player}")
            raise BrokenRule("order", f"{line.player} cannot act now: {self._expected()}")
        if not self._has_rolled and line.turn > 0:  # a log that starts mid-game may keep its turn numbers
            if line.turn > (last := position.scenario.game.max_turns):
                raise BrokenRule("E2", f"the game ends with turn {last}")
            position.set_turn(line.turn)
        if line.turn != position.turn:
            raise BrokenRule("order", f"this is turn {position.turn}, not {line.turn}")

    def _buy_church_tile(self, tile: int) -> None:
        position = self.position
        self._refuse(position.referee.fault(moves.CHURCH))
        if not 0 <= tile < CHURCH_TILES or tile in position.church_tiles().values():
            raise BrokenRule("C2", f"church tile {tile} is not in the stack")
        position.put_on_top(tile)
        self._play(moves.CHURCH)
        if position.phase == phases.LAYING:
            self._play(move_of(moves.LAY, tile, 0, 0))

    def _discard(self, line: Step, after: Hand) -> None:
        position, seat = self.position, self.position.actor
        self._play(moves.GO_ON)
        while position.phase == phases.TRIMMING:
            card = card_given_up(position.hands()[seat], after, [0] * CARD_TYPES, gold_too=False)
            self._play(move_of(moves.GIVE_UP, card, 0, 0))
        self._compare(line, "H7")

    def _roll(self, line: Step, before: list[Hand], after: list[Hand]) -> None:
        position, shortages = self.position, self.position.shortages
        self._sail(line.action)
        if sum(line.action.dice) == PIRATE_ROLL:
            self._raid(line, before, after)
            return
        while position.phase == phases.HALVING:
            seat = position.actor
            card = card_given_up(before[seat], after[seat], [0] * CARD_TYPES, gold_too=False)
            self._play(move_of(moves.GIVE_UP, card, 0, 0))
            before[seat][card] -= 1
        if position.shortages[1] > shortages[1]:
            self.decks.shuffle(before)
        self._accept_draws(line, "R2" if position.shortages == shortages else "R3", before, after)

    def _sail(self, action: Action) -> None:
        position, total = self.position, sum(action.dice)
        first, second = (die if 1 <= die <= 6 else 0 for die in action.dice)  # a move's fields are small
        roll = move_of(moves.ROLL, first, second, 0)
        self._refuse(position.referee.fault(roll))
        if not self._has_rolled and position.ship is not None and action.row != total:
            position.set_last_sum(total)  # an opening does not give the last sum, so it may have been this one
        self._has_rolled = True
        self._play(roll)
        if position.phase == phases.SAILING:
            self._play(move_of(moves.SAIL, ROW_NUMBERS.index(action.row) if action.row in ROW_NUMBERS else ROWS, 0, 0))
        elif position.ship != action.row:
            raise BrokenRule("R1", f"on this roll the ship goes to row {position.ship}, not {action.row}")

    def _raid(self, line: Step, before: list[Hand], after: list[Hand]) -> None:
        position, action = self.position, line.action
        roller, discards, loot = position.order.index(line.player), dict.fromkeys(position.order, 0), 0
        rivals = [seat for seat in range(len(before)) if seat != roller]
        spoils = [sum(before[seat][card] - after[seat][card] for seat in rivals) for card in range(CARD_TYPES)]
        while position.phase == phases.DISCARDING:
            seat = position.actor
            card = card_given_up(position.hands()[seat], after[seat], spoils, gold_too=True)
            self._play(move_of(moves.GIVE_UP, card, 0, 0))
            discards[position.order[seat]] += 1
        while position.phase == phases.LOOTING:
            choices = (
                move_of(moves.LOOT, card, 0, 0) for card in cards_to_loot(position.hands()[roller], after[roller])
            )
            self._play(next(move for move in choices if not position.referee.fault(move)))
            loot += 1
        for colour, cards in discards.items():
            if action.discards is not None and action.discards.get(colour, 0) != cards:
                logged = action.discards.get(colour, 0)
                raise BrokenRule("R5", f"{colour} discards {counted(cards, 'card')}, not {logged}")
        if action.loot not in (None, loot):
            raise BrokenRule("R6", f"{line.player} loots {counted(loot, 'card')}, not {action.loot}")
        if difference := first_difference(position.snapshot(), line.state):
            hands = position.hands()
            only_loot = loot and difference.player and all(hands[seat] == after[seat] for seat in rivals)
            raise _broken(line, "R6" if only_loot else "R5", difference)

    def _accept_draws(self, line: Step, rule: str, before: list[Hand], after: list[Hand]) -> None:
        """The kernel has dealt the right number of cards. Their colours are the log's, if the deck had them."""
        if difference := first_difference(self.position.snapshot(), line.state, any_colours=True):
            raise _broken(line, rule, difference)
        for player, old, new in zip(self.position.order, before, after, strict=True):
            if any(new[colour] < old[colour] for colour in range(INFLUENCE_COLOURS)):
                cause = f"{player} keeps influence {old[:-1]}, and no draw turns that into {new[:-1]}"
                raise _broken(line, rule, Difference("influence", cause))
        self.decks.draw(before, after)
        self.position.set_hands(after)

    def _compare(self, line: Step, rule: str) -> None:
        if difference := first_difference(self.position.snapshot(), line.state):
            raise _broken(line, rule, difference)


def _broken(line: Step, rule: str, difference: Difference) -> BrokenRule:
    return BrokenRule(_RULE_OF_FIELD.get(line.action.type, {}).get(difference.field, rule), difference.cause)
