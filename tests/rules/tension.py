"""Lead changes, margin and comeback of a finished game, from their definitions."""

from collections import Counter
from itertools import pairwise

from balance._game.kernel.labels import TRACKED_ROUNDS


def sole_leader(cubes):
    return cubes.index(max(cubes)) if cubes.count(max(cubes)) == 1 else None


def count_tension(standings, winner):
    """`standings` holds everyone's cubes after each turn."""
    players, final = len(standings[0]), standings[-1]
    leaders = [leader for leader in map(sole_leader, standings) if leader is not None]
    by_round = [sole_leader(cubes) for cubes in standings[players - 1 : -1 : players]]
    counts = Counter()
    counts["lead_changes",] = sum(earlier != later for earlier, later in pairwise(leaders))
    counts["margin",] = final[winner] - max(final[:winner] + final[winner + 1 :])
    counts["comeback",] = max(max(cubes) - cubes[winner] for cubes in standings)
    if by_round:
        halfway = by_round[(len(by_round) + 1) // 2 - 1]
        counts["halfway_led",], counts["halfway_won",] = int(halfway is not None), int(halfway == winner)
    for index, leader in enumerate(by_round[:TRACKED_ROUNDS]):
        counts["round_games", index] = 1
        counts["round_led", index], counts["round_won", index] = int(leader is not None), int(leader == winner)
    return counts
