"""Most cases seat stand-ins for the four networks, whose habits are known, so that none hangs on how experts play."""

import json
import re
from dataclasses import replace

import pytest

import balance
from balance._game.bots.scripts.bot import Bot, Condition, Priority
from balance._game.job import make_job
from balance._metrics.intervals import Estimate
from balance._results.result import Finding
from balance._results.text import figure, say
from balance._studies import played
from balance._studies.by_players.findings import _claim
from balance._studies.opinion import experts
from balance._studies.opinion.panel import Heard, Panel, opinions
from balance._studies.price.findings import findings as price_findings
from balance._studies.price.items import priced_items
from balance._studies.reporting import _lacking
from balance._studies.sweep.shapes import curve_of

SHUNS_WALLS = Bot("stand-in", ban=("wall",))
PLAIN = Bot("stand-in")


@pytest.fixture
def seat(monkeypatch):
    """Seats those bots as the networks; one stands for all four."""

    def seat(*bots):
        def panel(self, jobs, games, anyway=False):
            return Panel(self._session, lambda job: (bots * 4)[:4], jobs[0].games) if self.asked or anyway else None

        monkeypatch.setattr(experts.Experts, "panel", panel)

    return seat


@pytest.fixture
def scale(seat, monkeypatch):
    """Seats networks that play like the fast bots, but whose figures for one metric are each that many times theirs."""

    def scale(metric, *factors):
        def times(estimate, factor):
            return Estimate(*(number * factor for number in estimate))

        def hear(*arguments):
            heard, four = honestly(*arguments), (factors * 4)[:4]
            pooled = heard[metric].pooled
            return heard | {metric: Heard(times(pooled, sum(four) / 4), [times(pooled, factor) for factor in four])}

        seat(PLAIN)
        honestly = Panel.hear
        monkeypatch.setattr(Panel, "hear", hear)

    return scale


def on(result, metric):
    return next(finding for finding in result._findings if finding.metric == metric)


def test_a_disputed_finding_is_no_fact_and_never_leads(seat):
    seat(SHUNS_WALLS)
    options = {"overrides": {"walls.side_cost": 0}, "games": 1200}
    alone, asked = balance.run("standard", **options), balance.run("standard", second_opinion=True, **options)
    assert "walls sell out" in on(alone, "rule.W1.side").text and "second_opinion" not in alone.summary
    assert asked.summary["metrics"] == alone.summary["metrics"]
    assert asked.summary["second_opinion"]["metrics"]["built.wall"]["agreement"] == "disputed"
    assert asked._findings[0].agreement != "disputed" and len(asked.findings) <= 7
    assert not any("walls sell out" in text for text in asked.findings)
    assert all("fast bots" in text for text in asked.findings if text.endswith("[disputed]"))
    assert all(finding.agreement for finding in asked._findings if finding.metric)


def test_what_only_the_experts_show_is_a_finding(seat):
    seat(replace(PLAIN, ban=("merchant",)))
    finding = on(balance.run("standard", games=1200, second_opinion=True), "built.merchant")
    assert finding.text.startswith("Only stronger play shows this") and "all but dead" in finding.text


@pytest.mark.parametrize("metric", ["win_rate.seat.1", "leader_wins.halfway"])
def test_an_edge_is_measured_from_the_fair_share(metric):
    fast, theirs = Estimate(0.42, 0.415, 0.425), Estimate(0.29, 0.28, 0.30)
    said = opinions(make_job(balance.load("standard")), {metric: fast}, {metric: Heard(theirs, [theirs] * 4)})
    assert said[metric].agreement == "disputed"


def test_networks_that_disagree_confirm_nothing(seat):
    seat(PLAIN, PLAIN, PLAIN, SHUNS_WALLS)
    walls = balance.run("standard", games=400, second_opinion=True).summary["second_opinion"]["metrics"]["built.wall"]
    assert (walls["agreement"], walls["least"]) == ("open", 0) and walls["most"] > walls["high"]


