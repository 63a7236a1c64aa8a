"""How quickly the workbench answers and stops, and its memory: python -m benchmarks.workbench. For Linux."""

import os
import random
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure
from tests.web.server import Server, Tab

CHANGES = 200
_KEYS = [*(f"permits.costs[{token}]" for token in range(5)), "church.cost", "walls.side_cost", "buildings.hall.cost"]


def _has_all_games(news: dict) -> bool:
    return bool(news["figures"]) and news["figures"]["games"] == news["figures"]["wanted"]


def figures(folder: Path) -> Iterator[Figure]:
    folder.mkdir(exist_ok=True)
    # A first start is the hardest on memory.
    with Server(folder, env=os.environ | {"BALANCE_CACHE_DIR": str(folder / ".cache")}) as server:
        tab, dice, waits = Tab(server), random.Random(1), []
        tab.edit({"church.cost": 6})
        tab.wait_for(_has_all_games)  # compiles, and plays the starting rules
        start = time.perf_counter()
        tab.edit({"permits.costs[4]": 3})
        tab.wait_for(_has_all_games)
        yield Figure("Workbench: all games of the fast bots", time.perf_counter() - start, "s")

        # Each change comes while the games of the one before are played.
        asked = {tab.rules["question"]}
        while len(waits) < CHANGES:
            start = time.perf_counter()
            if (question := tab.edit({dice.choice(_KEYS): dice.randint(0, 9)})["question"]) not in asked:
                assert tab.wait_for(lambda news: news["figures"])["figures"]["question"] == question
                waits.append(time.perf_counter() - start)
                asked.add(question)
        yield Figure("Workbench: first figures, median", statistics.median(waits), "s", most=1)
        yield Figure(f"Workbench: first figures, worst of {CHANGES}", max(waits), "s", most=1)

        tab.call("studies", {"study": "report", "games": 1000})
        tab.call("game", {"seats": ["", "expert"]})
        tab.wait_for(lambda news: news["studies"][0]["folder"])
        tab.call("studies", {"study": "sweep", "vary": [["church.cost", "1..9"]]})
        tab.edit({"hand.gold": 5})
        tab.wait_for(lambda news: news["studies"][1]["done"] and "practi" in news["answer"]["label"].lower())
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
        note = f"after {CHANGES} changes, a report and a game"
        yield Figure("Workbench: peak memory", int(peak[1]) * 1024 / 1e6, "MB", most=600, note=note)
        start = time.perf_counter()
        assert server.interrupt() == 130
        yield Figure("Workbench: Ctrl-C", time.perf_counter() - start, "s", most=2, note="amid a sweep and practice")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for figure in figures(Path(scratch)):
            print(figure, flush=True)
