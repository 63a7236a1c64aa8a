"""One number for the outcomes of a fixed set of games, one for games with other tiles, and one for the expert's.

Run by itself, this file prints the first, or with --tiles or --expert another; --record stores it.
It needs nothing else of tests/, so that the test of the wheel can run it on the build that ships.
"""

import hashlib
import json
import sys
from dataclasses import replace
from pathlib import Path

import balance
from balance._game.job import make_job
from balance._game.play.guests import Signal
from balance._game.play.match import make_match
from balance._game.playing import play_games
from balance._game.practice import practised

RECORDED = Path(__file__).with_name("signature.txt")
LINE_UPS = [
    ("standard", ["balanced"] * 4, 1000),
    ("player-aid", ["builder", "trader", "mason"], 300),
    ("russian-2008", ["devout", "raider", "random", "balanced"], 300),
    ("steep-costs", ["random", "raider"], 300),
    ("standard", ["search:16", "balanced"], 4),
]
RECORDED_FOR_EXPERT = Path(__file__).with_name("expert-signature.txt")
EXPERT_LINE_UPS = [
    ("standard", ["expert"] * 4, 24),
    ("russian-2008", ["expert:1", "expert:2", "balanced"], 12),
    ("flat-costs", ["expert:3", "expert:4"], 12),
    ("colour-powers", ["expert:1", "expert:1", "raider", "random"], 12),  # after practice
]


def other_tiles(columns=12):
    """A wide city and 16 kinds of building, in all nine sizes."""
    sizes = [(3, 1), (1, 3), (3, 2), (3, 3), (2, 2), (1, 2), (2, 3)]
    tiles = {
        f"buildings.tile_{number}": {
            "supply": "neutral",
            "copies": 2,
            "width": width,
            "height": height,
            "permits": (width * height + 2) // 3,
            "cost": 3 + width * height // 2,
            "cube_rows": [0] * (1 + width * height // 6),
            "income": ("gold", "influence", "none")[number % 3],
        }
        for number, (width, height) in enumerate(sizes)
    }
    return tiles | {"board.columns.4": columns}


def signature(line_ups):
    outcomes = []
    for name, bots, games, *changes in line_ups:
        practice = 48 if name == "colour-powers" else 0
        keys = {"run.bots": bots, "game.players": len(bots), "expert.practice": practice}
        job = make_job(balance.load(name, keys | dict(*changes)))
        job = replace(job, bots=practised(job.bots, [job.scenario]))
        _, kept = play_games(job, make_match(job.scenario, job.bots), 0, games, Signal(), keep=True)
        outcomes += [kept[field].tolist() for field in ("turns", "winner", "cubes", "gold", "influence")]
    return hashlib.sha256(json.dumps(outcomes).encode()).hexdigest()[:16]


# Recorded with the release. Its tiles reach over the ends of the vectors in which sites are read, at either width.
RECORDED_FOR_TILES = Path(__file__).with_name("tiles-signature.txt")
TILE_LINE_UPS = [("standard", ["balanced", "raider"] * 2, 100, other_tiles(columns)) for columns in (9, 10, 11, 12)]
SIGNATURES = {"--expert": (EXPERT_LINE_UPS, RECORDED_FOR_EXPERT), "--tiles": (TILE_LINE_UPS, RECORDED_FOR_TILES)}


def test_play_is_unchanged():
    assert signature(LINE_UPS) == RECORDED.read_text().strip(), "A released bot must keep its moves."


def test_play_with_other_tiles_is_unchanged():
    assert signature(TILE_LINE_UPS) == RECORDED_FOR_TILES.read_text().strip(), "A released bot must keep its moves."


def test_the_experts_play_is_unchanged():
    assert signature(EXPERT_LINE_UPS) == RECORDED_FOR_EXPERT.read_text().strip(), "Better play needs a new name."


if __name__ == "__main__":
    line_ups, recorded = next((SIGNATURES[flag] for flag in sys.argv if flag in SIGNATURES), (LINE_UPS, RECORDED))
    print(found := signature(line_ups))
    if "--record" in sys.argv:
        recorded.write_text(found + "\n")
