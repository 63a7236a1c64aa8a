"""A bot script as tables, and the stance that its priorities give it in a position."""

from typing import TYPE_CHECKING

import numpy as np

from balance._kernel.cards import influence_held
from balance._kernel.labels import ITEMS
from balance._kernel.rules import Rules
from balance._kernel.state import State
from balance._limits import MAX_PLAYERS, MAX_PRIORITIES
from balance._native.bits import has, lowest, size
from balance._native.compiler import compiled, inlined
from balance._native.struct import Struct, Table, as_table, copy_bytes, field
from balance._scripts.vocabulary import FACTS, WEIGHTS

GOLD = 16  # the worth of one gold
ENGINES = ("random", "scripted", "search")
RANDOM, SCRIPTED, SEARCH = range(len(ENGINES))

if TYPE_CHECKING:

    class Weights(Struct):
        def __getattr__(self, name: str) -> float: ...

    class Facts(Struct):
        def __setattr__(self, name: str, value: object) -> None: ...

else:  # one field for each word of the vocabulary
    Weights = type("Weights", (Struct,), {name: field(np.float64) for name in WEIGHTS} | {"__module__": __name__})
    Facts = type("Facts", (Struct,), {name: field(np.int32) for name in FACTS} | {"__module__": __name__})
_FACT_COUNT = len(FACTS)


class Stance(Struct):
    weights: Weights = field(Weights)
    likes: Table = field(np.int32, ITEMS)  # worth added to each item
    banned: int = field(np.int64)  # set of items; its low bits are a set of tokens


class Priority(Struct):
    low: Table = field(np.int32, len(FACTS))
    high: Table = field(np.int32, len(FACTS))
    changes: Stance = field(Stance)
    changed_weights: int = field(np.int64)  # set
    changed_likes: int = field(np.int64)  # set


class Policy(Struct):
    engine: int = field(np.uint8)
    budget: int = field(np.int32)
    base: Stance = field(Stance)
    priorities: int = field(np.uint8)
    priority: list[Priority] = field(Priority, MAX_PRIORITIES)


class Temper(Struct):
    """One seat's stance, kept until other priorities apply."""

    applying: int = field(np.int64)  # set of priorities; -1 at the start of a game
    facts: Facts = field(Facts)
    stance: Stance = field(Stance)


@inlined
def rival_cubes(state: State, player: int) -> int:
    most = 0
    for rival in range(MAX_PLAYERS):
        most = max(most, 0 if rival == player else state.cubes[rival])
    return most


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
def _apply_priority(priority: Priority, stance: Stance) -> None:
    stance.banned |= priority.changes.banned
    weights, likes = priority.changed_weights, priority.changed_likes
    while weights:
        as_table(stance.weights)[lowest(weights)] = as_table(priority.changes.weights)[lowest(weights)]
        weights &= weights - 1
    while likes:
        stance.likes[lowest(likes)] = priority.changes.likes[lowest(likes)]
        likes &= likes - 1


_STANCE_BYTES = Stance.dtype.itemsize


@inlined
def copy_stance(target: Stance, source: Stance) -> None:
    copy_bytes(target, source, _STANCE_BYTES)


@compiled
def _refresh(rules: Rules, policy: Policy, state: State, temper: Temper) -> None:
    _read_facts(rules, state, temper.facts)
    facts, applying = as_table(temper.facts), 0
    for index in range(policy.priorities):
        priority, holds = policy.priority[index], True
        for fact in range(_FACT_COUNT):
            holds &= (priority.low[fact] <= facts[fact]) & (facts[fact] <= priority.high[fact])
        applying |= int(holds) << index
    if applying != temper.applying:
        temper.applying = applying
        copy_stance(temper.stance, policy.base)
        for index in range(policy.priorities - 1, -1, -1):  # the earliest is applied last, and so wins
            if has(applying, index):
                _apply_priority(policy.priority[index], temper.stance)


@inlined
def stance_now(rules: Rules, policy: Policy, state: State, temper: Temper) -> Stance:
    if not policy.priorities:
        return policy.base
    _refresh(rules, policy, state, temper)
    return temper.stance
