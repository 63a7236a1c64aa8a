"""Putting pieces on the board and taking them off, with every sum that follows from them."""

from balance._game.kernel.counts import Counts
from balance._game.kernel.powers import grant_powers
from balance._game.kernel.rules import BUILDING_COST, NEUTRAL, RESOURCES, Rules
from balance._game.kernel.sites import MAX_STAKE, add_permit_to_maps, add_tile_to_maps
from balance._game.kernel.state import State
from balance._game.kernel.terms import follow_ladder
from balance._limits import MAX_TILE_SIDE, MAX_TRADE_THRESHOLD
from balance._native.compiler import compiled, inlined, seldom
from balance._native.lanes import LANES, load, store, where
from balance._native.squares import Squares


@inlined
def footprint(rules: Rules, kind: int, site: int) -> Squares:
    return Squares(rules.kind[kind].footprint) << site


@inlined
def trade_points(rules: Rules, kind: int, site: int) -> int:
    return rules.points[rules.kind[kind].origin + site] + rules.kind[kind].trade


@inlined
def trade_cubes(rules: Rules, points: int) -> int:
    return rules.trade_cubes[min(points, MAX_TRADE_THRESHOLD)]


@inlined
def supply_of(rules: Rules, player: int, kind: int) -> int:
    return NEUTRAL if rules.kind[kind].is_neutral else player


@inlined
def next_player(rules: Rules, player: int) -> int:
    return player + 1 if player + 1 < rules.players else 0


@inlined
def put_permit(rules: Rules, state: State, counts: Counts, player: int, token: int, square: int) -> None:
    spot = Squares(1) << square
    state.permits |= spot
    state.permits_of[player] |= spot
    state.empty &= ~spot
    state.owner_at[square] = player
    state.token_at[square] = token
    state.permit_square[player, token] = square
    state.in_hand[player] &= ~(1 << token)
    add_permit_to_maps(rules, state, player, token, square, 1)
    counts.token_wait[token] -= state.turn


@inlined
def lift_permit(rules: Rules, state: State, counts: Counts, square: int, fate: int) -> None:
    player, token, spot = state.owner_at[square], state.token_at[square], Squares(1) << square
    state.permits &= ~spot
    state.permits_of[player] &= ~spot
    state.empty |= spot
    state.in_hand[player] |= 1 << token
    add_permit_to_maps(rules, state, player, token, square, -1)
    counts.token_wait[token] += state.turn
    counts.token_fates[token, fate] += 1


@inlined
def count_standing(rules: Rules, state: State, counts: Counts, kind: int, site: int, sign: int) -> None:
    """A building's life and income are the difference between two readings: sign 1 as it comes, and -1 as it goes."""
    tile, top = rules.kind[kind], rules.row_of[site]
    counts.kind_life[kind] -= sign * state.turn
    for row in range(MAX_TILE_SIDE):
        for resource in range(RESOURCES):
            counts.kind_paid[kind] -= sign * tile.row_income[row, resource] * state.notes.payments[resource, top + row]


@seldom
def _count_house_rules(rules: Rules, state: State, player: int, kind: int, site: int, sign: int) -> None:
    tile = rules.kind[kind]
    if tile.is_protected:  # H4
        add_tile_to_maps(state, player, rules.shape[tile.shape].protection, site, sign, 0)
    grant_powers(rules, state, player, tile.powers, sign)  # H9
    follow_ladder(rules, state, BUILDING_COST + kind)  # H2


@inlined
def _count_building(rules: Rules, state: State, counts: Counts, player: int, kind: int, site: int, sign: int) -> None:
    """Add all that a building gives its owner (R2, R5, B8), or with sign -1 take it away (B6)."""
    tile, top = rules.kind[kind], rules.row_of[site]
    for row in range(MAX_TILE_SIDE):
        for resource in range(RESOURCES):
            state.income[top + row, resource, player] += sign * tile.row_income[row, resource]
        state.row_cubes[player, top + row] += sign * tile.row_cubes[row]
    points, held = trade_points(rules, kind, site), state.trade[player]
    from_trade = trade_cubes(rules, held + sign * points) - trade_cubes(rules, held)
    state.trade[player] += sign * points
    state.cubes[player] += sign * tile.cubes + from_trade
    counts.events.trade_cube_won += max(from_trade, 0)
    counts.events.trade_cube_lost += max(-from_trade, 0)

    covered = footprint(rules, kind, site)
    state.built ^= covered
    state.empty ^= covered
    state.corners ^= Squares(1) << site
    if not tile.is_hut:
        supply = supply_of(rules, player, kind)
        state.supply[supply, kind] -= sign
        state.stocked[supply] = (state.stocked[supply] & ~(1 << kind)) | (int(state.supply[supply, kind] > 0) << kind)
        state.estate[player] ^= covered
    stake = min(tile.stake + 2 * points, MAX_STAKE)
    add_tile_to_maps(state, player, rules.shape[tile.shape].obstacles, site, sign, stake)
    count_standing(rules, state, counts, kind, site, sign)
    if tile.is_protected | tile.changes_terms:
        _count_house_rules(rules, state, player, kind, site, sign)


@compiled
def put_building(rules: Rules, state: State, counts: Counts, player: int, kind: int, site: int, is_build: bool) -> None:
    """Its squares must be empty."""
    for part in range(0, 2 * LANES, LANES):
        under, at = load(rules.shape[rules.kind[kind].shape].squares, part), site + part
        store(state.site_of, at, where(under > 0, site, load(state.site_of, at)))
        if not state.notes.is_brief:
            store(state.notes.built, at, load(state.notes.built, at) + under * int(is_build))
    state.kind_at[site] = kind
    state.owner_at[site] = player
    _count_building(rules, state, counts, player, kind, site, 1)


@compiled
def remove_building(rules: Rules, state: State, counts: Counts, site: int) -> None:
    player, kind = state.owner_at[site], state.kind_at[site]
    _count_building(rules, state, counts, player, kind, site, -1)
    state.homeless[player] |= rules.kind[kind].is_hut << kind
    counts.kind_removed[kind] += 1
    if state.notes.is_brief:
        return
    for part in range(0, 2 * LANES, LANES):
        under, at = load(rules.shape[rules.kind[kind].shape].squares, part), site + part
        store(state.notes.removed, at, load(state.notes.removed, at) + under)
