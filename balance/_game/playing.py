"""One chunk of a job, played on the calling thread."""

import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait

from balance._game.job import Job
from balance._game.play.chunk import MAX_CHUNK, Chunk, play_chunk, play_plain_chunk
from balance._game.play.guests import Guest, Signal, guest_module, invite
from balance._game.play.loop import JOURNAL_PAGE
from balance._game.play.match import Match, make_match, role_bots
from balance._game.tally import Tally
from balance._native.struct import Table

_TURNS_PER_CHUNK = 4_000_000  # if every game ran to its last turn; keeps progress moving in scenarios that stall
_EFFORT_PER_CHUNK = 16_000
_guests = threading.local()


def prepare(job: Job) -> None:
    """Compile what the job needs, or load it from the cache. Playing does so too, but on a worker's thread."""
    play_chunk.prepare()
    play_plain_chunk.prepare()
    for module in filter(None, map(guest_module, job.bots)):
        module.decide.prepare()


def _seat_guests(job: Job, match: Match, chunk: Chunk) -> None:
    """A thread keeps their memories for as long as it plays one match, since an expert's takes three games to make."""
    if getattr(_guests, "match", None) is not match or _guests.bots is not job.bots:
        _guests.match, _guests.seats = None, [Guest() for _ in chunk.guests]
        _guests.memories = invite(_guests.seats, match, role_bots(job.bots))
        _guests.match, _guests.bots = match, job.bots
    for guest, seat in zip(chunk.guests, _guests.seats, strict=True):
        guest.decide, guest.memory = seat.decide, seat.memory


def _play(job: Job, match: Match, chunks: Iterable[Chunk], signal: Signal) -> Tally:
    """The chunks must differ only in which games they hold."""
    tally, play = Tally(), None
    for chunk in chunks:
        _seat_guests(job, match, chunk)
        play = play or (play_plain_chunk if match.is_plain() and chunk.is_plain() else play_chunk)
        play(match, chunk, tally.totals, signal)
    return tally


def chunk_size(job: Job) -> int:
    """Games that take a fraction of a second, or one game if that takes longer."""
    return max(min(_TURNS_PER_CHUNK // job.scenario.game.max_turns, MAX_CHUNK // 2, _EFFORT_PER_CHUNK // job.effort), 1)


def _chunk(job: Job, first: int, games: int) -> Chunk:
    if not 0 < games <= MAX_CHUNK:
        raise ValueError(f"a chunk holds 1 to {MAX_CHUNK} games, not {games}")
    chunk = Chunk()
    chunk.seed, chunk.first, chunk.games = job.seed, first, games
    return chunk


def play_games(
    job: Job, match: Match, first: int, games: int, signal: Signal, *, keep: bool = False
) -> tuple[Tally, Table | None]:
    """Returns their tally and, with `keep`, an `Outcome` record for each. Discard both if `signal` was set."""
    if job.same_deals:
        return _play_each_order(job, match, first, games, signal), None
    chunk = _chunk(job, first, games)
    chunk.keep = keep
    tally = _play(job, match, [chunk], signal)
    return tally, chunk.record["outcomes"][:games].copy() if keep else None


def _play_each_order(job: Job, match: Match, first: int, games: int, signal: Signal) -> Tally:
    """Game i is deal i // orders in order i % orders. A deal's games share a group, so intervals see their likeness."""
    orders, seated = match.seatings, match.copy()
    seated.seatings = 1

    def seat_each_order() -> Iterator[Chunk]:
        for order in range(orders):
            seated.seating[0] = match.seating[order]
            start, end = ((game - order + orders - 1) // orders for game in (first, first + games))
            if end > start:
                yield _chunk(job, start, end - start)

    return _play(job, seated, seat_each_order(), signal)


def _play_interruptibly(job: Job, match: Match, chunk: Chunk) -> None:
    """Python cannot see Ctrl-C inside compiled code, so a game that may take long is played on another thread."""
    signal = Signal()
    if job.effort == 1:
        _play(job, match, [chunk], signal)
        return
    prepare(job)
    with ThreadPoolExecutor(1) as pool:
        try:
            game = pool.submit(_play, job, match, [chunk], signal)
            while not wait([game], timeout=0.1).done:  # on Windows, an endless wait is deaf to it too
                pass
            game.result()
        finally:
            signal.stop = True


def game_moves(job: Job, index: int, match: Match | None = None) -> tuple[list[int], list[int]]:
    """Every move of one game, from the same compiled code that plays runs, and the role in each seat."""
    match = match or make_match(job.scenario, job.bots)
    moves: list[int] = []
    while True:
        chunk = _chunk(job, index, 1)
        game = chunk.game
        game.journal_from, game.journal_size = len(moves), JOURNAL_PAGE
        _play_interruptibly(job, match, chunk)
        moves += map(int, game.journal[: game.moves - len(moves)])
        if len(moves) == game.moves:
            return moves, list(map(int, game.state.role[: job.scenario.game.players]))
