"""The game loop: chance or a bot gives a move, and the kernel makes it."""

import numpy as np

from balance._game.bots.scripted.bonus import choose_bonus
from balance._game.bots.scripted.building import choose_build
from balance._game.bots.scripted.deciding import reaction
from balance._game.bots.scripted.mind import Mind, forget
from balance._game.bots.scripted.placing import choose_placement
from balance._game.bots.scripted.random_bot import random_move
from balance._game.bots.scripted.stance import Outlook, Stance, stage_of, stance_now
from balance._game.kernel.apply import apply_bonus, apply_build_step, apply_placing, apply_roll_step, chance_move
from balance._game.kernel.chance import move_on
from balance._game.kernel.counts import Counts
from balance._game.kernel.ending import return_card
from balance._game.kernel.moves import NO_MOVE, PASS, what_of
from balance._game.kernel.powers import deny_powers
from balance._game.kernel.rolling import coming_roll
from balance._game.kernel.setup import start_game
from balance._game.kernel.state import BONUS, BUILDING, DICE_STREAM, OVER, PLACING, ROLLING, TRIMMING, State
from balance._game.play.match import Match
from balance._game.play.story import Story, begin_story, note_round, note_standings
from balance._limits import MAX_PLAYERS
from balance._native.bits import has
from balance._native.compiler import compiled, inlined
from balance._native.struct import Struct, Table, field, rare

JOURNAL_PAGE = 8192


class Game(Struct):
    """One game in play, with the memory of its bots."""

    state: State = field(State)
    mind: Mind = field(Mind)
    policy: Table = field(np.uint8, MAX_PLAYERS)  # by seat
    outlook: list[Outlook] = field(Outlook, MAX_PLAYERS + 1)  # by policy
    roll: int = field(np.int64)  # the next, worked out a turn ahead so that the processor need not wait for it
    stage: int = field(np.int64)  # noted as a turn begins, and after each build
    story: Story = field(Story)
    index: int = field(np.int64)  # in its run
    asked: int = rare(np.int64)  # set of seats whose moves come from outside the loop
    given: int = field(np.int64)  # such a move, until it is made
    moves: int = field(np.int64)  # made so far
    journal_from: int = field(np.int64)  # the first move to write down
    journal_size: int = rare(np.int64)  # 0 to write none
    journal: Table = field(np.int32, JOURNAL_PAGE)


@compiled
def begin_game(match: Match, cleared: State, game: Game, counts: Counts, seed: int, index: int, order: int) -> None:
    start_game(match.rules, cleared, game.state, counts, seed, index)
    for seat in range(MAX_PLAYERS):
        game.state.role[seat] = game.policy[seat] = match.seating[order, seat]
    for seat in range(match.rules.players if match.rules.powers else 0):
        deny_powers(match.rules, game.state, seat, match.policy[game.policy[seat]].denied_powers)
    game.index, game.moves, game.asked, game.given = index, 0, 0, NO_MOVE
    forget(game.mind)
    begin_story(game.story, counts)


@inlined
def _note_stage(match: Match, game: Game) -> None:
    game.stage = stage_of(match.rules, match.guide, game.state)


@inlined
def _stance(match: Match, game: Game) -> Stance:
    policy = game.policy[game.state.actor]
    return stance_now(match.rules, match.guide, match.policy[policy], game.state, game.outlook[policy], game.stage)


@inlined
def actors_stance(match: Match, game: Game) -> Stance:
    _note_stage(match, game)
    return _stance(match, game)


@inlined
def _written_down(game: Game, move: int) -> int:
    if game.journal_size:
        if 0 <= game.moves - game.journal_from < game.journal_size:
            game.journal[game.moves - game.journal_from] = move
        game.moves += 1
    return move


@compiled
def _other_move(match: Match, game: Game) -> int:
    """Any decision but a scripted bot's in steps 2 to 4. NO_MOVE if it must be asked for."""
    state = game.state
    if has(game.asked, state.actor):
        move, game.given = game.given, NO_MOVE
        return move
    stance = _stance(match, game)
    if match.policy[game.policy[state.actor]].is_random:
        return random_move(match.rules, stance, state)
    return reaction(match.rules, match.guide, stance, state, game.mind)


@compiled
def _play_reactions(match: Match, game: Game, counts: Counts) -> bool:
    """This and the next two play what is left of their steps, and return whether they could without asking."""
    while game.state.phase < BUILDING:
        move = chance_move(match.rules, game.state)
        if move == NO_MOVE:
            move = _other_move(match, game)
            if move == NO_MOVE:
                return False
        apply_roll_step(match.rules, game.state, counts, _written_down(game, move))
    return True


@inlined
def _play_roll(match: Match, game: Game, counts: Counts) -> bool:
    _note_stage(match, game)
    if game.state.phase == ROLLING:
        move_on(game.state, DICE_STREAM)
        roll, game.roll = game.roll, coming_roll(game.state)
        apply_roll_step(match.rules, game.state, counts, _written_down(game, roll))
    return game.state.phase >= BUILDING or _play_reactions(match, game, counts)


@inlined
def _play_choices(match: Match, game: Game, counts: Counts) -> bool:
    rules, guide, state, mind = match.rules, match.guide, game.state, game.mind
    policy, stance = match.policy[game.policy[state.player]], _stance(match, game)
    is_scripted = not (policy.is_random | has(game.asked, state.player))
    while state.phase < PLACING:
        is_choice = is_scripted & (state.phase == BUILDING)
        move = choose_build(rules, guide, stance, state, mind) if is_choice else _other_move(match, game)
        if move == NO_MOVE:
            return False
        apply_build_step(rules, state, counts, _written_down(game, move))
        if move != PASS:
            stance = actors_stance(match, game)
    note_standings(game.story, state)

    if state.phase == PLACING:
        move = choose_placement(rules, guide, stance, state, mind) if is_scripted else _other_move(match, game)
        if move == NO_MOVE:
            return False
        apply_placing(rules, state, counts, _written_down(game, move))

    if state.phase == BONUS:
        stance = _stance(match, game) if policy.priorities else stance
        move = choose_bonus(rules, guide, stance, state, mind) if is_scripted else _other_move(match, game)
        if move == NO_MOVE:
            return False
        apply_bonus(rules, state, counts, _written_down(game, move))

    while state.phase == TRIMMING:
        move = _other_move(match, game)
        if move == NO_MOVE:
            return False
        return_card(rules, state, counts, what_of(_written_down(game, move)))
    return True


@compiled
def play_on(match: Match, game: Game, counts: Counts) -> None:
    """Play to the end, or until a seat in `game.asked` must decide and no move is given."""
    state, game.roll = game.state, coming_roll(game.state)
    while _play_roll(match, game, counts) and _play_choices(match, game, counts) and state.phase != OVER:
        note_round(game.story, state, counts, state.player == 0)
