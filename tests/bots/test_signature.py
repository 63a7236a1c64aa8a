"""One number for the outcomes of a fixed set of games. `make signature` runs this file to record a new one."""

import hashlib
import json
from pathlib import Path

from balance._game.play.guests import Signal
from balance._game.play.match import make_match
from balance._game.playing import play_games
from tests.bots.positions import job_of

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
        job = job_of(bots, name, **{"game.players": len(bots)})
        _, kept = play_games(job, make_match(job.scenario, job.bots), 0, games, Signal(), keep=True)
        outcomes += [kept[field].tolist() for field in ("turns", "winner", "cubes", "gold", "influence")]
    return hashlib.sha256(json.dumps(outcomes).encode()).hexdigest()[:16]


def test_play_is_unchanged():
    assert signature() == RECORDED.read_text().strip(), "If the change in play is meant, run: make signature baseline"


if __name__ == "__main__":
    RECORDED.write_text(signature() + "\n")
