"""How often the second opinion confirms a difference between rules and themselves: python -m benchmarks.second_opinion

Each side of a try has its own seed, and its experts their own practice. To save time a side is played once and used in
several tries, each time against another; with --sides 200 no two tries share one.
"""

import argparse
import sys
import time
from collections.abc import Sequence
from unittest import mock

import balance
from balance._game.job import Job
from balance._game.tally import Tally
from balance._runner.session import Session, job_key

MOST_ALARMS = 0.05
_play = Session.play
_played: dict[str, Tally] = {}
_KEPT = 200  # tallies, of 2 MB each


def play_once(session: Session, jobs: Sequence[Job], label: str, *, keep: bool = False) -> list[Tally]:
    if len(_played) > _KEPT:
        _played.clear()
    new = [job for job in jobs if job_key(job) not in _played]
    _played.update(zip(map(job_key, new), _play(session, new, label, keep=keep), strict=True))
    return [_played[job_key(job)] for job in jobs]


def pairs_of(sides: int) -> list[tuple[int, int]]:
    """Every pair once, starting with those that share no side."""
    pairs = [(a, b) for a in range(sides) for b in range(a + 1, sides)]
    return sorted(pairs, key=lambda pair: (pair[1] - pair[0], pair[0] % 2))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=100)
    parser.add_argument("--sides", type=int, default=15)
    parser.add_argument("--games", type=int, default=20_000, help="of the fast bots, a side")
    parser.add_argument("--practice", type=int, default=300, help="games for each network")
    options, started, confirmed, told = parser.parse_args(), time.perf_counter(), 0, 0
    pairs = pairs_of(options.sides)[: options.tries]
    for attempt, (first, second) in enumerate(pairs, 1):
        with mock.patch.object(Session, "play", play_once):
            result = balance.compare(
                "standard",
                overrides={"expert.practice": options.practice, "expert.seed": first},
                changes={"run.seed": second, "expert.seed": second},
                seed=first,
                games=options.games,
                second_opinion=True,
            )
        opinions = result.summary["second_opinion"]["differences"]
        # Stricter than counting verdicts: any difference past its tolerance counts, however unsure.
        alarms = [
            name
            for name, row in result.summary["differences"].items()
            if abs(row["value"]) > row["tolerance"] and opinions.get(name, {}).get("agreement") == "confirmed"
        ]
        doubts = [text for text in result.findings if "stronger play" in text]
        confirmed, told = confirmed + bool(alarms), told + bool(doubts)
        print(f"Try {attempt}: {', '.join(alarms) or 'no confirmed difference'}", *doubts, sep="\n  ", flush=True)
    print(
        f"{confirmed} of {len(pairs)} tries confirm a difference, and in {told} the experts alone claim one; "
        f"{time.perf_counter() - started:.0f} s"
    )
    return int(confirmed > MOST_ALARMS * len(pairs))


if __name__ == "__main__":
    sys.exit(main())
