"""Trying one move, and keeping the best so far."""

import numpy as np

from balance._game.bots.expert.brain import Brain, network_of
from balance._game.bots.expert.imagining import play_through
from balance._game.bots.expert.judging import BUILT, MOVED, TRIED, log_odds, look_at, score_players
from balance._game.bots.expert.worlds import copy_parts, has_other_terms, parts_changed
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
def _is_build(move: int) -> bool:
    return moves.BUILD <= type_of(move) <= moves.RESETTLE


@inlined
def _permits_touched(world: State, trial: State, move: int) -> Squares:
    return (world.permits ^ trial.permits) | Squares(int(type_of(move) == moves.UPGRADE_PERMIT)) << where_of(move)


@compiled
def play_trial(rules: Rules, brain: Brain, move: int) -> None:
    """The position that the move leads to stays in `brain.trials[0]`."""
    world, trial = brain.world, brain.trials[0]
    copy_parts(rules, trial, world, brain.stale_parts, brain.stale_permits)
    play_through(rules, brain, trial, move)
    brain.stale_permits = _permits_touched(world, trial, move)
    if _is_build(move):
        brain.stale_parts = parts_changed(rules, world, trial)
    elif type_of(move) == moves.MOVE_PERMIT:
        brain.stale_parts = 1 << owner_of(move)
    else:
        brain.stale_parts = int(world.in_hand[world.player] != trial.in_hand[world.player]) << world.player


@compiled
def look_at_trial(rules: Rules, brain: Brain, move: int) -> None:
    world, trial = brain.world, brain.trials[0]
    hit = _permits_touched(world, trial, move)
    change = BUILT if has_other_terms(rules, world, trial) else MOVED
    if _is_build(move):
        change, hit = BUILT, hit | (world.built ^ trial.built) | (world.church ^ trial.church)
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
        brain.best_move, brain.best_value, brain.best_score = move, value, brain.judge.scores[brain.world.actor]


@inlined
def try_move(rules: Rules, brain: Brain, move: int) -> int:
    value = value_after(rules, brain, move)
    offer(brain, move, value)
    return value
