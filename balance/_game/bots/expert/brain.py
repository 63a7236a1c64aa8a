"""All that an expert works with while it decides."""

import numpy as np

from balance._game.bots.expert.judging import Judge
from balance._game.bots.expert.network import Network
from balance._game.bots.expert.projects import Prospect
from balance._game.bots.expert.terrain import Terrain
from balance._game.bots.networks import NETWORKS
from balance._game.kernel.counts import Counts
from balance._game.kernel.state import State
from balance._limits import MAX_BUILDS_PER_TURN
from balance._native.compiler import inlined
from balance._native.squares import Squares
from balance._native.struct import Struct, Table, field

MAX_LISTED = 256
SHORTLIST = 4
EVERY_PART = -1
DEPTH = MAX_BUILDS_PER_TURN + 2  # of a search for a win. Powers can allow more builds than it looks ahead


class MoveList(Struct):
    count: int = field(np.int64)
    next: int = field(np.int64)
    moves: Table = field(np.int32, MAX_LISTED)
    promise: Table = field(np.int32, MAX_LISTED)


class Brain(Struct):
    in_turn: int = field(np.int64)  # how many of the networks take turns, game by game
    playing: int = field(np.int64)  # which of them
    is_primed: int = field(np.int64)  # whether the judge has seen `world` with that network
    stale_parts: int = field(np.int64)  # in which the first trial differs from it: see `parts_changed`
    stale_permits: Squares = field(Squares)  # and the squares whose permits do
    is_learning: int = field(np.int64)  # then it tries more moves, or it would never learn the worth of those it doubts
    are_permits_dear: int = field(np.int64)  # none is free: each move then matters more, and fewer are skipped
    noise: int = field(np.int64)  # the most that chance adds to a move's value, so that teaching sees other moves too
    novelties: int = field(np.int64)  # set of kinds that teaching wants to see built
    curious: int = field(np.int64)  # by this seat
    curiosity: int = field(np.int64)  # which adds so much to their value
    luck: int = field(np.int64)  # its random stream
    banned: int = field(np.int64)  # set of items
    best_move: int = field(np.int64)
    best_value: int = field(np.int64)
    best_score: int = field(np.int64)  # the actor's own, after that move
    shortlist: Table = field(np.int64, SHORTLIST)  # squares with their promise, the highest first: see placing.py
    judge: Judge = field(Judge)
    terrain: Terrain = field(Terrain)
    counts: Counts = field(Counts)  # for the kernel to be given: the expert is compiled not to count
    world: State = field(State)  # the position, with all that is hidden made up
    trials: list[State] = field(State, DEPTH)
    builds: list[MoveList] = field(MoveList, DEPTH)
    glimpsed: Prospect = field(Prospect)
    networks: list[Network] = field(Network, NETWORKS)


@inlined
def network_of(brain: Brain) -> Network:
    return brain.networks[brain.playing]


@inlined
def is_thorough(brain: Brain) -> bool:
    return bool(brain.is_learning | brain.are_permits_dear)


@inlined
def widened(brain: Brain, margin: int) -> int:
    """A margin within which a move is near enough to the best for others like it to be tried."""
    return margin << int(is_thorough(brain))
