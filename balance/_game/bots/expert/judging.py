"""From a position to each player's score. The judge keeps one position, and mends only what a move changes."""

import numpy as np

from balance._game.bots.expert.means import (
    Means,
    is_a_threat,
    means_total,
    note_means,
    note_plans,
    note_seat,
    plans_total,
)
from balance._game.bots.expert.network import Network, RowList, chance_of, joint_score, score_of, summed
from balance._game.bots.expert.projects import (
    Offer,
    Plans,
    Prospect,
    clear_plans,
    find_projects,
    join_plans,
    make_offer,
)
from balance._game.bots.expert.standing import Estate, Standing, note_estate, note_standing, note_table
from balance._game.bots.expert.terrain import Terrain
from balance._game.kernel.rules import Rules
from balance._game.kernel.sites import kinds_in_supply
from balance._game.kernel.state import State
from balance._limits import MAX_PLAYERS, MAX_TOKENS
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined
from balance._native.either import either
from balance._native.squares import Squares
from balance._native.struct import Struct, Table, are_equal, field
from balance._native.wide import WIDTH, Wide, filled, keep, whole

KEPT, TRIED = 0, MAX_PLAYERS  # where the views start: of the position that the judge keeps, and of one after a move
# How far a position may differ from the kept one: by no build, by one, by any number, or in its network too.
MOVED, BUILT, REBUILT, UNKNOWN = range(4)


class View(Struct):
    """Of one player."""

    plans: Plans = field(Plans)
    zone: Squares = field(Squares)  # the squares that its projects can cover
    version: int = field(np.int64)  # counts changes to `plans`
    standing: Standing = field(Standing)
    estate: Estate = field(Estate)
    offer: Offer = field(Offer)
    prospects: list[Prospect] = field(Prospect, MAX_TOKENS)


class Judge(Struct):
    viewer: int = field(np.int64)  # whose cards may be seen
    version: int = field(np.int64)  # counts changes to the standings
    # Whether the position last looked at has its parts in the KEPT views or in the TRIED ones:
    standings_in: int = field(np.int64)
    plans_in: Table = field(np.uint8, MAX_PLAYERS)
    offer_in: Table = field(np.uint8, MAX_PLAYERS)
    scores: Table = field(np.int64, MAX_PLAYERS)
    threats: Table = field(Squares, MAX_PLAYERS)
    rule_total: Table = field(np.int16, WIDTH)
    hidden: Table = field(np.int16, MAX_PLAYERS, WIDTH)
    means: Means = field(Means)
    table: RowList = field(RowList)
    views: list[View] = field(View, 2 * MAX_PLAYERS)


@inlined
def estates_changed(rules: Rules, before: State, after: State) -> int:
    """The set of players. It is everyone if a hut has moved, since no table says whose it is."""
    players = int(not are_equal(before.kind_at, after.kind_at)) << before.player  # it may have built on its own
    huts = before.built ^ after.built
    for player in range(rules.players):
        players |= int(bool(before.estate[player] ^ after.estate[player])) << player
        huts ^= before.estate[player] ^ after.estate[player]
    return (1 << rules.players) - 1 if huts or before.church_first != after.church_first else players


@inlined
def _look_at_projects(
    rules: Rules, terrain: Terrain, network: Network, judge: Judge, state: State, player: int, hit: Squares, into: int
) -> None:
    view, offer = judge.views[into + player], judge.views[judge.offer_in[player] + player].offer
    tokens, zone = state.in_hand[player] ^ rules.all_tokens, Squares(0)
    clear_plans(view.plans)
    while tokens:
        token = lowest(tokens)
        tokens &= tokens - 1
        square, prospect = state.permit_square[player, token], judge.views[KEPT + player].prospects[token]
        if rules.neighbours[square] & hit:
            prospect = view.prospects[token]
            clear_plans(prospect.plans)
            find_projects(rules, terrain, network, state, player, offer, square, 0, prospect)
        join_plans(view.plans, view.plans, prospect.plans)
        zone |= rules.neighbours[square]
    view.zone, view.version, judge.plans_in[player] = zone, view.version + 1, into


@compiled
def _look_at_standings(
    rules: Rules, terrain: Terrain, network: Network, judge: Judge, state: State, estates: int, into: int
) -> None:
    """`estates` is the set of players whose buildings may differ from the kept position's."""
    note_table(rules, terrain, state, judge.table)
    table = summed(network, judge.table, whole(judge.rule_total))
    for player in range(rules.players):
        standing = judge.views[into + player].standing
        estate = judge.views[KEPT + player].estate
        if has(estates, player):
            estate = judge.views[into + player].estate
            note_estate(rules, terrain, state, player, estate)
            keep(estate.total, summed(network, estate.rows, filled(0)))
        note_standing(rules, terrain, state, player, estate, standing)
        keep(standing.total, summed(network, standing.rows, table + whole(estate.total)))
    judge.standings_in = into
    judge.version += into == KEPT


