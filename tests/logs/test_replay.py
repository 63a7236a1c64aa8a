"""What `replay` accepts and refuses in well-formed logs. tests/rules has the cases for each rule."""

import copy
import json
from pathlib import Path

import pytest

import balance
from tests.rules.sketch import Sketch

LOGS = Path(__file__).parent.parent / "data" / "logs"


def samples(folder):
    return pytest.mark.parametrize("path", sorted((LOGS / folder).glob("*.jsonl")), ids=lambda path: path.stem)


@samples("legal")
def test_legal_samples_pass(path, invoke):
    result = invoke("replay", path)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "is legal: 1 game," in result.stdout


@samples("illegal")
def test_illegal_samples_fail_at_their_last_line_by_their_rule(path, invoke):
    result, last = invoke("replay", path), len(path.read_text("utf-8").splitlines())
    assert result.exit_code == 1
    assert f"{path}, line {last}: rule {path.stem.split('-')[0]}: " in result.stderr


def test_json_gives_the_verdict(invoke):
    result = invoke("replay", LOGS / "illegal" / "B3-tie.jsonl", "--json")
    verdict = json.loads(result.stdout)
    assert (result.exit_code, verdict["legal"], verdict["line"], verdict["rule"]) == (1, False, 3, "B3")


def test_a_file_may_hold_games_and_fragments_of_any_size(sample):
    lines = sample("B3-lone") + sample("whole") + sample("X2") + sample("whole")[:50]
    assert (balance.replay(lines).legal, balance.replay(lines).games) == (True, 4)
    lines[-1]["turn"] += 1
    assert (balance.replay(lines).line, balance.replay(lines).rule) == (len(lines), "order")


def test_every_figure_of_every_state_is_checked(sample):
    lines = sample("whole")
    for number in range(3, len(lines) - 1, 24):
        for field in ("gold", "trade", "cubes", "influence"):
            changed = [*lines[:number], copy.deepcopy(lines[number])]
            held = changed[-1]["state"]["players"]["red"]
            held[field] = [held[field][0] + 1, *held[field][1:]] if field == "influence" else held[field] + 1
            assert balance.replay(changed).line == number + 1


@pytest.mark.parametrize("field", ["ship", "buildings", "permits", "walls"])
def test_every_piece_of_a_state_is_checked(sample, field):
    *lines, last, _ = sample("whole")
    last["state"][field] = lines[0]["state"][field]
    assert balance.replay([*lines, last]).line == len(lines) + 1


def test_pieces_may_come_in_any_order_and_unknown_fields_are_ignored(sample):
    lines = sample("whole")
    for line in lines[:-1]:
        line["state"]["buildings"].reverse()
        line["state"]["buildings"][0]["note"] = line["state"]["deck"] = line["note"] = [None]
        line.get("action", {}).setdefault("tile", "not a field of this action")
    assert balance.replay(lines).legal


def test_a_game_can_be_taken_up_at_any_turn(sample):
    """For a few turns: an opening puts the discards in the deck, so that the next shuffle would come too soon."""
    opening, *steps = sample("whole")
    for start in [index for index, step in enumerate(steps[:-1]) if step["action"]["type"] == "roll"][1::7]:
        seat = opening["order"].index(steps[start]["player"])
        order = opening["order"][seat:] + opening["order"][:seat]
        lines = [{"format": 1, "order": order, "state": steps[start - 1]["state"]}, *steps[start : start + 25]]
        assert balance.replay(lines).cause is None


def test_an_opening_does_not_know_the_last_sum():
    for last_sum, row in ((6, 11), (None, 6)):
        game = Sketch({"ship.repeat": "previous_roll"}, ship=9)
        game.table.dice = last_sum
        game.refuses_roll("R1", 6, 8).roll(6, row).shows()
    Sketch({"ship.repeat": "previous_roll"}).refuses_roll("R1", 6, 4)


@pytest.mark.parametrize("early", [False, True])
def test_discards_may_be_shuffled_when_the_deck_empties_or_when_a_card_is_needed(early):
    game = Sketch({"bank.influence_per_colour": 4}, red=(3, [4, 0, 0]), blue=(9, [0, 4, 3]))
    game.roll(2).do("permit", 0, 3, 1, True, 0).roll(3).do("wall", "north", draws={"blue": [2]})
    if early:
        game.table.deck, game.table.discards = game.table.discards, game.table.deck
    game.do("permit", 0, 5, 0, True, 1).roll(10, draws={"green": [0], "yellow": [0]}).do("take_gold")
    game.roll(2).do("take_gold").roll(3).do("permit", 1, 5, 6, True, 0).roll(2)
    # Shuffled early, the deck is empty again and red's last two cards come back. Shuffled late, it holds blue's two.
    game.do("wall", "north", draws={"blue": [0 if early else 1]}).shows()
    game.refuses_outcome("R4", blue_influence=[0, 2, 5])


