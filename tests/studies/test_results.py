"""What the four studies share: pages, tables on the terminal, and resuming."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import balance
from balance._results.store import load_result
from balance._runner.session import Session
from balance._studies.reporting import _lacking

NAME = "<script>$x_{"
TILE = {"supply": "neutral", "copies": 4, "width": 1, "height": 1, "permits": 1, "cost": 1, "cube_rows": [0]}
KEY, METRIC = f'buildings."{NAME}".cost', f"built.{NAME}"
STUDIES = {
    "compare": lambda rules, **options: balance.compare(rules, changes={KEY: 9}, metrics=[METRIC], **options),
    "curves": lambda rules, **options: balance.sweep(rules, {KEY: [9, 1]}, metrics=[METRIC, "margin"], **options),
    "heat maps": lambda rules, **options: balance.sweep(
        rules, {KEY: [1, 9], "start.gold": [3, [3, 3, 4, 4]]}, metrics=[METRIC, "seat_gap"], **options
    ),
    "price": lambda rules, **options: balance.price(rules, items=[NAME], **options),
    "tune": lambda rules, **options: balance.tune(rules, {KEY: "0..3"}, [f"{METRIC}<=1", "seat_gap<=1"], **options),
}


def main_tables(result):
    tables = import_module(f"balance._studies.{result.summary['command']}.overview").main_tables(result)
    return [
        [table.title, *map(str, table.headers), *(str(cell) for row in table.rows for cell in row)] for table in tables
    ]


def rules(**more):
    return balance.load("standard", {f'buildings."{NAME}"': TILE, "expert.practice": 0} | more)


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize(("games", "turns"), [(30, 400), (1, 2)])
def test_pages_keep_names_as_text_even_with_nothing_to_measure(study, games, turns, tmp_path):
    result = STUDIES[study](rules(**{"game.max_turns": turns}), games=games, out=tmp_path, second_opinion=games == 1)
    page = (tmp_path / "report.html").read_text()
    assert NAME not in page and "&lt;script&gt;$x_{" in page
    assert not re.search(r"\b(nan|None)\b", " ".join(result.findings) + str(main_tables(result)))
    assert all(f'id="plot-{link}"' in page for link in re.findall(r'href="#plot-([^"]+)"', page))
    assert list(Path(tmp_path, "plots").glob("*.png")) and list(Path(tmp_path, "tables").glob("*.csv"))
    assert _lacking(result) == ""
    assert main_tables(load_result(tmp_path)) == main_tables(result)


@pytest.mark.parametrize("study", ["compare", "curves", "price", "tune"])
def test_a_resumed_study_gives_the_unbroken_result(study, tmp_path, monkeypatch):
    unbroken = STUDIES[study](rules(), games=30, threads=2).summary
    add, chunks = Session._add, []

    def interrupted(*arguments):
        add(*arguments)
        chunks.append(1)
        if len(chunks) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Session, "_add", interrupted)
    with pytest.raises(KeyboardInterrupt):
        STUDIES[study](rules(), games=30, out=tmp_path, report=False)
    with pytest.raises(balance.InputError):
        STUDIES[study](rules(**{"church.cost": 3}), games=30, out=tmp_path, resume=True)
    assert STUDIES[study](rules(), games=30, threads=1, out=tmp_path, report=False, resume=True).summary == unbroken
