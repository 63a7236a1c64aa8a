"""Example games, in the compact form that the report's viewer reads."""

import hashlib
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from balance._game.bots.scripts.bot import EXPERT
from balance._game.job import Job
from balance._game.logs.narration import narrate
from balance._game.play.match import make_match
from balance._game.playing import game_moves
from balance._game.scenario.wording import kind_name
from balance._native.cache import source_hash
from balance._report.board import pieces_of

Json = dict[str, Any]
MAX_STEPS = 1_200  # of one game; a stall may run to tens of thousands, and the page must stay small


def fingerprint(*jobs: Job) -> str:
    """Of the code and the bots. While it is unchanged, tracing a game gives the one that was played."""
    return hashlib.sha256(repr((source_hash(), *(job.bots for job in jobs))).encode()).hexdigest()[:16]


def with_moves(examples: Mapping[str, Any], jobs: Sequence[Job]) -> Json:
    """A game's `side`, if it has one, says which job it is of."""
    packers = list(map(_Packer, jobs))
    games = [game | packers[game.get("side", 0)].pack(game["game"]) for game in examples["games"]]
    return {**examples, "games": games}


class _Packer:
    def __init__(self, job: Job) -> None:
        # Not at the top, so that a study without a report does not wait for the referee's code.
        from balance._game.interactive.advice import Adviser

        self._job, self._match = job, make_match(job.scenario, job.bots)
        # With networks of its own an expert does not practise, which a picture is not worth waiting for.
        expert = replace(EXPERT, networks=EXPERT.own_networks())
        self._expert = Adviser(replace(job, bots=(expert,) * len(job.bots)), expert, 0)

    def pack(self, index: int) -> Json:
        """`pieces` lists each piece once, and `odds` each seat's chance to win after each step, in percent.
        `powers` has each step at which powers change hands, with those that each seat holds from then on.

        A step is [turn, seat, deed, ship, hands, pieces that come or go, effects, marks, event], and a hand [cubes,
        gold, influence, trade points]. The first step is the set-up. `turns` is None for a game that is cut short.
        """
        from balance._game.logs.scribe import dealt_position
        from balance._game.logs.tracing import steps_of

        job, (played, roles) = self._job, game_moves(self._job, index, self._match)
        position = dealt_position(job, self._match.rules, index, roles)
        order, rest = position.order, steps_of(position, iter(played))
        log, odds, powers = list[Json](), [], list[Any]()
        for line in itertools.chain([{"state": position.snapshot()}], itertools.islice(rest, MAX_STEPS)):
            held = [list(map(kind_name, names)) for names in position.powers().values()]
            powers += [[len(log), held]] * (held != (powers[-1][1] if powers else [[]] * len(order)))
            log.append(line)
            odds.append([round(100 * chance) for chance in self._expert.odds(position.referee.state)])
        is_whole = next(rest, None) is None
        pieces: dict[tuple[Any, ...], int] = {}
        on_board: set[int] = set()

        def changes(state: Json) -> list[Any]:
            present = {pieces.setdefault(piece, len(pieces)) for piece in pieces_of(job.scenario, state, order)}
            come_or_go = present ^ on_board
            on_board.symmetric_difference_update(come_or_go)
            players = [state["players"][colour] for colour in order]
            hands = [[one["cubes"], one["gold"], sum(one["influence"]), one["trade"]] for one in players]
            return [state["ship"], hands, sorted(come_or_go)]

        steps = [[0, None, "", *changes(log[0]["state"])]]
        for line, (player, deed, effects, marks, event) in zip(log[1:], narrate(job.scenario, log), strict=True):
            told = [effects, list(map(list, marks)), event]
            steps.append([line["turn"], order.index(player), deed, *changes(line["state"]), *told])
        return {
            "order": order,
            "bots": [job.roles[role] for role in roles],
            "winner": position.winner if is_whole else None,
            "turns": position.turn if is_whole else None,
            "pieces": [list(piece) for piece in pieces],
            "steps": steps,
            "odds": odds,
            "powers": powers,
        }
