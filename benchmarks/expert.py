"""How strong the expert is, and how well it knows its chances: python -m benchmarks.expert [PART ...]

It exits 1 if a figure misses its limit. docs/expert.md explains each.
"""

import argparse
import itertools
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import balance
from balance._game import practice
from balance._game.bots.expert.playing import decide
from balance._game.bots.scripts.bot import EXPERT, EXPERTS
from balance._game.bots.scripts.resolve import style_names
from benchmarks.figure import Figure

GAMES, SEARCH_GAMES, ODDS_GAMES, WATCHED_GAMES = 4_800, 192, 600, 300
SEED, STANDARD = 2026, balance.load("standard")
NAMES = [bot.name for bot in EXPERTS]
WHAT_IFS = ("flat-costs", "steep-costs", "cheap-high-tokens", "no-free-token")
SHARED = {"supply": "neutral", "copies": 3}
NEW_RULES = {
    "three new tiles": {
        "buildings.mint": SHARED
        | {"width": 1, "height": 2, "permits": 1, "cost": 4, "income": "gold", "cube_rows": [0]},
        "buildings.dock": SHARED | {"width": 3, "height": 1, "permits": 2, "cost": 3, "cube_rows": [0]},
        "buildings.keep": SHARED | {"width": 3, "height": 3, "permits": 4, "cost": 7, "cube_rows": [0, 1, 2]},
    },
    "seven tokens": {"permits.values": [0, 1, 2, 3, 4, 5, 6], "permits.costs": [0, 1, 2, 3, 4, 5, 6]},
    "12 columns": {"board.columns.4": 12},
}


def win_rate(scenario: Any, bot: str, rival: str, games: int = GAMES, players: int = 4) -> float:
    result = balance.run(scenario, bots=[bot, *[rival] * (players - 1)], players=players, games=games, seed=SEED)
    return 100 * float(result.metrics["value"][f"win_rate.bot.{bot}"])


def each_network(label: str, scenario: Any, least: float, players: int = 4, games: int = GAMES) -> Figure:
    rates = [win_rate(scenario, name, "balanced", games, players) for name in NAMES]
    return Figure(label, min(rates), "% or more", least=least, note=", ".join(f"{rate:.1f}" for rate in rates))


def strength() -> Iterator[Figure]:
    for players, least in ((4, 55), (3, 58), (2, 70)):
        yield each_network(f"Against balanced, {players} players", "standard", least, players)
    for name in WHAT_IFS:
        yield each_network(f"Against balanced under {name}", name, 50, games=GAMES // 2)


def rivals() -> Iterator[Figure]:
    for bot, most, games in (
        *((style, 15, GAMES // 4) for style in ("balanced", *style_names())),
        ("search:75", 25, SEARCH_GAMES),
    ):
        rates = [win_rate("standard", bot, name, games) for name in NAMES]
        note = ", ".join(f"{rate:.1f}" for rate in rates)
        yield Figure(f"{bot} against three experts", max(rates), "% or less", most=most, note=note)


def practising() -> Iterator[Figure]:
    decide.prepare()
    with tempfile.TemporaryDirectory() as folder:
        practice._cache_folder = lambda: Path(folder)
        for label, changes in NEW_RULES.items():
            scenario, started = balance.load("standard", changes), time.perf_counter()
            practice.practised([EXPERT], [scenario], threads=2)
            yield Figure(f"Practice of {label}", time.perf_counter() - started, "s", most=60)
            yield each_network("  against balanced", scenario, 45, games=GAMES // 2)
            before = win_rate(balance.load("standard", changes | {"expert.practice": 0}), "expert", "balanced")
            yield Figure("  with no practice", before, "%")


def powers() -> Iterator[Figure]:
    booth = SHARED | {"copies": 4, "width": 1, "height": 1, "permits": 1, "cost": 4}
    rent = {"powers.rent": {"holder": "building.booth", "when": "turn", "gain": {"gold": 2}}}
    for label, changes in (("with no power", {}), ("that pays 2 gold a turn", rent)):
        scenario = balance.load("standard", {"buildings.booth": booth} | changes)
        built = balance.run(scenario, bots="expert:1", games=500).metrics["value"]["built.booth"]
        yield Figure(f"A 1 x 1 tile {label}", built, "built a game")


def odds() -> Iterator[Figure]:
    """One position in five, of games among experts."""
    given, won = [], []
    for index in range(ODDS_GAMES):
        game, seen = balance.Game("standard", seed=SEED, index=index), []
        for step in itertools.count(index):
            if game.over:
                break
            seen += game.odds().items() if step % 5 == 0 else ()
            game.play(game.bot_move("expert"))
        given += [chance for _, chance in seen]
        won += [colour == game.winner for colour, _ in seen]
    chances, wins = np.array(given), np.array(won)
    for centre in (10, 30, 50, 70, 90):
        near = abs(100 * chances - centre) <= 5
        note = f"{near.sum():,} positions, given {100 * chances[near].mean():.1f}% on average"
        yield Figure(f"Given about {centre}%", 100 * float(wins[near].mean()), "% won", centre - 5, centre + 5, note)


def habits() -> Iterator[Figure]:
    """Read from the logs of games among four of one bot. Those of `balanced` are there to compare with."""
    for bot in ("expert", "balanced"):
        turns = from_empty = hoards = handed = 0
        for index in range(WATCHED_GAMES):
            log = balance.trace("standard", seed=SEED, game=index, bots=bot)
            steps = log[1:-1]
            for before, step, after in zip(log, steps, steps[1:], strict=False):
                is_empty = sum(player["gold"] for player in before["state"]["players"].values()) == STANDARD.bank.gold
                from_empty += is_empty and step["action"]["type"] in ("take_gold", "bonus_gold")
                if after["turn"] != step["turn"]:
                    turns, hoards = turns + 1, hoards + (step["state"]["players"][step["player"]]["gold"] >= 15)
            handed += _was_handed(steps)
        limits = (1, 10, 5) if bot == "expert" else (None,) * 3
        yield Figure(f"{bot}: gold from an empty bank", 1000 * from_empty / turns, "in 1,000 turns", most=limits[0])
        yield Figure("  turns ended on 15 gold or more", 1000 * hoards / turns, "in 1,000 turns", most=limits[1])
        yield Figure("  won on a site that a rival handed over", 100 * handed / WATCHED_GAMES, "%", most=limits[2])


def _was_handed(steps: list[dict[str, Any]]) -> bool:
    """Whether a building of the winning turn needed a permit that a rival had put there in the round before."""
    last, players = steps[-1], STANDARD.game.players
    earlier = [step for step in steps if step["turn"] <= last["turn"] - players][-1]["state"]["permits"]
    for before, step in itertools.pairwise(steps):
        if step["turn"] == last["turn"] and step["action"]["type"] == "build":
            covered = [place for place in before["state"]["permits"] if place not in step["state"]["permits"]]
            if sum(place in earlier for place in covered) < STANDARD.buildings[step["action"]["kind"]].permits:
                return True
    return False


PARTS = {
    "strength": strength,
    "rivals": rivals,
    "practice": practising,
    "powers": powers,
    "odds": odds,
    "habits": habits,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all by default")
    missed = False
    for part in parser.parse_args().parts or PARTS:
        for figure in PARTS[part]():
            print(figure, flush=True)
            missed |= figure.is_missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
