"""The kernel one step at a time, for Python: logs, `Game` and tests use these."""

import copy

import numpy as np

from balance._game.kernel import moves
from balance._game.kernel.apply import apply_move, chance_move
from balance._game.kernel.board import put_building, put_permit
from balance._game.kernel.building import put_church_tile, put_wall
from balance._game.kernel.chance import seed_streams
from balance._game.kernel.counts import Counts
from balance._game.kernel.legality import FAULTS, LEGAL, fault_of
from balance._game.kernel.moves import move_of, with_owner
from balance._game.kernel.offers import offer_of
from balance._game.kernel.phases import offer_builds
from balance._game.kernel.powers import deny_powers, seat_players
from balance._game.kernel.rules import MAX_SQUARES, Rules
from balance._game.kernel.setup import clear_table, shuffle_church, start_game
from balance._game.kernel.sites import can_overbuild, open_sites
from balance._game.kernel.state import BUILDING, PAUSED, SETUP_STREAM, State
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, MAX_KINDS, MAX_PLAYERS, MAX_POWERS, MAX_TOKENS, ROWS
from balance._native.compiler import compiled, entry_point
from balance._native.squares import Squares, unpack
from balance._native.struct import Struct, Table, field

_MAX_MOVES = MAX_SQUARES * INFLUENCE_COLOURS * (MAX_KINDS + MAX_TOKENS * MAX_PLAYERS)
_ALL_POWERS = (1 << MAX_POWERS) - 1
_CLEAR, _START, _RESEED, _PUT, _SEAT, _DENY, _CHECK, _PLAY, _STEP, _CHANCE, _LIST, _OFFER, _OFFERS, _SITES = range(14)


class _Call(Struct):
    seed: int = field(np.int64)
    game: int = field(np.int64)
    move: int = field(np.int64)
    sites: Squares = field(Squares)
    listed: int = field(np.int64)
    legal: Table = field(np.int64, _MAX_MOVES)


@compiled
def _list_type(rules: Rules, state: State, call: _Call, move_type: int, whats: int, wheres: int, colours: int) -> None:
    for owner in range(rules.players if move_type == moves.MOVE_PERMIT else 1):
        for what in range(whats):
            for where in range(wheres):
                for colour in range(colours):
                    move = with_owner(move_of(move_type, what, where, colour), owner)
                    if fault_of(rules, state, move) == LEGAL:
                        call.legal[call.listed] = move
                        call.listed += 1


@compiled
def _list_moves(rules: Rules, state: State, call: _Call) -> None:
    call.listed = 0
    squares = ROWS * rules.columns
    _list_type(rules, state, call, moves.ROLL, 7, 7, 1)
    for move_type in (moves.SAIL, moves.GIVE_UP, moves.LOOT, moves.WALL, moves.LAY):
        _list_type(rules, state, call, move_type, ROWS, 1, 1)
    for move_type in (moves.CHURCH, moves.PASS, moves.TAKE_GOLD, moves.BONUS_GOLD):
        _list_type(rules, state, call, move_type, 1, 1, 1)
    _list_type(rules, state, call, moves.BUILD, rules.kinds, squares, INFLUENCE_COLOURS)
    _list_type(rules, state, call, moves.RESETTLE, rules.kinds, squares, 1)
    for move_type in (moves.PERMIT, moves.EXTRA_PERMIT):
        _list_type(rules, state, call, move_type, rules.tokens, squares, 1)
    for move_type in (moves.ANY_ROW, moves.MOVE_PERMIT, moves.UPGRADE_PERMIT):
        _list_type(rules, state, call, move_type, rules.tokens, squares, INFLUENCE_COLOURS)


@compiled
def _list_offers(rules: Rules, state: State, call: _Call) -> None:
    _list_moves(rules, state, call)
    listed, call.listed = call.listed, 0
    for index in range(listed):
        offer = offer_of(rules, state, call.legal[index])
        if moves.colour_of(offer) == moves.colour_of(call.legal[index]):  # else it is free, and listed with colour 0
            call.legal[call.listed] = offer
            call.listed += 1


@compiled
def _reseed(rules: Rules, state: State, seed: int) -> None:
    seed_streams(state, seed, 0)
    shuffle_church(state, SETUP_STREAM, state.church_laid, CHURCH_TILES)
    if state.phase == BUILDING:  # what can be built depends on the hands, which may have been set since
        offer_builds(rules, state)


