"""The time of each step of `balance.Game`: python -m benchmarks.game."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

import balance
from benchmarks.figure import Figure

GAMES = 20
_Value = TypeVar("_Value")


def figures() -> Iterator[Figure]:
    times: dict[str, list[float]] = defaultdict(list)

    def timed(label: str, call: Callable[..., _Value], *arguments: object) -> _Value:
        start = time.thread_time()
        value = call(*arguments)
        times[label].append(1000 * (time.thread_time() - start))
        return value

    balance.Game().bot_move()  # compiles
    for index in range(GAMES):
        game = balance.Game("standard", index=index)
        while not game.over:
            timed("legal_moves", game.legal_moves)
            timed("copy", game.copy)
            timed("play", game.play, timed("bot_move", game.bot_move))
    for label, taken in times.items():
        note = f"99% within {statistics.quantiles(taken, n=100)[-1]:.2f}"
        most = 1 if label in ("legal_moves", "play") else None
        yield Figure(f"Game.{label}, mean", statistics.fmean(taken), "ms", most=most, note=note)


if __name__ == "__main__":
    print(*figures(), sep="\n")
