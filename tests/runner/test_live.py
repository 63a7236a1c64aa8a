"""What a front that lives across many calls relies on: progress, cancelling, previews and a shared runner."""

from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

import balance
from balance._runner.pool import make_runner


def test_a_callback_sees_every_game_and_nothing_is_printed(capsys):
    seen = []
    balance.compare("standard", changes={"church.cost": 5}, games=600, threads=1, progress=seen.append)
    counts = [now.done for now in seen]
    assert counts == sorted(counts) and counts[0] == 0 and len(set(counts)) > 2
    assert seen[-1] == ("Playing both rule sets", 1200, 1200, 1200)
    assert capsys.readouterr() == ("", "")


def test_a_cancelled_call_stops_and_leaves_the_runner_to_the_others(tmp_path):
    cancel, alone = Event(), balance.run("standard", games=900).summary

    def stop_midway(now):
        if now.done:
            cancel.set()

    with closing(make_runner(2)) as runner, ThreadPoolExecutor(2) as callers:
        options = {"games": 10**9, "progress": stop_midway, "cancel": cancel, "out": tmp_path}
        endless = callers.submit(balance.run, "flat-costs", _runner=runner, **options)
        beside = callers.submit(balance.run, "standard", games=900, _runner=runner)
        with pytest.raises(CancelledError):
            endless.result()
        assert beside.result().summary == alone == balance.run("standard", games=900, _runner=runner).summary
    assert [path.name for path in tmp_path.iterdir()] == ["balance-progress.sqlite"]


def test_previews_narrow_and_change_no_figure():
    previews, options = [], {"changes": {"church.cost": 5}, "games": 3500}
    final = balance.compare("standard", _preview=previews.append, **options)
    assert final.summary == balance.compare("standard", **options).summary
    lengths = [result.summary["differences"]["turns.mean"] for result in (*previews, final)]
    widths = [length["high"] - length["low"] for length in lengths]
    assert len(previews) == 3 and widths == sorted(widths, reverse=True)


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="thread"):
        balance.run("standard", thread=2)


def test_the_seed_wins_over_overrides_and_the_result_has_a_public_class():
    result = balance.run("standard", overrides={"run.seed": 3, "church.cost": 6}, seed=4, games=5)
    assert isinstance(result, balance.Result)
    assert (result.summary["seed"], result.scenario.church.cost) == (4, 6)
