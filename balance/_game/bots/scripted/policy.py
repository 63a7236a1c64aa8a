"""A bot script as tables, and the attitude that its priorities give it in a position."""

from typing import TYPE_CHECKING

import numpy as np

from balance._game.bots.scripts.vocabulary import FACTS, WEIGHTS
from balance._game.kernel.cards import influence_held
from balance._game.kernel.ending import rival_cubes
from balance._game.kernel.labels import ITEMS
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import State
from balance._limits import MAX_PRIORITIES
from balance._native.bits import has, lowest, size
from balance._native.compiler import compiled, inlined, seldom
from balance._native.struct import Struct, Table, as_table, copy_bytes, field, rare

GOLD_BITS = 4
GOLD = 1 << GOLD_BITS  # the worth of one gold
WEIGHT_BITS = 10  # weights are fixed-point numbers

if TYPE_CHECKING:

    class Weights(Struct):
        def __getattr__(self, name: str) -> int: ...

    class Facts(Struct):
        def __setattr__(self, name: str, value: object) -> None: ...

else:  # one field for each word of the vocabulary
    Weights = type("Weights", (Struct,), {name: field(np.int64) for name in WEIGHTS} | {"__module__": __name__})
    Facts = type("Facts", (Struct,), {name: field(np.int32) for name in FACTS} | {"__module__": __name__})
_FACT_COUNT = len(FACTS)


class Attitude(Struct):
    banned: int = field(np.int64)  # set of items; its low bits are a set of tokens
    likes: Table = field(np.int16, ITEMS)  # worth added to each item
    weights: Weights = field(Weights)


_ATTITUDE_BYTES = Attitude.dtype.itemsize


class Priority(Struct):
    low: Table = field(np.int32, len(FACTS))
    high: Table = field(np.int32, len(FACTS))
    changes: Attitude = field(Attitude)
    changed_weights: int = field(np.int64)  # set
    changed_likes: int = field(np.int64)  # set


class Policy(Struct):
    is_random: int = rare(np.uint8)
    budget: int = field(np.int32)
    denied_powers: int = field(np.uint16)  # set
    base: Attitude = field(Attitude)
    priorities: int = rare(np.uint8)
    priority: list[Priority] = field(Priority, MAX_PRIORITIES)


def fixed_point(weight: float) -> int:
    return round(weight * 2**WEIGHT_BITS)


@inlined
def worth(weight: int) -> int:
    """Of a weight that is in gold."""
    return (weight * GOLD) >> WEIGHT_BITS


@inlined
def weighted(amount: int, weight: int) -> int:
    return (amount * weight) >> WEIGHT_BITS


@inlined
def _read_facts(rules: Rules, state: State, facts: Facts) -> None:
    player = state.actor
    facts.round = (state.turn - 1) // rules.players + 1
    facts.seat = player + 1
    facts.players = rules.players
    facts.cubes = state.cubes[player]
    facts.rival_cubes = rival_cubes(state, player)
    facts.lead = state.cubes[player] - rival_cubes(state, player)
    facts.gold = state.gold[player]
    facts.influence = influence_held(state, player)
    facts.trade = state.trade[player]
    facts.permits = rules.tokens - size(state.in_hand[player])
    facts.walls = state.walls[player]


@compiled
def _apply_priority(priority: Priority, attitude: Attitude) -> None:
    attitude.banned |= priority.changes.banned
    weights, likes = priority.changed_weights, priority.changed_likes
    while weights:
        as_table(attitude.weights)[lowest(weights)] = as_table(priority.changes.weights)[lowest(weights)]
        weights &= weights - 1
    while likes:
        attitude.likes[lowest(likes)] = priority.changes.likes[lowest(likes)]
        likes &= likes - 1


@inlined
def copy_attitude(target: Attitude, source: Attitude) -> None:
    copy_bytes(target, source, _ATTITUDE_BYTES)


@seldom
def priorities_applying(rules: Rules, policy: Policy, state: State, scratch: Facts) -> int:
    _read_facts(rules, state, scratch)
    facts, applying = as_table(scratch), 0
    for index in range(policy.priorities):
        priority, holds = policy.priority[index], True
        for fact in range(_FACT_COUNT):
            holds &= (priority.low[fact] <= facts[fact]) & (facts[fact] <= priority.high[fact])
        applying |= int(holds) << index
    return applying


@seldom
def take_attitude(policy: Policy, attitude: Attitude, applying: int) -> None:
    copy_attitude(attitude, policy.base)
    for index in range(policy.priorities - 1, -1, -1):  # the earliest is applied last, and so wins
        if has(applying, index):
            _apply_priority(policy.priority[index], attitude)
