"""The scripted bot's step 3: which permit goes where, or gold instead."""

from balance._game.bots.scripted.choices import colour_to_pay, gold_kept
from balance._game.bots.scripted.guide import CERTAIN, CERTAIN_BITS, Guide
from balance._game.bots.scripted.mind import AIMLESS, Mind
from balance._game.bots.scripted.picking import WORTHLESS, Pick, any_of, kind_of, pick_above, site_of, start_scan
from balance._game.bots.scripted.planning import lacks_only_gold, note_permit, plan_pick, plan_share, recall_plan
from balance._game.bots.scripted.policy import GOLD, weighted
from balance._game.bots.scripted.scans import scan_board, scan_row
from balance._game.bots.scripted.sites import standing_at
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.board import footprint
from balance._game.kernel.cards import longest_colour
from balance._game.kernel.counts import ANY_ROW_ITEM, TAKE_GOLD_ITEM
from balance._game.kernel.moves import ANY_ROW, PERMIT, TAKE_GOLD, move_of
from balance._game.kernel.permits import ship_squares
from balance._game.kernel.prices import (
    affordable_tokens,
    any_row_price,
    least_token_cost,
    take_gold_payout,
    token_costs,
)
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import State
from balance._limits import MAX_COST, MAX_TOKEN_VALUE
from balance._native.bits import has, lowest
from balance._native.compiler import inlined, seldom
from balance._native.either import either
from balance._native.lanes import bits_of, capped_sum, excess, flags_of, larger, largest, load, smaller, spread, where
from balance._native.squares import Squares, count, first

_MAX_STAKE = 40 * GOLD
_MAX_LACKING = 32
_CHEAP_FARE = 4 * GOLD  # at a higher one, only the plan is worth going to another row for


@inlined
def action_worth(stance: Stance, mind: Mind, item: int, per_card: int, cards: int) -> int:
    """Of an influence action, before what it does. Cards cost more while the plan needs some (B5)."""
    return stance.likes[item] + cards * (per_card - mind.card - mind.plan_overbuilds * GOLD)


@inlined
def best_token(rules: Rules, stance: Stance, state: State, mind: Mind, tokens: int) -> int:
    """The most that buying one of `tokens` can be worth for its own sake."""
    return stance.token - least_token_cost(rules, state, state.player, tokens) * mind.gold


@inlined
def least_site(stance: Stance, wanted: int) -> int:
    """The score that a site must pass for `aim_permit` to make more than `wanted` of it."""
    return weighted(wanted, stance.per_ambition) if wanted > 0 else max(wanted, AIMLESS)


@inlined
def aim_permit(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, pick: Pick, tokens: int
) -> tuple[int, int, Squares]:
    """The best of `tokens` for the picked project: its score after its price, the token, and the project's squares."""
    score, project = pick
    squares = footprint(rules, kind_of(project), site_of(project))
    bid, lacking, permits = standing_at(rules, state, kind_of(project), site_of(project))
    if score <= AIMLESS:
        squares, bid, lacking, permits = Squares(0), 0, 0, 0
    # A rival can outbid the bot on a square that stays empty, or by upgrading a permit already there.
    rival_permits = state.permits & ~state.permits_of[state.player]
    entries = count(squares & (state.empty | rival_permits)) - 1
    exposure = min(max(score, 0), _MAX_STAKE) * min(entries, 2)
    score = weighted(score, stance.weights.ambition) if score > 0 else max(score, AIMLESS)
    safe = load(guide.safety[min(bid, MAX_TOKEN_VALUE)], 0)
    safety = (safe * min(weighted(exposure, stance.weights.bid), 2 * _MAX_STAKE)) >> CERTAIN_BITS
    safety += where(safe >= CERTAIN, weighted(exposure, stance.weights.top_bid), 0)
    buying = load(stance.likes, 0) - smaller(token_costs(rules, state, state.player), MAX_COST) * mind.gold
    short = smaller(excess(spread(lacking), load(guide.token_values, 0)), _MAX_LACKING)
    made_up_later = short * min(guide.value_price, _MAX_STAKE)
    failing = where(spread(permits) > 1, made_up_later, where(short > 0, min(score, _MAX_STAKE) - AIMLESS, 0))
    gains = capped_sum(where(flags_of(state.in_hand[state.player]), buying, 0), safety - failing)
    gains = where(flags_of(tokens), larger(gains, WORTHLESS + 1), WORTHLESS)
    best = largest(gains)
    return score + best, lowest(bits_of(gains >= best)), squares


