"""Teaching networks by play against themselves. Each learns on one thread, so their number changes nothing."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from balance._game.bots.expert.brain import Brain
from balance._game.bots.expert.knowledge import essence_of
from balance._game.bots.expert.learning import Learner
from balance._game.bots.expert.lessons import Lesson, play_lesson
from balance._game.bots.expert.network import ONE, packed, unpacked
from balance._game.bots.expert.slots import rows_in_use, slots_for, with_room_for
from balance._game.bots.expert.terrain import Terrain, survey
from balance._game.bots.networks import Networks
from balance._game.kernel.packing import pack_rules
from balance._game.kernel.rules import NOBODY, Rules
from balance._game.kernel.state import State
from balance._game.scenario import Scenario
from balance._native.struct import Table
from balance._native.threads import in_background, usable_cores

_LABEL = "The expert's practice"
_WARM_UP = 30  # steps over which the rate rises, while Adam learns the size of each slope


class Course(NamedTuple):
    first_rate: float  # of learning; it falls evenly to the last
    last_rate: float
    batch: int  # games for each step
    memory: float  # the lambda of TD(lambda)
    noise: float  # in log-odds: the most that chance adds to a move's value
    stages: int = 1  # how many copies of a network to keep, evenly spaced; the last is the result


PRACTICE = Course(0.0006, 0.00005, 16, 0.85, 0.2)


def _result(rules: Rules, state: State) -> Table:
    """Each player's share of the win. Where a game was broken off, each cube doubles it."""
    if state.winner != NOBODY:
        return np.eye(rules.players)[state.winner]
    cubes = state.cubes[: rules.players].tolist()
    shares = [1 << max(held - max(cubes) + 30, 0) for held in cubes]
    return np.array([share / sum(shares) for share in shares])


def _teach_one(
    start: Networks,
    tables: Sequence[tuple[Rules, Terrain]],
    games: int,
    seed: int,
    course: Course,
    go_on: Callable[[], bool],
) -> list[Networks]:
    brain, lesson, stages = Brain(), Lesson(), []
    brain.noise = round(course.noise * ONE)
    network, state = brain.networks[0], lesson.state
    network.record[...] = unpacked(start.weights[0]).record
    learner = Learner(network, rows_in_use(start))
    for game in range(games):
        if not go_on():
            return []
        rules, terrain = tables[game % len(tables)]
        if game == 0 or len(tables) > 1:
            brain.record["terrain"] = terrain.record
        play_lesson(rules, brain, lesson, seed, game)
        learner.study(lesson, terrain.rule_facts, _result(rules, state), course.memory)
        if (game + 1) % course.batch == 0 or game + 1 == games:
            rate = course.last_rate + (course.first_rate - course.last_rate) * (1 - game / games)
            learner.improve(rate * min((game // course.batch + 1) / _WARM_UP, 1))
        if (game + 1) * course.stages // games > game * course.stages // games:
            stages.append(replace(start, weights=(packed(network),)))
    return stages


def _own_seed(start: Networks, seed: int) -> int:
    """Apart from every other network's, and from that of any run."""
    return int.from_bytes(hashlib.sha256(f"{start.digest} {seed}".encode()).digest()[:7])


def teach(
    starts: Sequence[Networks],
    rule_sets: Sequence[Scenario],
    games: int,
    seed: int,
    course: Course,
    threads: int | None,
    tell: Callable[[str, int, int], None] | None,
    finish: Callable[[int, list[Networks]], None],
) -> None:
    """Teach each single network that many games, of the rule sets in turn. `finish` gets its index and its stages."""
    packed_rules = [pack_rules(scenario) for scenario in rule_sets]
    known = json.dumps(list({json.dumps(essence): essence for essence in map(essence_of, rule_sets)}.values()))
    roomy = [replace(with_room_for(start, packed_rules), known=known) for start in starts]
    tables = [(rules, survey(rules, *slots_for(roomy[0], rules))) for rules in packed_rules]
    begun, stop = [0] * len(starts), threading.Event()

    def work(index: int) -> None:
        def go_on() -> bool:
            begun[index] += 1
            return not stop.is_set()

        if stages := _teach_one(roomy[index], tables, games, _own_seed(starts[index], seed), course, go_on):
            finish(index, stages)

    def wait_for(futures: Sequence[Future[None]]) -> None:
        while wait(futures, 0.1, FIRST_EXCEPTION).not_done and not any(f.done() and f.exception() for f in futures):
            if tell:
                tell(_LABEL, max(sum(begun) - 1, 0), games * len(starts))
        for future in sorted(futures, key=lambda future: not future.done()):
            future.result()

    wait_for([in_background(play_lesson.prepare)])
    with ThreadPoolExecutor(threads or usable_cores()) as pool:
        try:
            wait_for([pool.submit(work, index) for index in range(len(starts))])
        finally:
            stop.set()
    if tell:
        tell(_LABEL, games * len(starts), games * len(starts))
