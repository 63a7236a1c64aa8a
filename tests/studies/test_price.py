import math
from dataclasses import replace

import numpy as np
import pytest

import balance
from balance._game.job import make_job
from balance._metrics.intervals import Estimate
from balance._runner.session import open_session
from balance._studies import bans
from balance._studies.price import gold, scans
from balance._studies.price.items import priced_items
from balance._studies.price.peers import flag, peer_effects

STANDARD = balance.load("standard")
JOB, CHURCH = make_job(STANDARD), priced_items(STANDARD, "church")


def test_everything_with_a_cost_is_an_item():
    costs = {item.name: (item.cost, item.unit) for item in priced_items(STANDARD)}
    gold = {f"permit.{token}": token for token in range(5)} | {"wall": 2, "church": 7}
    gold |= {"wide_shop": 1, "tall_shop": 2, "well": 5, "market": 5, "merchant": 3, "tavern": 3, "hall": 5}
    influence = {"overbuild": (3, "cards"), "extra_permit": (1, "sets"), "bonus_gold": (1, "sets")}
    influence |= dict.fromkeys(("any_row", "move_permit", "upgrade_permit"), (2, "cards"))
    assert costs == {name: (cost, "gold") for name, cost in gold.items()} | influence


def test_every_cost_tried_is_valid_and_changes_the_item():
    for item in priced_items(balance.load("standard", {"church.cost": 999, "influence.any_row": 99})):
        costs = item.costs_to_try()
        assert costs[0] == 0 and item.cost in costs and len(costs) < 70
        (priced,) = priced_items(balance.load(STANDARD, item.priced_at(costs[-1])), [item.name])
        assert priced.cost == costs[-1]


def test_both_walls_move_together():
    assert priced_items(STANDARD, "wall")[0].priced_at(5) == {"walls.side_cost": 5, "walls.east_cost": 7}


def test_a_cheap_church_is_a_must_have(answer, tmp_path):
    summary = answer("price standard --set church.cost=3 --items church --games 2400 --tolerance 0.02")
    church = summary["prices"]["church"]
    assert (church["cost"], church["flag"]) == (3, "must-have")
    assert church["break_even"] > 3 and church["used"]["low"] > 5
    assert [row["high"] < 0.02 for row in church["scan"]] == [False] * church["break_even"] + [True]

    (tmp_path / "banned.toml").write_text('ban = ["church"]')
    line_up = "banned.toml,balanced,balanced,balanced"
    rate = answer(f"run standard --set church.cost=3 --bots {line_up} --games 2400")["metrics"]["win_rate.bot.banned"]
    assert church["ban_effect"]["value"] == pytest.approx(0.25 - rate["value"], abs=0.02)


def test_a_dear_church_is_unused():
    result = balance.price(balance.load("standard", {"church.cost": 40}), items="church", games=300, tolerance=0.3)
    church = result.summary["prices"]["church"]
    assert church["flag"] == "unused"
    assert (
        church["ban_effect"]["low"] < 0 < church["ban_effect"]["high"] < 0.025
    )  # far tighter than unrelated games give
    assert any(text.startswith("Nobody pays for the church") for text in result.findings)


def test_with_few_games_a_dead_token_has_no_break_even_above_its_cost():
    result = balance.price("standard", items="permit.3", games=600)
    assert result.summary["prices"]["permit.3"]["break_even"] == "unknown"
    assert any("unknown for the 3-permit" in text for text in result.findings)
    assert not any("only at a higher price" in text for text in result.findings)


def test_a_must_have_stands_out_from_its_peers():
    effects = dict(zip(("hall", "tavern", "market", "well"), (0.06, 0.05, 0.07, 0.2), strict=True))
    effects = {name: Estimate(value, value - 0.01, value + 0.01) for name, value in effects.items()}
    peers = peer_effects(priced_items(STANDARD, effects), effects)
    assert peers == {"hall": 0.07, "tavern": 0.07, "market": 0.06, "well": 0.06}
    assert [name for name in effects if flag(Estimate(1, 1, 1), effects[name], peers[name], 0.25, 0.005)] == ["well"]


def test_a_power_is_taken_from_whoever_holds_it():
    rules = balance.load("standard", {"powers.rich": {"holder": "seat.2", "when": "turn", "gain": {"gold": 2}}})
    summary = balance.price(rules, items="power.rich", games=600).summary
    rates = [balance.run(one, games=600).metrics.loc["win_rate.seat.2", "value"] for one in (rules, STANDARD)]
    assert summary["prices"]["power.rich"]["ban_effect"]["value"] == pytest.approx(rates[0] - rates[1], abs=0.06)
    assert rates[0] - rates[1] > 0.2
    assert any("do not value powers" in notice for notice in summary["notices"])


def test_a_ladder_moves_as_a_whole():
    (church,) = priced_items(balance.load("standard", {"church.cost": [4, 6, 9]}), "church")
    assert list(church.priced_at(5).values()) == [5, 7, 10]


def test_gold_helps_and_sets_the_rate_of_exchange():
    summary = balance.price("standard", items="merchant", games=2000, tolerance=0.49).summary
    merchant = summary["prices"]["merchant"]
    assert summary["gold"]["low"] > 0
    assert merchant["gold"]["value"] == pytest.approx(merchant["ban_effect"]["value"] / summary["gold"]["value"])
    assert merchant["gold"]["low"] < merchant["gold"]["value"] < merchant["gold"]["high"]


