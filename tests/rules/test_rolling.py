"""S1 to S3 and R1 to R6, with their switches: what each allows and what it forbids."""

import pytest

import balance
from tests.rules.sketch import Sketch

TOWER = ["red"] * 3  # the third tile of a stack is its first tower
GOLD = "gold"


def test_s1_huts_stand_on_their_marks_and_absent_colours_leave_none():
    rules = balance.load("standard", {"game.players": 2, "game.colours": ["green", "red"]})
    opening = balance.trace(rules)[0]
    assert opening["order"] == ["green", "red"]
    assert {tuple(hut.values()) for hut in opening["state"]["buildings"]} == {
        ("red", "small_hut", 4, 3),
        ("red", "large_hut", 8, 4),
        ("green", "small_hut", 10, 3),
        ("green", "large_hut", 5, 4),
    }
    Sketch(players=2).roll(10).do("permit", 0, 10, 3, False, None).shows()
    Sketch(players=3).roll(10).refuses("P1", "permit", 0, 10, 3, False)


def test_s2_s3_hands_go_by_seat_and_the_ship_starts_off_the_board():
    rules = balance.load("standard", {"start.gold": [2, 3, 4, 5], "start.influence": [3, 0, 1, 2]})
    state = balance.trace(rules)[0]["state"]
    hands = [(held["gold"], sum(held["influence"])) for held in state["players"].values()]
    assert hands == [(2, 3), (3, 0), (4, 1), (5, 2)]
    assert (state["ship"], state["church"], state["permits"]) == (None, [], [])


def test_r1_the_ship_goes_to_the_rolled_row():
    Sketch(ship=3).refuses_roll("R1", 11, 12).refuses_roll("R1", 11, 7).refuses_roll("R1", 13, 12).roll(11).shows()


@pytest.mark.parametrize(("ship", "rows"), [(2, [4]), (3, [5]), (6, [4, 9]), (8, [5, 10]), (11, [9]), (12, [10])])
def test_r1_a_repeat_moves_it_exactly_two_rows(ship, rows):
    for row in (2, 3, 4, 5, 6, 8, 9, 10, 11, 12):
        if row in rows:
            Sketch(ship=ship).roll(ship, row).shows()
        else:
            Sketch(ship=ship).refuses_roll("R1", ship, row)


def test_r1_the_shift_is_a_key():
    Sketch({"ship.repeat_shift": 1}, ship=6).refuses_roll("R1", 6, 9).roll(6, 8).shows()


def test_r1_previous_roll_diverts_from_where_the_ship_stands():
    def after_two_sixes(repeat):
        return Sketch({"ship.repeat": repeat}).roll(6).do("take_gold").roll(6, 9).do("take_gold")

    after_two_sixes("previous_roll").refuses_roll("R1", 6, 9).refuses_roll("R1", 6, 4).roll(6, 11).shows()
    after_two_sixes("previous_roll").refuses_roll("R1", 9, 11).roll(9, 9).shows()
    after_two_sixes("ship_row").refuses_roll("R1", 6, 11).refuses_roll("R1", 9, 9).roll(6, 6).shows()


def test_r2_each_building_in_the_row_pays_its_owner():
    shops = [("blue", "tall_shop", 6, 6), ("blue", "tavern", 5, 7), ("green", "merchant", 8, 7), ("red", "well", 6, 0)]
    game = Sketch(buildings=shops).roll(6, draws={"blue": [2]})
    game.shows(red_gold=3, blue_gold=4, green_gold=4, yellow_gold=4, blue_influence=[0, 0, 1])
    game.refuses_outcome("R2", red_gold=4).refuses_outcome("R2", blue_gold=3)
    game.refuses_outcome("R2", blue_influence=[0, 0, 0]).refuses_outcome("R2", blue_influence=[1, 0, 1])


