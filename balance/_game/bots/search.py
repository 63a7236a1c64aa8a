"""The `search` bot: it plays each promising move out to the end many times, in worlds that it imagines."""

import numpy as np

from balance._game.bots.scripted.deciding import scripted_move
from balance._game.bots.scripted.mind import UNDECIDED, forget
from balance._game.bots.scripted.policy import GOLD, Attitude, take_attitude
from balance._game.bots.scripted.stance import Stance, appraise, priorities_behind, stage_of
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.vocabulary import WEIGHTS
from balance._game.kernel.cards import influence_held, random_deck_colour
from balance._game.kernel.chance import below, random_bits, seed_streams
from balance._game.kernel.counts import Counts
from balance._game.kernel.ending import rival_cubes
from balance._game.kernel.labels import ITEMS
from balance._game.kernel.rules import Rules
from balance._game.kernel.setup import copy_state, shuffle_church
from balance._game.kernel.state import BONUS, BOT_STREAM, BUILDING, LAYING, PLACING, SAILING, SETUP_STREAM, State
from balance._game.play.guests import Signal
from balance._game.play.loop import Game, actors_stance, play_on
from balance._game.play.match import MODEL_OF_RIVALS, Match
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, MAX_PLAYERS
from balance._native.compiler import compiled, entry_point
from balance._native.struct import Struct, Table, as_table, field

_MAX_CANDIDATES = 12
_TRIES = 32  # moods in which the scripted bot is asked for a move
_PLAYOUTS_PER_CANDIDATE = 16  # a smaller budget looks at fewer moves, not at each less
_WIN = 12  # a play-out's value: this for a win, plus the lead in cubes
_MOST_LEAD = 6
_HABIT = 24  # head start of the scripted move, in summed value, so that noise alone does not overturn it
_WEIGHT_COUNT = len(WEIGHTS)


class Lookahead(Struct):
    world: Game = field(Game)
    counts: Counts = field(Counts)  # play-outs count here, and nobody reads it
    mood: Attitude = field(Attitude)
    stance: Stance = field(Stance)
    moves: Table = field(np.int64, _MAX_CANDIDATES)
    values: Table = field(np.int64, _MAX_CANDIDATES)


@compiled
def _imagine_church(rules: Rules, state: State, player: int) -> None:
    start, end, stack = state.church_laid, CHURCH_TILES, state.church_stack
    if state.phase == LAYING:
        start = rules.church_first_draw
    elif state.church_founder == player:
        end = max(CHURCH_TILES - rules.church_first_draw + 1, start)
    for position in range(start + 1, end):  # sorted first, so that the true order leaves no trace
        while position > start and stack[position - 1] > stack[position]:
            stack[position - 1], stack[position] = stack[position], stack[position - 1]
            position -= 1
    shuffle_church(state, SETUP_STREAM, start, end)


@compiled
def _imagine_hands(rules: Rules, state: State, player: int) -> None:
    for rival in range(rules.players):
        if rival != player:
            state.owed[rival] = influence_held(state, rival)  # nothing is owed at the steps that are searched
            for colour in range(INFLUENCE_COLOURS):
                state.deck[colour] += state.influence[rival, colour]
                state.influence[rival, colour] = 0
    for rival in range(rules.players):
        while state.owed[rival]:
            colour = random_deck_colour(state, SETUP_STREAM)
            state.deck[colour] -= 1
            state.influence[rival, colour] += 1
            state.owed[rival] -= 1


@compiled
def _play_out(match: Match, game: Game, look: Lookahead, move: int, seed: int, sample: int) -> int:
    """Every candidate meets the same imagined cards and dice for one `sample`."""
    rules, world, player = match.rules, look.world, game.state.actor
    copy_state(rules, world.state, game.state)
    seed_streams(world.state, seed, sample)
    _imagine_church(rules, world.state, player)
    _imagine_hands(rules, world.state, player)
    for seat in range(MAX_PLAYERS):
        world.policy[seat] = game.policy[seat] if seat == player else MODEL_OF_RIVALS
    world.story.rounds = 0
    forget(world.mind)
    world.asked, world.given = 1 << player, move
    play_on(match, world, look.counts)
    world.asked = 0
    play_on(match, world, look.counts)
    lead = world.state.cubes[player] - rival_cubes(world.state, player)
    return _WIN * int(world.state.winner == player) + min(max(lead, -_MOST_LEAD), _MOST_LEAD)


@compiled
def _gather_candidates(match: Match, game: Game, look: Lookahead, most: int) -> int:
    """Other moves that the scripted bot would make with other weights and likings. Its bans hold."""
    state, found = game.state, 1
    stream = BOT_STREAM + state.actor
    stance = actors_stance(match, game)
    for attempt in range(_TRIES):
        if found == most:
            break
        take_attitude(match.policy[game.policy[state.actor]], look.mood, priorities_behind(stance))
        weights, swing = as_table(look.mood.weights), GOLD * (6 + attempt) // 4
        for weight in range(_WEIGHT_COUNT):
            weights[weight] = weights[weight] * (32 + below(state, stream, 64)) // 64
        for item in range(ITEMS):
            look.mood.likes[item] += below(state, stream, 2 * swing + 1) - swing
        appraise(match.rules, match.guide, look.mood, look.stance, stage_of(match.rules, match.guide, state))
        forget(look.world.mind)
        move, is_new = scripted_move(match.rules, match.guide, look.stance, state, look.world.mind), True
        for known in range(found):
            is_new &= look.moves[known] != move
        if is_new:
            look.moves[found] = move
            found += 1
    return found


@compiled
def _drop_worst(look: Lookahead, left: int) -> None:
    worst = left - 1
    for index in range(left - 2, -1, -1):
        if look.values[index] < look.values[worst]:
            worst = index
    look.moves[worst], look.values[worst] = look.moves[left - 1], look.values[left - 1]


@entry_point("the search bot")
def decide(match: Match, game: Game, look: Lookahead, signal: Signal) -> int:
    """Successive halving: each stage gives the moves still in the running equal play-outs, and drops the worse half."""
    state = game.state
    habit = look.moves[0] = scripted_move(match.rules, match.guide, actors_stance(match, game), state, game.mind)
    if state.phase != SAILING and not (BUILDING <= state.phase <= BONUS):
        return look.moves[0]
    budget = match.policy[game.policy[state.actor]].budget
    left = _gather_candidates(match, game, look, min(max(budget // _PLAYOUTS_PER_CANDIDATE, 2), _MAX_CANDIDATES))
    for index in range(left):
        look.values[index] = _HABIT if index == 0 else 0
    stages = 1 + int(left > 2) + int(left > 4) + int(left > 8)
    share = budget // (stages if state.phase == PLACING or left > 2 else 2)
    seed, sample = random_bits(state, BOT_STREAM + state.actor), 0
    while left > 1:
        for _ in range(max(share // left, 1)):
            for index in range(0 if signal.stop else left):
                look.values[index] += _play_out(match, game, look, look.moves[index], seed, sample)
            sample += 1
        for _ in range(left // 2):
            _drop_worst(look, left)
            left -= 1
    if look.moves[0] != habit:
        game.mind.planned_at, game.mind.projects[state.actor] = 0, UNDECIDED
    return look.moves[0]


def new_memory(match: Match, bot: Bot) -> Lookahead:
    return Lookahead()
