"""The line-ups of a tournament, and what their results say about each bot and each pair."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from balance._metrics.intervals import NOT_KNOWN, Array, Estimate, normal_quantile, wilson
from balance._metrics.measure import LEVEL

EVEN = 0.5
_LEAST_EDGE = 0.01  # with enough games every pair differs, so a smaller edge counts as none

LineUp = tuple[int, ...]  # a bot's index for each player


def line_up_count(bots: int, players: int) -> int:
    return math.comb(bots + players - 1, players) - bots


def line_ups(bots: int, players: int) -> list[LineUp]:
    """Every mix of two or more of the bots. Repeats show how a style fares when it is rare and when it is common."""
    return [mix for mix in itertools.combinations_with_replacement(range(bots), players) if len(set(mix)) > 1]


def seating_count(line_up: LineUp) -> int:
    return math.factorial(len(line_up)) // math.prod(map(math.factorial, Counter(line_up).values()))


@dataclass(frozen=True)
class League:
    """The game is the unit: each has one winner, however many places a bot takes in it."""

    places: Array  # [line-up, bot]
    wins: Array  # [line-up, bot]

    @property
    def size(self) -> int:
        return int(self.places.shape[1])

    def win_rate(self, bot: int) -> Estimate:
        """Wins per place, over all line-ups."""
        return self._share(bot, self.places[:, [bot]], LEVEL)

    def matchup(self, bot: int, rival: int, level: float = LEVEL) -> Estimate:
        """Of the games that both played and one of them won, the share that `bot` won."""
        shared = (self.places[:, [bot]] > 0) & (self.places[:, [rival]] > 0)
        return self._share(bot, shared * np.isin(np.arange(self.size), (bot, rival)), level)

    def alone(self, bot: int, rival: int) -> Estimate:
        """The win rate of one `bot` at a table of `rival`s."""
        rest = self.places[:, [rival]] == self.places[0].sum() - 1
        return self._share(bot, rest & (self.places[:, [bot]] == 1), LEVEL)

    def beaten_by(self, bot: int) -> list[int]:
        """The rivals that `bot` clearly beats, allowing for the number of pairs."""
        level = 1 - (1 - LEVEL) / math.comb(self.size, 2)
        rivals = (rival for rival in range(self.size) if rival != bot)
        return [rival for rival in rivals if self.matchup(bot, rival, level).low > EVEN + _LEAST_EDGE]

    def _share(self, bot: int, trials_by_winner: Array, level: float) -> Estimate:
        """`trials_by_winner[line-up, winner]` is what such a game adds to the denominator; a win adds 1 above it."""
        trials = np.broadcast_to(trials_by_winner, self.wins.shape)
        successes = (trials > 0) & (np.arange(self.size) == bot)
        total = int((self.wins * trials).sum())
        if not total:
            return NOT_KNOWN
        share = float((self.wins * successes).sum() / total)
        # The number of games of each line-up is fixed, so only the spread within line-ups is chance.
        residuals, games = successes - share * trials, self.wins.sum(axis=1, keepdims=True)
        means = (self.wins * residuals).sum(axis=1, keepdims=True) / np.maximum(games, 1) * (games > 1)
        variance = float((self.wins * (residuals - means) ** 2 * games / np.maximum(games - 1, 1)).sum()) / total**2
        played = int((self.wins * (trials > 0)).sum())
        effective = share * (1 - share) / variance if variance > 1e-20 and 0 < share < 1 else played
        return wilson(share, min(effective, 2 * total), normal_quantile(level))


def shortest_cycle(beats: Sequence[Sequence[int]]) -> list[int]:
    """Bots that each beat the next, and the last the first; empty if there are none."""
    paths = [[bot] for bot in range(len(beats))]
    reached = {(bot, bot) for bot in range(len(beats))}
    for path in paths:  # it grows as it is read, shortest first
        for rival in beats[path[-1]]:
            if rival == path[0]:
                return path
            if (path[0], rival) not in reached:
                reached.add((path[0], rival))
                paths.append([*path, rival])
    return []
