"""All that the expert can see, as tables of rows. These say what there is to notice, and never what it is worth.

Stored networks rest on this layout. A value past the end of an axis counts as that end.
"""

import math
from typing import NamedTuple

KIND_SLOTS = 32  # a network learns about a kind of building in a slot of its own, and likewise about a power
POWER_SLOTS = 16
TOP_BID = 4  # token values are scaled so that the highest is this


class Lookup(NamedTuple):
    first: int  # its first row
    a: int  # the lengths of its axes
    b: int
    c: int
    d: int


class Axis(NamedTuple):
    length: int
    is_ordered: bool  # so that teaching can carry what it learns of one value over to the next


AXES: dict[Lookup, dict[str, Axis]] = {}


def _lookup(**axes: int | Axis) -> Lookup:
    named = {name: axis if isinstance(axis, Axis) else Axis(axis, True) for name, axis in axes.items()}
    lengths = [axis.length for axis in named.values()]
    lookup = Lookup(sum(math.prod(earlier[1:]) for earlier in AXES), *lengths, *[1] * (4 - len(lengths)))
    AXES[lookup] = named
    return lookup


def _one_of(count: int) -> Axis:
    return Axis(count, False)


_KIND = _one_of(KIND_SLOTS)

# A project. `steps` are the permits that it still needs, and `cubes` those that it would gain.
TILE = _lookup(kind=_KIND, church_risk=3, roll_chance=7)
CLAIM = _lookup(missing=3, lead=_one_of(9), vacant=3, bid=6)
GAIN = _lookup(steps=3, cubes=4, points=4, price=10)
RUIN = _lookup(steps_and_overbuild=_one_of(6), own_stake=4, rival_stake=6, compensation=3)
PROJECT_ROWS = 4

# A player's best projects. A `gain` is 0 for none, or 1 more than its cubes; `spare` is the gold that would be left.
READY = _lookup(gain_now=5, gain_soon=5, to_go=5, is_building=2)
READY_PRICE = _lookup(gain=5, spare=12, is_building=2, by_gold=3)
NEXT_STEP = _lookup(gain=5, spare=12, access=_one_of(4))
NEXT_ROLL = _lookup(gain=5, roll_chance=8, to_go=4)
PLAN_ROWS = 4

# A player's means. `to_go` is the cubes that it lacks, and `wait` the turns until its own.
PURSE = _lookup(gold=21, to_go=6)
BANK = _lookup(left=6, gold=6)
CARDS = _lookup(held=12)
HAND = _lookup(longest=6, middle=4, shortest=3)
TURN = _lookup(players=3, wait=4, step=_one_of(5), to_go=4)
TOKENS = _lookup(best_bid=6, least_cost=6, affordable=4)
PLACED = _lookup(first_two=_one_of(4), second_two=_one_of(4), third_two=_one_of(4), last_two=_one_of(4))
TOWER_PRICE = _lookup(tiles=_one_of(4), spare=10, to_go=3)
CHURCH_PRICE = _lookup(is_open=2, spare=16, to_go=4)
THREAT = _lookup(permits=3, squares=5, wait=4)
MEANS_ROWS = 9
LAST_ROUND = _lookup(lead=9, has_turn=2, gold=8)

# A player's standing, which only builds change. `stage` is half the leader's `to_go`.
RACE = _lookup(to_go=13, rival_to_go=13)
GOLD_YIELD = _lookup(cards_a_round=24, stage=6)
INFLUENCE_YIELD = _lookup(cards_a_round=24, stage=6)
TRADE = _lookup(to_next_cube=4, over_last_cube=3, cubes=6)
WALL_ROOM = _lookup(tiles=_one_of(4), side_room=8, east_room=5)
WALLS = _lookup(built=10, stage=6)
CHURCH_RISK = _lookup(squares=5, laid=10)
PIRATES = _lookup(cubes_in_a_row=5, towers=4)
HOLDING = _lookup(kind=_KIND, church_risk=3, points=4)
POWER = _lookup(power=_one_of(POWER_SLOTS), copies=2, stage=3)

# The table, the same for every player.
SUPPLY = _lookup(kind=_KIND, left=6)
ROOM = _lookup(players=3, free_squares=14)

# The rules, the same all game.
TOKEN_COST = _lookup(token=_one_of(8), cost=10)
TOKEN_FEE = _lookup(token=_one_of(8), fee=8)
KIND_COST = _lookup(kind=_KIND, cost=12)
SETTING = _lookup(setting=_one_of(24), value=16)

FIRST_RULE_ROW = TOKEN_COST.first
ROW_COUNT = SETTING.first + SETTING.a * SETTING.b
