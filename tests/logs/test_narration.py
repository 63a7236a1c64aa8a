"""What the narration says, held against the kernel's own counters of the same games."""

import re

import pytest

import balance
from balance._game.logs.narration import narrate

GAMES = 6
HOUSE = {
    "bank.gold": 24,
    "bank.influence_per_colour": 4,
    "hand.gold": 7,
    "game.ending": "round",
    "permits.values": [1, 2, 3, 4, 5],
    "buildings.tavern.income": {"gold": 2, "influence": 1},
    "church.cost": [5, 6, 7],
    "walls.side_cost": [2, 2, 3],
    "buildings.merchant.cost": [2, 3, 4],
    "powers.masons": {"holder": "seat.1", "adjust": {"walls.side_cost": -1}},
    "powers.alms": {"holder": "last", "when": "turn", "gain": {"gold": 1}},
}


@pytest.fixture(scope="module", params=["skip", "pay"])
def games(request):
    """Every step's narration with its line, and each metric's total."""
    rules = balance.load("standard", HOUSE | {"bank.shortage": request.param})
    logs = [balance.trace(rules, game=game) for game in range(GAMES)]
    told = [pair for log in logs for pair in zip(narrate(rules, log), log[1:-1], strict=True)]
    return told, (balance.run(rules, games=GAMES, threads=1).metrics["value"] * GAMES).round()


def said(told, sentence, number=r"\d+", action=None):
    """The sum of the numbers in the sentences that match."""
    effects = [text for one, line in told if action in (None, line["action"]["type"]) for text in one.effects]
    return sum(int(found) for text in effects if re.search(sentence, text) for found in re.findall(number, text))


@pytest.mark.parametrize(
    ("metric", "sentence", "number", "action"),
    [
        ("gold.out.shortage", "returns half their gold", r"\d+", "roll"),
        ("influence.out.shortage", "returns half their influence", r"\d+", "roll"),
        ("gold.in.production", " gets ", r"(\d+) gold", "roll"),
        ("influence.in.production", " gets ", r"(\d+) influence", "roll"),
        ("gold.in.compensation", "compensation", r"\d+", None),
        ("gold.out.buildings", r"pays \d", r"(\d+) gold", "build"),
        ("gold.in.powers", " gets ", r"(\d+) gold", "power"),
        ("gold.out.hand_limit", " returns ", r"(\d+) gold", "discard"),
        ("rule.R6.loot", " loots ", r"\d+", None),
    ],
)
def test_the_cards_that_it_names_are_those_that_moved(games, metric, sentence, number, action):
    told, totals = games
    assert said(told, sentence, number, action) == totals[metric] > 0


def test_pirates_shortages_removals_and_the_last_round_are_all_told(games):
    told, totals = games
    text = " ".join(effect for one, _ in told for effect in one.effects)
    assert said(told, " loses ", action="roll") == totals["gold.out.pirates"] + totals["influence.out.pirates"] > 0
    assert text.count("Shortage:") == totals["shortage.gold"] + totals["shortage.influence"]
    assert text.count("is removed") == totals["rule.B6.removed"] > 0
    assert [mark.what for one, _ in told for mark in one.marks].count("removed") == totals["rule.B6.removed"]
    assert text.count("The game ends with this round") == totals["rule.H8.round"] > 0
    assert all(("Shortage:" in " ".join(one.effects)) == (one.event == "shortage") for one, _ in told)


def test_a_price_is_put_down_to_a_power_only_where_one_changed_it(games):
    for one, line in games[0]:
        is_discounted = line["action"].get("side") in ("north", "south") and line["turn"] % 4 == 1
        assert any("Without their powers" in effect for effect in one.effects) == is_discounted


def test_a_permit_goes_by_its_value(games):
    placed = [(one.deed, line["action"]["token"]) for one, line in games[0] if line["action"]["type"] == "permit"]
    assert placed and all(f"the {token + 1}-permit" in deed for deed, token in placed)
