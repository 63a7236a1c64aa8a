"""Trying one move, and keeping the best so far."""

import numpy as np

from balance._game.bots.expert.brain import EVERY_MAP, Brain, network_of
from balance._game.bots.expert.imagining import play_through
from balance._game.bots.expert.judging import BUILT, MOVED, TRIED, log_odds, look_at, score_players
from balance._game.bots.expert.worlds import fresh_trial, has_other_terms
from balance._game.kernel import moves
from balance._game.kernel.board import footprint
from balance._game.kernel.moves import owner_of, type_of, what_of, where_of
from balance._game.kernel.rules import NOBODY, Rules
from balance._game.kernel.state import OVER, State
from balance._limits import MAX_PLAYERS
from balance._native.compiler import compiled, inlined
from balance._native.squares import Squares

WON = 1 << 24  # above any value that a network gives
UNTRIED = -2 * WON
_KNUTH = np.uint64(6364136223846793005)


@inlined
def _maps_changed_by(state: State, move: int) -> int:
    move_type = type_of(move)
    if move_type == moves.BUILD or moves.CHURCH <= move_type <= moves.RESETTLE:
        return EVERY_MAP
    if move_type < moves.PERMIT or move == moves.TAKE_GOLD or move == moves.BONUS_GOLD:
        return 0
    return 1 << (owner_of(move) if move_type == moves.MOVE_PERMIT else state.player)


@compiled
def play_trial(rules: Rules, brain: Brain, move: int) -> None:
    """The position that the move leads to stays in `brain.trials[0]`."""
    play_through(rules, brain, fresh_trial(rules, brain, _maps_changed_by(brain.world, move)), move)


@compiled
def look_at_trial(rules: Rules, brain: Brain, move: int) -> None:
    world, trial, hit = brain.world, brain.trials[0], Squares(0)
    change = BUILT if has_other_terms(rules, world, trial) else MOVED
    if moves.BUILD <= type_of(move) <= moves.RESETTLE:
        change, hit = BUILT, (world.built ^ trial.built) | (world.church ^ trial.church)
        for player in range(MAX_PLAYERS):
            hit |= world.estate[player] ^ trial.estate[player]
        if type_of(move) == moves.BUILD:
            hit |= footprint(rules, what_of(move), where_of(move))
    look_at(rules, brain.terrain, network_of(brain), brain.judge, world, trial, change, hit, TRIED)


@compiled
def value_after(rules: Rules, brain: Brain, move: int) -> int:
    """The actor's log-odds."""
    actor, trial = brain.world.actor, brain.trials[0]
    play_trial(rules, brain, move)
    brain.stats[type_of(move)] += 1
    if trial.phase == OVER and trial.winner != NOBODY:
        return WON if trial.winner == actor else -WON
    look_at_trial(rules, brain, move)
    score_players(rules, brain.terrain, network_of(brain), brain.judge, trial)
    return log_odds(rules, brain.judge, actor)


@inlined
def offer(brain: Brain, move: int, value: int) -> None:
    if brain.noise:
        bits = np.uint64(brain.luck) * _KNUTH + np.uint64(1)
        brain.luck = int(np.int64(bits))
        draw = int(np.int64(bits >> np.uint64(48)))
        value += (draw * draw >> 16) * (draw * draw >> 16) * brain.noise >> 32  # mostly small
    if value > brain.best_value:
        brain.best_move, brain.best_value = move, value


@inlined
def try_move(rules: Rules, brain: Brain, move: int) -> int:
    value = value_after(rules, brain, move)
    offer(brain, move, value)
    return value
