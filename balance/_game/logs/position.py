"""A game held by the kernel, in the words of a log. No other module of this package knows the kernel's state."""

import copy
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from balance._game.kernel import moves
from balance._game.kernel.referee import Referee
from balance._game.kernel.rules import NOBODY, NOWHERE, OFF_BOARD, Rules
from balance._game.kernel.state import BOT_STREAM
from balance._game.scenario import Scenario
from balance._limits import CHURCH_SIDE, CHURCH_TILES, COLOURS, INFLUENCE_COLOURS, ROW_NUMBERS, WALL_RUNS
from balance._native.squares import unpack

Json = dict[str, Any]
Hand = list[int]  # by the kernel's cards: the three influence colours, then gold


def _members(words: Any) -> Iterator[int]:
    squares = unpack(words)
    while squares:
        yield (squares & -squares).bit_length() - 1
        squares &= squares - 1


class Position:
    """It starts as an empty city. Players are seats from 0. The methods that add or set things check nothing."""

    def __init__(self, scenario: Scenario, rules: Rules, order: Sequence[str] = ()) -> None:
        self.scenario, self.order = scenario, list(order)
        self.kinds, self.columns = list(scenario.buildings), scenario.board.columns[scenario.game.players]
        self.referee = Referee(rules)
        self._state = self.referee.state
        self._state.colour[: len(order)] = [COLOURS.index(colour) for colour in order]
        self._walls: dict[str, list[Json]] = {side: [] for side in WALL_RUNS}  # the kernel keeps only sums

    def copy(self) -> "Position":
        twin = copy.copy(self)
        twin.referee = self.referee.copy()
        twin._state, twin._walls = twin.referee.state, {side: list(run) for side, run in self._walls.items()}
        return twin

    def start(self, seed: int, game: int, roles: Sequence[int]) -> None:
        self.referee.start(seed, game)
        self._state.role[: len(roles)] = roles
        self.order = [COLOURS[colour] for colour in self._state.colour[: len(roles)]]

    def play(self, move: int, *, stepwise: bool = False) -> int:
        """Make the move if it is legal. Returns its fault. With `stepwise` it pauses before each further log line."""
        if moves.type_of(move) != moves.WALL:
            return self.referee.play(move, stepwise=stepwise)
        seat, towers = self.actor, int(self._state.towers.sum())
        if not (fault := self.referee.play(move, stepwise=stepwise)):
            wall = {"owner": self.order[seat], "tower": int(self._state.towers.sum()) > towers}
            self._walls[WALL_RUNS[moves.what_of(move)]].append(wall)
        return fault

    @property
    def phase(self) -> int:
        return self._state.phase

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def actor(self) -> int:
        return self._state.actor

    @property
    def winner(self) -> str | None:
        return None if self._state.winner == NOBODY else self.order[self._state.winner]

    @property
    def ship(self) -> int | None:
        return None if self._state.ship == NOWHERE else ROW_NUMBERS[self._state.ship]

    @property
    def is_last_round(self) -> bool:
        return bool(self._state.last_round)

    @property
    def power_due(self) -> str | None:
        """The power whose gain comes next (H9)."""
        return next(iter(self._power_names(self._state.gains_due)), None)

    def _power_names(self, powers: int) -> list[str]:
        return [name for index, name in enumerate(self.scenario.powers) if (powers >> index) & 1]

    def powers(self) -> dict[str, dict[str, int]]:
        """By colour, how many times it holds each power that it has."""
        return {
            colour: {name: copies for name, copies in zip(self.scenario.powers, held, strict=False) if copies}
            for colour, held in zip(self.order, self._state.powers.tolist(), strict=False)
        }

    def denied_powers(self) -> dict[str, list[str]]:
        """By colour, for those that have any."""
        denied = zip(self.order, self._state.denied_powers.tolist(), strict=False)
        return {colour: self._power_names(powers) for colour, powers in denied if powers}

    def deny_powers(self, seat: int, names: Collection[str]) -> None:
        self.referee.deny_powers(seat, sum(1 << i for i, name in enumerate(self.scenario.powers) if name in names))

    @property
    def shortages(self) -> tuple[int, int]:
        """How often gold and influence have run short so far (R3)."""
        events = self.referee.counts.events
        return events.gold_shortage, events.influence_shortage

    def hands(self) -> list[Hand]:
        influence, gold = self._state.influence.tolist(), self._state.gold.tolist()
        return [[*influence[seat], gold[seat]] for seat in range(len(self.order))]

    def square(self, row: int, col: int) -> int:
        inside = row in ROW_NUMBERS and 0 <= col < self.columns
        return ROW_NUMBERS.index(row) * self.columns + col if inside else OFF_BOARD

    def place(self, square: int) -> Json:
        return {"row": ROW_NUMBERS[square // self.columns], "col": square % self.columns}

    def church_tile_at(self, square: int, first_tile: int) -> int | None:
        """C2: the tile of the picture that belongs on a square."""
        site = self.square(self.scenario.church.site.row, self.scenario.church.site.col)
        down = first_tile // CHURCH_SIDE + square // self.columns - site // self.columns
        across = first_tile % CHURCH_SIDE + square % self.columns - site % self.columns
        return down * CHURCH_SIDE + across if 0 <= down < CHURCH_SIDE and 0 <= across < CHURCH_SIDE else None

    def church_tiles(self) -> dict[int, int | None]:
        """By square."""
        laid = _members(self._state.record["church"])
        return {square: self.church_tile_at(square, self._state.church_first) for square in laid}

    def snapshot(self) -> Json:
        """The `state` of a log line."""
        state, order = self._state, self.order
        owners, kinds, tokens, sites = (
            table.tolist() for table in (state.owner_at, state.kind_at, state.token_at, state.site_of)
        )
        trade, cubes = state.trade.tolist(), state.cubes.tolist()
        return {
            "ship": self.ship,
            "players": {
                order[seat]: {"gold": gold, "influence": influence, "trade": trade[seat], "cubes": cubes[seat]}
                for seat, (*influence, gold) in enumerate(self.hands())
            },
            "buildings": [
                {"owner": order[owners[square]], "kind": self.kinds[kinds[square]], **self.place(square)}
                for square in _members(state.record["built"])
                if sites[square] == square
            ],
            "permits": [
                {"owner": order[owners[square]], "token": tokens[square], **self.place(square)}
                for square in _members(state.record["permits"])
            ],
            "church": [
                {"owner": order[owners[square]], "tile": tile, **self.place(square)}
                for square, tile in self.church_tiles().items()
            ],
            "walls": {side: [dict(wall) for wall in run] for side, run in self._walls.items()},
        }

    def add_building(self, seat: int, kind: str, site: int) -> None:
        self.referee.put(moves.BUILD, seat, self.kinds.index(kind), site)

    def add_permit(self, seat: int, token: int, square: int) -> None:
        self.referee.put(moves.PERMIT, seat, token, square)

    def add_wall(self, seat: int, side: str, tower: bool) -> None:
        self.referee.put(moves.WALL, seat, WALL_RUNS.index(side), tower)
        self._walls[side].append({"owner": self.order[seat], "tower": tower})

    def add_church_tile(self, seat: int, square: int, first_tile: int) -> None:
        self.referee.put(moves.CHURCH, seat, 0, square)
        self._state.church_first = first_tile

    def set_ship(self, row: int) -> None:
        self._state.ship = ROW_NUMBERS.index(row)

    def set_turn(self, turn: int) -> None:
        self._state.turn = turn

    def set_last_sum(self, total: int) -> None:
        self._state.roll = total

    def set_hands(self, hands: list[Hand]) -> None:
        """All other cards go to the bank and the deck: what is legal never depends on which of them are discards."""
        state, bank = self._state, self.scenario.bank
        for seat, (*influence, gold) in enumerate(hands):
            state.influence[seat], state.gold[seat] = influence, gold
        state.bank = bank.gold - sum(hand[-1] for hand in hands)
        for colour in range(INFLUENCE_COLOURS):
            state.deck[colour] = bank.influence_per_colour - sum(hand[colour] for hand in hands)
            state.discards[colour] = 0

    def set_bot_stream(self, seat: int, stream: int) -> None:
        self._state.streams[BOT_STREAM + seat] = stream

    def put_on_top(self, *tiles: int) -> None:
        """Arrange the church stack so that these tiles, which must not be laid yet, are drawn next."""
        ahead = [*self.church_tiles().values(), *tiles]
        self._state.church_stack[:] = [*ahead, *(other for other in range(CHURCH_TILES) if other not in ahead)]

    def leave_to_chance(self, deck: Sequence[int], seed: int) -> None:
        """Make a position that was read from a log fit to play on. Influence outside the deck is discarded."""
        state = self._state
        state.discards[:] = state.deck + state.discards - deck
        state.deck[:] = deck
        self.put_on_top()
        self.referee.reseed(seed)
