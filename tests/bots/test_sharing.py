"""Bans whose games are played as one while they agree, against the same games played one by one."""

from dataclasses import replace

import pytest

import balance
from balance._game import playing
from balance._game.job import make_job
from balance._game.play.guests import Signal
from balance._game.play.match import make_match
from balance._studies.bans import singled_out
from tests.rules.house_rules import EVERY_HOUSE_RULE

WHEN_AHEAD = 'format = 1\nextends = "balanced"\n[[priorities]]\nwhen = { lead = { min = 1 } }\nprefer = ["wall"]\n'


def wins(job):
    """The cut leaves part of a deal at either end."""
    tally, _ = playing.play_games(job, make_match(job.scenario, job.bots), 1, 121, Signal())
    return [tally.groups[name].tolist() for name in ("games", "finished", "role_wins")], tally.total("turns")


def check(monkeypatch, overrides, item):
    job = singled_out(make_job(balance.load("standard", overrides)), item)
    shared, uncounted = wins(job)
    monkeypatch.setattr(playing, "_shares_deals", lambda job: False)
    alone, turns = wins(job)
    assert shared == alone and uncounted == 0 < turns
    assert shared != wins(replace(job, bots=singled_out(make_job(job.scenario), None).bots))[0], "the ban did nothing"


@pytest.mark.parametrize(
    "item", ["permit.0", "permit.2", "hall", "wall", "church", "overbuild", "any_row", "move_permit"]
)
def test_each_kind_of_ban(monkeypatch, item):
    check(monkeypatch, {}, item)


@pytest.mark.parametrize(
    "overrides",
    [{"game.players": 2}, {"game.players": 3}, {"game.max_turns": 70}, {"run.bots": ["raider"]}, EVERY_HOUSE_RULE],
)
def test_other_rules_and_bots(monkeypatch, overrides):
    check(monkeypatch, overrides, "permit.1")


def test_a_bot_with_priorities(monkeypatch, tmp_path):
    (script := tmp_path / "ahead.toml").write_text(WHEN_AHEAD)
    check(monkeypatch, {"run.bots": [str(script)]}, "hall")