@inlined
def _has_other_offer(kept: State, state: State, player: int) -> bool:
    """Or anything else that all of the player's projects depend on."""
    is_alike = (kept.trade[player] == state.trade[player]) & (kept.church_first == state.church_first)
    is_alike &= kinds_in_supply(kept, player) == kinds_in_supply(state, player)
    return not (is_alike and are_equal(kept.terms[player], state.terms[player]))


@compiled
def look_at(
    rules: Rules,
    terrain: Terrain,
    network: Network,
    judge: Judge,
    kept: State,
    state: State,
    change: int,
    hit: Squares,
    into: int,
) -> None:
    """`hit` holds the squares whose permits, buildings or church tiles differ between the two positions."""
    if change == UNKNOWN:
        keep(judge.rule_total, summed(network, terrain.rule_facts, filled(0)))
    judge.standings_in = KEPT
    if change != MOVED:
        estates = estates_changed(rules, kept, state) if change == BUILT else -1
        _look_at_standings(rules, terrain, network, judge, state, estates, into)
    for player in range(rules.players):
        judge.plans_in[player] = judge.offer_in[player] = KEPT
        own_hit = hit
        if change == UNKNOWN or (change != MOVED and _has_other_offer(kept, state, player)):
            make_offer(rules, terrain, state, player, judge.views[into + player].offer)
            judge.offer_in[player], own_hit = into, rules.city
        if change == UNKNOWN or own_hit & (judge.views[KEPT + player].zone | state.permits_of[player]):
            _look_at_projects(rules, terrain, network, judge, state, player, own_hit, into)


@inlined
def plans_of(judge: Judge, player: int) -> Plans:
    return judge.views[judge.plans_in[player] + player].plans


@inlined
def _note_threats(rules: Rules, judge: Judge, state: State) -> None:
    for player in range(rules.players):
        plans = plans_of(judge, player)
        judge.threats[player] = either(is_a_threat(rules, state, player, plans), plans.threatened, Squares(0))


@inlined
def _note_seat(rules: Rules, terrain: Terrain, judge: Judge, state: State, player: int) -> None:
    threatened = judge.threats[player ^ 1] | judge.threats[player ^ 2] | judge.threats[player ^ 3]
    note_seat(rules, terrain, state, player, judge.views[judge.standings_in + player].standing, threatened, judge.means)


@inlined
def _standing_and_means(network: Network, judge: Judge, state: State, player: int) -> Wide:
    standing = judge.views[judge.standings_in + player].standing
    return means_total(network, state, player, judge.means, whole(standing.total))


@inlined
def all_but_plans(rules: Rules, terrain: Terrain, network: Network, judge: Judge, state: State, player: int) -> Wide:
    """After `look_at`."""
    _note_threats(rules, judge, state)
    _note_seat(rules, terrain, judge, state, player)
    note_means(rules, state, judge.viewer, judge.means)
    return _standing_and_means(network, judge, state, player)


@compiled
def score_players(rules: Rules, terrain: Terrain, network: Network, judge: Judge, state: State) -> None:
    """After `look_at`."""
    for absent in range(rules.players, MAX_PLAYERS):
        judge.threats[absent] = Squares(0)
    _note_threats(rules, judge, state)
    for player in range(rules.players):
        _note_seat(rules, terrain, judge, state, player)
    note_means(rules, state, judge.viewer, judge.means)
    for player in range(rules.players):
        note_plans(rules, terrain, state, player, plans_of(judge, player), judge.means)
    for player in range(rules.players):
        total = _standing_and_means(network, judge, state, player)
        hidden = plans_total(network, player, plans_of(judge, player), judge.means, total)
        keep(judge.hidden[player], hidden)
        judge.scores[player] = score_of(network, hidden)


@inlined
def _rivals_score(rules: Rules, judge: Judge, player: int) -> int:
    total = judge.scores[int(player == 0)]
    for rival in range(1 + int(player == 0), rules.players):
        total = total if rival == player else joint_score(total, judge.scores[rival])
    return total


@inlined
def log_odds(rules: Rules, judge: Judge, player: int) -> int:
    return judge.scores[player] - _rivals_score(rules, judge, player)


@inlined
def chance_to_win(rules: Rules, judge: Judge, player: int) -> int:
    return chance_of(judge.scores[player], joint_score(judge.scores[player], _rivals_score(rules, judge, player)))
