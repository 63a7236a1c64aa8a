"""The positions of real games, and what a bot would do in one."""

import balance
from balance._game.interactive.advice import Adviser, new_mind
from balance._game.job import make_job
from balance._game.kernel import moves
from balance._game.logs.scribe import dealt_position
from balance._game.play.match import make_match
from balance._game.playing import game_moves


def job_of(bots, name="standard", **overrides):
    return make_job(balance.load(name, {"run.bots": bots} | overrides))


def decisions(job, games):
    """Each position in which a bot decides, with the move that it made. The position changes as the loop goes on."""
    match = make_match(job.scenario, job.bots)
    for index in range(games):
        played, roles = game_moves(job, index, match)
        position = dealt_position(job, match.rules, index, roles)
        for move in played:
            is_blind = moves.type_of(move) == moves.LOOT and not match.rules.choose_loot
            if moves.type_of(move) != moves.ROLL and not is_blind:
                yield position, move
            assert position.play(move) == 0


class Player:
    """One bot, in whichever seat must decide."""

    def __init__(self, job):
        self.adviser = Adviser(job, job.bots[0], 0)

    def move_in(self, state):
        return self.adviser.think(state, new_mind(), b"").move
