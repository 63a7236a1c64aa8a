"""Steps 3 and 4. There are too many squares to try, so a glance at the projects on each picks a few."""

from balance._game.bots.expert.brain import SHORTLIST, Brain, is_thorough, network_of, widened
from balance._game.bots.expert.imagining import most_of
from balance._game.bots.expert.judging import KEPT, all_but_plans, plans_of
from balance._game.bots.expert.means import has_ready_site, note_plans, plans_total
from balance._game.bots.expert.network import score_of
from balance._game.bots.expert.projects import Plans, find_projects
from balance._game.bots.expert.trying import UNTRIED, WON, look_at_trial, play_trial, try_move
from balance._game.kernel import moves
from balance._game.kernel.board import lift_permit
from balance._game.kernel.cards import longest_colour, sets_held
from balance._game.kernel.counts import (
    ANY_ROW_ITEM,
    BONUS_GOLD_ITEM,
    EXTRA_ITEM,
    MOVE_ITEM,
    MOVED,
    TAKE_GOLD_ITEM,
    UPGRADE_ITEM,
)
from balance._game.kernel.moves import move_of, what_of, with_owner
from balance._game.kernel.permits import ship_squares
from balance._game.kernel.prices import (
    affordable_tokens,
    any_row_price,
    bonus_gold_sets,
    extra_permit_sets,
    move_price,
    token_cost,
    upgrade_cost,
    upgrade_price,
)
from balance._game.kernel.rules import Rules
from balance._game.kernel.sites import COUNT_BITS, placed_tokens
from balance._game.kernel.state import State
from balance._native.bits import has, lowest
from balance._native.compiler import compiled, inlined
from balance._native.squares import Squares, count, first, without_first
from balance._native.struct import copy_bytes

_PLANS_BYTES = Plans.dtype.itemsize
_SQUARE_BITS = 7
_LAST_SQUARE = (1 << _SQUARE_BITS) - 1
_EMPTY_PLACE = UNTRIED << _SQUARE_BITS
# Margins, in log-odds of which ONE is 1,024. Each trades a little strength for speed.
_OWN_SCORE = 72
_FIRST_TOKEN, _NEXT_TOKEN = 56, 32
_OTHER_UPGRADES = 42


@inlined
def _on(move: int, square: int) -> int:
    return move | move_of(0, 0, square, 0)


@inlined
def _with_token(move: int, token: int) -> int:
    return move | move_of(0, token, 0, 0)


@inlined
def _enlist(brain: Brain, square: int, promise: int) -> None:
    """Without a branch, so that the processor can go on to the next square. In a tie, the lower square is ahead."""
    entry = (promise << _SQUARE_BITS) | (_LAST_SQUARE - square)
    for place in range(SHORTLIST):
        brain.shortlist[place], entry = max(brain.shortlist[place], entry), min(brain.shortlist[place], entry)


@inlined
def _listed(brain: Brain, place: int) -> int:
    return _LAST_SQUARE - (brain.shortlist[place] & _LAST_SQUARE)


@compiled
def _glance(rules: Rules, brain: Brain, move: int, squares: Squares) -> Squares:
    """The shortlist of squares for a move that lacks only its square, by the mover's own score."""
    ghost, judge, terrain, network = brain.trials[0], brain.judge, brain.terrain, network_of(brain)
    player, anywhere = brain.world.player, first(squares)
    play_trial(rules, brain, _on(move, anywhere))  # and then the permit is held in the air, paid for
    hand = ghost.in_hand[player]
    lift_permit(rules, ghost, brain.counts, anywhere, MOVED)
    look_at_trial(rules, brain, move)
    ghost.in_hand[player] = hand
    total, means = all_but_plans(rules, terrain, network, judge, ghost, player), judge.means
    offer = judge.views[judge.offer_in[player] + player].offer
    bid = (rules.token_value[what_of(move)] << COUNT_BITS) + 1
    plans, listed = brain.glimpsed.plans, min(count(squares), SHORTLIST)
    for place in range(SHORTLIST):
        brain.shortlist[place] = _EMPTY_PLACE
    brain.glimpsed.is_rough = not brain.are_permits_dear
    while squares:
        square = first(squares)
        squares = without_first(squares)
        copy_bytes(plans, plans_of(judge, player), _PLANS_BYTES)
        find_projects(rules, terrain, network, ghost, player, offer, square, bid, brain.glimpsed)
        note_plans(rules, terrain, ghost, player, plans, means)
        _enlist(brain, square, score_of(network, plans_total(network, player, plans, means, total)))
    for place in range(listed):
        squares |= Squares(1) << _listed(brain, place)
    return squares