@compiled
def _put_piece(rules: Rules, state: State, counts: Counts, piece: int) -> None:
    player, what, where = moves.owner_of(piece), moves.what_of(piece), moves.where_of(piece)
    if moves.type_of(piece) == moves.BUILD:
        put_building(rules, state, counts, player, what, where, False)
    elif moves.type_of(piece) == moves.PERMIT:
        put_permit(rules, state, counts, player, what, where)
    elif moves.type_of(piece) == moves.WALL:
        put_wall(rules, state, player, what, where > 0)
    else:
        put_church_tile(rules, state, player, where)


@entry_point("the referee")  # one entry point for every request, so that the rules compile once
def _referee(request: int, rules: Rules, cleared: State, state: State, counts: Counts, call: _Call) -> int:
    if request == _CLEAR:
        clear_table(rules, state)
    elif request == _START:
        start_game(rules, cleared, state, counts, call.seed, call.game)
    elif request == _RESEED:
        _reseed(rules, state, call.seed)
    elif request == _CHANCE:
        return moves.GO_ON if state.phase == PAUSED else chance_move(rules, state)
    elif request == _LIST:
        _list_moves(rules, state, call)
    elif request == _OFFER:
        return offer_of(rules, state, call.move)
    elif request == _OFFERS:
        _list_offers(rules, state, call)
    elif request == _SITES:
        call.sites = open_sites(rules, state, call.move, can_overbuild(rules, state))
    elif request == _PUT:
        _put_piece(rules, state, counts, call.move)
    elif request == _SEAT:
        seat_players(rules, state)
    elif request == _DENY:
        deny_powers(rules, state, moves.owner_of(call.move), call.move & _ALL_POWERS)
    else:
        fault = fault_of(rules, state, call.move)
        if request != _CHECK and fault == LEGAL:
            state.stepwise = request == _STEP
            apply_move(rules, state, counts, call.move)
            state.stepwise = False  # bots think on copies of this state
        return fault
    return LEGAL


class Referee:
    """Holds one game. It starts as an empty city: call `start`, or `put` pieces and set the cards in `state`."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.counts, self._call = rules, Counts(), _Call()
        self.state = self._cleared = State()
        self._ask(_CLEAR)
        self.state = self._cleared.copy()

    def copy(self) -> "Referee":
        twin = copy.copy(self)
        twin.state, twin.counts, twin._call = self.state.copy(), self.counts.copy(), _Call()
        return twin

    def _ask(self, request: int, move: int = 0) -> int:
        self._call.move = move
        return _referee(request, self.rules, self._cleared, self.state, self.counts, self._call)

    def start(self, seed: int, game: int) -> None:
        self._call.seed, self._call.game = seed, game
        self._ask(_START)

    def reseed(self, seed: int) -> None:
        """Give a position that was set by hand its dice, and shuffle the church tiles that are not laid."""
        self._call.seed = seed
        self._ask(_RESEED)

    def put(self, piece_type: int, player: int, what: int, where: int) -> None:
        """Unchecked: BUILD (kind, site), PERMIT (token, square), WALL (run, is tower) or CHURCH (0, square)."""
        self._ask(_PUT, with_owner(move_of(piece_type, what, where, 0), player))

    def seat_players(self) -> None:
        """After the last `put`: hand out the powers that go by seat, colour and standing."""
        self._ask(_SEAT)

    def deny_powers(self, player: int, powers: int) -> None:
        self._ask(_DENY, with_owner(powers, player))

    def fault(self, move: int) -> int:
        return self._ask(_CHECK, move)

    def play(self, move: int, *, stepwise: bool = False) -> int:
        """Make the move if it is legal. Returns its fault. For `stepwise`, see `State`."""
        return self._ask(_STEP if stepwise else _PLAY, move)

    def chance_move(self) -> int:
        """Draw the next move, which must then be played, if no player makes it. Else NO_MOVE."""
        return self._ask(_CHANCE)

    def offer(self, move: int) -> int:
        """A legal move with its price: see offers.py."""
        if fault := self.fault(move):  # pricing checks no bounds
            raise RuntimeError(f"the move breaks rule {': '.join(FAULTS[fault])}")
        return self._ask(_OFFER, move)

    def offers(self) -> list[int]:
        """Every legal move, once, with its price."""
        self._ask(_OFFERS)
        return self._call.legal[: self._call.listed].tolist()

    def open_sites(self, kind: int) -> int:
        """Where bots take a kind in `state.buildable` to be legal, as a set."""
        self._ask(_SITES, kind)
        return unpack(self._call.sites)

    def legal_moves(self) -> list[int]:
        """A move that may cost influence is listed once for each colour that could pay, even when the price is 0."""
        self._ask(_LIST)
        return list(map(int, self._call.legal[: self._call.listed]))
