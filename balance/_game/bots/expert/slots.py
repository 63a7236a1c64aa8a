"""Where a network keeps what it has learnt about each kind of building and each power. Names play no part."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from balance._game.bots.expert import lookups
from balance._game.bots.expert.lookups import KIND_SLOTS, POWER_SLOTS
from balance._game.bots.expert.network import Network, packed, unpacked
from balance._game.bots.networks import Networks, Traits
from balance._game.kernel.rules import Rules

_BLANK_POWER = POWER_SLOTS - 1  # for those that a network has no slot for
_BY_KIND = (lookups.TILE, lookups.HOLDING, lookups.SUPPLY, lookups.KIND_COST)
_IMPORTANCE = (2, 2, 3, 6, 2, 2, 2, 1, 1, 1, 0)  # of each of a kind's traits, in finding the most alike


def kind_traits(rules: Rules) -> dict[int, Traits]:
    """For each kind that can be built. The last trait tells apart those that agree in all the others."""
    found: dict[int, Traits] = {}
    for kind, tile in enumerate(rules.kind[: rules.kinds]):
        if not tile.is_hut:
            traits = (tile.width, tile.height, tile.permits, tile.cubes, *tile.income.tolist())
            traits += (tile.is_neutral, tile.is_protected, tile.trade, int(tile.powers != 0))
            found[kind] = (*traits, sum(other[:-1] == traits for other in found.values()))
    return found


def power_traits(rules: Rules) -> list[Traits]:
    """What each power pays, when, and what it adjusts."""
    found = []
    for index, power in enumerate(rules.power[: rules.powers]):
        events, terms = np.flatnonzero(rules.answering >> index & 1), np.flatnonzero(power.adjust)
        found.append(tuple(np.concatenate([power.gain, [len(events)], events, terms, power.adjust[terms]]).tolist()))
    return found


def _most_alike(known: Sequence[Traits], traits: Traits) -> int:
    def distance(slot: int) -> tuple[bool, int]:
        apart = zip(_IMPORTANCE, known[slot], traits, strict=False)
        return known[slot] != traits, sum(weight * abs(one - other) for weight, one, other in apart)

    return min(range(min(len(known), KIND_SLOTS)), key=distance, default=0)


def slots_for(networks: Networks, rules: Rules) -> tuple[list[int], list[int]]:
    """By kind and by power. A kind that the networks never met is taken for the one most like it."""
    kinds, powers = kind_traits(rules), networks.powers[:_BLANK_POWER]
    by_kind = [_most_alike(networks.kinds, kinds[kind]) if kind in kinds else 0 for kind in range(rules.kinds)]
    return by_kind, [powers.index(traits) if traits in powers else _BLANK_POWER for traits in power_traits(rules)]


def novelties(networks: Networks, rules: Rules) -> int:
    """The set of kinds that they never met."""
    return sum(1 << kind for kind, traits in kind_traits(rules).items() if traits not in networks.kinds)


def _slot_rows(network: Network, lookup: lookups.Lookup, slot: int) -> np.ndarray:
    length = lookup.b * lookup.c * lookup.d
    return network.rows[lookup.first + slot * length : lookup.first + (slot + 1) * length]


def with_room_for(networks: Networks, rule_sets: Sequence[Rules]) -> Networks:
    """Each new kind gets a slot while they last, which starts as a copy of the most alike. Play stays as it was."""
    kinds = dict.fromkeys([*networks.kinds, *(traits for rules in rule_sets for traits in kind_traits(rules).values())])
    powers = dict.fromkeys([*networks.powers, *(traits for rules in rule_sets for traits in power_traits(rules))])
    slots, weights = tuple(kinds)[:KIND_SLOTS], []
    for network in (unpacked(weights).copy() for weights in networks.weights):
        for slot in range(len(networks.kinds), len(slots)):
            for lookup in _BY_KIND:
                model = _slot_rows(network, lookup, _most_alike(networks.kinds, slots[slot]))
                _slot_rows(network, lookup, slot)[:] = model
        weights.append(packed(network))
    return replace(networks, weights=tuple(weights), kinds=slots, powers=tuple(powers)[:_BLANK_POWER])


def rows_in_use(networks: Networks) -> np.ndarray:
    """All but those of empty slots."""
    used = np.ones(lookups.ROW_COUNT, bool)
    for lookup, taken in (*((lookup, networks.kinds) for lookup in _BY_KIND), (lookups.POWER, networks.powers)):
        length = lookup.b * lookup.c * lookup.d
        used[lookup.first + len(taken) * length : lookup.first + lookup.a * length] = False
    return np.flatnonzero(used)