@inlined
def _extreme_tokens(rules: Rules, state: State, tokens: int) -> tuple[int, int]:
    """The cheapest, and the highest."""
    cheapest = highest = lowest(tokens)
    while tokens:
        token = lowest(tokens)
        tokens &= tokens - 1
        if token_cost(rules, state, state.player, token) < token_cost(rules, state, state.player, cheapest):
            cheapest = token
        if rules.token_value[token] > rules.token_value[highest]:
            highest = token
    return cheapest, highest


@inlined
def _next_token(rules: Rules, tokens: int, is_rising: bool) -> int:
    """The lowest of a set, or the highest."""
    found = lowest(tokens)
    while tokens:
        if (rules.token_value[lowest(tokens)] < rules.token_value[found]) == is_rising:
            found = lowest(tokens)
        tokens &= tokens - 1
    return found


@inlined
def _is_hopeless(brain: Brain) -> bool:
    """After a glance: whether even the best square leaves the mover far below the best move so far.

    A glance does not see what a rival loses, so a square beside a rival's permit is never given up.
    """
    world = brain.world
    if is_thorough(brain) or brain.terrain.around[_listed(brain, 0)] & world.permits & ~world.permits_of[world.player]:
        return False
    return brain.best_value > -WON and brain.shortlist[0] >> _SQUARE_BITS < brain.best_score - _OWN_SCORE


@compiled
def _try_placings(rules: Rules, brain: Brain, move: int, tokens: int, squares: Squares) -> None:
    """`move` lacks its token and square.

    The highest token finds its best square, and then the cheapest finds its own among the first few. From each of the
    two, the tokens in between are tried on that square for as long as they come near the best move.
    """
    if not tokens or not squares:
        return
    cheapest, highest = _extreme_tokens(rules, brain.world, tokens)
    tried_on, tried = -1, 0
    for probe in (highest, cheapest):
        has_choice = bool(without_first(squares))
        if has_choice:
            squares = _glance(rules, brain, _with_token(move, probe), squares)
        if not (has_choice and _is_hopeless(brain)):
            square, margin = _listed(brain, 0) if has_choice else first(squares), widened(brain, _FIRST_TOKEN)
            tried, tried_on = tried if square == tried_on else 0, square
            token = probe
            if brain.are_permits_dear and has_choice:
                try_move(rules, brain, _on(_with_token(move, token), _listed(brain, 1)))
            while not has(tried, token):
                tried |= 1 << token
                value = try_move(rules, brain, _on(_with_token(move, token), square))
                if tokens & ~tried and value > brain.best_value - margin:
                    token, margin = _next_token(rules, tokens & ~tried, probe != highest), _NEXT_TOKEN
        if cheapest == highest:
            return


@inlined
def _near_permits(rules: Rules, brain: Brain, permits: Squares) -> Squares:
    """The empty squares next to one, or within a tile's reach of two."""
    once = near = Squares(0)
    while permits:
        square = first(permits)
        near |= (once & rules.neighbours[square]) | brain.terrain.around[square]
        once |= rules.neighbours[square]
        permits = without_first(permits)
    return near & brain.world.empty


@inlined
def _worth_influence(rules: Rules, brain: Brain) -> Squares:
    """The empty squares that differ from most in more than their row: those near a permit, or with trade points."""
    return _near_permits(rules, brain, brain.world.permits) | (rules.trade_squares & brain.world.empty)


@inlined
def _paying_colour(state: State) -> int:
    hand = state.influence[state.player]
    return most_of(hand[0], hand[1], hand[2])


@inlined
def _is_gold_idle(brain: Brain) -> bool:
    """A network that is learning may still hoard, so that it learns what a hoard is worth."""
    world = brain.world
    return world.bank == 0 or (world.gold[world.player] >= brain.terrain.enough_gold and not brain.is_learning)


