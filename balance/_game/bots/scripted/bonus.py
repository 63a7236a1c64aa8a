"""The scripted bot's step 4: whether influence buys anything worth more than keeping it."""

from balance._game.bots.scripted.choices import colour_to_pay, gold_kept
from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.mind import AIMLESS, UNDECIDED, Mind
from balance._game.bots.scripted.picking import WORTHLESS, any_of, pick_above
from balance._game.bots.scripted.placing import action_worth, aim_permit, best_token, least_site, square_for
from balance._game.bots.scripted.planning import lacks_only_gold, plan_pick, recall_plan
from balance._game.bots.scripted.policy import weighted
from balance._game.bots.scripted.scans import scan_board
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.cards import longest_colour, sets_held
from balance._game.kernel.counts import BONUS_GOLD_ITEM, EXTRA_ITEM, MOVE_ITEM, UPGRADE_ITEM
from balance._game.kernel.moves import BONUS_GOLD, EXTRA_PERMIT, MOVE_PERMIT, PASS, UPGRADE_PERMIT, move_of, with_owner
from balance._game.kernel.prices import (
    affordable_tokens,
    bonus_gold_payout,
    bonus_gold_sets,
    extra_permit_sets,
    move_price,
    upgrade_cost,
    upgrade_price,
)
from balance._game.kernel.rules import Rules
from balance._game.kernel.sites import placed_tokens
from balance._game.kernel.state import State
from balance._limits import INFLUENCE_COLOURS
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined
from balance._native.either import either
from balance._native.squares import Squares, first, holds, without_first


@inlined
def _tokens_on(state: State, squares: Squares) -> int:
    tokens = 0
    while squares:
        tokens |= 1 << state.token_at[first(squares)]
        squares = without_first(squares)
    return tokens


@compiled
def _best_upgrade(
    rules: Rules, stance: Stance, state: State, mind: Mind, permits: Squares, lacking: int, score: int
) -> tuple[int, int]:
    """The cheapest swap among `permits` that adds the value lacking: its score and move."""
    best, best_move = WORTHLESS, PASS
    while permits:
        square, tokens = first(permits), state.in_hand[state.player] & ~stance.banned
        permits = without_first(permits)
        old = state.token_at[square]
        while tokens:
            token = lowest(tokens)
            tokens &= tokens - 1
            price = upgrade_cost(rules, state, state.player, old, token)
            own = score - price * mind.gold + stance.likes[token] - stance.likes[old]
            enough = rules.token_value[token] - rules.token_value[old] >= max(lacking, 1)
            if enough and price <= state.gold[state.player] and own > best:
                best, best_move = own, move_of(UPGRADE_PERMIT, token, square, colour_to_pay(state))
    return best, best_move


@compiled
def _evict_rival(rules: Rules, state: State, site: Squares) -> int:
    """Where any permit may be moved: send the highest rival permit on a site elsewhere."""
    rivals, highest = site & state.permits & ~state.permits_of[state.player], -1
    while rivals:
        square = first(rivals)
        rivals = without_first(rivals)
        if highest < 0 or rules.token_value[state.token_at[square]] > rules.token_value[state.token_at[highest]]:
            highest = square
    elsewhere = state.empty & ~site & ~rules.trade_squares
    if not elsewhere:
        return PASS
    move = move_of(MOVE_PERMIT, state.token_at[highest], any_of(state, elsewhere), colour_to_pay(state))
    return with_owner(move, state.owner_at[highest])


@compiled
def _win_contest(
    rules: Rules, stance: Stance, state: State, mind: Mind, upgrading: int, evicting: int
) -> tuple[int, int]:
    """For a plan on which the bot is outbid. The last two are what each action adds to a score, or WORTHLESS."""
    own, site, lacking = state.permits_of[state.player], mind.plan_squares, mind.plan_lacking
    score = weighted(mind.plan_score + mind.effort, stance.weights.ambition)
    best, move = WORTHLESS, PASS
    if upgrading != WORTHLESS:
        best, move = _best_upgrade(rules, stance, state, mind, own & site, lacking, score + upgrading)
    if evicting != WORTHLESS and score - mind.effort + evicting > best:
        return score - mind.effort + evicting, _evict_rival(rules, state, site)
    return best, move


