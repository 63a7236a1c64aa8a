"""Steps 3 and 4. There are too many squares to try, so a glance at the projects on each picks a few."""

from balance._game.bots.expert.brain import Brain, network_of
from balance._game.bots.expert.imagining import most_of
from balance._game.bots.expert.judging import all_but_plans, note_threats, plans_of
from balance._game.bots.expert.means import note_plans, plans_total
from balance._game.bots.expert.network import score_of
from balance._game.bots.expert.projects import find_projects, join_plans
from balance._game.bots.expert.trying import UNTRIED, look_at_trial, play_trial, try_move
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
from balance._native.squares import Squares, first, without_first


@inlined
def _on(move: int, square: int) -> int:
    return move | move_of(0, 0, square, 0)


@inlined
def _with_token(move: int, token: int) -> int:
    return move | move_of(0, token, 0, 0)


@inlined
def _enlist(brain: Brain, listed: int, most: int, square: int, promise: int) -> int:
    place = listed
    while place > 0 and brain.promise[place - 1] < promise:
        brain.shortlist[place], brain.promise[place] = brain.shortlist[place - 1], brain.promise[place - 1]
        place -= 1
    brain.shortlist[place], brain.promise[place] = square, promise
    return min(listed + 1, most)


@compiled
def _glance(rules: Rules, brain: Brain, move: int, squares: Squares, most: int) -> int:
    """Shortlist squares for a move that lacks only its square, by the mover's own score. Returns how many."""
    ghost, judge, terrain, network = brain.trials[0], brain.judge, brain.terrain, network_of(brain)
    player, anywhere = brain.world.player, first(squares)
    if not without_first(squares):
        brain.shortlist[0] = anywhere
        return 1
    play_trial(rules, brain, _on(move, anywhere))  # and then the permit is held in the air, paid for
    hand = ghost.in_hand[player]
    lift_permit(rules, ghost, brain.counts, anywhere, MOVED)
    look_at_trial(rules, brain, move)
    ghost.in_hand[player] = hand
    note_threats(rules, judge, ghost)
    total, means = all_but_plans(rules, terrain, network, judge, ghost, player), judge.means[player]
    offer, bid = (
        judge.views[judge.offer_in[player] + player].offer,
        (rules.token_value[what_of(move)] << COUNT_BITS) + 1,
    )
    listed = 0
    brain.stats[21] += 1
    while squares:
        square = first(squares)
        squares = without_first(squares)
        brain.stats[22] += 1
        find_projects(rules, terrain, network, ghost, player, offer, square, bid, brain.glimpsed)
        join_plans(brain.joint, plans_of(judge, player), brain.glimpsed.plans)
        note_plans(rules, terrain, ghost, player, brain.joint, means)
        listed = _enlist(
            brain, listed, most, square, score_of(network, plans_total(network, brain.joint, means, total))
        )
    return listed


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


@compiled
def _try_placings(rules: Rules, brain: Brain, move: int, tokens: int, squares: Squares, most: int, probes: int) -> None:
    """`move` lacks its token and square. A probe finds the best squares, and then the best of those gets each token."""
    if not tokens or not squares:
        return
    cheapest, highest = _extreme_tokens(rules, brain.world, tokens)
    probe, done = highest, Squares(0)
    for _ in range(min(probes, 1 + int(cheapest != highest))):
        best, best_square = UNTRIED, 0
        for index in range(_glance(rules, brain, _with_token(move, probe), squares, most)):
            square = brain.shortlist[index]
            if not done & Squares(1) << square:
                value = try_move(rules, brain, _on(_with_token(move, probe), square))
                best, best_square = (value, square) if value > best else (best, best_square)
        others = tokens & ~(1 << probe) if best > brain.best_value - brain.knobs[4] else 0
        done |= Squares(int(others != 0)) << best_square
        while others:
            try_move(rules, brain, _on(_with_token(move, lowest(others)), best_square))
            others &= others - 1
        probe = cheapest


@inlined
def _near_permits(rules: Rules, permits: Squares) -> Squares:
    near = Squares(0)
    while permits:
        near |= rules.neighbours[first(permits)]
        permits = without_first(permits)
    return near


@inlined
def _worth_influence(rules: Rules, state: State) -> Squares:
    """The empty squares that differ from most in more than their row: those near a permit, or with trade points."""
    return (_near_permits(rules, state.permits) | rules.trade_squares) & state.empty


@inlined
def _paying_colour(state: State) -> int:
    hand = state.influence[state.player]
    return most_of(hand[0], hand[1], hand[2])


@compiled
def choose_placement(rules: Rules, brain: Brain) -> None:
    world, player = brain.world, brain.world.player
    tokens, in_row = affordable_tokens(rules, world, player) & ~brain.banned, ship_squares(rules, world)
    may_pay = longest_colour(world, player) >= any_row_price(rules, world, player)
    elsewhere = Squares(0)
    if may_pay and not has(brain.banned, ANY_ROW_ITEM):
        elsewhere = (_worth_influence(rules, world) or world.empty) & ~in_row
    brain.best_move = moves.TAKE_GOLD
    if not tokens or not in_row | elsewhere:
        return
    try_move(rules, brain, moves.TAKE_GOLD)
    if has(brain.banned, TAKE_GOLD_ITEM) or (world.bank == 0 and bool(in_row)):
        brain.best_value = UNTRIED
    _try_placings(rules, brain, moves.PERMIT, tokens, in_row, brain.knobs[0], brain.knobs[1])
    move = move_of(moves.ANY_ROW, 0, 0, _paying_colour(world))
    _try_placings(rules, brain, move, tokens, elsewhere, brain.knobs[2], brain.knobs[3])


@inlined
def _try_upgrades(rules: Rules, brain: Brain) -> None:
    world, player = brain.world, brain.world.player
    placed = placed_tokens(rules, world)
    while placed:
        old, tokens = lowest(placed), world.in_hand[player] & ~brain.banned
        placed &= placed - 1
        while tokens:
            new = lowest(tokens)
            tokens &= tokens - 1
            is_higher = rules.token_value[new] > rules.token_value[old]
            if is_higher and upgrade_cost(rules, world, player, old, new) <= world.gold[player]:
                square = world.permit_square[player, old]
                try_move(rules, brain, move_of(moves.UPGRADE_PERMIT, new, square, _paying_colour(world)))


@inlined
def _try_moving(rules: Rules, brain: Brain) -> None:
    world, player = brain.world, brain.world.player
    permits = (world.permits if rules.move_any_permit else world.permits_of[player]) if world.empty else Squares(0)
    while permits:
        square = first(permits)
        permits = without_first(permits)
        owner, token = world.owner_at[square], world.token_at[square]
        move = with_owner(move_of(moves.MOVE_PERMIT, 0, 0, _paying_colour(world)), owner)
        near_others = _near_permits(rules, world.permits & ~(Squares(1) << square))
        if owner == player:
            squares = (near_others | rules.trade_squares) & world.empty
            _try_placings(rules, brain, move, 1 << token, squares, brain.knobs[5], 1)
        else:  # a rival's permit is sent where it joins nothing
            lonely = world.empty & ~near_others & ~rules.trade_squares
            try_move(rules, brain, _on(_with_token(move, token), first(lonely or world.empty)))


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
        tokens, squares = affordable_tokens(rules, world, player) & ~banned, _worth_influence(rules, world)
        _try_placings(rules, brain, moves.EXTRA_PERMIT, tokens, squares, brain.knobs[2], brain.knobs[3])
    if cards >= move_price(rules, world, player) and not has(banned, MOVE_ITEM):
        _try_moving(rules, brain)
