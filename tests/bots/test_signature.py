"""One number for the outcomes of a fixed set of games. Run by itself, this file prints it, or with --record stores it.

It needs nothing else of tests/, so that the test of the wheel can run it on the build that ships.
"""

import hashlib
import json
import sys
from pathlib import Path

import balance
from balance._game.job import make_job
from balance._game.play.guests import Signal
from balance._game.play.match import make_match
from balance._game.playing import play_games

RECORDED = Path(__file__).with_name("signature.txt")
LINE_UPS = [
    ("standard", ["balanced"] * 4, 1000),
    ("player-aid", ["builder", "trader", "mason"], 300),
    ("russian-2008", ["devout", "raider", "random", "balanced"], 300),
    ("steep-costs", ["random", "raider"], 300),
    ("standard", ["search:16", "balanced"], 4),
]


def signature():
    outcomes = []
    for name, bots, games in LINE_UPS:
        job = make_job(balance.load(name, {"run.bots": bots, "game.players": len(bots)}))
        _, kept = play_games(job, make_match(job.scenario, job.bots), 0, games, Signal(), keep=True)
        outcomes += [kept[field].tolist() for field in ("turns", "winner", "cubes", "gold", "influence")]
    return hashlib.sha256(json.dumps(outcomes).encode()).hexdigest()[:16]


def test_play_is_unchanged():
    assert signature() == RECORDED.read_text().strip(), "A released bot must keep its moves."


if __name__ == "__main__":
    print(found := signature())
    if "--record" in sys.argv:
        RECORDED.write_text(found + "\n")