@compiled
def _add_permit(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, moving: int, adding: int
) -> tuple[int, int]:
    """Put a spare permit from the board, or one from the hand, on the best site anywhere."""
    player = state.player
    spare = either(moving == WORTHLESS, Squares(0), state.permits_of[player] & ~mind.claimed)
    in_hand = either(adding == WORTHLESS, 0, affordable_tokens(rules, state, player) & ~stance.banned)
    best, best_move = WORTHLESS, PASS
    if not (spare | Squares(in_hand)) or not state.empty:
        return best, best_move
    movable = _tokens_on(state, spare)
    pick = plan_pick(state, mind)
    if pick.score == WORTHLESS:
        net = max(moving if spare else WORTHLESS, adding + best_token(rules, stance, state, mind, in_hand))
        least = least_site(stance, -net)
        top = scan_board(rules, guide, stance, state, mind, in_hand | movable, least)
        if top <= least and least > AIMLESS:
            return best, best_move
        pick = pick_above(state, mind.scores, top, AIMLESS)
    if in_hand:
        score, token, project = aim_permit(rules, guide, stance, state, mind, pick, in_hand)
        square = square_for(rules, state, project, state.empty)
        best, best_move = score + adding, move_of(EXTRA_PERMIT, token, square, 0)
    if spare:
        score, token, project = aim_permit(rules, guide, stance, state, mind, pick, movable)
        if score + moving > best and not holds(project, state.permit_square[player, token]):
            move = move_of(MOVE_PERMIT, token, square_for(rules, state, project, state.empty), colour_to_pay(state))
            return score + moving, with_owner(move, player)
    return best, best_move


@inlined
def _net(stance: Stance, mind: Mind, allowed: int, item: int, per_card: int, cards: int) -> int:
    net = action_worth(stance, mind, item, per_card, cards)
    return net if has(allowed, item) else WORTHLESS


@compiled
def _best_bonus(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, allowed: int) -> int:
    if state.last_round:  # H8: only gold can still count
        return BONUS_GOLD if has(allowed, BONUS_GOLD_ITEM) else PASS
    recall_plan(rules, guide, stance, state, mind)
    player, worths = state.player, stance.worths
    moving = _net(stance, mind, allowed, MOVE_ITEM, worths.move_permit, move_price(rules, state, player))
    upgrading = _net(stance, mind, allowed, UPGRADE_ITEM, worths.upgrade_permit, upgrade_price(rules, state, player))
    cards = INFLUENCE_COLOURS * extra_permit_sets(rules, state, player)
    adding = _net(stance, mind, allowed, EXTRA_ITEM, worths.extra_permit, cards)
    best, best_move = _add_permit(rules, guide, stance, state, mind, moving, adding)

    evicting = moving if rules.move_any_permit else WORTHLESS
    if (mind.plan_lacking > 0) & (mind.plan_permits <= 1):
        score, move = _win_contest(rules, stance, state, mind, upgrading, evicting)
        if score > best:
            best, best_move = score, move
    if upgrading > -AIMLESS:  # it is liked for its own sake
        score, move = _best_upgrade(rules, stance, state, mind, state.permits_of[state.player], 0, AIMLESS + upgrading)
        if score > best:
            best, best_move = score, move
    if has(allowed, BONUS_GOLD_ITEM):
        cards = INFLUENCE_COLOURS * bonus_gold_sets(rules, state, player)
        gold = gold_kept(rules, state, bonus_gold_payout(rules, state, player))
        completes_plan = lacks_only_gold(rules, state, mind) & (mind.plan_gold <= state.gold[state.player] + gold)
        score = gold * (mind.gold + (worths.last_gold if completes_plan else 0))
        score += _net(stance, mind, allowed, BONUS_GOLD_ITEM, worths.bonus_gold, cards)
        if score > best:
            best, best_move = score, BONUS_GOLD
    if best <= 0:
        return PASS
    if best_move != BONUS_GOLD:
        mind.projects[state.player] = UNDECIDED
    return best_move


@inlined
def affordable_bonuses(rules: Rules, stance: Stance, state: State) -> int:
    """The set of bonus items that the active player has the influence for."""
    player = state.player
    colour, sets = longest_colour(state, player), sets_held(state, player)
    # From the last item down. Of four shifts the compiler would make a slow vector.
    items = int(sets >= bonus_gold_sets(rules, state, player))
    items = 2 * items + (sets >= extra_permit_sets(rules, state, player))
    items = 2 * items + (colour >= upgrade_price(rules, state, player))
    items = 2 * items + (colour >= move_price(rules, state, player))
    return (items << MOVE_ITEM) & ~stance.banned


@inlined
def choose_bonus(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    useless = either(placed_tokens(rules, state) == 0, (1 << MOVE_ITEM) | (1 << UPGRADE_ITEM), 0)
    allowed = affordable_bonuses(rules, stance, state) & ~useless
    return _best_bonus(rules, guide, stance, state, mind, allowed) if allowed else PASS
