"""The kernel and the model playing one game side by side."""

from collections import Counter

from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._game.logs.scribe import dealt_position
from balance._game.play.match import make_match
from balance._game.playing import game_moves
from balance._game.scenario import to_data
from balance._limits import ROW_NUMBERS, WALL_RUNS
from tests import model
from tests.rules import internals

CARDS = [0, 1, 2, "gold"]
BUILDS = ("build", "wall", "church")
STEPS = {
    phases.ROLLING: "roll",
    phases.SAILING: "ship",
    phases.HALVING: "halve",
    phases.DISCARDING: "pirates",
    phases.LOOTING: "loot",
    phases.BUILDING: "build",
    phases.LAYING: "lay_church",
    phases.RESETTLING: "resettle",
    phases.PLACING: "build",  # the model has no move for "build no more"
    phases.BONUS: "bonus",
    phases.TRIMMING: "trim",
    phases.PAUSED: "paused",
    phases.OVER: "over",
}


def in_any_order(state):
    pieces = ("buildings", "permits", "church")
    return state | {name: sorted(state[name], key=lambda piece: (piece["row"], piece["col"])) for name in pieces}


def in_model_terms(position, move):
    kind, what, colour = moves.type_of(move), moves.what_of(move), moves.colour_of(move)
    row, col = position.place(moves.where_of(move)).values()
    match kind:
        case moves.MOVE_PERMIT:
            return ("bonus_move", position.order[moves.owner_of(move)], what, row, col, colour)
        case moves.ANY_ROW:
            return ("permit", what, row, col, True, colour)
        case moves.PERMIT:
            return ("permit", what, row, col, False, None)
        case moves.EXTRA_PERMIT:
            return ("bonus_permit", what, row, col)
        case moves.UPGRADE_PERMIT:
            return ("bonus_upgrade", what, row, col, colour)
        case moves.BUILD:
            return ("build", position.kinds[what], row, col, colour)
        case moves.RESETTLE:
            return ("resettle", position.kinds[what], row, col)
        case moves.SAIL:
            return ("ship", ROW_NUMBERS[what])
        case moves.GIVE_UP | moves.LOOT:
            return ("discard" if kind == moves.GIVE_UP else "loot", CARDS[what])
        case moves.WALL:
            return ("wall", WALL_RUNS[what])
        case moves.LAY:
            return ("lay_church", what)
        case moves.PASS:
            return ("end_turn",) if position.phase == phases.BONUS else ("build_no_more",)
    return ({moves.CHURCH: "church", moves.TAKE_GOLD: "take_gold", moves.BONUS_GOLD: "bonus_gold"}[kind],)


def with_every_colour(options):
    """The kernel names a colour even when no influence is due. Returns the model's move for each such spelling."""
    spellings = {}
    for move in options:
        is_free = move[-1] is None and not (move[0] == "permit" and not move[-2])
        spellings |= {(*move[:-1], colour): move for colour in range(3)} if is_free else {move: move}
    return spellings


class Lockstep:
    """It is also the model's chance: cards come up as they did in the kernel."""

    def __init__(self, job, index):
        match = make_match(job.scenario, job.bots)
        played, roles = game_moves(job, index, match)
        self.played, self.position = iter(played), dealt_position(job, match.rules, index, roles)
        influence = {colour: hand[:3] for colour, hand in zip(self.position.order, self.position.hands(), strict=True)}
        stack = internals.church_stack(self.position)
        self.table = model.Table.new_game(to_data(job.scenario), self.position.order, influence, stack)
        bans = {bot.name: [item.removeprefix("power.") for item in bot.ban] for bot in job.bots}
        self.table.denied = {
            colour: bans[job.roles[role]] for colour, role in zip(self.table.order, roles, strict=True)
        }
        self.loot = Counter()

    def drawn(self, player, count):
        hand = self.position.hands()[self.position.order.index(player)]
        return Counter({colour: hand[colour] - self.table.hands[player][colour] for colour in range(3)})

    def looted(self, count):
        return self.loot

    def play(self, recount_every=25):
        """Compare the two before and after every move, to the end of the game."""
        self.compare_states()
        internals.check_redundant_state(self.position, self.table)
        for number, move in enumerate(self.played):
            if moves.type_of(move) == moves.ROLL:
                self.roll(move)
            else:
                self.decide(move)
            self.compare_states()
            while self.position.phase == phases.PAUSED:
                self.go_on()
            if number % recount_every == 0:
                internals.check_redundant_state(self.position, self.table)
        internals.check_redundant_state(self.position, self.table)
        assert self.table.step == "over"
        return self.table

    def play_in_kernel(self, move):
        assert self.position.play(move, stepwise=True) == 0
        self.loot = Counter()
        while self.position.phase == phases.LOOTING and self.table.rules["pirates"]["loot"] == "random":
            move = next(self.played)
            assert self.position.play(move, stepwise=True) == 0
            self.loot[CARDS[moves.what_of(move)]] += 1

    def go_on(self):
        (only_move,) = model.legal_moves(self.table)
        self.play_in_kernel(moves.GO_ON)
        model.play(self.table, only_move, self)
        self.compare_states()

    def roll(self, move):
        self.play_in_kernel(move)
        model.roll(self.table, moves.what_of(move) + moves.where_of(move))
        if self.position.phase != phases.SAILING:
            (only_move,) = model.legal_moves(self.table)
            model.play(self.table, only_move, self)

    def decide(self, move):
        position, options = self.position, with_every_colour(model.legal_moves(self.table))
        legal = position.referee.legal_moves()
        if position.phase == phases.BUILDING:
            internals.check_open_sites(position, legal)
            due = {option for option in options if option[0] in BUILDS} | {("build_no_more",)}
        else:
            due = set(options)
        assert {in_model_terms(position, each) for each in legal} == due
        chosen = in_model_terms(position, move)
        self.play_in_kernel(move)
        if chosen == ("build_no_more",):
            self.table.has_stopped_building = True
        else:
            model.play(self.table, options[chosen], self)

    def compare_states(self):
        position, table = self.position, self.table
        step = "paused" if table.step in ("power", "over_limit") else table.step
        assert (STEPS[position.phase], position.turn, position.winner) == (step, table.turn, table.winner)
        assert table.step == "over" or position.order[position.actor] == table.actor
        assert in_any_order(position.snapshot()) == in_any_order(table.as_logged())
        internals.check_unseen_state(position, table)
