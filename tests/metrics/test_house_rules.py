"""The metrics of the house rules."""

import pytest

import balance
from tests.rules.house_rules import EVERY_HOUSE_RULE

RULES = balance.load("standard", EVERY_HOUSE_RULE)


@pytest.fixture(scope="module")
def run():
    return balance.run(RULES, games=400, bots="balanced,devout,devout,random", report=False)


@pytest.mark.parametrize("card", ["gold", "influence"])
def test_the_economy_balances_exactly(run, card):
    flows = run.tables["economy"].query("card == @card")
    total = flows.groupby("way")["total"].sum()
    assert total["in"] - total["out"] == total["final"]
    assert (flows.set_index("flow")["total"][["powers", "hand_limit"]] > 0).all()


def test_coverage_lists_the_house_rules_that_are_set_and_no_others(run):
    fired = run.tables["rules"].query("total > 0")["rule"]
    assert {rule[:2] for rule in fired if rule.startswith("H")} == {f"H{number}" for number in range(2, 10)}
    names = balance.metrics(balance.load("standard", {"hand.gold": 5}))
    assert [name for name in names.index if name.startswith(("rule.H", "powers."))] == ["rule.H7.discard"]


def test_a_power_fires_once_for_each_of_its_lines():
    lines = balance.trace(RULES, count=3)
    gains = [line["action"]["name"] for line in lines if line.get("action", {}).get("type") == "power"]
    found = balance.run(RULES, games=3, report=False).metrics["value"]
    assert {name: round(3 * found[f"powers.fired.{name}"]) for name in RULES.powers} == {
        name: gains.count(name) for name in RULES.powers
    }
    assert gains
