"""The `random` bot. It draws the type of a move evenly from those that are legal, and then the details."""

from balance._game.bots.scripted.bonus import affordable_bonuses
from balance._game.bots.scripted.choices import would_overbuild
from balance._game.bots.scripted.picking import any_of, by_lot, lot
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._game.kernel.building import may_buy_church, open_runs
from balance._game.kernel.cards import longest_colour
from balance._game.kernel.counts import (
    ANY_ROW_ITEM,
    BONUS_GOLD_ITEM,
    CHURCH_ITEM,
    EXTRA_ITEM,
    MOVE_ITEM,
    TAKE_GOLD_ITEM,
    UPGRADE_ITEM,
    WALL_ITEM,
)
from balance._game.kernel.labels import ITEMS, KIND_ITEM
from balance._game.kernel.moves import move_of, with_owner
from balance._game.kernel.permits import ship_squares
from balance._game.kernel.phases import hut_sites
from balance._game.kernel.prices import (
    affordable_tokens,
    any_row_price,
    move_price,
    overbuild_price,
    upgrade_cost,
    upgrade_price,
)
from balance._game.kernel.rules import CARD_TYPES, GOLD_CARD, Rules
from balance._game.kernel.sites import open_sites, placed_tokens
from balance._game.kernel.state import State
from balance._limits import INFLUENCE_COLOURS
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined

_PLAIN = 1 << ITEMS  # among the items: passing, or in step 3 a permit in the ship's row


@inlined
def _colours_with(state: State, cards: int) -> int:
    colours = 0
    for colour in range(INFLUENCE_COLOURS):
        colours |= int(state.influence[state.actor, colour] >= cards) << colour
    return colours


@compiled
def _any_colour(state: State, price: int) -> int:
    return by_lot(state, _colours_with(state, price) or 1)


@inlined
def _build(rules: Rules, stance: Stance, state: State) -> int:
    items = state.buildable << KIND_ITEM | int(open_runs(rules, state) != 0) << WALL_ITEM
    items = (items | int(may_buy_church(rules, state)) << CHURCH_ITEM) & ~stance.banned
    item = by_lot(state, items | _PLAIN) if items else ITEMS
    if item == WALL_ITEM:
        return move_of(moves.WALL, by_lot(state, open_runs(rules, state)), 0, 0)
    if item == CHURCH_ITEM:
        return moves.CHURCH
    if item == ITEMS:
        return moves.PASS
    sites = open_sites(rules, state, item - KIND_ITEM, would_overbuild(rules, stance, state))
    if not sites:
        return moves.PASS
    site, colour = any_of(state, sites), _any_colour(state, overbuild_price(rules, state, state.player))
    return move_of(moves.BUILD, item - KIND_ITEM, site, colour)


@inlined
def _place(rules: Rules, stance: Stance, state: State) -> int:
    tokens = affordable_tokens(rules, state, state.player) & ~stance.banned
    if not tokens or not state.empty:
        return moves.TAKE_GOLD
    near, cards = ship_squares(rules, state), any_row_price(rules, state, state.player)
    any_row = longest_colour(state, state.player) >= cards
    items = (1 << TAKE_GOLD_ITEM | int(any_row) << ANY_ROW_ITEM | (_PLAIN if near else 0)) & ~stance.banned
    item = by_lot(state, items) if items else TAKE_GOLD_ITEM
    if item == TAKE_GOLD_ITEM:
        return moves.TAKE_GOLD
    if item == ANY_ROW_ITEM:
        colour = _any_colour(state, cards)
        return move_of(moves.ANY_ROW, by_lot(state, tokens), any_of(state, state.empty), colour)
    return move_of(moves.PERMIT, by_lot(state, tokens), any_of(state, near), 0)


@compiled
def _upgrades_of(rules: Rules, stance: Stance, state: State, old: int) -> int:
    tokens = 0
    for token in range(rules.tokens):
        affordable = upgrade_cost(rules, state, state.player, old, token) <= state.gold[state.player]
        tokens |= int((rules.token_value[token] > rules.token_value[old]) & affordable) << token
    return tokens & state.in_hand[state.player] & ~stance.banned


@compiled
def _bonus(rules: Rules, stance: Stance, state: State, items: int) -> int:
    player = state.player
    movable = state.permits if rules.move_any_permit else state.permits_of[player]
    tokens, upgradable = affordable_tokens(rules, state, player) & ~stance.banned, 0
    placed = placed_tokens(rules, state) if has(items, UPGRADE_ITEM) else 0
    while placed:
        upgradable |= int(_upgrades_of(rules, stance, state, lowest(placed)) != 0) << lowest(placed)
        placed &= placed - 1
    items &= ~(int(not (movable and state.empty)) << MOVE_ITEM | int(not upgradable) << UPGRADE_ITEM)
    items &= ~(int(tokens == 0 or not state.empty) << EXTRA_ITEM)
    item = by_lot(state, items | _PLAIN)
    if item == MOVE_ITEM:
        square, colour = any_of(state, movable), _any_colour(state, move_price(rules, state, player))
        move = move_of(moves.MOVE_PERMIT, state.token_at[square], any_of(state, state.empty), colour)
        return with_owner(move, state.owner_at[square])
    if item == UPGRADE_ITEM:
        old, colour = by_lot(state, upgradable), _any_colour(state, upgrade_price(rules, state, player))
        token = by_lot(state, _upgrades_of(rules, stance, state, old))
        return move_of(moves.UPGRADE_PERMIT, token, state.permit_square[player, old], colour)
    if item == EXTRA_ITEM:
        return move_of(moves.EXTRA_PERMIT, by_lot(state, tokens), any_of(state, state.empty), 0)
    return moves.BONUS_GOLD if item == BONUS_GOLD_ITEM else moves.PASS


@compiled
def _react(rules: Rules, state: State) -> int:
    if state.phase == phases.SAILING:
        return move_of(moves.SAIL, by_lot(state, state.ship_rows), 0, 0)
    if state.phase == phases.LAYING:
        return move_of(moves.LAY, state.church_stack[lot(state, rules.church_first_draw)], 0, 0)
    if state.phase == phases.RESETTLING:
        kind = by_lot(state, state.homeless[state.actor])
        return move_of(moves.RESETTLE, kind, any_of(state, hut_sites(rules, state, kind)), 0)
    if state.phase == phases.LOOTING:
        cards = 0
        for card in range(CARD_TYPES):
            cards |= int(state.spoils[card] > 0) << card
        return move_of(moves.LOOT, by_lot(state, cards), 0, 0)
    gold = state.phase == phases.DISCARDING and state.gold[state.actor] > 0
    return move_of(moves.GIVE_UP, by_lot(state, _colours_with(state, 1) | int(gold) << GOLD_CARD), 0, 0)


@compiled
def random_move(rules: Rules, stance: Stance, state: State) -> int:
    if state.phase == phases.BUILDING:
        return _build(rules, stance, state)
    if state.phase == phases.PLACING:
        return _place(rules, stance, state)
    if state.phase == phases.BONUS:
        items = affordable_bonuses(rules, stance, state)
        return _bonus(rules, stance, state, items) if items else moves.PASS
    return _react(rules, state)