def test_a_draw_that_neither_way_of_shuffling_allows():
    game = Sketch({"bank.influence_per_colour": 4}, red=(3, [4, 0, 0]), blue=(9, [0, 4, 3]))
    game.roll(2).do("permit", 0, 3, 1, True, 0).roll(3).do("wall", "north", draws={"blue": [2]})
    game.do("permit", 0, 5, 0, True, 2).roll(11).do("wall", "north", draws={"green": [0]}).do("take_gold")
    game.roll(2).do("take_gold").roll(3).do("take_gold").roll(2).do("permit", 1, 5, 6, True, 1).roll(11)
    game.do("wall", "north", draws={"green": [2]}).shows().refuses_outcome("R4", green_influence=[1, 1, 0])


def test_rules_come_from_the_option_then_the_log_then_standard(saved, invoke):
    opening, *rest = balance.trace(balance.load("standard", {"actions.take_gold": 3}), bots="random")
    log = saved([opening, *rest])
    assert invoke("replay", log).exit_code == 0
    assert "rule P4" in invoke("replay", log, "--scenario", "standard").stderr
    assert invoke("replay", log, "--scenario", "standard", "--set", "actions.take_gold=3").exit_code == 0
    del opening["scenario"]
    assert balance.replay([opening, *rest]).rule == "P4"


def test_a_log_may_name_a_shipped_scenario():
    opening, *rest = balance.trace("russian-2008", bots="random")
    assert balance.replay([opening | {"scenario": "russian-2008"}, *rest]).legal


def building(kind, row, col, owner="red"):
    return {"owner": owner, "kind": kind, "row": row, "col": col}


def permit(token, row, col):
    return {"owner": "red", "token": token, "row": row, "col": col}


def church(tile, row, col):
    return {"owner": "red", "tile": tile, "row": row, "col": col}


def walls(**runs):
    return {side: runs.get(side, []) for side in ("north", "south", "east_top", "east_bottom")}


def red(**figures):
    others = {"gold": 3, "influence": [0, 0, 1], "trade": 0, "cubes": 0}
    return {"red": others | figures, "blue": others, "green": others, "yellow": others}


WALL = {"owner": "red", "tower": False}


@pytest.mark.parametrize(
    ("rule", "cause", "fields"),
    [
        ("R1", "row 7", {"ship": 7}),
        ("S2", "52 gold", {"players": red(gold=43)}),
        ("S2", "-1 gold", {"players": red(gold=-1)}),
        ("S2", "only 13", {"players": red(influence=[0, 0, 11])}),
        ("B8", "red's trade", {"players": red(trade=1)}),
        ("E1", "red's cubes", {"players": red(cubes=1)}),
        ("B1", "inside", {"buildings": [building("hall", 11, 1)]}),
        ("B1", "inside", {"buildings": [building("market", 2, 8)]}),
        ("B1", "inside", {"buildings": [building("well", 2, -1)]}),
        ("B1", "overlaps", {"buildings": [building("hall", 2, 1), building("well", 4, 2)]}),
        ("B1", "church site", {"buildings": [building("market", 8, 1)]}),
        ("B1", "supply", {"buildings": [building("small_hut", 2, 1), building("small_hut", 2, 2)]}),
        ("B1", "supply", {"buildings": [building("well", 3, col) for col in range(1, 6)]}),
        ("S1", "token 5", {"permits": [permit(5, 2, 1)]}),
        ("S1", "twice", {"permits": [permit(0, 2, 1), permit(0, 2, 2)]}),
        ("P1", "overlaps", {"permits": [permit(0, 4, 3)]}),
        ("P1", "inside", {"permits": [permit(0, 2, 1000)]}),
        ("C1", "no tile 9", {"church": [church(9, 8, 2)]}),
        ("C2", "no tile", {"church": [church(5, 8, 3)]}),
        ("C2", "belongs", {"church": [church(4, 8, 2), church(3, 8, 3)]}),
        ("C2", "overlaps", {"church": [church(4, 8, 2), church(4, 8, 2)]}),
        ("W1", "7 tiles", {"walls": walls(north=[WALL] * 7)}),
        ("W1", "9 tiles", {"walls": walls(east_top=[WALL] * 5, east_bottom=[WALL] * 4)}),
        ("W1", "stack of 9", {"walls": walls(north=[WALL] * 5, south=[WALL] * 5)}),
        ("W2", "towers", {"walls": walls(north=[WALL | {"tower": True}])}),
    ],
)
def test_an_opening_must_be_sound(rule, cause, fields):
    (opening,) = Sketch().log
    verdict = balance.replay([opening | {"state": opening["state"] | fields}])
    assert (verdict.line, verdict.rule) == (1, rule)
    assert cause in verdict.cause
