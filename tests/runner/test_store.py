import csv
import errno
import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import balance
from balance._files.manifest import MANIFEST
from balance._results.result import About, Finding, Result
from balance._results.store import load_result
from balance._results.tables import from_columns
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


def test_a_plain_table_is_saved_and_read_as_pandas_would_have_it(result, tmp_path):
    columns = {
        "whole": [1, 2],
        "some whole": [1, 2.5],
        "gaps": [None, 3],
        "unknown": [float("nan"), float("nan")],
        "numpy": [np.float64(0.1), np.float64(1e-20)],
        "truth": [True, False],
        "text": ['a "b", c', "two\nlines"],
        "mixed": ["none", 5],
    }
    frame = pd.DataFrame(columns)
    save(result, tmp_path, tables={}, _plain_tables={"plain": from_columns(columns)})
    pd.testing.assert_frame_equal(load_result(tmp_path).tables["plain"], frame)
    assert (tmp_path / "tables/plain.csv").read_bytes().decode() == frame.to_csv(index=False, lineterminator="\n")


def test_csv_holds_no_formula_and_keeps_negative_numbers(result, tmp_path):
    save(result, tmp_path)
    rows = list(csv.reader((tmp_path / "tables/named.csv").read_text("utf-8").splitlines()))
    assert rows == [["'=name", "wins", "gain", "met"], ["'=1+1", "1", "-1.5", "True"], ["é", "2", "", "False"]]


def test_tables_with_accents_are_in_a_workbook_too(result, tmp_path):
    save(result, tmp_path)
    workbook = openpyxl.load_workbook(tmp_path / "tables.xlsx")
    assert workbook.sheetnames == ["rows", "named", "none"]
    rows = [("=name", "wins", "gain", "met"), ("=1+1", 1, -1.5, True), ("é", 2, None, False)]
    assert list(workbook["named"].values) == rows
    assert workbook["named"]["A2"].data_type == "s"
    save(result, tmp_path, tables={"plain": result.tables["rows"][:1]})
    assert not (tmp_path / "tables.xlsx").exists()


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
    assert left.keys() - {MANIFEST, "summary.json", "result.json", "experiment.json", "scenario.toml"} == {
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


@pytest.mark.parametrize("writes", range(11))
def test_a_full_disk_leaves_the_earlier_result_whole(result, tmp_path, files, monkeypatch, writes):
    save(result, tmp_path)
    before, room = files(tmp_path), iter(range(writes))

    def filling(descriptor):
        if next(room, None) is None:
            os.truncate(descriptor, 5)
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", filling)
    with pytest.raises(balance.OutputError, match=r"No space left on device\. Free some space") as caught:
        save(result, tmp_path, summary={"command": "other"})
    assert files(tmp_path) == before
    assert "staging" not in str(caught.value)


def test_a_swap_that_was_cut_short_is_mended_by_the_next(result, tmp_path, files, monkeypatch):
    save(result, tmp_path / "broken")
    other, rename, dead = replace(result, scenario=balance.load("standard"), tables={}), Path.replace, []

    def dying(path, target):
        if dead or target == tmp_path / "broken/summary.json":
            dead.append(target)  # a killed process undoes nothing
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", dying)
        with pytest.raises(KeyboardInterrupt):
            save(other, tmp_path / "broken")
    save(result, tmp_path / "broken")
    save(result, tmp_path / "clean")
    assert files(tmp_path / "broken") == files(tmp_path / "clean")


@pytest.fixture
def hold_open(monkeypatch):
    """As on Windows, where a file that a spreadsheet has open cannot be renamed, replaced or deleted."""

    def hold_open(held):
        def guarded(call):
            def refusing(*paths, **options):
                if held in map(Path, paths):
                    raise PermissionError(errno.EACCES, "The file is being used by another process", str(paths[0]))
                return call(*paths, **options)

            return refusing

        for name in ("rename", "replace", "unlink"):
            monkeypatch.setattr(os, name, guarded(getattr(os, name)))

    return hold_open


@pytest.mark.parametrize("held", ["tables/rows.csv", "tables/named.csv", "tables.xlsx", "summary.json", "tuned.toml"])
@pytest.mark.parametrize("is_default", [False, True])
def test_an_open_file_leaves_both_results_whole_and_is_named(result, tmp_path, files, hold_open, held, is_default):
    folder, tables = tmp_path / "reports" / "out", {"rows": result.tables["rows"][:1]}
    newer = replace(result, summary={"command": "other"}, tables=tables, _files={"tuned.toml": "# newer"})
    save(result, folder)
    save(newer, tmp_path / "clean")
    before = files(tmp_path / "reports")
    hold_open(folder / held)
    with pytest.raises(balance.OutputError) as caught:
        save_result(newer, folder, report=False, is_default=is_default)
    assert str(caught.value).startswith(f"{folder / held} is open in another program")
    assert f"the new one is in {folder / 'new-1'}" in str(caught.value)
    assert files((folder / "new-1").rename(tmp_path / "moved")) == files(tmp_path / "clean")
    assert files(tmp_path / "reports") == before


def test_an_open_file_that_would_not_change_is_no_obstacle(result, tmp_path, hold_open):
    save(result, tmp_path)
    hold_open(tmp_path / "tables/rows.csv")
    save(result, tmp_path, summary={"command": "other"})
    assert load_result(tmp_path).summary == {"command": "other"}
