"""A few saved runs that the report's tests share."""

from pathlib import Path
from typing import NamedTuple

import pytest

import balance
from balance._results.result import Result

ODD_NAMES = ["<script>", "=1+1", "$x_{"]
ODD_TITLE = "</title></script><script>window.broken = true</script> $x_{"


class Saved(NamedTuple):
    result: Result
    folder: Path

    @property
    def html(self) -> str:
        return (self.folder / "report.html").read_text(encoding="utf-8")


def _saved(factory: pytest.TempPathFactory, overrides: dict, games: int) -> Saved:
    folder = factory.mktemp("report")
    return Saved(
        balance.run(
            balance.load("standard", overrides=overrides), games=games, out=folder, threads=1, second_opinion=False
        ),
        folder,
    )


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """The largest page: the widest board, 24 kinds, 8 tokens, mixed bots and a stall, with odd names all over."""
    tile = {"supply": "neutral", "copies": 3, "height": 1, "permits": 1, "cost": 2, "cube_rows": [0]}
    kinds = [*ODD_NAMES, "塔", "a long name " * 8 + "ends", *(f"tile{number}" for number in range(10))]
    overrides = {f'buildings."{kind}"': tile | {"width": 1 + at % 3, "cost": 2 + at} for at, kind in enumerate(kinds)}
    overrides |= {f'bots."{name}"': {"extends": "balanced"} for name in ODD_NAMES}
    overrides |= {"name": ODD_TITLE, "run.bots": [*ODD_NAMES, "random"], "board.columns.4": 12, "game.max_turns": 50}
    overrides |= {"permits.values": list(range(8)), "permits.costs": list(range(8))}
    return _saved(tmp_path_factory, overrides, 400)


@pytest.fixture(scope="session")
def one_game(tmp_path_factory):
    return _saved(tmp_path_factory, {"game.players": 2}, 1)


@pytest.fixture(scope="session")
def no_winner(tmp_path_factory):
    return _saved(tmp_path_factory, {"game.target_cubes": 99, "game.max_turns": 2000, "run.bots": ["random"]}, 3)
