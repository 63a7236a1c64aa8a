"""The scripted bot's decisions that dice and rivals force on it: the ship, cards to give up, huts, the first tile."""

from balance._game.bots.scripted.guide import CERTAIN, Guide
from balance._game.bots.scripted.mind import Mind, card_worth
from balance._game.bots.scripted.picking import WORTHLESS, by_lot, kind_of, offer, site_of, start_scan, top_project
from balance._game.bots.scripted.policy import weighted
from balance._game.bots.scripted.stance import Stance, gold_worth
from balance._game.kernel.board import footprint
from balance._game.kernel.cards import influence_held
from balance._game.kernel.moves import GIVE_UP, LAY, LOOT, RESETTLE, SAIL, move_of
from balance._game.kernel.phases import hut_sites, largest_hut
from balance._game.kernel.prices import cards_per_cube, loot_per_tower
from balance._game.kernel.rolling import PIRATE_ROLL
from balance._game.kernel.rules import GOLD_CARD, PAYS_GOLD, PAYS_INFLUENCE, Rules
from balance._game.kernel.state import DISCARDING, State
from balance._limits import INFLUENCE_COLOURS, MAX_PLAYERS, MAX_TILE_SIDE, ROWS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined, seldom
from balance._native.lanes import (
    STRIP,
    Lanes,
    bits_of,
    flags_of,
    largest,
    load,
    load_strip,
    smaller,
    spread,
    spread_strip,
    strip_flags,
    where,
)
from balance._native.squares import count, window

_LOWEST = -(1 << 40)
_MAX_CARDS, _MAX_PROJECT, _MAX_INCOME = 64, 4_000, 20_000  # keep sums inside int16


@inlined
def _losses(rules: Rules, state: State, player: int) -> Lanes:
    held = min(state.gold[player] + influence_held(state, player), _MAX_CARDS)
    return smaller(load(state.row_cubes[player], 0) * min(cards_per_cube(rules, state, player), _MAX_CARDS), held)


@inlined
def _raid_scores(rules: Rules, stance: Stance, state: State, gold: int) -> Lanes:
    player = state.player
    own = _losses(rules, state, player)
    rivals = _losses(rules, state, player ^ 1) + _losses(rules, state, player ^ 2) + _losses(rules, state, player ^ 3)
    loot = smaller(own + rivals, min(state.towers[player] * loot_per_tower(rules, state, player), _MAX_CARDS))
    return (loot - own) * gold + rivals * weighted(gold, stance.weights.piracy)


@inlined
def _production_scores(stance: Stance, state: State, gold: int) -> Lanes:
    scores, rows, card = spread(0), state.ship_rows, card_worth(stance, state, state.player)
    while rows:
        income, everyone = state.income[lowest(rows)], 0
        for player in range(MAX_PLAYERS):
            everyone += income[PAYS_GOLD, player] * gold + income[PAYS_INFLUENCE, player] * card
        own = income[PAYS_GOLD, state.player] * gold + income[PAYS_INFLUENCE, state.player] * card
        score = own - weighted(everyone - own, stance.weights.piracy)
        scores = where(flags_of(rows), min(max(score, -_MAX_INCOME), _MAX_INCOME), scores)
        rows &= rows - 1
    return scores


@compiled
def choose_row(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    player, gold = state.player, gold_worth(guide, stance, state.gold[state.player])
    scores = (
        _raid_scores(rules, stance, state, gold)
        if state.roll == PIRATE_ROLL
        else _production_scores(stance, state, gold)
    )
    if mind.last_scores[player] and mind.projects[player] >= 0:
        site, rows = site_of(mind.projects[player]), 0
        wanted = footprint(rules, kind_of(mind.projects[player]), site) & state.empty
        for row in range(MAX_TILE_SIDE):
            row = min(rules.row_of[site] + row, ROWS - 1)
            rows |= int(bool(wanted & rules.row_squares[row])) << row
        steering = weighted(min(mind.last_scores[player], _MAX_PROJECT), stance.weights.steering)
        scores += where(flags_of(rows), steering, 0)
    scores = where(flags_of(state.ship_rows), scores, WORTHLESS)
    return move_of(SAIL, by_lot(state, bits_of(scores >= largest(scores))), 0, 0)


@compiled
def choose_discard(guide: Guide, stance: Stance, state: State) -> int:
    player = state.actor
    gold = state.gold[player]
    gold_is_cheaper = gold > 0 and gold_worth(guide, stance, gold) < card_worth(stance, state, player)
    if state.phase == DISCARDING and (gold_is_cheaper or influence_held(state, player) == 0):
        return move_of(GIVE_UP, GOLD_CARD, 0, 0)
    best, best_colour = _LOWEST, 0
    for colour in range(INFLUENCE_COLOURS):
        held = state.influence[player, colour]
        score = 1000 * (held & 1) - held  # an odd card breaks no pair
        if held and score > best:
            best, best_colour = score, colour
    return move_of(GIVE_UP, best_colour, 0, 0)


@seldom
def choose_loot(guide: Guide, stance: Stance, state: State) -> int:
    best = gold_worth(guide, stance, state.gold[state.actor]) if state.spoils[GOLD_CARD] else _LOWEST
    best_card = GOLD_CARD
    for colour in range(INFLUENCE_COLOURS):
        score = card_worth(stance, state, state.actor) + (state.influence[state.actor, colour] & 1)
        if state.spoils[colour] and score > best:
            best, best_card = score, colour
    return move_of(LOOT, best_card, 0, 0)


@seldom
def choose_first_tile(rules: Rules, guide: Guide, state: State) -> int:
    """C2: turn the picture onto rivals' buildings and away from the bot's own."""
    best, best_tiles = _LOWEST, 0
    for drawn in range(rules.church_first_draw):
        tile, score = state.church_stack[drawn], 0
        for player in range(rules.players):
            threatened = count(guide.picture[tile] & (state.estate[player] | state.permits_of[player]))
            score += -3 * threatened if player == state.actor else threatened
        best_tiles = (0 if score > best else best_tiles) | int(score >= best) << tile
        best = max(best, score)
    return move_of(LAY, by_lot(state, best_tiles), 0, 0)


@seldom
def choose_hut_site(rules: Rules, guide: Guide, state: State, mind: Mind) -> int:
    """B7: the largest hut first, in the likeliest rows, and out of the church's way."""
    kind = largest_hut(rules, state)
    best, sites = spread_strip(start_scan(mind.scores)), hut_sites(rules, state, kind)
    for site in range(0, ROWS * rules.columns, STRIP):
        at = rules.kind[kind].origin + site
        scores = load_strip(guide.chance, at) * 2 * CERTAIN - load_strip(guide.church_risk[state.church_first], at)
        best = offer(mind.scores, best, strip_flags(window(sites, site)), scores, kind, site)
    return move_of(RESETTLE, kind, site_of(top_project(state, mind.scores, largest(best))), 0)
