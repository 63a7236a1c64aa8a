"""P1 to P4, X1 to X4 and E2, with their switches: what each allows and what it forbids."""

import pytest

from tests.rules.sketch import Sketch

ROWS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)
ON_BOARD = [("red", 1, 3, 1), ("blue", 2, 3, 2)]


def test_p1_a_permit_goes_on_an_empty_square_of_the_ships_row():
    game = Sketch(red=2, permits=[("blue", 0, 8, 5), ("red", 0, 2, 1)]).roll(8)
    for token, row, col in ((1, 9, 5), (1, 8, 5), (1, 8, 4), (1, 8, 2), (1, 8, 9), (0, 8, 6), (4, 8, 6), (5, 8, 6)):
        game.refuses("P1", "permit", token, row, col, False)
    game.do("permit", 3, 8, 6, False, None).shows(red_gold=0).refuses_outcome("P1", red_gold=3)
    game.refuses("order", "permit", 1, 8, 7, False).refuses("order", "take_gold")


def test_p1_the_cost_is_paid_and_not_the_value():
    Sketch({"permits.costs[4]": 1}).roll().do("permit", 4, 12, 1, False, None).shows(red_gold=2)


def test_p1_the_row_is_where_the_ship_is_after_a_seven_or_a_repeat():
    Sketch().roll(7, 3).refuses("P1", "permit", 0, 2, 1, False).do("permit", 0, 3, 1, False, None).shows()
    Sketch(ship=3).roll(3, 5).refuses("P1", "permit", 0, 3, 2, False).do("permit", 0, 5, 2, False, None).shows()


