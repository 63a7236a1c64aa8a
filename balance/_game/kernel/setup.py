"""The start of a game (S1 to S3)."""

from balance._game.kernel.board import put_building, supply_of
from balance._game.kernel.cards import draw_influence, receive_gold
from balance._game.kernel.chance import any_member, below, seed_streams
from balance._game.kernel.counts import FOR_START, Counts
from balance._game.kernel.powers import seat_players
from balance._game.kernel.rules import MAP_SIZE, NOBODY, NOWHERE, SIDE_RUNS, TERMS, Rules
from balance._game.kernel.sites import forbid_square
from balance._game.kernel.state import ROLLING, SETUP_STREAM, Sites, State
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, MAX_PLAYERS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.lanes import STRIP, load_strip, spread_strip, store
from balance._native.struct import copy_bytes, copy_entries

_BEFORE_SITES = State.fields["sites"].offset


@inlined
def copy_bids(rules: Rules, to: Sites, sites: Sites, player: int) -> None:
    """To both of the player's maps."""
    copy_entries(to.bids[player], sites.bids[player], rules.map_size)
    copy_entries(to.bids[player + MAX_PLAYERS], sites.bids[player], rules.map_size)


@compiled
def copy_state(rules: Rules, target: State, source: State) -> None:
    """Only the part that these rules use, which keeps the rest out of the processor's cache."""
    copy_bytes(target, source, _BEFORE_SITES)
    to, sites, size = target.sites, source.sites, rules.map_size
    copy_entries(to.obstacles, sites.obstacles, size)
    copy_entries(to.all_stakes, sites.all_stakes, size)
    for player in range(rules.players):
        copy_bids(rules, to, sites, player)
        copy_entries(to.stakes[player], sites.stakes[player], size)
        copy_entries(to.fees[player], sites.fees[player], size if rules.fees_differ else 0)


@inlined
def _copy_cleared(rules: Rules, state: State, cleared: State) -> None:
    """Like `copy_state`, but the maps that are all 0 need not be read."""
    copy_bytes(state, cleared, _BEFORE_SITES)
    sites, nothing = state.sites, spread_strip(0)
    for at in range(0, rules.map_size, STRIP):
        store(sites.obstacles, at, load_strip(cleared.sites.obstacles, at))
        store(sites.all_stakes, at, nothing)
        for player in range(MAX_PLAYERS):
            store(sites.bids[player], at, nothing)
            store(sites.bids[player + MAX_PLAYERS], at, nothing)
            store(sites.stakes[player], at, nothing)
            if rules.fees_differ:
                store(sites.fees[player], at, nothing)


@compiled
def clear_table(rules: Rules, state: State) -> None:
    """Turn an all-zero state into an empty city, with every card and piece in its supply."""
    state.phase = ROLLING
    state.turn = 1
    state.winner = state.church_founder = state.first = state.last = NOBODY
    state.ship = NOWHERE
    state.bank = rules.bank_gold
    for colour in range(INFLUENCE_COLOURS):
        state.deck[colour] = rules.influence_per_colour
    for tile in range(CHURCH_TILES):
        state.church_stack[tile] = tile
    state.church_first = CHURCH_TILES
    for player in range(rules.players):
        state.cubes[player] = rules.start_cubes[player]
        for term in range(TERMS):
            state.terms[player, term] = rules.ladders[term, 0]
        state.in_hand[player] = rules.all_tokens
        for kind in range(rules.kinds):
            state.supply[supply_of(rules, player, kind), kind] = rules.kind[kind].copies
            state.stocked[supply_of(rules, player, kind)] |= int(rules.kind[kind].copies > 0) << kind
    state.full_runs = 0 if rules.side_spaces else SIDE_RUNS
    state.empty = rules.city
    copy_entries(state.sites.obstacles, rules.open_ground, MAP_SIZE)
    forbid_square(rules, state, rules.church_site)


@compiled
def shuffle_church(state: State, stream: int, start: int, end: int) -> None:
    stack = state.church_stack
    for position in range(start + 1, end):
        other = start + below(state, stream, position - start + 1)
        stack[position], stack[other] = stack[other], stack[position]


@compiled
def start_game(rules: Rules, cleared: State, state: State, counts: Counts, seed: int, game: int) -> None:
    _copy_cleared(rules, state, cleared)
    seed_streams(state, seed, game)
    shuffle_church(state, SETUP_STREAM, 0, CHURCH_TILES)
    colours = (1 << MAX_PLAYERS) - 1
    for player in range(rules.players):
        colour = any_member(state, SETUP_STREAM, colours) if rules.colours[0] == NOBODY else rules.colours[player]
        colours &= ~(1 << colour)
        state.colour[player] = colour
        huts = rules.huts
        while huts:
            put_building(rules, state, counts, player, lowest(huts), rules.hut_site[colour, lowest(huts)], False)
            huts &= huts - 1
        receive_gold(state, counts, player, rules.start_gold[player], FOR_START)
        draw_influence(state, counts, player, rules.start_influence[player], FOR_START)
    if rules.powers:
        seat_players(rules, state)
