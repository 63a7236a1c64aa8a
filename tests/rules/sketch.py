"""A position set up by hand. The model plays on from it and writes the log, and `replay` has the kernel judge that."""

import copy
from collections import Counter

import balance
from balance._game.logs.format import ACTION_FIELDS
from balance._game.scenario import rules_data
from tests import model
from tests.model.table import Building, ChurchTile, Permit, Wall

ORDER = ("red", "blue", "green", "yellow")
STANDARD = balance.load("standard")


def action_of(move):
    name, *details = move
    return {"type": name, **dict(zip(ACTION_FIELDS[name], details, strict=False))}


class Sketch:
    """Red moves first. A hand is gold, or (gold, influence); by default 3 gold. Pieces are tuples, as in a log."""

    def __init__(
        self, rules=None, *, players=4, ship=None, huts=True, buildings=(), permits=(), church=(), walls=None, **hands
    ):
        self.scenario = balance.load(STANDARD, {"game.players": players} | (rules or {}))
        table = self.table = model.Table(rules_data(self.scenario), ORDER[:players])
        if huts:
            table.put_huts()
        for player in table.order:
            hand = hands.get(player, 3)
            table.deal(player, *(hand if isinstance(hand, tuple) else (hand, [0, 0, 0])))
        table.ship = ship
        table.buildings += [Building(*building) for building in buildings]
        table.permits = {(row, col): Permit(owner, token) for owner, token, row, col in permits}
        for owner, tile, row, col in church:
            table.church[row, col] = ChurchTile(owner, tile)
            table.church_stack.remove(tile)
        for side, owners in (walls or {}).items():
            for owner in owners:
                is_tower = self.scenario.walls.stack[len(table.walls_of(owner))] == "tower"
                table.walls[side].append(Wall(owner, is_tower))
        self.log = [{"format": 1, "order": table.order, "state": table.as_logged()}]
        self._draws, self._loot = {}, ()

    def drawn(self, player, count):
        return Counter(self._draws.get(player, [0] * count))

    def looted(self, count):
        return Counter(self._loot)

    def _play(self, move):
        assert move in model.legal_moves(self.table), f"the model refuses {move}"
        model.play(self.table, move, self)

    def _write(self, turn, player, action):
        self.log.append({"turn": turn, "player": player, "action": action, "state": self.table.as_logged()})
        return self

    def _finish_turn(self):
        if self.table.step == "bonus":
            self._play(("end_turn",))

    def roll(self, total=12, row=None, *, gives=(), loot=(), draws=None):
        """`gives` lists the cards given up, from the roller on. Influence is of colour 0 unless `draws` says."""
        self._finish_turn()
        self._draws, self._loot, row = draws or {}, loot, row or total
        model.roll(self.table, total)
        self._play(("ship", row))
        for card in gives:
            self._play(("discard", card))
        for card in loot if self.table.step == "loot" else ():
            self._play(("loot", card))
        assert self.table.step in ("build", "power")
        dice = [total // 2, total - total // 2]
        return self._write(self.table.turn, self.table.active, {"type": "roll", "dice": dice, "row": row})

    def do(self, *move, draws=None):
        turn, player, self._draws = self.table.turn, self.table.actor, draws or {}
        if move[0] == "church":
            self.table.church_stack.remove(move[1])
            self.table.church_stack.insert(0, move[1])
            self._play(("church",))
            if self.table.step == "lay_church":
                self._play(("lay_church", move[1]))
        else:
            self._play(move)
        return self._write(turn, player, action_of(move))

    def discard(self, *colours):
        """H7: pass on the bonus if it is still open, and return these influence cards."""
        self._finish_turn()
        turn, player = self.table.turn, self.table.active
        for move in (("trim",), *(("discard", colour) for colour in colours)):
            self._play(move)
        return self._write(turn, player, {"type": "discard"})

    def idle(self, turns):
        for _ in range(turns):
            self.roll(2 if self.table.ship == 12 else 12).do("take_gold")
        return self

    def closed(self, winner):
        return self.verdict({"winner": winner, "turns": self.table.turn})

    def to_bonus(self):
        return self.roll().do("take_gold")

    def verdict(self, *more_lines):
        return balance.replay([*self.log, *more_lines], scenario=self.scenario)

    def shows(self, **figures):
        """The log is legal, and ends with these figures, as in red_gold=4."""
        assert self.verdict().cause is None
        players = self.log[-1]["state"]["players"]
        assert {name: players[name.split("_")[0]][name.split("_")[1]] for name in figures} == figures
        return self

    def refuses_line(self, rule, line):
        verdict = self.verdict(line)
        assert (verdict.line, verdict.rule) == (len(self.log) + 1, rule), verdict.cause
        return verdict

    def _refuses_action(self, rule, table, action, player=None):
        line = {"turn": table.turn, "player": player or table.actor, "action": action, "state": table.as_logged()}
        verdict = self.refuses_line(rule, line)
        assert not verdict.cause.startswith("the state"), "the move itself should be refused"
        return self

    def refuses(self, rule, *move, player=None):
        """Neither the model nor the kernel allows the move, however it is paid for."""
        if player is None and move[0] != "church":
            assert move not in {option[: len(move)] for option in model.legal_moves(self.table)}
        return self._refuses_action(rule, self.table, action_of(move), player)

    def refuses_roll(self, rule, total, row, player=None):
        later = copy.deepcopy(self)
        later._finish_turn()
        action = {"type": "roll", "dice": [total // 2, total - total // 2], "row": row}
        return self._refuses_action(rule, later.table, action, player)

    def refuses_outcome(self, rule, action=None, **changes):
        """The last step fails if its state has these figures, as in red_gold=4, or these fields."""
        earlier, line = copy.copy(self), copy.deepcopy(self.log[-1])
        earlier.log = self.log[:-1]
        line["action"] |= action or {}
        for name, value in changes.items():
            if name in line["state"]:
                line["state"][name] = value
            else:
                line["state"]["players"][name.split("_")[0]][name.split("_")[1]] = value
        earlier.refuses_line(rule, line)
        return self

    def pieces(self, field, step=-1):
        return self.log[step]["state"][field]
