"""The expert's move in any position: here the small decisions, and the way to the large ones."""

from balance._game.bots.expert.brain import Brain
from balance._game.bots.expert.building import choose_build, value_with_builds
from balance._game.bots.expert.imagining import likeliest_sites, must_pass
from balance._game.bots.expert.placing import choose_bonus, choose_placement
from balance._game.bots.expert.trying import UNTRIED, offer, value_after
from balance._game.bots.expert.worlds import take_in
from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._game.kernel.moves import NO_MOVE, move_of
from balance._game.kernel.phases import largest_hut
from balance._game.kernel.prices import least_token_cost
from balance._game.kernel.rules import CARD_TYPES, GOLD_CARD, Rules
from balance._game.kernel.state import State
from balance._limits import INFLUENCE_COLOURS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.squares import count, nth_square

_HUT_SITES = 8  # that it tries
_NEAR_TARGET = 3  # cubes: any further off, the networks alone judge whether a row's gold would win


@inlined
def _distinct_cards(state: State) -> int:
    """The set of cards to choose from. Colours of which the actor holds equally many are alike."""
    hand, cards = state.influence[state.actor], 0
    if state.phase == phases.LOOTING:
        for card in range(CARD_TYPES):
            cards |= int(state.spoils[card] > 0) << card
        return cards
    for colour in range(INFLUENCE_COLOURS):
        is_new = hand[colour] > 0
        for earlier in range(colour):
            is_new &= hand[earlier] != hand[colour]
        cards |= int(is_new) << colour
    return cards | int(state.phase == phases.DISCARDING and state.gold[state.actor] > 0) << GOLD_CARD


@inlined
def _plain_choices(rules: Rules, state: State) -> tuple[int, int]:
    """For a move that is a type and one number: the type, and the set of numbers."""
    if state.phase == phases.SAILING:
        return moves.SAIL, state.ship_rows
    if state.phase == phases.LAYING:
        tiles = 0
        for drawn in range(rules.church_first_draw):
            tiles |= 1 << state.church_stack[drawn]
        return moves.LAY, tiles
    return moves.LOOT if state.phase == phases.LOOTING else moves.GIVE_UP, _distinct_cards(state)


@inlined
def _choose_hut_site(rules: Rules, brain: Brain) -> None:
    kind = largest_hut(rules, brain.world)
    sites = likeliest_sites(rules, brain.terrain, brain.world, kind, 1)
    tried = min(count(sites), _HUT_SITES)
    for index in range(tried):
        move = move_of(moves.RESETTLE, kind, nth_square(sites, index * count(sites) // tried), 0)
        offer(brain, move, value_with_builds(rules, brain, move))


@compiled
def begin_thinking(rules: Rules, brain: Brain, state: State) -> None:
    take_in(rules, brain, state, state.actor)
    brain.best_move, brain.best_value = NO_MOVE, UNTRIED
    brain.are_permits_dear = least_token_cost(rules, state, state.actor, rules.all_tokens) > 0


@compiled
def expert_move(rules: Rules, brain: Brain, state: State) -> int:
    if must_pass(rules, state):
        return moves.PASS
    phase = state.phase
    if phase == phases.BUILDING or phase == phases.RESETTLING or phase == phases.PLACING or phase == phases.BONUS:
        begin_thinking(rules, brain, state)
        if phase == phases.BUILDING:
            choose_build(rules, brain)
        elif phase == phases.RESETTLING:
            _choose_hut_site(rules, brain)
        elif phase == phases.PLACING:
            choose_placement(rules, brain)
        else:
            choose_bonus(rules, brain)
        return brain.best_move

    move_type, choices = _plain_choices(rules, state)
    if choices & (choices - 1) == 0:
        return move_of(move_type, lowest(choices), 0, 0)
    begin_thinking(rules, brain, state)
    is_near = rules.target_cubes - state.cubes[state.actor] <= _NEAR_TARGET
    while choices:
        move = move_of(move_type, lowest(choices), 0, 0)
        choices &= choices - 1
        offer(brain, move, value_with_builds(rules, brain, move) if is_near else value_after(rules, brain, move))
    return brain.best_move
