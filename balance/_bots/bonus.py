"""The scripted bot's step 4: whether influence buys anything worth more than keeping it."""

from balance._bots.building import recall_plan
from balance._bots.choices import colour_to_pay, standing_at
from balance._bots.guide import Guide
from balance._bots.mind import WORTHLESS, Mind, any_of, worth
from balance._bots.placing import AIMLESS, aim_permit, cards_cost
from balance._bots.policy import Stance
from balance._bots.sites import scan_lost_contests, scan_placements
from balance._kernel.board import footprint
from balance._kernel.cards import longest_colour, sets_held
from balance._kernel.counts import BONUS_GOLD_ITEM, EXTRA_ITEM, MOVE_ITEM, UPGRADE_ITEM
from balance._kernel.moves import BONUS_GOLD, EXTRA_PERMIT, MOVE_PERMIT, PASS, UPGRADE_PERMIT, move_of, with_owner
from balance._kernel.permits import affordable_tokens, upgrade_cost
from balance._kernel.rules import Rules
from balance._kernel.state import State
from balance._limits import INFLUENCE_COLOURS
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined
from balance._native.squares import Squares, first, without_first


@inlined
def _tokens_on(state: State, squares: Squares) -> int:
    tokens = 0
    while squares:
        tokens |= 1 << state.token_at[first(squares)]
        squares = without_first(squares)
    return tokens


@inlined
def _around(rules: Rules, squares: Squares) -> Squares:
    """At least the squares that can share a tile with one of `squares`."""
    squares |= squares << 1 | squares >> 1 | squares << 2 | squares >> 2
    squares |= squares << rules.columns | squares >> rules.columns
    return squares | squares << rules.columns | squares >> rules.columns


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
            price = upgrade_cost(rules, old, token)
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
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, upgrading: int, evicting: int
) -> tuple[int, int]:
    """`upgrading` and `evicting` are what each action adds to a score, or WORTHLESS."""
    own = state.permits_of[state.player]
    scan_lost_contests(rules, guide, stance, state, mind, own & _around(rules, state.permits & ~own))
    if mind.best.score <= AIMLESS:
        return (
            _best_upgrade(rules, stance, state, mind, own, 0, AIMLESS + upgrading)
            if upgrading > -AIMLESS
            else (0, PASS)
        )
    corner = any_of(state, mind.best.sites)
    kind = mind.best.kinds[corner]
    _, lacking, _ = standing_at(rules, state, kind, corner)
    site, score = footprint(rules, kind, corner), mind.best.score + lacking * mind.outbidding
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
    spare = Squares(0) if moving == WORTHLESS else state.permits_of[player] & ~mind.claimed
    in_hand = 0 if adding == WORTHLESS else affordable_tokens(rules, state) & ~stance.banned
    best, best_move = WORTHLESS, PASS
    if not (spare or in_hand) or not state.empty:
        return best, best_move
    scan_placements(rules, guide, stance, state, mind, in_hand | _tokens_on(state, spare), state.empty, Squares(0))
    if in_hand:
        score, token, square, _ = aim_permit(rules, guide, stance, state, mind, mind.best, in_hand, state.empty)
        best, best_move = score + adding, move_of(EXTRA_PERMIT, token, square, 0)
    if spare:
        tokens = _tokens_on(state, spare)
        score, token, square, site = aim_permit(rules, guide, stance, state, mind, mind.best, tokens, state.empty)
        if score + moving > best and not site & Squares(1) << state.permit_square[player, token]:
            return score + moving, with_owner(move_of(MOVE_PERMIT, token, square, colour_to_pay(state)), player)
    return best, best_move


@inlined
def _net(stance: Stance, mind: Mind, allowed: int, item: int, weight: float, cards: int) -> int:
    return worth(weight) + stance.likes[item] - cards_cost(mind, cards) if has(allowed, item) else WORTHLESS


@compiled
def _best_bonus(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, allowed: int) -> int:
    recall_plan(rules, guide, stance, state, mind)
    weights = stance.weights
    moving = _net(stance, mind, allowed, MOVE_ITEM, weights.move_permit, rules.move_price)
    upgrading = _net(stance, mind, allowed, UPGRADE_ITEM, weights.upgrade_permit, rules.upgrade_price)
    adding = _net(stance, mind, allowed, EXTRA_ITEM, weights.extra_permit, INFLUENCE_COLOURS * rules.extra_permit_sets)
    best, best_move = _add_permit(rules, guide, stance, state, mind, moving, adding)

    evicting = moving if rules.move_any_permit else WORTHLESS
    if max(upgrading, evicting) != WORTHLESS:
        score, move = _win_contest(rules, guide, stance, state, mind, upgrading, evicting)
        if score > best:
            best, best_move = score, move
    if has(allowed, BONUS_GOLD_ITEM):
        cards = INFLUENCE_COLOURS * rules.bonus_gold_sets
        score = min(rules.bonus_gold, state.bank) * mind.gold
        score += _net(stance, mind, allowed, BONUS_GOLD_ITEM, weights.bonus_gold, cards)
        if score > best:
            best, best_move = score, BONUS_GOLD
    return best_move if best > 0 else PASS


@inlined
def affordable_bonuses(rules: Rules, stance: Stance, state: State) -> int:
    """The set of bonus items that the active player has the influence for."""
    colour, sets = longest_colour(state, state.player), sets_held(state, state.player)
    items = int(colour >= rules.move_price) << MOVE_ITEM | int(colour >= rules.upgrade_price) << UPGRADE_ITEM
    items |= int(sets >= rules.extra_permit_sets) << EXTRA_ITEM | int(sets >= rules.bonus_gold_sets) << BONUS_GOLD_ITEM
    return items & ~stance.banned


@inlined
def choose_bonus(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    allowed = affordable_bonuses(rules, stance, state)
    return _best_bonus(rules, guide, stance, state, mind, allowed) if allowed else PASS
