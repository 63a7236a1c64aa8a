"""Teaching networks by play against themselves. Each learns on one thread, so their number changes nothing."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from balance._game.bots.expert.knowledge import essence_of
from balance._game.bots.expert.learning import Learner
from balance._game.bots.expert.network import ONE, packed, unpacked
from balance._game.bots.expert.playing import Memory, decide, take_lesson
from balance._game.bots.expert.slots import novelties, rows_in_use, slots_for, with_room_for
from balance._game.bots.expert.terrain import Terrain, survey
from balance._game.bots.networks import Networks
from balance._game.kernel.packing import pack_rules
from balance._game.kernel.rules import NOBODY, Rules
from balance._game.kernel.state import State
from balance._game.play.loop import Game
from balance._game.play.match import Match
from balance._game.scenario import Scenario
from balance._native.struct import Table
from balance._native.threads import in_background, usable_cores

_LABEL = "The expert's practice"
_WARM_UP = 30  # steps over which the rate rises, while Adam learns the size of each slope
_BATCH = 16  # games for each step
_MEMORY = 0.85  # the lambda of TD(lambda)
_NOISE = 0.03  # with much more, a network learns to beat careless play, and is weaker against careful play
_NOISY_GAMES = 12_000
_LAST_RARE, _RARE_SHARE = 0.005, 0.6  # `rare` falls to the first over the second, a share of the games
_CURIOUS_SHARE = 0.7  # of the games. One seat in each is curious, and ever less so


class Course(NamedTuple):
    first_rate: float  # of learning; it falls evenly to the last
    last_rate: float
    first_noise: float  # in log-odds: the most that chance adds to a move's value. It soon falls to _NOISE
    curiosity: float = 0  # added at first to the value of building a new kind, or one that looks useless is never tried
    first_rare: float = 0  # see `Learner.improve`
    stages: int = 1  # how many copies of a network to keep, evenly spaced; the last is the result


PRACTICE = Course(0.0015, 0.00005, _NOISE, 0.7)


def _result(rules: Rules, state: State) -> Table:
    """Each player's share of the win. Where a game was broken off, each cube doubles it."""
    if state.winner != NOBODY:
        return np.eye(rules.players)[state.winner]
    cubes = state.cubes[: rules.players].tolist()
    shares = [1 << max(held - max(cubes) + 30, 0) for held in cubes]
    return np.array([share / sum(shares) for share in shares])


def _teach_one(
    start: Networks,
    tables: Sequence[tuple[Rules, Terrain, int]],
    games: int,
    seed: int,
    course: Course,
    go_on: Callable[[], bool],
) -> list[bytes]:
    memory, match, unused, stages = Memory(), Match(), Game(), []
    brain, lesson = memory.brain, memory.lesson
    brain.is_learning, lesson.seed = True, seed
    network, state, own_rules, own_terrain = brain.networks[0], lesson.state, match.rules, brain.terrain
    network.become(unpacked(start.weights[0]))
    learner = Learner(network, rows_in_use(start))
    for game in range(games):
        if not go_on():
            return []
        rules, terrain, brain.novelties = tables[game % len(tables)]
        if game == 0 or len(tables) > 1:
            own_rules.become(rules)
            own_terrain.become(terrain)
        brain.noise = round(max(course.first_noise * (1 - game / _NOISY_GAMES), _NOISE) * ONE)
        brain.curiosity = round(course.curiosity * max(1 - game / (_CURIOUS_SHARE * games), 0) * ONE)
        lesson.index, brain.curious = game, game // len(tables) % rules.players
        take_lesson(match, unused, memory)
        learner.study(lesson, terrain.rule_facts, _result(rules, state), _MEMORY)
        if (game + 1) % _BATCH == 0 or game + 1 == games:
            rate = course.last_rate + (course.first_rate - course.last_rate) * (1 - game / games)
            rare = max(course.first_rare * (1 - game / (_RARE_SHARE * games)), _LAST_RARE)
            learner.improve(rate * min((game // _BATCH + 1) / _WARM_UP, 1), rare)
        if (game + 1) * course.stages // games > game * course.stages // games:
            stages.append(packed(network))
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
    finish: Callable[[int, Networks], None],
) -> None:
    """Teach each single network that many games, of the rule sets in turn. `finish` gets its index and its stages."""
    packed_rules = [pack_rules(scenario) for scenario in rule_sets]
    known = json.dumps(list({json.dumps(essence): essence for essence in map(essence_of, rule_sets)}.values()))
    roomy = [replace(with_room_for(start, packed_rules), known=known) for start in starts]
    tables = [
        (rules, survey(rules, *slots_for(roomy[0], rules)), novelties(starts[0], rules)) for rules in packed_rules
    ]
    begun, stop = [0] * len(starts), threading.Event()

    def work(index: int) -> None:
        def go_on() -> bool:
            begun[index] += 1
            return not stop.is_set()

        if stages := _teach_one(roomy[index], tables, games, _own_seed(starts[index], seed), course, go_on):
            finish(index, replace(roomy[index], weights=tuple(stages)))

    def wait_for(futures: Sequence[Future[Any]]) -> None:
        while wait(futures, 0.1, FIRST_EXCEPTION).not_done and not any(f.done() and f.exception() for f in futures):
            if tell:
                tell(_LABEL, max(sum(begun) - 1, 0), games * len(starts))
        for future in sorted(futures, key=lambda future: not future.done()):
            future.result()

    wait_for([in_background(decide.prepare)])
    with ThreadPoolExecutor(threads or usable_cores()) as pool:
        try:
            wait_for([pool.submit(work, index) for index in range(len(starts))])
        finally:
            stop.set()
    if tell:
        tell(_LABEL, games * len(starts), games * len(starts))
