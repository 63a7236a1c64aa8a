"""Every price, payout and limit, for one player in one position. Nothing else reads `State.terms`."""

from balance._game.kernel.rules import EAST_RUNS, EAST_TOP, NORTH, SIDE_RUNS, Rules
from balance._game.kernel.state import State
from balance._native.compiler import inlined
from balance._native.lanes import LANES, Lanes, bits_of, load


@inlined
def token_cost(rules: Rules, state: State, player: int, token: int) -> int:
    return state.terms[player].token_costs[token]


@inlined
def token_costs(rules: Rules, state: State, player: int) -> Lanes:
    """One lane a token."""
    return load(state.terms[player].token_costs, 0)


@inlined
def least_token_cost(rules: Rules, state: State, player: int, tokens: int) -> int:
    """In a set of tokens; MAX_COST if it is empty."""
    return token_cost(rules, state, player, rules.cheapest_token[tokens])


@inlined
def affordable_tokens(rules: Rules, state: State, player: int) -> int:
    """The set of those in hand that the player has the gold for."""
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
    return state.terms[player].building_costs[kind]


@inlined
def building_costs(rules: Rules, state: State, player: int, first_kind: int) -> Lanes:
    """One lane a kind, from kind 0 or LANES on."""
    return load(state.terms[player].building_costs, first_kind)


@inlined
def affordable_kinds(rules: Rules, state: State, player: int) -> int:
    """The set of kinds whose cost the player holds, supply and compensation aside."""
    too_dear = bits_of(building_costs(rules, state, player, 0) > state.gold[player])
    if rules.kinds > LANES:
        too_dear |= bits_of(building_costs(rules, state, player, LANES) > state.gold[player]) << LANES
    return ~too_dear


@inlined
def wall_cost(rules: Rules, state: State, player: int, run: int) -> int:
    terms = state.terms[player]
    return terms.side_wall_cost if run < EAST_TOP else terms.east_wall_cost


@inlined
def walls_cost(rules: Rules, state: State, player: int, run: int, tiles: int) -> int:
    """Of the next few tiles of that run and its twin, together."""
    return tiles * wall_cost(rules, state, player, run)


@inlined
def affordable_runs(rules: Rules, state: State, player: int) -> int:
    """The set of runs whose next tile the player has the gold for, room aside."""
    side = SIDE_RUNS if state.gold[player] >= wall_cost(rules, state, player, NORTH) else 0
    east = EAST_RUNS if state.gold[player] >= wall_cost(rules, state, player, EAST_TOP) else 0
    return side | east


@inlined
def church_cost(rules: Rules, state: State, player: int) -> int:
    return state.terms[player].church_cost


@inlined
def church_tiles_cost(rules: Rules, state: State, player: int, tiles: int) -> int:
    """Of the next few, together."""
    return tiles * church_cost(rules, state, player)


@inlined
def builds_per_turn(rules: Rules, state: State, player: int) -> int:
    return state.terms[player].builds_per_turn


@inlined
def take_gold_payout(rules: Rules, state: State, player: int) -> int:
    """P4, before the bank's limit."""
    return state.terms[player].take_gold


@inlined
def bonus_gold_payout(rules: Rules, state: State, player: int) -> int:
    """X4, before the bank's limit."""
    return state.terms[player].bonus_gold


@inlined
def overbuild_price(rules: Rules, state: State, player: int) -> int:
    """B5: in influence of one colour, like the next three."""
    return state.terms[player].overbuild


@inlined
def any_row_price(rules: Rules, state: State, player: int) -> int:
    return state.terms[player].any_row


@inlined
def move_price(rules: Rules, state: State, player: int) -> int:
    return state.terms[player].move_permit


@inlined
def upgrade_price(rules: Rules, state: State, player: int) -> int:
    return state.terms[player].upgrade_permit


@inlined
def extra_permit_sets(rules: Rules, state: State, player: int) -> int:
    """X3: in sets of one card of each colour, like the next."""
    return state.terms[player].extra_permit_sets


@inlined
def bonus_gold_sets(rules: Rules, state: State, player: int) -> int:
    return state.terms[player].bonus_gold_sets


@inlined
def cards_per_cube(rules: Rules, state: State, player: int) -> int:
    """R5: for the player who discards."""
    return state.terms[player].cards_per_cube


@inlined
def loot_per_tower(rules: Rules, state: State, player: int) -> int:
    """R6: for the roller."""
    return state.terms[player].loot_per_tower