@pytest.mark.parametrize(
    ("full_row", "full", "ship", "rows"),
    [
        ("adjacent", [6], 6, [5, 8]),
        ("adjacent", [2], 2, [3]),
        ("adjacent", [6, 8], 6, [5]),
        ("adjacent", [11, 12], 12, []),
        ("nearest", [6, 8], 6, [5, 9]),
        ("nearest", [11, 12], 12, [10]),
    ],
)
def test_p2_a_full_row_lets_a_neighbour_stand_in(full_row, full, ship, rows):
    rules = {"permits.full_row": full_row, "permits.values": [0] * 8, "permits.costs": [0] * 8}
    squares = [(row, col) for row in full for col in range(5) if (row, col) != (8, 2)]
    permits = [(("blue", "red")[n // 8], n % 8, *square) for n, square in enumerate(squares)]
    for row in set(ROWS) - set(full):
        game = Sketch(rules, players=2, huts=False, permits=permits).roll(ship)
        if row in rows:
            game.do("permit", 7, row, 0, False, None).shows()
        else:
            game.refuses("P2", "permit", 7, row, 0, False)


def test_p3_any_row_for_two_of_one_colour():
    Sketch(red=(3, [1, 1, 1])).roll().refuses("P3", "permit", 1, 3, 1, True)
    game = Sketch(red=(3, [1, 0, 3])).roll().refuses("P1", "permit", 1, 4, 3, True).do("permit", 1, 3, 1, True, 2)
    game.shows(red_gold=2, red_influence=[1, 0, 1])
    game.refuses_outcome("P3", red_influence=[1, 0, 3]).refuses_outcome("P3", red_influence=[0, 0, 2])


@pytest.mark.parametrize(("held", "taken"), [(3, 2), (41, 1), (42, 0)])
def test_p4_two_gold_or_what_the_bank_has(held, taken):
    game = Sketch(red=held).to_bonus().shows(red_gold=held + taken, blue_gold=3)
    game.refuses_outcome("P4", red_gold=held + taken + 1)


def test_x1_an_own_permit_moves_to_any_empty_square():
    Sketch(red=(3, [1, 1, 1]), permits=ON_BOARD).to_bonus().refuses("X1", "bonus_move", "red", 1, 9, 6)
    game = Sketch(red=(3, [0, 2, 0]), permits=ON_BOARD).to_bonus()
    for move in (("blue", 2, 9, 6), ("red", 2, 9, 6), ("red", 1, 3, 2), ("red", 1, 3, 1), ("red", 1, 8, 2)):
        game.refuses("X1", "bonus_move", *move)
    game.do("bonus_move", "red", 1, 9, 6, 1).shows(red_gold=5, red_influence=[0, 0, 0])
    game.refuses_outcome("X1", red_influence=[0, 2, 0]).refuses_outcome("X1", permits=game.pieces("permits", 0))


def test_x1_movable_any_takes_in_a_rivals_permit():
    game = Sketch({"permits.movable": "any"}, red=(3, [0, 2, 0]), permits=ON_BOARD).to_bonus()
    game.refuses("X1", "bonus_move", "blue", 1, 9, 6).do("bonus_move", "blue", 2, 9, 6, 1).shows(red_influence=[0] * 3)
    assert {"owner": "blue", "token": 2, "row": 9, "col": 6} in game.pieces("permits")


def test_x2_an_own_permit_is_swapped_for_a_higher_one():
    Sketch(red=(3, [1, 1, 1]), permits=ON_BOARD).to_bonus().refuses("X2", "bonus_upgrade", 2, 3, 1)
    game = Sketch(red=(0, [2, 0, 0]), permits=[*ON_BOARD, ("red", 2, 3, 3)]).to_bonus()
    for move in ((0, 3, 1), (2, 3, 1), (4, 3, 1), (3, 3, 2), (3, 3, 4)):
        game.refuses("X2", "bonus_upgrade", *move)
    game.do("bonus_upgrade", 3, 3, 1, 0).shows(red_gold=0, red_influence=[0, 0, 0]).refuses_outcome("X2", red_gold=2)


def test_x2_an_equal_value_is_not_higher_and_a_lower_cost_pays_nothing_back():
    rules = {"permits.values": [0, 1, 1, 3, 4], "permits.costs": [0, 3, 4, 1, 4]}
    game = Sketch(rules, red=(3, [2, 0, 0]), permits=ON_BOARD).to_bonus().refuses("X2", "bonus_upgrade", 2, 3, 1)
    game.do("bonus_upgrade", 3, 3, 1, 0).shows(red_gold=5).refuses_outcome("X2", red_gold=7)


def test_x3_an_extra_permit_for_three_colours_and_its_cost():
    Sketch(red=(3, [3, 3, 0])).to_bonus().refuses("X3", "bonus_permit", 0, 9, 6)
    game = Sketch(red=(1, [1, 2, 1]), permits=ON_BOARD).to_bonus()
    for move in ((1, 9, 6), (4, 9, 6), (0, 3, 2), (0, 8, 2)):
        game.refuses("X3", "bonus_permit", *move)
    game.do("bonus_permit", 3, 9, 6).shows(red_gold=0, red_influence=[0, 1, 0]).refuses_outcome("X3", red_gold=3)


def test_x4_two_gold_for_three_colours():
    Sketch(red=(3, [0, 3, 3])).to_bonus().refuses("X4", "bonus_gold")
    game = Sketch(red=(3, [1, 1, 2])).to_bonus().do("bonus_gold").shows(red_gold=7, red_influence=[0, 0, 1])
    game.refuses_outcome("X4", red_gold=8).refuses_outcome("X4", red_influence=[1, 0, 0])
    Sketch(red=(39, [1, 1, 1])).to_bonus().do("bonus_gold").shows(red_gold=42)


def test_one_bonus_at_the_end_of_the_turn_and_then_the_next_player():
    game = Sketch(red=(3, [2, 2, 2])).roll().refuses("order", "bonus_gold").do("take_gold").do("bonus_gold")
    game.refuses("order", "bonus_gold", player="red").refuses_roll("order", 2, 2, player="green").roll(2).shows()


def test_e2_a_game_is_unfinished_after_its_last_turn():
    game = Sketch({"game.max_turns": 2}, blue=(3, [1, 1, 1])).to_bonus()
    game.refuses_line("E2", {"winner": None, "turns": 1})
    game.roll(2).do("take_gold").do("bonus_gold").refuses_roll("E2", 3, 3)
    game.refuses_line("E2", {"winner": None, "turns": 3})
    assert game.verdict({"winner": None, "turns": 2}).legal
