"""The scripted bot's decisions that dice and rivals force on it: the ship, cards to give up, huts, the first tile."""

from balance._bots.building import make_plan
from balance._bots.choices import by_lot
from balance._bots.guide import Guide
from balance._bots.mind import Mind, any_of, card_worth, clear, gold_worth, offer
from balance._bots.policy import Stance
from balance._bots.sites import scan_placements
from balance._kernel.board import footprint
from balance._kernel.cards import influence_held
from balance._kernel.moves import GIVE_UP, LAY, LOOT, RESETTLE, SAIL, move_of
from balance._kernel.permits import affordable_tokens
from balance._kernel.phases import hut_sites
from balance._kernel.rolling import PIRATE_ROLL, pirate_loss
from balance._kernel.rules import GOLD_CARD, MARGIN, PAYS_GOLD, PAYS_INFLUENCE, Rules
from balance._kernel.state import HALVING, State
from balance._limits import INFLUENCE_COLOURS, MAX_PLAYERS, ROWS
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined
from balance._native.lanes import LANES, flags_of, load, spread, where
from balance._native.squares import Squares, count, window

_LOWEST = -(1 << 40)


@inlined
def _row_score(rules: Rules, state: State, mind: Mind, row: int, piracy: float) -> int:
    own = rivals = 0
    if state.roll == PIRATE_ROLL:
        for player in range(MAX_PLAYERS):
            rivals += pirate_loss(rules, state, player, row)
        own = pirate_loss(rules, state, state.player, row)
        loot = min(state.towers[state.player] * rules.loot_per_tower, rivals)
        return (loot - own) * mind.gold + int((rivals - own) * mind.gold * piracy)
    for player in range(MAX_PLAYERS):
        rivals += (
            state.income[row, PAYS_GOLD, player] * mind.gold + state.income[row, PAYS_INFLUENCE, player] * mind.card
        )
    own = state.income[row, PAYS_GOLD, state.player] * mind.gold
    own += state.income[row, PAYS_INFLUENCE, state.player] * mind.card
    return own - int((rivals - own) * piracy)


@compiled
def choose_row(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    if state.ship_rows & state.ship_rows - 1 == 0:
        return move_of(SAIL, lowest(state.ship_rows), 0, 0)
    make_plan(rules, guide, stance, state, mind)
    mind.planned_at = 0  # cards change hands before the plan is used
    squares, tokens = Squares(0), affordable_tokens(rules, state) & ~stance.banned
    for row in range(ROWS):
        squares |= state.empty & rules.row_squares[row] if has(state.ship_rows, row) else Squares(0)
    wanted, steering = Squares(0), 0
    if tokens:
        scan_placements(rules, guide, stance, state, mind, tokens, squares, Squares(0))
        if mind.best.score > 0:
            site = any_of(state, mind.best.sites)
            wanted = footprint(rules, mind.best.kinds[site], site) & squares
            steering = int(mind.best.score * stance.weights.steering)
    best, best_rows, rows = _LOWEST, 0, state.ship_rows
    while rows:
        row = lowest(rows)
        rows &= rows - 1
        score = _row_score(rules, state, mind, row, stance.weights.piracy)
        score += steering if wanted & rules.row_squares[row] else 0
        best_rows = (0 if score > best else best_rows) | int(score >= best) << row
        best = max(best, score)
    return move_of(SAIL, by_lot(state, best_rows), 0, 0)


@compiled
def choose_discard(guide: Guide, stance: Stance, state: State) -> int:
    player = state.actor
    gold_is_cheaper = state.gold[player] > 0 and gold_worth(guide, stance, state) < card_worth(stance, state)
    if state.phase != HALVING and (gold_is_cheaper or influence_held(state, player) == 0):
        return move_of(GIVE_UP, GOLD_CARD, 0, 0)
    best, best_colour = _LOWEST, 0
    for colour in range(INFLUENCE_COLOURS):
        held = state.influence[player, colour]
        score = 1000 * (held & 1) - held  # an odd card breaks no pair
        if held and score > best:
            best, best_colour = score, colour
    return move_of(GIVE_UP, best_colour, 0, 0)


@compiled
def choose_loot(guide: Guide, stance: Stance, state: State) -> int:
    best, best_card = gold_worth(guide, stance, state) if state.spoils[GOLD_CARD] else _LOWEST, GOLD_CARD
    for colour in range(INFLUENCE_COLOURS):
        score = card_worth(stance, state) + (state.influence[state.actor, colour] & 1)
        if state.spoils[colour] and score > best:
            best, best_card = score, colour
    return move_of(LOOT, best_card, 0, 0)


@compiled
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


@compiled
def choose_hut_site(rules: Rules, guide: Guide, state: State, mind: Mind) -> int:
    """B7: the largest hut first, in the likeliest rows, and out of the church's way."""
    huts = state.homeless[state.actor]
    kind = lowest(huts)
    while huts:
        if rules.shape[rules.kind[lowest(huts)].shape].area > rules.shape[rules.kind[kind].shape].area:
            kind = lowest(huts)
        huts &= huts - 1
    shape, sites = rules.kind[kind].shape, hut_sites(rules, state, kind)
    clear(mind.best)
    for start in range(0, ROWS * rules.columns, LANES):
        at = MARGIN + start
        score = load(guide.chance[shape], at) * LANES - load(guide.church_risk[state.church_first, shape], at)
        offer(mind.best, start, where(flags_of(window(sites, start)), score, -LANES * LANES), spread(kind))
    return move_of(RESETTLE, kind, any_of(state, mind.best.sites), 0)
