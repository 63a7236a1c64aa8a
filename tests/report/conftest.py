"""A few saved results, and the browser, that the report's tests share."""

import functools
from pathlib import Path
from typing import NamedTuple

import pytest

import balance
from balance._results.result import Result
from tests.report.browser import open_browser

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


_SHED = {"supply": "neutral", "copies": 4, "width": 1, "height": 1, "permits": 1, "cost": 2, "cube_rows": [0]}
_HOUSE = {
    "bank.gold": 22,
    "permits.values": [1, 2, 3, 4, 5],
    "buildings.harbourmasters_office": _SHED | {"protected": True},
    "powers.alms": {"holder": "last", "when": "turn", "gain": {"gold": 1}},
}


def _check(**options):
    baseline = options["out"].with_name("baseline.json")
    balance.check("standard", baseline=baseline, update=True, games=300, report=False)
    rules = balance.load("standard", {"church.cost": 3, 'targets."turns.mean".max': 30})
    return balance.check(rules, baseline=baseline, games=300, **options)


FAST = {"second_opinion": False}
STUDIES = {
    "run": lambda **options: balance.run("standard", games=300, **options),
    "house rules": lambda **options: balance.run(balance.load("standard", _HOUSE), games=200, **FAST, **options),
    "compare": lambda **options: balance.compare("standard", changes={"church.cost": 3}, games=200, **options),
    "stalls": lambda **options: balance.compare(
        "standard", changes={"game.max_turns": 60, "buildings.shed": _SHED}, games=300, **FAST, **options
    ),
    "sweep": lambda **options: balance.sweep("standard", {"church.cost": [3, 7, 12]}, games=120, **options),
    "grid": lambda **options: balance.sweep(
        "standard", {"game.target_cubes": [6, 10]}, players=[2, 3], games=200, **FAST, **options
    ),
    "tune": lambda **options: balance.tune(
        "standard",
        {"start.gold": [3, [3, 9, 3, 9]]},
        ["win_rate.seat.2>=0.4"],
        players=[2, 4],
        games=300,
        **FAST,
        **options,
    ),
    "price": lambda **options: balance.price(
        "standard", items="permit.4,wide_shop,church", games=400, **FAST, **options
    ),
    "batch": lambda **options: balance.run(["standard", "russian-2008"], games=100, **FAST, **options),
    "players": lambda **options: balance.run("standard", players=[2, 3], games=100, **FAST, **options),
    "check": _check,
    "tournament": lambda **options: balance.tournament("standard", bots="balanced,devout", games=300, **options),
    "train": lambda **options: balance.train("standard", games=1500, **options),
}


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """Gives the saved result of one of STUDIES, which is played once."""

    @functools.cache
    def saved(name):
        folder = tmp_path_factory.mktemp("study") / "out"
        return Saved(STUDIES[name](out=folder, threads=1), folder)

    return saved


@pytest.fixture(scope="module")  # Playwright runs an event loop, which no later test may inherit
def browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    page, noise = browser.new_page(), []

    def visit(saved, width=1200):
        address = (saved.folder / "report.html").as_uri()
        page.on("request", lambda request: request.url.startswith((address, "data:")) or noise.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: noise.append(str(what)))
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address)
        return page

    yield visit
    page.close()
    assert noise == []
