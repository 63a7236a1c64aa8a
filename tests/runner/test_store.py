import csv
import errno
import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import balance
from balance._files.staging import MANIFEST
from balance._results.result import About, Finding, Result
from balance._results.store import load_result
from balance._results.text import figure, say
from balance._studies.saving import save_result

GAP = figure((0.1, 0.05, None), "share")


@pytest.fixture
def result():
    rows = pd.DataFrame({"=name": ["=1+1", "é"], "gain": [-1.5, None], "wins": [1, 2], "met": [True, False]})
    return Result(
        scenario=balance.load("standard", {"church.cost": 6}),
        summary={"format": 1, "command": "test", "metrics": {"seat_gap": {"value": 0.1, "low": None, "high": None}}},
        tables={"rows": rows, "named": rows.set_index(["=name", "wins"]), "none": rows[:0]},
        _findings=[Finding(say("It is ", GAP, "."), "plot", "seat_gap", GAP, "open")],
        _files={"check.md": "text", "tuned.toml": "extends = 'standard'"},
        _examples={"moves": [1, 2]},
        _featured={"seat_gap": About("share", "The gap")},
    )


def save(result, folder, **changes):
    save_result(replace(result, **changes), folder, report=False)


def test_a_result_reads_back_equal(result, tmp_path):
    save(result, tmp_path)
    loaded = load_result(tmp_path)
    for field in ("scenario", "summary", "_findings", "_files", "_examples", "_featured"):
        assert getattr(loaded, field) == getattr(result, field)
    for name, table in result.tables.items():
        pd.testing.assert_frame_equal(loaded.tables[name], table)
    assert balance.load(tmp_path / "scenario.toml") == result.scenario
    assert json.loads((tmp_path / "summary.json").read_text()) == result.summary


def test_csv_holds_no_formula_and_keeps_negative_numbers(result, tmp_path):
    save(result, tmp_path)
    rows = list(csv.reader((tmp_path / "tables/named.csv").read_text("utf-8").splitlines()))
    assert rows == [["'=name", "wins", "gain", "met"], ["'=1+1", "1", "-1.5", "True"], ["é", "2", "", "False"]]


@pytest.mark.parametrize(
    ("text", "message"), [(None, "no saved result"), ("{", "damaged"), ("[]", "damaged"), ('{"format": 3}', "newer")]
)
def test_unusable_results_are_refused(tmp_path, text, message):
    if text:
        (tmp_path / "result.json").write_text(text)
    with pytest.raises(balance.InputError, match=message):
        load_result(tmp_path)


def test_only_the_tools_own_stale_files_go(result, tmp_path, files):
    save(result, tmp_path)
    (tmp_path / "tables/mine.csv").write_text("mine")
    (tmp_path / "tables/named.csv").write_text("edited")
    (tmp_path / "summary.json").write_text("edited too")
    save(result, tmp_path, tables={}, _files={})
    left = files(tmp_path)
    assert left.keys() - {MANIFEST, "summary.json", "result.json", "scenario.toml"} == {
        "tables/mine.csv",
        "tables/named.csv",
        "summary.kept-1.json",
        "tuned.toml",  # it may be the input of the next command
    }
    assert left["summary.kept-1.json"] == b"edited too"


def test_a_users_scenario_is_never_overwritten(result, tmp_path, files):
    save(result, tmp_path)
    with (tmp_path / "scenario.toml").open("a") as file:
        file.write("# my notes\n")
    before = files(tmp_path)
    with pytest.raises(balance.OutputError, match=r"would overwrite .*scenario\.toml"):
        balance.run(tmp_path / "scenario.toml", out=tmp_path)
    assert files(tmp_path) == before


@pytest.mark.parametrize("writes", range(10))
def test_a_full_disk_leaves_the_earlier_result_whole(result, tmp_path, files, monkeypatch, writes):
    save(result, tmp_path)
    before, room, write = files(tmp_path), iter(range(writes)), Path.write_bytes

    def filling(path, data):
        if next(room, None) is None:
            write(path, data[:5])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", filling)
    with pytest.raises(balance.OutputError, match="No space left") as caught:
        save(result, tmp_path, summary={"command": "other"})
    assert files(tmp_path) == before
    assert "staging" not in str(caught.value)


def test_a_swap_that_was_cut_short_is_mended_by_the_next(result, tmp_path, files, monkeypatch):
    save(result, tmp_path / "broken")
    other, rename = replace(result, scenario=balance.load("standard"), tables={}), Path.replace

    def dying(path, target):
        if target == tmp_path / "broken/summary.json":
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", dying)
        with pytest.raises(KeyboardInterrupt):
            save(other, tmp_path / "broken")
    save(result, tmp_path / "broken")
    save(result, tmp_path / "clean")
    assert files(tmp_path / "broken") == files(tmp_path / "clean")