@inlined
def square_for(rules: Rules, state: State, project: Squares, allowed: Squares) -> int:
    squares = project & allowed if project else allowed
    on_trade = squares & rules.trade_squares  # if the project falls through, such a permit still has a use
    return any_of(state, on_trade if on_trade else squares)


@seldom
def _scan_neighbours(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, tokens: int, squares: Squares, least: int
) -> int:
    top = WORTHLESS
    while squares:
        row = rules.row_of[first(squares)]
        squares &= ~rules.row_squares[row]
        top = max(top, scan_row(rules, guide, stance, state, mind, tokens, row, least))
    return top


@inlined
def _scan_allowed(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, tokens: int, squares: Squares, least: int
) -> int:
    """The usual case stays out of the loop over rows, which the compiler would make slower."""
    start_scan(mind.scores)
    if squares & rules.row_squares[state.ship]:
        return scan_row(rules, guide, stance, state, mind, tokens, state.ship, least)
    return _scan_neighbours(rules, guide, stance, state, mind, tokens, squares, least)  # P2


@inlined
def _gold_score(rules: Rules, stance: Stance, state: State, mind: Mind, is_hoarding: bool) -> int:
    if has(stance.banned, TAKE_GOLD_ITEM):
        return 4 * WORTHLESS
    gold = gold_kept(rules, state, take_gold_payout(rules, state, state.player))
    score = gold * mind.gold + stance.likes[TAKE_GOLD_ITEM] - stance.worths.permit
    return score + either(is_hoarding, plan_share(mind, stance.weights.hoarding), 0)


@inlined
def choose_placement(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    tokens, allowed = affordable_tokens(rules, state, state.player) & ~stance.banned, ship_squares(rules, state)
    cards = any_row_price(rules, state, state.player)
    any_row = (longest_colour(state, state.player) >= cards) & (not has(stance.banned, ANY_ROW_ITEM))
    if not tokens or not (allowed or (any_row and state.empty)):
        return TAKE_GOLD
    if state.last_round and not has(stance.banned, TAKE_GOLD_ITEM):  # H8: only gold can still count
        return TAKE_GOLD
    recall_plan(rules, guide, stance, state, mind)
    is_hoarding = lacks_only_gold(rules, state, mind)
    gold_score = _gold_score(rules, stance, state, mind, is_hoarding)
    if is_hoarding & (stance.token <= gold_score):
        return TAKE_GOLD
    least = least_site(stance, gold_score - best_token(rules, stance, state, mind, tokens))
    top = _scan_allowed(rules, guide, stance, state, mind, tokens, allowed, least)
    move_type, pick, fare = PERMIT, pick_above(state, mind.scores, top, least), 0
    price, far = -action_worth(stance, mind, ANY_ROW_ITEM, stance.worths.any_row, cards), plan_pick(state, mind)
    may_roam = (price <= _CHEAP_FARE) | (not allowed)
    if any_row & (may_roam | (far.score > pick.score)):
        if may_roam:
            top = scan_board(rules, guide, stance, state, mind, tokens, max(pick.score, AIMLESS))
            far = pick_above(state, mind.scores, top, AIMLESS)
        gain = weighted(max(far.score, least) - max(pick.score, least), stance.weights.ambition)
        # Paying for a row that is free is never worth it, whatever the liking.
        if not allowed or (gain > price) & (far.score > max(pick.score, least)):
            move_type, pick, fare, allowed = ANY_ROW, far, price, state.empty
    if (pick.score <= least) & (least > AIMLESS):
        return TAKE_GOLD
    score, token, project = aim_permit(rules, guide, stance, state, mind, pick, tokens)
    if score - fare <= gold_score:
        return TAKE_GOLD
    square = square_for(rules, state, project, allowed)
    mind.claimed |= project
    note_permit(rules, state, mind, pick, token, square)
    return move_of(move_type, token, square, colour_to_pay(state) if move_type == ANY_ROW else 0)
