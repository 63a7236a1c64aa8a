"""The site maps: sums under every site of every shape, so that B1 to B5 are tested for 32 sites at once."""

from balance._kernel.cards import longest_colour
from balance._kernel.rules import CHURCH_STENCIL, MARGIN, NEUTRAL, STENCIL_SIZE, Rules
from balance._kernel.state import Sites, State
from balance._limits import MAX_COST, MAX_PLAYERS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.lanes import LANES, Flags, Lanes, bits_of, larger, load, smaller, store, where
from balance._native.squares import Squares, first

# Sites.bids and Sites.obstacles each pack several sums. No shape has more than 9 squares, so 4 bits hold a count.
COUNT_BITS = 4
COUNT_MASK = (1 << COUNT_BITS) - 1
EQUAL_BUILDING = 1 << COUNT_BITS
FORBIDDEN = EQUAL_BUILDING << COUNT_BITS
_SEAT_MASK = MAX_PLAYERS - 1


@inlined
def add_permit_to_maps(rules: Rules, state: State, player: int, token: int, square: int, sign: int) -> None:
    at = MARGIN + square - rules.reach
    bid = sign * ((rules.token_value[token] << COUNT_BITS) + 1)
    for shape in range(rules.built_shapes):
        covers = load(rules.shape[shape].covers, 0)
        bids = state.sites[shape].bids[player]
        store(bids, at, load(bids, at) + covers * bid)
        if rules.fees_differ:
            fees = state.sites[shape].fees[player]
            store(fees, at, load(fees, at) + covers * (sign * rules.token_fee[token]))


@inlined
def add_tile_to_maps(rules: Rules, state: State, player: int, stencil: int, site: int, sign: int, stake: int) -> None:
    """`stencil` is a building's shape, or CHURCH_STENCIL."""
    for shape in range(rules.built_shapes):
        obstacles, stakes = state.sites[shape].obstacles, state.sites[shape].stakes[player]
        for part in range(0, STENCIL_SIZE, LANES):
            at = MARGIN + site - rules.reach + part
            overlap = load(rules.shape[shape].stencils[stencil], part)
            store(obstacles, at, load(obstacles, at) + overlap * sign)
            store(stakes, at, load(stakes, at) + where(overlap > 0, sign * stake, 0))


@compiled
def forbid_square(rules: Rules, state: State, square: int) -> None:
    state.empty &= ~(Squares(1) << square)
    add_tile_to_maps(rules, state, 0, CHURCH_STENCIL, square, 1, 0)


@inlined
def bids_at(sites: Sites, player: int, at: int) -> tuple[Lanes, Lanes, Lanes]:
    """The player's own bid, the highest rival bid, and the rivals' bids summed."""
    left = load(sites.bids[player + 1 & _SEAT_MASK], at)
    facing = load(sites.bids[player + 2 & _SEAT_MASK], at)
    right = load(sites.bids[player + 3 & _SEAT_MASK], at)
    return load(sites.bids[player], at), larger(larger(left, facing), right), left + facing + right


@inlined
def value_lacking(own: Lanes, highest: Lanes) -> Lanes:
    """B3: how much more value would outbid every rival who is there."""
    return larger((highest >> COUNT_BITS) + smaller(highest, 1) - (own >> COUNT_BITS), 0)


@inlined
def compensation_at(rules: Rules, sites: Sites, player: int, at: int, rivals: Lanes) -> Lanes:
    if not rules.fees_differ:
        return rivals >> COUNT_BITS
    fees = load(sites.fees[player + 1 & _SEAT_MASK], at) + load(sites.fees[player + 2 & _SEAT_MASK], at)
    return fees + load(sites.fees[player + 3 & _SEAT_MASK], at)


@inlined
def obstacle_limit(rules: Rules, state: State) -> int:
    """B5: the active player can build where the obstacles stay below this."""
    return FORBIDDEN if longest_colour(state, state.player) >= rules.overbuild_price else EQUAL_BUILDING


@inlined
def block_start(rules: Rules, squares: Squares, earliest: int) -> int:
    """Where the next 32 sites should start, in order to take in all that cover the first of `squares`."""
    return max(first(squares) - rules.reach, earliest)


@inlined
def beyond_block(squares: Squares, start: int) -> Squares:
    """The squares that some site past this block covers."""
    return squares & (~Squares(0) << min(start + LANES, 127))


@inlined
def kinds_in_supply(state: State, player: int) -> int:
    return state.stocked[player] | state.stocked[NEUTRAL]


@inlined
def _may_build(rules: Rules, state: State, kind: int, at: int, limit: int) -> Flags:
    tile, player = rules.kind[kind], state.player
    sites = state.sites[tile.shape]
    own, highest, rivals = bids_at(sites, player, at)
    allowed = load(sites.obstacles, at) < limit  # B1, B5
    allowed &= (own + rivals & COUNT_MASK) >= tile.permits  # B2
    allowed &= (own > 0) & (value_lacking(own, highest) <= 0)  # B3
    return allowed & (compensation_at(rules, sites, player, at, rivals) <= state.gold[player] - tile.cost)  # B4


@inlined
def find_open_sites(rules: Rules, state: State) -> None:
    player = state.player
    state.buildable = 0
    kinds = kinds_in_supply(state, player) & rules.affordable_kinds[min(state.gold[player], MAX_COST)]
    if not state.permits_of[player]:
        return
    limit = obstacle_limit(rules, state)
    while kinds:
        kind = lowest(kinds)
        kinds &= kinds - 1
        found, permits, start = Squares(0), state.permits_of[player], 0
        while permits:
            start = block_start(rules, permits, start)
            found |= Squares(bits_of(_may_build(rules, state, kind, MARGIN + start, limit))) << start
            permits = beyond_block(permits, start)
            start += LANES
        state.open_sites[kind] = found
        state.buildable |= int(bool(found)) << kind
