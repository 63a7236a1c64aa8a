"""A copy of the position in which moves can be tried without learning anything that S4 hides."""

from balance._game.bots.expert.brain import Brain
from balance._game.bots.expert.terrain import Terrain
from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._game.kernel.apply import apply_move
from balance._game.kernel.building import may_buy_church, open_runs
from balance._game.kernel.cards import influence_held, longest_colour, sets_held
from balance._game.kernel.chance import seed_streams
from balance._game.kernel.moves import NO_MOVE, move_of
from balance._game.kernel.phases import hut_sites, largest_hut
from balance._game.kernel.prices import bonus_gold_sets, extra_permit_sets, move_price, upgrade_price
from balance._game.kernel.rolling import random_loot
from balance._game.kernel.rules import GOLD_CARD, Rules
from balance._game.kernel.setup import shuffle_church
from balance._game.kernel.state import SETUP_STREAM, State
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, ROWS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.lanes import LANES, bits_of, flags_of, largest, load, where
from balance._native.squares import Squares, first, window


@inlined
def most_of(one: int, two: int, three: int) -> int:
    """Which of three counts is the largest."""
    later = 2 if two < three else 1
    return later if one < max(two, three) else 0


@inlined
def unknown_tiles(rules: Rules, state: State) -> tuple[int, int]:
    """The part of the church stack whose order the actor does not know (S4)."""
    if state.phase == phases.LAYING:
        return rules.church_first_draw, CHURCH_TILES
    if state.church_founder == state.actor:
        return state.church_laid, max(CHURCH_TILES - rules.church_first_draw + 1, state.church_laid)
    return state.church_laid, CHURCH_TILES


@compiled
def hide_secrets(rules: Rules, state: State) -> None:
    """Make up what the actor cannot know from what it does, so that the same view always gives the same move."""
    seed_streams(state, state.turn, state.bank)
    deck, held = state.deck, 0
    for rival in range(rules.players):
        held |= influence_held(state, rival) << 16 * rival if rival != state.actor else 0
        for colour in range(INFLUENCE_COLOURS if rival != state.actor else 0):
            deck[colour] += state.influence[rival, colour]
            state.influence[rival, colour] = 0
    one, two, three = deck[0], deck[1], deck[2]
    while held:
        rival, colour = lowest(held) >> 4, most_of(one, two, three)
        held -= 1 << 16 * rival
        one, two, three = one - int(colour == 0), two - int(colour == 1), three - int(colour == 2)
        state.influence[rival, colour] += 1
    deck[0], deck[1], deck[2] = one, two, three
    (start, end), tiles = unknown_tiles(rules, state), 0
    for position in range(start, end):
        tiles |= 1 << state.church_stack[position]
    for position in range(start, end):
        state.church_stack[position] = lowest(tiles)
        tiles &= tiles - 1
    if state.church_laid == 0:
        shuffle_church(state, SETUP_STREAM, start, end)


@compiled
def likeliest_sites(rules: Rules, terrain: Terrain, state: State, kind: int, slack: int) -> Squares:
    """B7: the hut's sites whose rows are rolled most often, give or take `slack` in 36."""
    sites, origin, best = hut_sites(rules, state, kind), rules.kind[kind].origin, 0
    for site in range(0, ROWS * rules.columns, LANES):
        best = max(best, largest(where(flags_of(window(sites, site)), load(terrain.roll_chance, origin + site), 0)))
    likely = Squares(0)
    for site in range(0, ROWS * rules.columns, LANES):
        likely |= Squares(bits_of(load(terrain.roll_chance, origin + site) >= best - slack)) << site
    return sites & likely


@inlined
def _spare_card(state: State) -> int:
    hand = state.influence[state.actor]
    if influence_held(state, state.actor) == 0:
        return GOLD_CARD
    for colour in range(INFLUENCE_COLOURS):
        if hand[colour] == 1:
            return colour
    return most_of(hand[0], hand[1], hand[2])


@inlined
def can_build(rules: Rules, state: State) -> bool:
    return (state.buildable != 0) | (open_runs(rules, state) != 0) | may_buy_church(rules, state)


@inlined
def can_take_bonus(rules: Rules, state: State) -> bool:
    player = state.player
    sets = min(extra_permit_sets(rules, state, player), bonus_gold_sets(rules, state, player))
    cards = min(move_price(rules, state, player), upgrade_price(rules, state, player))
    movable = state.permits if rules.move_any_permit else state.permits_of[player]
    return (sets_held(state, player) >= sets) | ((longest_colour(state, player) >= cards) & bool(movable))


@inlined
def must_pass(rules: Rules, state: State) -> bool:
    if state.phase == phases.BUILDING:
        return not can_build(rules, state)
    return state.phase == phases.BONUS and not can_take_bonus(rules, state)


@inlined
def is_judged(rules: Rules, state: State) -> bool:
    """Networks value only the start of a turn, and its three main choices."""
    phase = state.phase
    is_main = (
        (phase == phases.ROLLING) | (phase == phases.BUILDING) | (phase == phases.PLACING) | (phase == phases.BONUS)
    )
    return is_main and not must_pass(rules, state)


@compiled
def _likely_move(rules: Rules, terrain: Terrain, state: State) -> int:
    """A plain guess at a small decision that lies between a trial and the next position that can be judged."""
    if state.phase == phases.BUILDING or state.phase == phases.BONUS:
        return moves.PASS
    if state.phase == phases.SAILING:
        return move_of(moves.SAIL, lowest(state.ship_rows), 0, 0)
    if state.phase == phases.LOOTING:
        return random_loot(state)
    if state.phase == phases.LAYING:
        return move_of(moves.LAY, state.church_stack[0], 0, 0)
    if state.phase == phases.RESETTLING:
        kind = largest_hut(rules, state)
        return move_of(moves.RESETTLE, kind, first(likeliest_sites(rules, terrain, state, kind, 0)), 0)
    return move_of(moves.GIVE_UP, _spare_card(state), 0, 0)


@compiled
def make_move(rules: Rules, brain: Brain, state: State, move: int) -> None:
    apply_move(rules, state, brain.counts, move)


@compiled
def play_through(rules: Rules, brain: Brain, state: State, move: int) -> None:
    """Make the move, if there is one, and go on to a position that can be judged, or to the end."""
    if move != NO_MOVE:
        make_move(rules, brain, state, move)
    while state.phase != phases.OVER and not is_judged(rules, state):
        make_move(rules, brain, state, _likely_move(rules, brain.terrain, state))