def test_r2_a_draw_cannot_change_the_cards_already_held():
    Sketch(red=(3, [1, 0, 0])).roll(4).shows(red_influence=[2, 0, 0]).refuses_outcome("R2", red_influence=[0, 2, 0])


def test_r3_a_bank_that_can_just_pay_does():
    Sketch(red=40).roll(8).shows(red_gold=41, blue_gold=4).refuses_outcome("R2", red_gold=20, blue_gold=2)


def test_r3_short_of_gold_everyone_returns_half_and_nobody_is_paid():
    game = Sketch(red=41).roll(8).shows(red_gold=21, blue_gold=2, green_gold=2)
    game.refuses_outcome("R3", red_gold=20).refuses_outcome("R3", red_gold=22, blue_gold=3)


def test_r3_short_of_influence_owners_choose_and_the_discards_are_shuffled_in():
    game = Sketch({"bank.influence_per_colour": 2}, red=(3, [2, 1, 0]), blue=(3, [0, 1, 2]))
    game.roll(2).do("permit", 0, 3, 1, True, 0).roll(10, draws={"green": [0], "yellow": [0]}).do("take_gold")
    game.roll(4, gives=[2]).shows(red_influence=[0, 1, 0], blue_influence=[0, 1, 1], green_influence=[1, 0, 0])
    game.refuses_outcome("R3", blue_influence=[0, 1, 2]).refuses_outcome("R3", blue_influence=[1, 0, 1])
    game = Sketch({"bank.influence_per_colour": 2}, red=(3, [2, 2, 0]), blue=(3, [0, 0, 1])).roll(4, gives=[1, 1])
    game.do("wall", "north", draws={"red": [1]}).shows(red_influence=[2, 1, 0])


def test_r3_shortage_pay_serves_the_roller_first_while_cards_last():
    tight = {"bank.gold": 4, "start.gold": 0, "bank.shortage": "pay"}
    game = Sketch(tight, red=1, blue=1, green=1, yellow=0, buildings=[("yellow", "tall_shop", 8, 6)])
    game.roll(2).do("permit", 0, 2, 1, False, None).roll(8).shows(red_gold=1, blue_gold=2, yellow_gold=0)
    game.refuses_outcome("R3", red_gold=2, blue_gold=1)
    Sketch({"bank.shortage": "pay"}, red=41).roll(8).shows(red_gold=22, blue_gold=3).refuses_outcome("R3", red_gold=21)


def test_r3_shortage_pay_deals_influence_after_the_halving():
    game = Sketch({"bank.influence_per_colour": 2, "bank.shortage": "pay"}, red=(3, [2, 2, 1]))
    game.roll(4, gives=[0, 1], draws={"red": [2], "blue": [0]}).shows(red_influence=[1, 1, 2], blue_influence=[1, 0, 0])
    game.refuses_outcome("R3", red_influence=[1, 1, 1]).refuses_outcome("R4", blue_influence=[0, 0, 1])


def test_r4_discards_come_back_only_when_the_deck_runs_out():
    game = Sketch({"bank.influence_per_colour": 2}, red=(3, [2, 2, 0]), blue=(6, [0, 0, 1]))
    game.roll(2).do("permit", 0, 3, 1, True, 0).roll(3).do("wall", "north", draws={"blue": [2]})
    game.shows(blue_influence=[0, 0, 2]).refuses_outcome("R4", blue_influence=[1, 0, 1])
    game.do("wall", "north", draws={"blue": [0]}).shows(blue_influence=[1, 0, 2])
    game.refuses_outcome("R4", blue_influence=[0, 1, 2])


def test_r5_on_a_seven_the_ship_goes_to_any_other_row_and_nothing_is_produced():
    game = Sketch(ship=5).refuses_roll("R5", 7, 5).refuses_roll("R5", 7, 7)
    game.roll(7, 8).shows(red_gold=3, blue_gold=3).refuses_outcome("R5", red_gold=4, blue_gold=4)


