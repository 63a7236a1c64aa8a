"""Prints catanatron's player turns a second with four random players. It runs in an environment of its own."""

import random
import sys
import time

from catanatron import Color, Game, RandomPlayer


def turns_a_second(seconds: float) -> float:
    random.seed(1)
    turns, started = 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        game = Game([RandomPlayer(colour) for colour in Color])
        game.play()
        turns += game.state.num_turns
    return turns / (time.perf_counter() - started)


if __name__ == "__main__":
    print(turns_a_second(float(sys.argv[1])))
