"""The rules and their counters with no bot: the kernel makes the recorded moves of a job's games again."""

import time
from collections.abc import Callable

import numpy as np

from balance._game.job import Job
from balance._game.kernel.apply import apply_move
from balance._game.kernel.counts import Counts
from balance._game.kernel.rules import Rules
from balance._game.kernel.setup import clear_table, start_game
from balance._game.kernel.state import OVER, State
from balance._game.play.guests import Signal
from balance._game.play.match import make_match
from balance._game.playing import game_moves, play_games
from balance._native.compiler import entry_point
from balance._native.struct import Struct, Table, field

GAMES = 2_000  # far more than the processor can learn by heart


class Recording(Struct):
    seed: int = field(np.int64)
    moves: Table = field(np.int32, 1_000 * GAMES)  # game after game


@entry_point("the rules alone", plain=True)
def play_back(rules: Rules, recording: Recording, cleared: State, state: State, counts: Counts) -> int:
    clear_table(rules, cleared)
    made = turns = 0
    for game in range(GAMES):
        start_game(rules, cleared, state, counts, recording.seed, game)
        while state.phase != OVER:
            apply_move(rules, state, counts, recording.moves[made])
            made += 1
        turns += state.turn
    return turns


def recorded_rates(job: Job) -> Callable[[], tuple[float, float]]:
    """Gives a function that plays the games back, and returns the turns and games a second."""
    match, recording = make_match(job.scenario, job.bots), Recording()
    assert match.is_plain()
    moves = [move for game in range(GAMES) for move in game_moves(job, game, match)[0]]
    recording.seed, recording.moves[: len(moves)] = job.seed, moves
    played, _ = play_games(job, match, 0, GAMES, Signal())
    play_back.prepare()

    def rates() -> tuple[float, float]:
        started = time.perf_counter()
        turns = play_back(match.rules, recording, State(), State(), Counts())
        seconds = time.perf_counter() - started
        assert turns == played.total("turns"), "these are not the games that were recorded"
        return turns / seconds, GAMES / seconds

    return rates
