"""The site maps: sums under every site of every shape, so that B1 to B5 are tested for a strip of sites at once."""

from balance._game.kernel.cards import longest_colour
from balance._game.kernel.prices import affordable_kinds, building_cost, overbuild_price
from balance._game.kernel.rules import NEUTRAL, Rules, Stencil
from balance._game.kernel.state import Sites, State
from balance._limits import MAX_PLAYERS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.either import either
from balance._native.lanes import (
    LANES,
    STRIP,
    WIDEST_STRIP,
    Strip,
    StripFlags,
    bits_of,
    excess,
    larger,
    load,
    load_strip,
    spread_strip,
    store,
    strip_flags,
    where,
)
from balance._native.squares import Squares, count, first, without_first

# Sites.bids and Sites.obstacles each pack several sums. No shape has more than 9 squares, so 4 bits hold a count.
COUNT_BITS = 4
COUNT_MASK = (1 << COUNT_BITS) - 1
EQUAL_BUILDING = 1
COVERED_SQUARE = 1 << COUNT_BITS
FORBIDDEN = COVERED_SQUARE << COUNT_BITS
MAX_STAKE = 15  # of one building


@inlined
def add_permit_to_maps(rules: Rules, state: State, player: int, token: int, square: int, sign: int) -> None:
    stencil, bids, fees = rules.permit_stencil, state.sites.bids, state.sites.fees[player]
    bid = sign * ((rules.token_value[token] << COUNT_BITS) + 1)
    for patch in range(stencil.patches):
        at = stencil.start[patch] + square
        changed = load(bids[player], at) + load(stencil.lanes[patch], 0) * bid
        store(bids[player], at, changed)
        store(bids[player + MAX_PLAYERS], at, changed)
    for patch in range(stencil.patches if rules.fees_differ else 0):
        at = stencil.start[patch] + square
        store(fees, at, load(fees, at) + load(stencil.lanes[patch], 0) * (sign * rules.token_fee[token]))


@inlined
def add_tile_to_maps(state: State, player: int, stencil: Stencil, site: int, sign: int, stake: int) -> None:
    obstacles, stakes, all_stakes = state.sites.obstacles, state.sites.stakes[player], state.sites.all_stakes
    if not stake:  # as for most huts
        for patch in range(stencil.patches):
            at = stencil.start[patch] + site
            store(obstacles, at, load(obstacles, at) + load(stencil.lanes[patch], 0) * sign)
        return
    for patch in range(stencil.patches):
        at, overlap = stencil.start[patch] + site, load(stencil.lanes[patch], 0)
        change = where(overlap > 0, sign * stake, 0)
        store(obstacles, at, load(obstacles, at) + overlap * sign)
        store(stakes, at, load(stakes, at) + change)
        store(all_stakes, at, load(all_stakes, at) + change)


@compiled
def forbid_square(rules: Rules, state: State, square: int) -> None:
    state.empty &= ~(Squares(1) << square)
    add_tile_to_maps(state, 0, rules.church_stencil, square, 1, 0)


@inlined
def bids_at(sites: Sites, player: int, at: int) -> tuple[Strip, Strip, Strip]:
    """The player's own bid, the rivals' bids summed, and by how much the highest of those passes the own value.

    That is above 0 where B3 fails, since in a tie, or with no own permit, the rival's count makes its bid higher.
    """
    own, one = load_strip(sites.bids[player], at), load_strip(sites.bids[player + 1], at)
    two, three = load_strip(sites.bids[player + 2], at), load_strip(sites.bids[player + 3], at)
    return own, one + two + three, excess(larger(larger(one, two), three), own & ~COUNT_MASK)


@inlined
def compensation_at(rules: Rules, sites: Sites, player: int, at: int, rivals: Strip) -> Strip:
    if not rules.fees_differ:
        return rivals >> COUNT_BITS
    fees = sites.fees
    return load_strip(fees[player ^ 1], at) + load_strip(fees[player ^ 2], at) + load_strip(fees[player ^ 3], at)


@inlined
def can_overbuild(rules: Rules, state: State) -> bool:
    return longest_colour(state, state.player) >= overbuild_price(rules, state, state.player)


@inlined
def kinds_in_supply(state: State, player: int) -> int:
    return state.stocked[player] | state.stocked[NEUTRAL]