@pytest.mark.parametrize(("bot", "agreement"), [(PLAIN, "confirmed"), (SHUNS_WALLS, "disputed")])
def test_compare_sweep_and_tune_put_their_answer_to_them(seat, bot, agreement):
    seat(bot)
    options = {"games": 800, "second_opinion": True}
    compared = balance.compare("standard", changes={"walls.side_cost": 30}, **options)
    swept = balance.sweep("standard", {"walls.side_cost": [0, 30]}, metrics="built.wall", **options)
    tuned = balance.tune("standard", {"walls.side_cost": [0, 2]}, "built.wall>=1", **options)
    assert compared.summary["second_opinion"]["differences"]["built.wall"]["agreement"] == agreement
    assert [point["set"] for point in swept.summary["second_opinion"]["points"]] == [
        {"walls.side_cost": n} for n in (0, 30)
    ]
    for result in (compared, swept, tuned):
        assert on(result, "built.wall").agreement == agreement
        assert ("The fast bots differ" in on(result, "built.wall").text) == (agreement == "disputed")
        assert result._findings[0].agreement != "disputed" and not _lacking(result)
    assert tuned.summary["met"] and tuned.summary["second_opinion"]["met"] == (agreement == "confirmed")
    assert any("--bots expert" in text for text in tuned.findings) == (agreement == "disputed")


@pytest.mark.parametrize(("limit", "stalls"), [(130, False), (400, True)])
def test_the_experts_stalls_are_held_against_their_own_under_todays_rules(seat, limit, stalls):
    seat(replace(PLAIN, ban=("wall", "church", "hall")))  # slow enough to run into a limit of 130 turns
    vary = {"walls.side_cost": [0], "game.max_turns": [130]}
    options = {"overrides": {"game.max_turns": limit}, "games": 400, "second_opinion": True}
    said = balance.tune("standard", vary, "turns.mean<=200", **options).summary["second_opinion"]
    assert said["metrics"]["unfinished.rate"]["low"] > 0.05 and said["stalls"] == stalls


def test_a_change_that_not_every_network_shows_is_told_by_their_range(seat):
    one_wall = replace(PLAIN, priorities=(Priority(when=(Condition("walls", low=1),), ban=("wall",)),))
    seat(SHUNS_WALLS, SHUNS_WALLS, SHUNS_WALLS, one_wall)
    compared = balance.compare("standard", changes={"walls.side_cost": 30}, games=800, second_opinion=True)
    text = on(compared, "built.wall").text
    assert re.search(r"no clear change, as the four experts give -[\d.]+ to 0 a game\.", text), text


@pytest.mark.parametrize(
    ("factors", "agreement"), [([1], "confirmed"), ([0.8], "disputed"), ([0.8, 0.8, 1, 1], "open")]
)
def test_a_near_figure_on_the_other_side_of_a_target_confirms_nothing(scale, factors, agreement):
    scale("turns.mean", *factors)
    rules = balance.load("standard", {"targets": {"turns.mean": {"min": 68}}})
    options = {"games": 200, "second_opinion": True}
    tuned, checked = balance.tune(rules, "church.cost=7", **options), balance.check(rules, **options)
    assert tuned.summary["second_opinion"]["metrics"]["turns.mean"]["agreement"] == "confirmed"
    assert on(tuned, "turns.mean").agreement == on(checked, "turns.mean").agreement == agreement
    swept = balance.sweep(rules, "church.cost=7,8", **options)
    assert [one.agreement for one in swept._findings if "its target" in one.text] == [agreement]


def test_a_sweep_does_not_confirm_a_miss_that_half_the_networks_meet(scale):
    scale("turns.mean", 1, 1.3)
    rules = balance.load("standard", {"targets": {"turns.mean": {"min": 90}}})
    swept = balance.sweep(rules, "church.cost=7,8", games=200, second_opinion=True)
    assert [one.agreement for one in swept._findings if "its target" in one.text] == ["open"]


def test_a_network_that_never_does_a_thing_widens_the_curve():
    entry = {"value": 3, "low": 2.9, "high": 3.1, "least": 0.0, "most": 4}
    assert curve_of([{"set": {"key": 1}, "metrics": {"m": entry}}], "key", "m", 0).estimates == [(3, 0, 4)]