def test_no_rate_of_exchange_without_a_sure_one():
    assert math.isnan(gold.in_gold(Estimate(0.1, 0.09, 0.11), Estimate(0.01, -0.01, 0.03)).value)
    assert gold.in_gold(Estimate(0.1, 0.08, 0.12), Estimate(0.02, 0.02, 0.02)) == pytest.approx((5, 4, 6))


@pytest.mark.parametrize("overrides", [{"game.max_turns": 2}, {"run.games": 1}, {"start.gold": 0, "bank.gold": 0}])
def test_too_little_to_go_on_gives_no_break_even(overrides):
    rules = balance.load("standard", {"run.games": 8} | overrides)
    entry = balance.price(rules, items="bonus_gold").summary["prices"]["bonus_gold"]
    assert (entry["break_even"], entry["gold"]["value"]) == ("unknown", None)


def test_of_mixed_bots_the_first_is_banned_and_paired_with_itself():
    job = make_job(balance.load("standard", {"run.bots": ["devout", "random", "devout", "mason"]}))
    assert bans.fair_share(job, "church") is None
    line_up = bans.singled_out(job, "church").bots
    assert [bot.ban for bot in line_up] == [("church",), (), (), ()]
    assert len({bot.name for bot in line_up}) == 4


class KnownEffects:
    """Stands in for a session, with games in which the ban's true effect at each cost is known."""

    def __init__(self, effects, seed=0):
        self.effects, self.random, self.games = effects, np.random.default_rng(seed), 0

    def measure(self, jobs, reduce, label):
        self.games += sum(job.games for job in jobs)
        return [{"": self.wins(self.effects.get(job.scenario.church.cost, 0.2), job.games)} for job in jobs]

    def wins(self, effect, games):
        by_group = np.bincount(np.arange(games) % 127)
        return np.array([self.random.binomial(by_group, 0.25 - effect), by_group])

    def scan(self):
        today = {"church": scans.Probe(7, Estimate(0.2, 0.19, 0.21), 100_000, False)}
        return scans.scan_costs(self, JOB, today, CHURCH, 0.005)["church"]


def test_the_break_even_is_the_lowest_cost_even_if_the_effect_rises_again():
    games = KnownEffects({2: -0.003, 9: -0.05})
    assert [(probe.cost, probe.under) for probe in games.scan()] == [(0, False), (1, False), (2, True)]


def test_a_ban_at_todays_cost_gets_all_the_games_and_is_as_precise_as_unrelated_ones():
    games = KnownEffects({7: 0.08})
    ban = scans.ban_each(games, JOB, CHURCH, 0.005)["church"]
    assert ban.games == games.games == 100_000
    assert ban.effect.high - ban.effect.value < 1.96 * math.sqrt(0.25 * 0.75 / 100_000)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_ban_that_changes_nothing_wins_one_game_of_each_deal_however_the_games_are_cut(players):
    job = bans.singled_out(make_job(balance.load(STANDARD, {"church.cost": 999, "game.players": players})), "church")
    with open_session("price") as session:
        cuts = [replace(job, first=first, games=games) for first, games in ((0, 120), (0, 31), (31, 89))]
        whole, start, rest = session.play(cuts, "")
    assert whole == start + rest and whole.games == 120
    assert whole.groups["role_wins"][:, 0].tolist() == [1] * (120 // players) + [0] * (127 - 120 // players)


def test_clear_cases_get_few_games():
    games = KnownEffects({})
    probes = games.scan()
    assert not any(probe.under for probe in probes) and probes[-1].cost == 19
    assert games.games <= 1200 * len(probes)


def test_looking_often_seldom_gives_a_wrong_break_even():
    def found(effect):
        return np.mean([KnownEffects({0: effect, 1: -0.2}, seed).scan()[0].under for seed in range(150)])

    assert found(0.005) < 0.07
    assert found(0) > 0.85


@pytest.mark.parametrize("paired", [False, True])
def test_the_ban_interval_covers_the_truth(paired):
    games = KnownEffects({})
    twins = (games.wins(0, 2000) if paired else None for _ in range(1000))
    effects = [bans.Ban(games.wins(0.05, 2000), twin, None if paired else 0.25).effect() for twin in twins]
    assert 0.93 < np.mean([effect.low <= 0.05 <= effect.high for effect in effects]) < 0.975


@pytest.mark.parametrize(
    ("uses", "effect", "expected"),
    [(3, 0.07, "must-have"), (3, 0.035, None), (3, -0.02, "trap"), (3, -0.012, None), (0.01, 0, "unused")],
)
def test_flags_need_the_whole_interval(uses, effect, expected):
    assert (
        flag(Estimate(uses, uses, uses), Estimate(effect, effect - 0.01, effect + 0.01), math.nan, 0.25, 0.005)
        == expected
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--items chruch", "Did you mean church?"),
        ("--items small_hut", "has no price"),
        ("--tolerance 0", "--tolerance"),
        ("--tolerance nan", "--tolerance"),
    ],
)
def test_bad_input_is_refused(refusal, arguments, message):
    assert message in refusal(f"price standard {arguments}")
