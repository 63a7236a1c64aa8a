"""One chunk of a job, played on the calling thread."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from balance._game.bots.scripted.packing import denied_powers
from balance._game.job import Job
from balance._game.play.chunk import MAX_CHUNK, Chunk, play_chunk, play_plain_chunk
from balance._game.play.guests import Signal, guest_module, invite
from balance._game.play.loop import JOURNAL_PAGE
from balance._game.play.match import Match, make_match, role_bots
from balance._game.play.sharing import CommonGame, play_plain_shared_deals, play_shared_deals
from balance._game.tally import Tally
from balance._native.compiler import EntryPoint
from balance._native.struct import Table

_TURNS_PER_CHUNK = 6_400_000  # if every game ran to its last turn; keeps progress moving in scenarios that stall
_EFFORT_PER_CHUNK = 16_000  # within MAX_CHUNK
_kept = threading.local()
_Played = TypeVar("_Played")


def _shares_deals(job: Job) -> bool:
    """A denied power changes a game from its start, and other engines keep their memory elsewhere."""
    return job.same_deals and all(bot.engine == "scripted" and not denied_powers(job.scenario, bot) for bot in job.bots)


def _sharing(match: Match) -> EntryPoint[[Match, Chunk, CommonGame, Signal], None]:
    return play_plain_shared_deals if match.is_plain() else play_shared_deals


def prepare(job: Job, match: Match | None = None) -> None:
    """Compile what the job needs, or load it from the cache. Playing does so too, but on a worker's thread."""
    play_chunk.prepare()
    play_plain_chunk.prepare()
    if _shares_deals(job):
        _sharing(match or make_match(job.scenario, job.bots)).prepare()
    for module in filter(None, map(guest_module, job.bots)):
        module.decide.prepare()


class _Table:
    """What a thread keeps for as long as it plays one match, since the bots take many games' time to fill it."""

    def __init__(self, job: Job, match: Match) -> None:
        self.line_up, self.match, self.chunk = (job.bots, job.same_deals), match, Chunk()
        self._memories = invite(self.chunk.guests, match, role_bots(job.bots))
        self._is_plain = match.is_plain() and self.chunk.is_plain()

    def play(self, job: Job, first: int, games: int, signal: Signal) -> Tally:
        if not 0 < games <= MAX_CHUNK:
            raise ValueError(f"a chunk holds 1 to {MAX_CHUNK} games, not {games}")
        chunk, tally = self.chunk, Tally()
        chunk.seed, chunk.first, chunk.games, chunk.same_deals = job.seed, first, games, job.same_deals
        chunk.cleared.notes.is_brief = job.brief
        if _shares_deals(job):
            _sharing(self.match)(self.match, chunk, common := CommonGame(), signal)
            tally.groups["games"], tally.groups["finished"] = common.games, common.wins.sum(axis=1)
            tally.groups["role_wins"][:, :2] = common.wins
        elif self._is_plain and not chunk.game.journal_size:
            play_plain_chunk(self.match, chunk, tally.totals, signal)
        else:
            play_chunk(self.match, chunk, tally.totals, signal)
        return tally


@contextmanager
def _table_for(job: Job, match: Match, signal: Signal) -> Iterator[_Table]:
    """One that was left in the middle of a game is not used again."""
    table, _kept.table = getattr(_kept, "table", None), None
    if table is None or table.match is not match or table.line_up != (job.bots, job.same_deals):
        table = None  # its memory is free before the next one's is taken
        table = _Table(job, match)
    yield table
    _kept.table = None if signal.stop else table


def chunk_size(job: Job) -> int:
    """Games that take a fraction of a second, or one game if that takes longer."""
    return max(min(_TURNS_PER_CHUNK // job.scenario.game.max_turns, _EFFORT_PER_CHUNK // job.effort), 1)


def play_games(
    job: Job, match: Match, first: int, games: int, signal: Signal, *, keep: bool = False
) -> tuple[Tally, Table | None]:
    """Returns their tally and, with `keep`, an `Outcome` record for each. Discard both if `signal` was set."""
    with _table_for(job, match, signal) as table:
        table.chunk.keep, table.chunk.game.journal_size = (keep := keep and not job.same_deals), 0
        tally = table.play(job, first, games, signal)
        return tally, table.chunk.record["outcomes"][:games].copy() if keep else None


def _journal_page(job: Job, match: Match, index: int, start: int, signal: Signal) -> tuple[list[int], int, list[int]]:
    """One game's moves from `start` on, as far as a page holds them; how many it has in all; and the roles by seat."""
    with _table_for(job, match, signal) as table:
        game = table.chunk.game
        game.journal_from, game.journal_size = start, JOURNAL_PAGE
        table.play(replace(job, same_deals=False), index, 1, signal)
        return game.journal[: game.moves - start].tolist(), game.moves, game.state.role[: len(job.bots)].tolist()


def _interruptibly(job: Job, play: Callable[[Signal], _Played]) -> _Played:
    """Python cannot see Ctrl-C inside compiled code, so a game that may take long is played on another thread."""
    signal = Signal()
    if job.effort == 1:
        return play(signal)
    prepare(job)
    with ThreadPoolExecutor(1) as pool:
        try:
            game = pool.submit(play, signal)
            while not wait([game], timeout=0.1).done:  # on Windows, an endless wait is deaf to it too
                pass
            return game.result()
        finally:
            signal.stop = True


def game_moves(job: Job, index: int, match: Match | None = None) -> tuple[list[int], list[int]]:
    """Every move of one game, from the same compiled code that plays runs, and the role in each seat."""
    match = match or make_match(job.scenario, job.bots)
    moves: list[int] = []
    while True:
        page, made, roles = _interruptibly(job, partial(_journal_page, job, match, index, len(moves)))
        moves += page
        if len(moves) == made:
            return moves, roles
