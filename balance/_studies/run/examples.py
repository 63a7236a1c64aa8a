"""A run's example games: which they are, and their moves in the compact form that the report's viewer reads."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from balance._game.job import Job
from balance._game.play.chunk import UNFINISHED
from balance._game.play.match import make_match
from balance._game.playing import game_moves
from balance._game.scenario import Scenario
from balance._limits import WALL_RUNS
from balance._metrics.measure import Measured
from balance._native.cache import source_hash

Json = dict[str, Any]
MAX_STEPS = 1_200  # of one game; a stall may run to tens of thousands, and the page must stay small


def pick_examples(measured: Measured) -> Json:
    """One entry for each different game, with every label that it earns."""
    totals, lengths = measured.tally.totals, np.flatnonzero(measured.lengths)
    firsts = {}  # as in Totals: 1 + the game's index, or 0
    if lengths.size:
        turns = {"typical": int(measured.estimate("turns.p50").value), "shortest": lengths[0], "longest": lengths[-1]}
        firsts = {label: totals.first_of_length[length] for label, length in turns.items()}
        if deficit := np.flatnonzero(totals.first_of_comeback)[-1]:
            firsts[f"biggest comeback (from {deficit} behind)"] = totals.first_of_comeback[deficit]
    firsts["stall"] = totals.first_of_length[UNFINISHED]
    labels: dict[int, list[str]] = {}
    for label, first in firsts.items():
        if first:
            labels.setdefault(int(first) - 1, []).append(label)
    games = [{"game": index, "label": ", ".join(names).capitalize()} for index, names in labels.items()]
    return {"played_by": fingerprint(measured.job), "games": games}


def fingerprint(job: Job) -> str:
    """Of the code and the bots. While it is unchanged, tracing a game gives the one that the run played."""
    return hashlib.sha256(repr((source_hash(), job.bots)).encode()).hexdigest()[:16]


def with_moves(examples: Mapping[str, Any], job: Job) -> Json:
    return {**examples, "games": [game | packed_game(job, game["game"]) for game in examples["games"]]}


def packed_game(job: Job, index: int) -> Json:
    """`pieces` lists each piece once. A step is [turn, seat, sentence, ship, hands, pieces that come or go].

    A hand is [cubes, gold, influence, trade points]. The first step is the set-up, and has no seat. `turns` is None for
    a game that is cut short.
    """
    # Not at the top, so that a run without a report does not wait for the referee's code.
    from balance._game.logs.position import Position
    from balance._game.logs.tracing import steps_of
    from balance._game.logs.transcript import describe

    scenario, match = job.scenario, make_match(job.scenario, job.bots)
    played, roles = game_moves(job, index, match)
    position = Position(scenario, match.rules)
    position.start(job.seed, index, roles)
    order, lines = position.order, steps_of(position, iter(played))
    pieces: dict[tuple[Any, ...], int] = {}
    on_board: set[int] = set()

    def changes(state: Json) -> list[Any]:
        present = {pieces.setdefault(piece, len(pieces)) for piece in _pieces(scenario, state, order)}
        come_or_go = present ^ on_board
        on_board.symmetric_difference_update(come_or_go)
        held = [state["players"][colour] for colour in order]
        hands = [[hand["cubes"], hand["gold"], sum(hand["influence"]), hand["trade"]] for hand in held]
        return [state["ship"], hands, sorted(come_or_go)]

    steps = [[0, None, "", *changes(position.snapshot())]]
    for line in itertools.islice(lines, MAX_STEPS):
        steps.append([line["turn"], order.index(line["player"]), describe(scenario, line), *changes(line["state"])])
    is_whole = next(lines, None) is None
    return {
        "order": order,
        "bots": [job.roles[role] for role in roles],
        "winner": position.winner if is_whole else None,
        "turns": position.turn if is_whole else None,
        "pieces": [list(piece) for piece in pieces],
        "steps": steps,
    }


def _pieces(scenario: Scenario, state: Json, order: list[str]) -> Iterator[tuple[Any, ...]]:
    """(type, seat, what, row, col). A wall tile has its run and its place in that run for row and col."""
    kinds = list(scenario.buildings)
    for piece in state["buildings"]:
        yield "building", order.index(piece["owner"]), kinds.index(piece["kind"]), piece["row"], piece["col"]
    for piece in state["permits"]:
        value = scenario.permits.values[piece["token"]]
        yield "permit", order.index(piece["owner"]), value, piece["row"], piece["col"]
    for piece in state["church"]:
        yield "church", order.index(piece["owner"]), piece["tile"], piece["row"], piece["col"]
    for run in WALL_RUNS:
        for place, piece in enumerate(state["walls"][run]):
            yield "wall", order.index(piece["owner"]), piece["tower"], run, place