def test_what_the_experts_build_three_quarters_of_is_not_confirmed_to_sell_out(scale):
    scale("rule.W1.side", 0.75)
    result = balance.run("standard", games=400, second_opinion=True)
    assert result.summary["second_opinion"]["metrics"]["rule.W1.side"]["agreement"] == "confirmed"
    assert "sell out" in on(result, "rule.W1.side").text and on(result, "rule.W1.side").agreement == "open"


@pytest.mark.parametrize(("theirs", "agreement"), [(0.04, "confirmed"), (0.028, "open")])
def test_a_must_have_is_confirmed_only_if_it_is_one_for_the_experts(theirs, agreement):
    rules = balance.load("standard")
    summary = balance.price(rules, items="church", games=8).summary
    summary["prices"]["church"]["ban_effect"] = {"value": 0.04, "low": 0.035, "high": 0.045}
    opinion = dict.fromkeys(("value", "low", "high", "least", "most"), theirs) | {"agreement": "confirmed"}
    summary["second_opinion"] = {"prices": {"church": opinion}, "used": {}}
    first, *_ = price_findings(summary, priced_items(rules, "church"), rules)
    assert "must-have" in first.text and first.agreement == agreement


def test_a_change_that_only_the_experts_notice_is_not_said_to_change_nothing(seat):
    seat(replace(PLAIN, ban=("wall", "church")))  # their games are long
    result = balance.compare("standard", changes={"game.max_turns": 130}, games=400, second_opinion=True)
    assert result.summary["identical"] and result.findings[0].startswith("With stronger play, ")


@pytest.mark.parametrize(("games", "is_paced"), [(40, False), (400, True)])
def test_the_command_that_tunes_with_them_leaves_out_more_games_than_they_can_play(seat, monkeypatch, games, is_paced):
    seat(PLAIN)
    monkeypatch.setattr("balance._studies.pace._WORK", 4 * Bot("expert", "expert").effort * 1000)
    summary = balance.tune("standard", "church.cost=7", "margin>=0", games=games, second_opinion=True).summary
    assert ("--set run.games=100000" in summary["second_opinion"]["command"]) == is_paced


def test_player_counts_share_a_finding_only_if_it_claims_the_same():
    def claim(opening):
        return _claim(Finding(say(opening, figure((1, 0, 2)), ".")))

    more = claim("Seat 1 wins more often: 30% instead of 25%, a difference of ")
    assert more == claim("Seat 1 wins more often: 55% instead of 50%, a difference of ")
    assert more != claim("Seat 1 wins less often: 45% instead of 50%, a difference of ")
    assert claim("2 options are dead: a and b. It is used ") != claim("2 options are dead: a and c. It is used ")


@pytest.mark.parametrize(("scenarios", "players"), [("standard", [2, 3]), (["standard", "seat-fix"], None)])
def test_a_weak_expert_is_warned_of_in_a_result_of_several_parts(seat, monkeypatch, scenarios, players):
    seat(PLAIN)
    weak = {"rules": "standard", "players": 2, "games": 480, "value": 0.5, "low": 0.45, "high": 0.55, "sound": False}
    monkeypatch.setattr(experts.Experts, "strength", lambda self: [weak])
    result = balance.run(scenarios, players=players, games=40, second_opinion=True)
    assert result.findings[1].startswith("Warning: ") and not _lacking(result)


def test_price_asks_about_each_ban(seat):
    seat(replace(PLAIN, ban=("church",)))
    result = balance.price(
        "standard", overrides={"church.cost": 2}, items="church", tolerance=0.02, games=1200, second_opinion=True
    )
    assert result.summary["second_opinion"]["prices"]["church"]["value"] == 0
    assert on(result, "ban_effect.church").agreement == "disputed"
    assert not any("must-have" in text for text in result.findings) and result._findings[0].agreement != "disputed"


def test_check_asks_only_when_told_and_does_not_gate_on_it(seat, tmp_path):
    seat(SHUNS_WALLS)
    rules = balance.load("standard", {"targets": {"built.wall": {"min": 1}}})
    assert "second_opinion" not in balance.check(rules, games=200, out=tmp_path).summary
    result = balance.check(rules, games=200, second_opinion=True)
    assert result.summary["ok"] and on(result, "built.wall").agreement == "disputed"


