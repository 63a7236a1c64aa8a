"""The positions of real games, and what a bot would do in one."""

import numpy as np

import balance
from balance._game.bots.scripted.deciding import scripted_move
from balance._game.bots.scripted.mind import forget
from balance._game.bots.scripted.policy import RANDOM
from balance._game.bots.scripted.random_bot import random_move
from balance._game.job import make_job
from balance._game.kernel import moves
from balance._game.logs.position import Position
from balance._game.play.guests import Signal, guest_module
from balance._game.play.loop import Game, actors_stance
from balance._game.play.match import Match, make_match
from balance._game.playing import game_moves
from balance._native.compiler import entry_point


def job_of(bots, name="standard", **overrides):
    return make_job(balance.load(name, {"run.bots": bots} | overrides))


def decisions(job, games):
    """Each position in which a bot decides, with the move that it made. The position changes as the loop goes on."""
    match = make_match(job.scenario, job.bots)
    for index in range(games):
        played, roles = game_moves(job, index, match)
        position = Position(job.scenario, match.rules)
        position.start(job.seed, index, roles)
        for move in played:
            is_blind = moves.type_of(move) == moves.LOOT and not match.rules.choose_loot
            if moves.type_of(move) != moves.ROLL and not is_blind:
                yield position, move
            assert position.play(move) == 0


@entry_point("a fresh mind")
def _forget(game: Game) -> None:
    forget(game.mind)


@entry_point("one decision")
def _decide(match: Match, game: Game) -> int:
    engine, stance = match.policy[game.policy[game.state.actor]].engine, actors_stance(match, game)
    if engine == RANDOM:
        return random_move(match.rules, stance, game.state)
    return scripted_move(match.rules, match.guide, stance, game.state, game.mind)


class Player:
    """One bot, in whichever seat must decide."""

    def __init__(self, job):
        self.match, self.game = make_match(job.scenario, job.bots), Game()
        self.guest = guest_module(job.bots[0])
        self.memory = self.guest and self.guest.new_memory(self.match, job.bots[0])

    def move_in(self, state):
        self.game.record["state"] = np.copy(state.record)
        _forget(self.game)
        if self.guest:
            return self.guest.decide(self.match, self.game, self.memory, Signal())
        return _decide(self.match, self.game)