@pytest.mark.parametrize(
    ("pieces", "losses"),
    [
        ({"buildings": [("red", "hall", 5, 6)]}, {5: 1, 6: 1, 8: 0}),
        ({"buildings": [("red", "tavern", 6, 6), ("red", "well", 6, 8)]}, {6: 2, 8: 0}),
        ({"church": [("red", 4, 8, 2), ("red", 7, 9, 2)]}, {8: 1, 9: 1, 10: 0}),
        ({"walls": {"east_top": TOWER}}, {3: 0, 4: 0, 5: 1}),
        ({"walls": {"east_bottom": TOWER}}, {11: 0, 10: 0, 9: 1}),
        ({"walls": {"north": TOWER, "south": TOWER}}, {2: 0, 12: 0}),
        ({"buildings": [("red", "tall_shop", 2, 5)]}, {2: 0, 3: 0}),
    ],
)
def test_r5_which_cubes_count(pieces, losses):
    rules = {"pirates.loot_per_tower": 0, "trade.thresholds": [1]}
    for row, cards in losses.items():
        game = Sketch(rules, **pieces).roll(7, row, gives=[GOLD] * cards).shows(red_gold=3 - cards)
        game.refuses_outcome("R5", red_gold=2 - cards)


def test_r5_everyone_chooses_their_discards_and_gives_no_more_than_they_hold():
    wells = [("red", "well", 3, 1), ("blue", "well", 3, 2), ("blue", "well", 3, 3)]
    game = Sketch({"pirates.cards_per_cube": 2}, buildings=wells, red=(3, [0, 1, 0]), blue=(1, [0, 0, 1]))
    game.roll(7, 3, gives=[1, GOLD, GOLD, 2]).shows(red_gold=2, red_influence=[0, 0, 0], blue_gold=0)
    game.refuses_outcome("R5", blue_gold=1).refuses_outcome("R5", {"discards": {"red": 2, "blue": 4}})


def raid(loot="random"):
    """Red has two towers. Red and blue each have one cube in row 3, and green has two in row 11."""
    wells = [("red", "well", 3, 1), ("blue", "well", 3, 2), ("green", "well", 11, 2), ("green", "well", 11, 3)]
    hands = {"red": (3, [1, 0, 0]), "blue": (3, [0, 1, 0])}
    return Sketch({"pirates.loot": loot}, buildings=wells, walls={"north": TOWER, "south": TOWER}, **hands)


def test_r6_the_roller_loots_a_card_for_each_tower_while_they_last():
    game = raid().roll(7, 11, gives=[GOLD, GOLD], loot=[GOLD, GOLD]).shows(red_gold=5, green_gold=1)
    game.refuses_outcome("R6", red_gold=4).refuses_outcome("R6", red_gold=4, red_influence=[2, 0, 0])
    game.refuses_outcome("R6", {"loot": 1})
    raid().roll(7, 4).shows(red_gold=3).refuses_outcome("R5", red_gold=5)
    game = raid().roll(2).do("take_gold").roll(7, 11, gives=[GOLD, GOLD])
    game.shows(red_gold=5, blue_gold=3).refuses_outcome("R5", red_gold=7)


def test_r6_random_loot_takes_in_the_rollers_own_discards():
    game = raid().roll(7, 3, gives=[0, 1], loot=[0, 1]).shows(red_gold=3, red_influence=[1, 1, 0])
    game.refuses_outcome("R6", red_influence=[0, 1, 0])


def test_r6_chosen_loot_comes_from_the_rivals_only():
    game = raid("choose").roll(7, 3, gives=[0, 1], loot=[1]).shows(red_gold=3, red_influence=[0, 1, 0])
    game.refuses_outcome("R6", red_influence=[1, 1, 0]).refuses_outcome("R6", red_influence=[1, 0, 0])
    raid("choose").roll(7, 3, gives=[GOLD, GOLD], loot=[GOLD]).shows(red_gold=3, red_influence=[1, 0, 0])
