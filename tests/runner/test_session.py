import math
import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import balance
from balance._game.job import make_job
from balance._metrics.measure import Measured
from balance._native.threads import usable_cores
from balance._runner import progress, remote, saved
from balance._runner.precision import Precision, play_in_steps
from balance._runner.saved import PROGRESS_FILE
from balance._runner.session import open_session


def study(job, **options):
    """Several calls, each of which depends on the one before."""
    with open_session("study", **options) as session:
        wins = session.measure([job, job.then(300)], lambda _, tally: (tally.total("seat_wins"), math.inf), "First")
        return wins, session.play([replace(job, seed=wins[0][0][0])], "Second")


def test_threads_and_chunks_change_nothing(job):
    with open_session("test", threads=1) as session:
        whole, start, rest = session.play([job, replace(job, games=7), replace(job, first=7, games=1493)], "")
    with open_session("test", threads=5) as session:
        assert session.play([job], "") == [whole]
    assert whole.games == 1500
    assert start + rest == whole


def test_a_brief_job_loses_only_the_counters_that_its_metrics_leave_out(job):
    jobs = [replace(job, brief=True), job]
    with open_session("test", threads=1) as session:
        brief, whole = map(Measured, jobs, session.play(jobs, ""))
    assert brief.estimates() == {name: one for name, one in whole.estimates().items() if "round." not in name}
    for counter in ("rounds", "square_permits", "square_built", "square_removed"):
        assert whole.tally.total(counter).any() and not brief.tally.total(counter).any()


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="no CPU affinity on this system")
def test_default_threads_follow_affinity():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize("stop_after", [300, 1600, 2500])
def test_resume_plays_only_the_rest_and_gives_the_unbroken_result(job, chunks, tmp_path, stop_after):
    unbroken = study(job)
    chunks.games, chunks.limit = 0, stop_after
    with pytest.raises(KeyboardInterrupt):
        study(job, out=tmp_path, threads=3)
    assert study(job, out=tmp_path, threads=1, resume=True) == unbroken
    assert 0 < chunks.games <= 3300 - stop_after
    assert not list(tmp_path.iterdir())


def interrupt(job, chunks, folder, after=1000, **options):
    chunks.games, chunks.limit = 0, after
    with pytest.raises(KeyboardInterrupt):
        study(job, out=folder, **options)


def test_resume_refuses_other_jobs_options_and_code(job, chunks, tmp_path, monkeypatch):
    interrupt(job, chunks, tmp_path, identity={"--budget": 1})
    with pytest.raises(balance.InputError, match=r"What differs: --budget\."):
        study(job, out=tmp_path, resume=True, identity={"--budget": 2})
    with pytest.raises(balance.InputError, match="other rules, bots or games"):
        study(replace(job, seed=9), out=tmp_path, resume=True, identity={"--budget": 1})
    with monkeypatch.context() as patch:
        patch.setattr(remote, "source_hash", lambda: "edited")
        with pytest.raises(balance.InputError, match="What differs: the code"):
            study(job, out=tmp_path, resume=True, identity={"--budget": 1})
    study(job, out=tmp_path, resume=True, identity={"--budget": 1})
    assert chunks.games <= 2300


def test_starting_afresh_or_something_else_loses_no_progress(job, chunks, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(saved, "_WORTH_KEEPING", 0)
    interrupt(job, chunks, tmp_path, after=2500)
    interrupt(job, chunks, tmp_path, after=200)
    assert "--resume would use it" in caplog.text
    study(job, out=tmp_path, identity="another")
    assert "another command's work" in caplog.text
    chunks.games = 0
    result = study(job, out=tmp_path, resume=True)
    assert chunks.games <= 800
    assert result == study(job)


def test_resume_without_progress_starts_from_the_beginning(job, tmp_path, caplog):
    assert study(job, out=tmp_path, resume=True) == study(job)
    assert "no saved progress" in caplog.text


def test_damaged_or_newer_progress_is_refused(job, tmp_path):
    with closing(sqlite3.connect(tmp_path / PROGRESS_FILE)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(balance.InputError, match="newer version"):
        study(job, out=tmp_path, resume=True)
    (tmp_path / PROGRESS_FILE).write_text("not a database" * 100)
    with pytest.raises(balance.InputError, match="damaged"):
        study(job, out=tmp_path, resume=True)


def test_one_folder_takes_one_command_at_a_time(job, tmp_path, start):
    with open_session("first", out=tmp_path):
        with pytest.raises(balance.OutputError, match="Another balance command"):
            study(job, out=tmp_path)
        other = start("run", "standard", "--out", ".")
        assert "Another balance command" in other.communicate()[1]
        assert other.returncode == 2


def test_precision_is_reached_without_waste_and_keeps_jobs_paired(job):
    jobs = [replace(job, games=100), make_job(balance.load("standard", {"game.players": 2}), games=100)]
    with open_session("test") as session:
        played = play_in_steps(session, jobs, "", Precision(0.02, 10**6))
        assert [tally for _, tally in played] == session.play([final for final, _ in played], "")
        ((capped, tally),) = play_in_steps(session, jobs[:1], "", Precision(0.001, 250))
    rates = [e for pair in played for name, e in Measured(*pair).estimates().items() if name.startswith("win_rate.")]
    assert 0.017 < max(max(rate.high - rate.value, rate.value - rate.low) for rate in rates) <= 0.02
    assert played[0][0].games == played[1][0].games
    assert capped.games == tally.games == 250


def test_a_log_gets_few_lines_from_a_long_study(monkeypatch, capsys):
    seconds = iter(range(10**6))
    monkeypatch.setattr(progress, "monotonic", lambda: next(seconds))
    with progress.watching(True) as show:
        for call in range(600):
            show(progress.Progress(f"Trial {call}", 1000, 1000, 1000 * call))
    text = capsys.readouterr().err
    assert 3 <= text.count("\n") <= 8
    assert text.replace("\n", "").isprintable()