@compiled
def choose_placement(rules: Rules, brain: Brain) -> None:
    world, player = brain.world, brain.world.player
    tokens, in_row = affordable_tokens(rules, world, player) & ~brain.banned, ship_squares(rules, world)
    may_pay = longest_colour(world, player) >= any_row_price(rules, world, player)
    elsewhere = Squares(0)
    if may_pay and not has(brain.banned, ANY_ROW_ITEM):
        elsewhere = (_worth_influence(rules, brain) or world.empty) & ~in_row
    brain.best_move = moves.TAKE_GOLD
    if not tokens or not in_row | elsewhere:
        return
    try_move(rules, brain, moves.TAKE_GOLD)
    if has(brain.banned, TAKE_GOLD_ITEM) or (_is_gold_idle(brain) and bool(in_row)):
        brain.best_value = UNTRIED
    _try_placings(rules, brain, moves.PERMIT, tokens, in_row)
    move = move_of(moves.ANY_ROW, 0, 0, _paying_colour(world))
    _try_placings(rules, brain, move, tokens, elsewhere)


@inlined
def _try_upgrades(rules: Rules, brain: Brain) -> None:
    world, player = brain.world, brain.world.player
    placed = placed_tokens(rules, world)
    while placed:
        old, tokens = lowest(placed), world.in_hand[player] & ~brain.banned
        placed &= placed - 1
        while tokens:
            new = _next_token(rules, tokens, False)
            tokens &= ~(1 << new)
            is_higher = rules.token_value[new] > rules.token_value[old]
            if is_higher and upgrade_cost(rules, world, player, old, new) <= world.gold[player]:
                square = world.permit_square[player, old]
                value = try_move(rules, brain, move_of(moves.UPGRADE_PERMIT, new, square, _paying_colour(world)))
                tokens = tokens if value > brain.best_value - widened(brain, _OTHER_UPGRADES) else 0


@inlined
def _joinable(rules: Rules, state: State, square: int) -> Squares:
    """The other permits that the one on a square could build with: its owner's, and rivals' of a lower value."""
    joinable, others = state.permits_of[state.owner_at[square]], state.permits
    while others:
        is_lower = rules.token_value[state.token_at[first(others)]] < rules.token_value[state.token_at[square]]
        joinable |= Squares(int(is_lower)) << first(others)
        others = without_first(others)
    return joinable & ~(Squares(1) << square)


@inlined
def _try_moving(rules: Rules, brain: Brain) -> None:
    """An own permit goes where it could build with another, and a rival's where it could not."""
    world, player = brain.world, brain.world.player
    permits = (world.permits if rules.move_any_permit else world.permits_of[player]) if world.empty else Squares(0)
    while permits:
        square = first(permits)
        permits = without_first(permits)
        owner, token = world.owner_at[square], world.token_at[square]
        move = with_owner(move_of(moves.MOVE_PERMIT, 0, 0, _paying_colour(world)), owner)
        squares = _near_permits(rules, brain, _joinable(rules, world, square))
        if owner != player:
            lonely = world.empty & ~squares & ~rules.trade_squares
            try_move(rules, brain, _on(_with_token(move, token), first(lonely or world.empty)))
        elif is_thorough(brain) or not has_ready_site(brain.judge.views[KEPT + player].prospects[token].plans):
            _try_placings(rules, brain, move, 1 << token, squares)


@compiled
def choose_bonus(rules: Rules, brain: Brain) -> None:
    world, player, banned = brain.world, brain.world.player, brain.banned
    cards, sets = longest_colour(world, player), sets_held(world, player)
    try_move(rules, brain, moves.PASS)
    if sets >= bonus_gold_sets(rules, world, player) and world.bank and not has(banned, BONUS_GOLD_ITEM):
        try_move(rules, brain, moves.BONUS_GOLD)
    if cards >= upgrade_price(rules, world, player) and not has(banned, UPGRADE_ITEM):
        _try_upgrades(rules, brain)
    if sets >= extra_permit_sets(rules, world, player) and not has(banned, EXTRA_ITEM):
        tokens = affordable_tokens(rules, world, player) & ~banned
        _try_placings(rules, brain, moves.EXTRA_PERMIT, tokens, _worth_influence(rules, brain))
    if cards >= move_price(rules, world, player) and not has(banned, MOVE_ITEM):
        _try_moving(rules, brain)
