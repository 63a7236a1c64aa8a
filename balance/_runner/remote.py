"""What a cluster's workers run. The scheduler imports this too, so the heavy imports come late."""

import functools
import pickle
import zlib
from typing import TYPE_CHECKING

from balance._errors import InputError
from balance._native.cache import source_hash
from balance._version import __version__

if TYPE_CHECKING:
    from balance._game.job import Job
    from balance._game.play.match import Match


def code_version() -> str:
    return f"{__version__}+{source_hash()}"


def other_code(worker: str, theirs: str, ours: str) -> InputError:
    return InputError(
        f"--scheduler: {worker} runs other code: balance {theirs}, where this is {ours}. "
        "Install the same elasund-balance on every machine, and restart the workers."
    )


def play_remotely(code: str, job: bytes, first: int, games: int, keep: bool) -> tuple[bytes, bytes | None]:
    """Returns the compressed tally, and with `keep` the outcomes."""
    from balance._game.play.guests import Signal
    from balance._game.playing import play_games

    if code != code_version():  # a worker may join after the first check
        raise other_code("a worker", code_version(), code)
    tally, outcomes = play_games(*_unpacked(job), first, games, Signal(), keep=keep)
    return zlib.compress(tally.totals.to_bytes(), 1), None if outcomes is None else outcomes.tobytes()


@functools.lru_cache(maxsize=8)
def _unpacked(pickled: bytes) -> tuple["Job", "Match"]:
    from balance._game.play.match import make_match

    job = pickle.loads(pickled)
    return job, make_match(job.scenario, job.bots)