def test_a_large_sweep_asks_at_a_coarser_grid_with_the_same_corners(seat):
    seat(PLAIN)
    summary = balance.sweep(
        "standard", ["church.cost=1..9", "walls.side_cost=3,1"], games=4, second_opinion=True
    ).summary
    asked = [tuple(point["set"].values()) for point in summary["second_opinion"]["points"]]
    assert len(asked) == 16 and {(1, 1), (1, 3), (9, 1), (9, 3)} <= set(asked)


@pytest.mark.parametrize("bots", ["expert", "balanced,raider,raider,raider"])
def test_it_is_skipped_when_the_line_up_is_the_question(bots, caplog):
    assert "second_opinion" not in balance.run("standard", bots=bots, games=4, second_opinion=True).summary
    assert "no second opinion" in caplog.text


def test_the_real_experts_answer_with_a_report_and_the_page_shows_it(cli, tmp_path):
    done = cli("compare standard flat-costs --games 200 --out here")
    summary, page = (
        json.loads((tmp_path / "here/summary.json").read_text()),
        (tmp_path / "here/report.html").read_text(),
    )
    assert (summary["second_opinion"]["bot"], summary["second_opinion"]["games"]) == ("expert", 200)
    assert set(summary["second_opinion"]["differences"]["turns.mean"]) == {
        "value",
        "low",
        "high",
        "least",
        "most",
        "agreement",
    }
    tags = re.findall(r"\[(confirmed|disputed|open)\]$", done.stdout.partition("Four much stronger")[0], re.MULTILINE)
    assert tags and tags == re.findall(r'<span class="agreement (\w+)" title', page)
    assert len(summary["expert_strength"]) == 2 and "among balanced bots, an expert wins" in page
    assert "second_opinion" not in json.loads(cli("compare standard flat-costs --games 8 --no-report --json").stdout)


def test_a_study_practises_once_over_all_its_rule_sets_and_a_weak_expert_is_warned_of(monkeypatch):
    calls = []

    def practised(bots, rule_sets, **_):
        calls.append(sorted(rules.church.cost for rules in rule_sets))
        return [replace(bot, ban=("wall", "church", "hall", "tavern", "market", "well", "merchant")) for bot in bots]

    monkeypatch.setattr(experts, "practised", practised)
    summary = balance.sweep(
        "standard", "church.cost=3,5,9", bots="expert", games=4, overrides={"game.max_turns": 90}
    ).summary
    assert calls == [[3, 5, 9]] and {point["metrics"]["built.wall"]["value"] for point in summary["points"]} == {0}
    weak = {"rules": "standard", "players": 4, "value": 0.26, "low": 0.23, "high": 0.29, "sound": False}
    (warning,) = experts.strength_warnings([weak | {"sound": True}, weak])
    assert "not surely more than its share of 25%" in warning.text


def test_of_several_player_counts_the_experts_smallest_lead_is_told():
    rates = [{"players": players, "value": rate, "low": rate, "high": rate} for players, rate in ((2, 0.95), (4, 0.6))]
    (line,) = played.experts({"expert_strength": rates})
    assert "wins 60%" in str(line) and "25% is fair" in str(line)


def test_default_budgets_follow_the_bots_speed(monkeypatch):
    monkeypatch.setattr("balance._studies.pace._WORK", 4 * Bot("expert", "expert").effort * 24)
    assert balance.run("standard", bots="expert").summary["games"] == 24
    assert balance.sweep("standard", "church.cost=5..7", bots="expert").summary["games"] == 8
    assert balance.run("standard", bots="expert", overrides={"run.games": 30}).summary["games"] == 30
    tuned = balance.tune("standard", "start.gold=1..5", "gold.in.start>=16", bots="expert").summary
    assert (tuned["set"], tuned["met"], tuned["games"]) == ({"start.gold": 4}, True, 2)


def test_a_minor_measure_does_not_answer_a_comparison_that_the_experts_see_otherwise(seat):
    seat(Bot("stand-in", ban=("permit.4",)))
    result = balance.compare("standard", changes={"permits.costs[4]": 2}, games=1500, second_opinion=True)
    assert on(result, "permits.placed.4").agreement == "disputed"
    assert all(not (one.metric or "").startswith(("permits.moved", "gold.", "influence.")) for one in result._findings)