@inlined
def placed_tokens(rules: Rules, state: State) -> int:
    return state.in_hand[state.player] ^ rules.all_tokens


@inlined
def kinds_near(rules: Rules, state: State, square: int) -> int:
    """B2 rules out most kinds at a glance: these have enough permits within reach of the square."""
    return rules.kinds_for_permits[count(state.permits & rules.neighbours[square])]


@inlined
def reach_of(rules: Rules, kind: int) -> int:
    """`Kind.reach`. The mask changes nothing, but tells the compiler that one wide strip always covers it."""
    return rules.kind[kind].reach & (WIDEST_STRIP - 1)


@inlined
def within_reach(rules: Rules, kind: int) -> StripFlags:
    """Of a strip from that far before a square: `Kind.window`, which narrow strips read whole."""
    return strip_flags(rules.kind[kind].window if STRIP > LANES else -1)


@inlined
def may_build(rules: Rules, state: State, kind: int, site: int, overbuilding: bool) -> StripFlags:
    """For the sites `within_reach` from `site` on, supply aside."""
    tile, player, at = rules.kind[kind], state.player, rules.kind[kind].origin + site
    own, rivals, outbid = bids_at(state.sites, player, at)  # B3
    fees = compensation_at(rules, state.sites, player, at, rivals)
    barring = -FORBIDDEN if overbuilding else -FORBIDDEN | COUNT_MASK
    blocking = load_strip(state.sites.obstacles, at) & barring  # B1, B5
    missing = excess(spread_strip(tile.permits), (own + rivals) & COUNT_MASK)  # B2
    is_paid = fees <= state.gold[player] - building_cost(rules, state, player, kind)  # B4
    return within_reach(rules, kind) & is_paid & ((blocking | missing | outbid) <= 0)


@inlined
def _kinds_with_room(rules: Rules, state: State) -> int:
    """These need no look at the maps: an own permit is enough, with an empty square or another own one beside it."""
    own = state.permits_of[state.player]
    free, down = state.empty | own, rules.columns & 15  # the mask only tells the compiler that the shift is short
    tall = (own & (free >> down)) | (free & (own >> down))
    wide = ((own & (free >> 1)) | (free & (own >> 1))) & rules.before_last_column
    kinds = rules.small_kinds
    return either(bool(tall), kinds[0], 0) | either(bool(wide), kinds[1], 0) | either(bool(own), kinds[2], 0)


@inlined
def _fitting(rules: Rules, state: State, kinds: int, square: int, overbuilding: bool) -> int:
    """Those that have a legal site around the square, and their twins."""
    found = 0
    while kinds:
        kind = lowest(kinds)
        kinds &= ~rules.kind[kind].twins
        site = square - reach_of(rules, kind)
        sites = bits_of(may_build(rules, state, kind, site, overbuilding))
        if reach_of(rules, kind) >= STRIP:
            sites |= bits_of(may_build(rules, state, kind, site + STRIP, overbuilding))
        found |= either(sites != 0, rules.kind[kind].twins, 0)
    return found


@compiled
def buildable_kinds(rules: Rules, state: State) -> int:
    """Every build needs an own permit, so only the sites around those are looked at.

    A few kinds are tested whatever the gold and the permits, since that is quicker than a wrong guess at the need.
    """
    player, overbuilding = state.player, can_overbuild(rules, state)
    wanted = kinds_in_supply(state, player) & affordable_kinds(rules, state, player, state.gold[player])
    found, tokens = _kinds_with_room(rules, state), placed_tokens(rules, state)
    others = wanted & ~found & ~rules.always_tested
    while tokens:
        square = state.permit_square[player, lowest(tokens)]
        tokens &= tokens - 1
        found |= _fitting(rules, state, rules.always_tested, square, overbuilding)
        if others:
            found |= _fitting(rules, state, others & kinds_near(rules, state, square), square, overbuilding)
    return found & wanted


@compiled
def open_sites(rules: Rules, state: State, kind: int, overbuilding: bool) -> Squares:
    """For a kind in `state.buildable`."""
    found, permits = Squares(0), state.permits_of[state.player]
    while permits:
        start = max(first(permits) - reach_of(rules, kind), 0)
        for site in range(start, first(permits) + 1, STRIP):
            found |= Squares(bits_of(may_build(rules, state, kind, site, overbuilding))) << site
        permits = without_first(permits)
    return found
