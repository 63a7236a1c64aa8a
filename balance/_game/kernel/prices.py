"""Every price, payout and limit, for one player in one position. terms.py keeps them up to date."""

from balance._game.kernel import rules as layout
from balance._game.kernel.rules import EAST_RUNS, EAST_TOP, NORTH, SIDE_RUNS, Purse, Rules
from balance._game.kernel.state import State
from balance._game.kernel.terms import cost_of_climbing
from balance._limits import MAX_COST
from balance._native.bits import has
from balance._native.compiler import inlined
from balance._native.lanes import LANES, Lanes, bits_of, load


@inlined
def _row(rules: Rules, player: int) -> int:
    """Where nothing changes the terms, all players read the same row, whose place the compiler then knows."""
    return player & rules.seats_differ


@inlined
def _purse(rules: Rules, gold: int) -> Purse:
    return rules.purse[min(gold, MAX_COST)]


@inlined
def token_cost(rules: Rules, state: State, player: int, token: int) -> int:
    return state.terms[_row(rules, player), layout.TOKEN_COST + token]


@inlined
def token_costs(rules: Rules, state: State, player: int) -> Lanes:
    """One lane a token. The lanes after those mean nothing."""
    return load(state.terms[_row(rules, player)], layout.TOKEN_COST)


@inlined
def least_token_cost(rules: Rules, state: State, player: int, tokens: int) -> int:
    """In a set of tokens; MAX_COST if it is empty."""
    return token_cost(rules, state, player, rules.cheapest_token[tokens])


@inlined
def affordable_tokens(rules: Rules, state: State, player: int) -> int:
    """The set of those in hand that the player has the gold for."""
    if not rules.changing:
        return state.in_hand[player] & _purse(rules, state.gold[player]).tokens
    return state.in_hand[player] & ~bits_of(token_costs(rules, state, player) > state.gold[player])


@inlined
def upgrade_cost(rules: Rules, state: State, player: int, old: int, new: int) -> int:
    """X2: the gold."""
    return max(token_cost(rules, state, player, new) - token_cost(rules, state, player, old), 0)


@inlined
def token_fee(rules: Rules, token: int) -> int:
    """B4: the compensation for a permit, which is the same for everyone all game."""
    return rules.token_fee[token]


@inlined
def building_cost(rules: Rules, state: State, player: int, kind: int) -> int:
    """B4: what the bank gets. `building.build_price` adds a site's compensation."""
    return state.terms[_row(rules, player), layout.BUILDING_COST + kind]


@inlined
def building_costs(rules: Rules, state: State, player: int, first_kind: int) -> Lanes:
    """One lane a kind, from kind 0 or LANES on."""
    return load(state.terms[_row(rules, player)], layout.BUILDING_COST + first_kind)


@inlined
def affordable_kinds(rules: Rules, state: State, player: int, gold: int) -> int:
    """The set of kinds that would cost the player no more than that, supply and compensation aside."""
    if not rules.changing:
        return _purse(rules, gold).kinds
    too_dear = bits_of(building_costs(rules, state, player, 0) > gold)
    if rules.many_kinds:
        too_dear |= bits_of(building_costs(rules, state, player, LANES) > gold) << LANES
    return ~too_dear


@inlined
def _cost_of_next(rules: Rules, state: State, player: int, term: int, tiles: int) -> int:
    if has(rules.laddered, term) and tiles > 1:
        return cost_of_climbing(rules, state, player, term, tiles)
    return tiles * state.terms[_row(rules, player), term]


@inlined
def wall_term(run: int) -> int:
    return layout.SIDE_WALL_COST if run < EAST_TOP else layout.EAST_WALL_COST


@inlined
def wall_cost(rules: Rules, state: State, player: int, run: int) -> int:
    return state.terms[_row(rules, player), wall_term(run)]


@inlined
def walls_cost(rules: Rules, state: State, player: int, run: int, tiles: int) -> int:
    """Of the next few tiles of that run and its twin, together."""
    return _cost_of_next(rules, state, player, wall_term(run), tiles)


@inlined
def affordable_runs(rules: Rules, state: State, player: int) -> int:
    """The set of runs whose next tile the player has the gold for, room aside."""
    if not rules.changing:
        return _purse(rules, state.gold[player]).runs
    side = SIDE_RUNS if state.gold[player] >= wall_cost(rules, state, player, NORTH) else 0
    east = EAST_RUNS if state.gold[player] >= wall_cost(rules, state, player, EAST_TOP) else 0
    return side | east


@inlined
def church_cost(rules: Rules, state: State, player: int) -> int:
    return state.terms[_row(rules, player), layout.CHURCH_COST]


@inlined
def church_tiles_cost(rules: Rules, state: State, player: int, tiles: int) -> int:
    """Of the next few, together."""
    return _cost_of_next(rules, state, player, layout.CHURCH_COST, tiles)


@inlined
def builds_per_turn(rules: Rules, state: State, player: int) -> int:
    return state.terms[_row(rules, player), layout.BUILDS_PER_TURN]


@inlined
def take_gold_payout(rules: Rules, state: State, player: int) -> int:
    """P4, before the bank's limit."""
    return state.terms[_row(rules, player), layout.TAKE_GOLD_PAYOUT]


@inlined
def bonus_gold_payout(rules: Rules, state: State, player: int) -> int:
    """X4, before the bank's limit."""
    return state.terms[_row(rules, player), layout.BONUS_GOLD_PAYOUT]


@inlined
def overbuild_price(rules: Rules, state: State, player: int) -> int:
    """B5: in influence of one colour, like the next three."""
    return state.terms[_row(rules, player), layout.OVERBUILD_PRICE]


@inlined
def any_row_price(rules: Rules, state: State, player: int) -> int:
    return state.terms[_row(rules, player), layout.ANY_ROW_PRICE]


@inlined
def move_price(rules: Rules, state: State, player: int) -> int:
    return state.terms[_row(rules, player), layout.MOVE_PRICE]


@inlined
def upgrade_price(rules: Rules, state: State, player: int) -> int:
    return state.terms[_row(rules, player), layout.UPGRADE_PRICE]


@inlined
def extra_permit_sets(rules: Rules, state: State, player: int) -> int:
    """X3: in sets of one card of each colour, like the next."""
    return state.terms[_row(rules, player), layout.EXTRA_PERMIT_SETS]


@inlined
def bonus_gold_sets(rules: Rules, state: State, player: int) -> int:
    return state.terms[_row(rules, player), layout.BONUS_GOLD_SETS]


@inlined
def cards_per_cube(rules: Rules, state: State, player: int) -> int:
    """R5: for the player who discards."""
    return state.terms[_row(rules, player), layout.CARDS_PER_CUBE]


@inlined
def loot_per_tower(rules: Rules, state: State, player: int) -> int:
    """R6: for the roller."""
    return state.terms[_row(rules, player), layout.LOOT_PER_TOWER]


@inlined
def hand_gold_limit(rules: Rules, state: State, player: int) -> int:
    """H7, like the next. Without a limit, more than there are cards."""
    return state.terms[_row(rules, player), layout.HAND_GOLD] if rules.limits_hands else layout.NO_LIMIT


@inlined
def gold_within_limit(rules: Rules, state: State, player: int, gold: int) -> int:
    return min(gold, hand_gold_limit(rules, state, player)) if rules.limits_hands else gold


@inlined
def hand_influence_limit(rules: Rules, state: State, player: int) -> int:
    return state.terms[_row(rules, player), layout.HAND_INFLUENCE]
