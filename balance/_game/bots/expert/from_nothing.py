"""Teaches the shipped networks again: `make experts`."""

import argparse
import json
import random
import sys
from dataclasses import replace

import numpy as np

from balance._files.output import write_bytes
from balance._game.bots.expert import lookups
from balance._game.bots.expert.curriculum import drawn_rules
from balance._game.bots.expert.knowledge import essence_of
from balance._game.bots.expert.network import ONE, Network, packed
from balance._game.bots.expert.teaching import Course, teach
from balance._game.bots.networks import NETWORKS, SHIPPED, Networks
from balance._game.scenario import load
from balance._limits import MAX_PLAYERS, MIN_PLAYERS
from balance._native.wide import WIDTH

GAMES = 150_000  # for each network
COURSE = Course(0.0045, 0.00005, 0.2, first_rare=0.2)
_RULE_SETS = 1_500


def blank_network(seed: int) -> Network:
    """Small random weights, and one column that says that cubes are good, without which no game would end."""
    lot, network = random.Random(seed), Network()
    noisy = network.rows[lookups.CLAIM.first : lookups.HOLDING.first]
    noisy[:] = np.reshape([round((lot.random() - 0.5) * 0.1 * ONE) for _ in range(noisy.size)], noisy.shape)
    network.rows[lookups.CLAIM.first : lookups.GAIN.first] += round(0.15 * ONE)  # so that projects are seen at all
    network.output[:] = [round(0.15 * ONE) * (1 if column % 2 else -1) for column in range(WIDTH)]
    network.rows[:, 0], network.output[0] = 0, round(1.2 * ONE)
    race = network.rows[lookups.RACE.first :][: lookups.RACE.a * lookups.RACE.b]
    race[:, 0] = np.repeat(np.arange(lookups.RACE.a, 0, -1), lookups.RACE.b) * round(0.3 * ONE)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="for each network")
    games = parser.parse_args().games
    taught: dict[int, Networks] = {}

    def tell(label: str, done: int, total: int) -> None:
        if sys.stderr.isatty():
            print(f"\r{done:,} of {total:,} games", end="", file=sys.stderr)

    starts = [Networks((packed(blank_network(seed)),), (), (), "[]") for seed in range(1, NETWORKS + 1)]
    teach(starts, drawn_rules(_RULE_SETS, 1), games, 1, COURSE, None, tell, taught.__setitem__)
    known = [essence_of(load("standard", {"game.players": count})) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
    weights = tuple(taught[index].weights[0] for index in range(NETWORKS))
    write_bytes(SHIPPED, replace(taught[0], weights=weights, known=json.dumps(known)).to_bytes())


if __name__ == "__main__":
    main()
