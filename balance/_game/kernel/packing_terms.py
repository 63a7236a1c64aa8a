"""A scenario's prices, payouts and limits, with the ladders (H2) and powers (H9) that change them, put into `Rules`."""

from operator import attrgetter

import numpy as np

from balance._game.kernel import rules as layout
from balance._game.kernel.counts import CHURCH_ITEM, WALL_ITEM
from balance._game.kernel.labels import KIND_ITEM
from balance._game.kernel.rules import NO_LIMIT, NO_TOKEN, Rules
from balance._game.scenario import Scenario, ladder
from balance._game.scenario.powers import adjusted_kind
from balance._limits import COLOURS, MAX_COST

_ALWAYS_TESTED = 2  # sets of twins
_TERM_OF_KEY = {
    "walls.side_cost": layout.SIDE_WALL_COST,
    "walls.east_cost": layout.EAST_WALL_COST,
    "church.cost": layout.CHURCH_COST,
    "game.builds_per_turn": layout.BUILDS_PER_TURN,
    "actions.take_gold": layout.TAKE_GOLD_PAYOUT,
    "actions.bonus_gold": layout.BONUS_GOLD_PAYOUT,
    "influence.overbuild": layout.OVERBUILD_PRICE,
    "influence.any_row": layout.ANY_ROW_PRICE,
    "influence.move_permit": layout.MOVE_PRICE,
    "influence.upgrade_permit": layout.UPGRADE_PRICE,
    "influence.extra_permit_sets": layout.EXTRA_PERMIT_SETS,
    "influence.bonus_gold_sets": layout.BONUS_GOLD_SETS,
    "pirates.cards_per_cube": layout.CARDS_PER_CUBE,
    "pirates.loot_per_tower": layout.LOOT_PER_TOWER,
    "hand.gold": layout.HAND_GOLD,
    "hand.influence": layout.HAND_INFLUENCE,
}


def pack_terms(rules: Rules, scenario: Scenario) -> None:
    """The kinds must be packed."""
    for term, value in _printed_terms(scenario).items():
        steps = ladder(NO_LIMIT if value is None else value)
        rules.ladders[term] = steps[-1]
        rules.ladders[term, : len(steps)] = steps
        rules.laddered |= (len(set(steps)) > 1) << term
    rules.powers, rules.changing = len(scenario.powers), rules.laddered
    for index, (written, power) in enumerate(zip(scenario.powers.values(), rules.power, strict=False)):
        _give_to(rules, scenario, written.holder, 1 << index)
        for key, amount in written.adjust.items():
            for term in _adjusted_terms(scenario, key):
                if rules.ladders[term, 0] != NO_LIMIT:  # no limit stays none
                    power.adjust[term] = amount
                    power.terms |= 1 << term
                    rules.adjusting[term] |= 1 << index
        rules.changing |= power.terms
        if written.when and written.gain:
            power.gain[:] = written.gain.gold, written.gain.influence
            rules.answering[_events(scenario, written.when)] |= 1 << index
    for index, kind in enumerate(rules.kind[: rules.kinds]):
        kind.changes_terms = bool(kind.powers or rules.laddered & (1 << (layout.BUILDING_COST + index)))
    rules.seats_differ = -1 if rules.changing else 0
    _pack_twins(rules)
    _pack_purses(rules)


def _pack_twins(rules: Rules) -> None:
    kinds = rules.kind[: rules.kinds]
    needs = [
        term if rules.changing >> term & 1 else (kind.shape, kind.permits, rules.ladders[term, 0])
        for term, kind in enumerate(kinds, layout.BUILDING_COST)
    ]
    for kind, own in zip(kinds, needs, strict=True):
        kind.twins = sum(1 << index for index, other in enumerate(needs) if other == own)
    for twins in list(dict.fromkeys(kind.twins for kind in kinds if kind.permits > 1 and kind.copies))[:_ALWAYS_TESTED]:
        rules.always_tested |= twins


def _pack_purses(rules: Rules) -> None:
    pays, purses = np.arange(MAX_COST + 1)[:, None] >= rules.ladders[:, 0], rules.record["purse"]
    purses["tokens"] = pays[:, layout.TOKEN_COST :][:, : rules.tokens] @ (1 << np.arange(rules.tokens))
    purses["kinds"] = pays[:, layout.BUILDING_COST :][:, : rules.kinds] @ (1 << np.arange(rules.kinds))
    purses["runs"] = pays[:, [layout.SIDE_WALL_COST, layout.EAST_WALL_COST]] @ [layout.SIDE_RUNS, layout.EAST_RUNS]


def _printed_terms(scenario: Scenario) -> dict[int, int | list[int] | None]:
    terms: dict[int, int | list[int] | None] = {layout.TOKEN_COST + NO_TOKEN: MAX_COST}
    terms.update(enumerate(scenario.permits.costs, layout.TOKEN_COST))
    terms.update(enumerate((tile.cost for tile in scenario.buildings.values()), layout.BUILDING_COST))
    for key, term in _TERM_OF_KEY.items():
        terms[term] = attrgetter(key)(scenario)
    return terms


def _adjusted_terms(scenario: Scenario, key: str) -> list[int]:
    if key == "permits.costs":
        return [layout.TOKEN_COST + token for token in range(len(scenario.permits.costs))]
    if kind := adjusted_kind(key):
        return [layout.BUILDING_COST + list(scenario.buildings).index(kind)]
    return [_TERM_OF_KEY[key]]


def _give_to(rules: Rules, scenario: Scenario, holder: str, powers: int) -> None:
    match holder.partition("."):
        case "seat", _, seat:
            rules.seat_powers[int(seat) - 1] |= powers
        case "colour", _, colour:
            rules.colour_powers[COLOURS.index(colour)] |= powers
        case "building", _, kind:
            rules.kind[list(scenario.buildings).index(kind)].powers |= powers
        case "first", _, _:
            rules.first_powers |= powers
        case "last", _, _:
            rules.last_powers |= powers
        case _:
            rules.seat_powers[:] |= powers


def _events(scenario: Scenario, when: str) -> list[int]:
    builds = {f"build.{kind}": item for item, kind in enumerate(scenario.buildings, KIND_ITEM)}
    builds |= {"build.wall": WALL_ITEM, "build.church": CHURCH_ITEM}
    if when == "build":
        return list(builds.values())
    return [(builds | {"turn": layout.TURN_EVENT, "permit": layout.PERMIT_EVENT})[when]]
