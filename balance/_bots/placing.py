"""The scripted bot's step 3: which permit goes where, or gold instead."""

from balance._bots.building import recall_plan
from balance._bots.choices import colour_to_pay, standing_at
from balance._bots.guide import Guide
from balance._bots.mind import WORTHLESS, Mind, Pick, any_of, worth
from balance._bots.policy import GOLD, Stance
from balance._bots.sites import scan_placements
from balance._kernel.board import footprint
from balance._kernel.cards import longest_colour
from balance._kernel.counts import ANY_ROW_ITEM, TAKE_GOLD_ITEM
from balance._kernel.moves import ANY_ROW, PERMIT, TAKE_GOLD, move_of
from balance._kernel.permits import affordable_tokens, ship_squares
from balance._kernel.rules import Rules
from balance._kernel.state import State
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined
from balance._native.squares import Squares, count

AIMLESS = -8 * GOLD  # the score of a permit with no site in view; only a liking or a ban leads to one
_MAX_STAKE = 40 * GOLD


@inlined
def cards_cost(mind: Mind, cards: int) -> int:
    """What spending influence costs. It costs more while the plan needs some (B5)."""
    return cards * (mind.card + mind.plan_overbuilds * GOLD)


@compiled
def aim_permit(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, pick: Pick, tokens: int, squares: Squares
) -> tuple[int, int, int, Squares]:
    """The best of `tokens` for the picked site: its score after its price, the token, its square, and the site."""
    if pick.score <= AIMLESS:
        site, bid, lacking, permits, score, exposure = Squares(0), 0, 0, 0, AIMLESS, 0.0
    else:
        corner = any_of(state, pick.sites)
        site, score = footprint(rules, pick.kinds[corner], corner), pick.score
        bid, lacking, permits = standing_at(rules, state, pick.kinds[corner], corner)
        score += lacking * mind.outbidding  # the token's real price replaces that estimate
        squares &= site
        # A rival can outbid the bot on a square that stays empty, or by upgrading a permit already there.
        entries = count(site & state.empty) - 1 + count(site & state.permits & ~state.permits_of[state.player])
        exposure = min(max(pick.score, 0), _MAX_STAKE) * stance.weights.bid * min(entries, 2)
    best, best_token, choices = WORTHLESS, lowest(tokens), tokens
    while choices:
        token = lowest(choices)
        choices &= choices - 1
        value, is_placed = rules.token_value[token], not has(state.in_hand[state.player], token)
        own = int(exposure * guide.safety[bid + value])
        own += 0 if is_placed else stance.likes[token] - rules.token_cost[token] * mind.gold
        if value < lacking:
            own -= (lacking - value) * mind.outbidding if permits > 1 else min(score, _MAX_STAKE) - AIMLESS
        if own > best:
            best, best_token = own, token
    on_trade = squares & rules.trade_squares  # if the site falls through, such a permit still has a use
    return score + best, best_token, any_of(state, on_trade if on_trade else squares), site


@inlined
def _gold_score(rules: Rules, stance: Stance, state: State, mind: Mind) -> int:
    if has(stance.banned, TAKE_GOLD_ITEM):
        return 2 * WORTHLESS
    score = min(rules.take_gold, state.bank) * mind.gold + stance.likes[TAKE_GOLD_ITEM] - worth(stance.weights.permit)
    if mind.plan_permits == 0 and mind.plan_gold > state.gold[state.player]:
        score += int(mind.plan_score * stance.weights.hoarding)
    return score


@inlined
def choose_placement(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    tokens, near = affordable_tokens(rules, state) & ~stance.banned, ship_squares(rules, state)
    any_row = longest_colour(state, state.player) >= rules.any_row_price and not has(stance.banned, ANY_ROW_ITEM)
    squares = state.empty if any_row else near
    if not tokens or not squares:
        return TAKE_GOLD
    recall_plan(rules, guide, stance, state, mind)
    scan_placements(rules, guide, stance, state, mind, tokens, squares, near)
    move_type, pick, fare = PERMIT, mind.second, 0
    if any_row:
        price = cards_cost(mind, rules.any_row_price) - worth(stance.weights.any_row) - stance.likes[ANY_ROW_ITEM]
        # Paying for a row that is free is never worth it, whatever the liking.
        worth_it = max(mind.best.score, AIMLESS) - price > max(mind.second.score, AIMLESS)
        if not near or (worth_it and mind.best.score > mind.second.score):
            move_type, pick, fare, near = ANY_ROW, mind.best, price, squares
    score, token, square, site = aim_permit(rules, guide, stance, state, mind, pick, tokens, near)
    if score - fare <= _gold_score(rules, stance, state, mind):
        return TAKE_GOLD
    mind.claimed |= site
    return move_of(move_type, token, square, colour_to_pay(state) if move_type == ANY_ROW else 0)
