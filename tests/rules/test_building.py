"""B1 to B8, W1, W2, C1 to C3 and E1: what each allows and what it forbids."""

import pytest

from tests.rules.sketch import Sketch

PAIR = [("red", 0, 5, 6), ("red", 1, 6, 7)]  # enough for a 2 x 2 tile at row 5, col 6


def test_b1_a_tile_must_be_in_the_supply():
    wells = [("blue", "well", 3, col) for col in range(1, 5)]
    Sketch(red=5, buildings=wells[:3], permits=PAIR).roll().do("build", "well", 5, 6, None).shows(red_cubes=1)
    Sketch(red=5, buildings=wells, permits=PAIR).roll().refuses("B1", "build", "well", 5, 6)
    Sketch(permits=PAIR).roll().refuses("B1", "build", "small_hut", 5, 6)


def test_b1_each_player_has_their_own_shops():
    game = Sketch(buildings=[("blue", "wide_shop", 3, 1)], permits=PAIR).roll().do("build", "wide_shop", 5, 6, None)
    game.shows(red_gold=2).refuses("B1", "build", "wide_shop", 6, 6)


def test_b1_a_tile_that_this_build_would_remove_is_not_in_the_supply_yet():
    game = Sketch(red=(3, [3, 0, 0]), buildings=[("red", "wide_shop", 5, 7)], permits=PAIR).roll()
    game.refuses("B1", "build", "wide_shop", 5, 6)


@pytest.mark.parametrize(("players", "last"), [(2, 4), (3, 6), (4, 8)])
def test_b1_the_tile_lies_inside_the_city(players, last):
    game = Sketch(players=players, permits=[("red", 0, 12, last)]).roll(2)
    game.refuses("B1", "build", "wide_shop", 12, last).refuses("B1", "build", "tall_shop", 12, last)
    game.refuses("B1", "build", "wide_shop", 12, -1).refuses("B1", "build", "wide_shop", 7, 0)
    game.do("build", "tall_shop", 11, last, None).shows(red_gold=1)


def test_b1_the_church_and_its_site_are_never_covered():
    Sketch(permits=[("red", 0, 8, 3)]).roll().refuses("B1", "build", "wide_shop", 8, 2)
    game = Sketch(church=[("blue", 4, 8, 2), ("blue", 1, 6, 2)], permits=[("red", 0, 6, 3)]).roll()
    game.refuses("B1", "build", "wide_shop", 6, 2).do("build", "tall_shop", 6, 3, None).shows()


def test_b2_enough_permits_of_any_owners():
    game = Sketch(red=9, permits=[("red", 1, 5, 6), ("blue", 0, 6, 7)]).roll()
    game.refuses("B2", "build", "hall", 5, 6).refuses("B2", "build", "tavern", 4, 6)
    game.do("build", "tavern", 5, 6, None).shows(red_cubes=1)


@pytest.mark.parametrize(
    ("bids", "allowed"),
    [
        ([("red", 0)], True),
        ([("blue", 0)], False),
        ([("red", 0), ("blue", 0)], False),
        ([("red", 1), ("blue", 0)], True),
        ([("red", 1), ("red", 2), ("blue", 3)], False),
        ([("red", 1), ("red", 3), ("blue", 3)], True),
        ([("red", 3), ("blue", 2), ("green", 2), ("yellow", 2)], True),
        ([("red", 3), ("blue", 0), ("yellow", 4)], False),
    ],
)
def test_b3_the_builder_outbids_each_rival(bids, allowed):
    permits = [(*bid, *square) for bid, square in zip(bids, [(5, 6), (5, 7), (6, 6), (6, 7)], strict=False)]
    game = Sketch({"buildings.tavern.permits": 1}, red=20, permits=permits).roll()
    if allowed:
        game.do("build", "tavern", 5, 6, None).shows(red_cubes=1)
    else:
        game.refuses("B3", "build", "tavern", 5, 6)


def test_b3_values_count_and_costs_do_not():
    rules, permits = {"permits.values": [4, 3, 2, 1, 0]}, [("red", 1, 5, 6), ("blue", 0, 5, 7), ("blue", 4, 5, 5)]
    game = Sketch(rules, permits=permits).roll().refuses("B3", "build", "wide_shop", 5, 6)
    game.do("build", "wide_shop", 5, 5, None).shows(red_gold=2, blue_gold=3)


@pytest.mark.parametrize(("compensation", "blue", "green"), [("value", 2, 1), ("cost", 5, 0), ([9, 3, 0, 9, 9], 0, 3)])
def test_b4_the_builder_pays_the_bank_and_each_rival(compensation, blue, green):
    rules = {"permits.compensation": compensation, "permits.costs": [1, 0, 5, 1, 1]}
    permits, price = [("red", 4, 5, 6), ("blue", 2, 5, 7), ("green", 1, 6, 6)], 3 + blue + green
    Sketch(rules, red=price - 1, permits=permits).roll().refuses("B4", "build", "tavern", 5, 6)
    game = Sketch(rules, red=price, permits=permits).roll().do("build", "tavern", 5, 6, None)
    game.shows(red_gold=0, blue_gold=3 + blue, green_gold=3 + green)
    game.refuses_outcome("B4", blue_gold=4 + blue).refuses_outcome("B4", permits=game.pieces("permits", 0)[1:])


def test_b4_covered_permits_can_be_placed_again():
    game = Sketch(permits=PAIR).roll().refuses("P1", "permit", 0, 12, 1, False).do("build", "tavern", 5, 6, None)
    game.do("permit", 0, 12, 1, False, None).shows(red_gold=0)


def test_b5_b6_smaller_buildings_go_whole_with_their_cubes():
    game = Sketch(buildings=[("blue", "market", 5, 7), ("red", "well", 6, 6)], permits=PAIR).roll()
    game.do("build", "tavern", 5, 6, None).shows(red_cubes=1, blue_cubes=0, red_gold=0)
    game.refuses_outcome("B5", buildings=game.pieces("buildings") + game.pieces("buildings", 0)[-2:-1])
    game.refuses_outcome("B6", blue_cubes=1).refuses_outcome("B6", red_cubes=2)


def test_b5_a_larger_building_is_never_overlapped():
    game = Sketch(red=(9, [3, 0, 0]), buildings=[("red", "hall", 3, 7)], permits=PAIR).roll()
    game.refuses("B5", "build", "tavern", 5, 6)


def test_b5_equal_area_costs_three_of_one_colour_once():
    shops = {"buildings": [("blue", "merchant", 4, 7), ("green", "merchant", 6, 5)], "permits": PAIR}
    Sketch(red=(3, [2, 2, 2]), **shops).roll().refuses("B5", "build", "tavern", 5, 6)
    game = Sketch(red=(3, [4, 3, 0]), **shops).roll().do("build", "tavern", 5, 6, 1)
    game.shows(red_influence=[4, 0, 0], blue_cubes=0, green_cubes=0)
    game.refuses_outcome("B5", red_influence=[4, 3, 0]).refuses_outcome("B5", red_influence=[2, 2, 0])


def test_b5_area_counts_and_shape_does_not():
    Sketch(permits=[("red", 0, 8, 5)]).roll().refuses("B5", "build", "wide_shop", 8, 4)


def test_b6_a_removed_building_can_be_built_again_and_earns_nothing():
    pieces = {"buildings": [("red", "wide_shop", 5, 7)], "permits": [*PAIR, ("red", 2, 2, 1)]}
    game = Sketch(red=4, **pieces).roll().do("build", "merchant", 5, 6, None).do("build", "wide_shop", 2, 1, None)
    game.do("take_gold").roll(5).shows(red_gold=3, red_influence=[0, 0, 0])


def two_huts_removed():
    permits = [("red", 0, 3, 2), ("red", 1, 3, 3)]
    return Sketch(red=9, permits=permits).roll().do("build", "tavern", 3, 2, None)


def test_b7_huts_are_set_down_at_once_from_the_active_player_on():
    game = two_huts_removed().refuses("B7", "take_gold").refuses("B7", "wall", "north")
    game.refuses("B7", "resettle", "small_hut", 2, 1, player="blue").refuses("B7", "resettle", "large_hut", 2, 1)
    game.do("resettle", "small_hut", 2, 1).refuses("B7", "take_gold", player="red").do("resettle", "small_hut", 2, 2)
    game.shows(red_gold=6, blue_gold=3).refuses("B7", "resettle", "small_hut", 2, 3).do("wall", "north").shows()


def test_b7_the_order_starts_with_the_builder_and_not_with_the_first_seat():
    game = Sketch(blue=9, permits=[("blue", 0, 3, 2), ("blue", 1, 3, 3)]).to_bonus().roll(2)
    game.do("build", "tavern", 3, 2, None).refuses("B7", "resettle", "small_hut", 2, 1, player="red")
    game.do("resettle", "small_hut", 2, 1).do("resettle", "small_hut", 2, 2).shows()


@pytest.mark.parametrize("square", [(2, 0), (2, 5), (8, 2), (3, 2), (10, 2), (2, 9)])
def test_b7_only_on_empty_squares_without_trade_points(square):
    two_huts_removed().refuses("B7", "resettle", "small_hut", *square)


def test_b7_every_square_of_a_large_hut_must_do():
    game = Sketch(permits=[("red", 0, 8, 5), ("red", 1, 9, 5), ("blue", 0, 3, 6)]).roll()
    game.do("build", "tavern", 8, 4, None)
    for square in ((11, 5), (2, 6), (12, 6), (6, 2)):
        game.refuses("B7", "resettle", "large_hut", *square)
    game.do("resettle", "large_hut", 6, 3).shows()


def test_b7_a_hut_that_fits_nowhere_leaves_the_game():
    trade_everywhere = [{"row": row, "col": col, "points": 1} for row in (3, 5, 8, 10, 12) for col in range(9)]
    game = Sketch({"trade.fields": trade_everywhere}, permits=[("red", 0, 8, 5), ("red", 1, 9, 5)]).roll()
    game.do("build", "tavern", 8, 4, None).refuses("B7", "resettle", "large_hut", 3, 6).do("take_gold").shows()


def test_b8_trade_cubes_last_while_the_points_are_held():
    harbour = [("blue", "tall_shop", 2, 0), ("blue", "well", 4, 0), ("green", "hall", 10, 0)]
    permits = [("red", 0, 4, 1), ("red", 1, 5, 1), ("red", 2, 2, 5)]
    game = Sketch(red=9, huts=False, buildings=harbour, permits=permits).roll(3)
    game.shows(blue_trade=3, blue_cubes=2, green_trade=3, green_cubes=3).do("build", "tall_shop", 2, 5, None)
    game.shows(red_trade=2, red_cubes=0).refuses_outcome("B8", red_trade=1).do("build", "tavern", 4, 0, None)
    game.shows(red_trade=4, red_cubes=2, blue_trade=2, blue_cubes=0).refuses_outcome("B8", blue_trade=3)


@pytest.mark.parametrize(("points", "cubes"), [(2, 0), (3, 1), (4, 1), (5, 2), (7, 3), (9, 4), (10, 4), (20, 5)])
def test_b8_each_threshold_is_worth_a_cube(points, cubes):
    game = Sketch({"trade.harbour_points": points}, permits=[("red", 0, 3, 0)]).roll()
    game.do("build", "wide_shop", 3, 0, None).shows(red_trade=points, red_cubes=cubes)


def test_two_builds_a_turn_in_any_mix_and_before_the_permit():
    game = Sketch(red=20).refuses("order", "wall", "north").roll().do("wall", "north").do("church", 4)
    game.shows(red_gold=11).refuses("order", "wall", "north").refuses_roll("order", 2, 2)
    Sketch(red=20).to_bonus().refuses("order", "wall", "north")
    Sketch({"game.builds_per_turn": 1}, red=9).roll().do("wall", "north").refuses("order", "wall", "north")


@pytest.mark.parametrize(("side", "cost"), [("north", 2), ("south", 2), ("east_top", 4), ("east_bottom", 4)])
def test_w1_each_run_has_its_cost(side, cost):
    Sketch(red=cost - 1).roll().refuses("W1", "wall", side)
    Sketch(red=cost).roll().do("wall", side).shows(red_gold=0).refuses_outcome("W1", red_gold=1)


@pytest.mark.parametrize(("players", "spaces"), [(2, 2), (3, 4), (4, 6)])
def test_w1_north_and_south_grow_with_the_players(players, spaces):
    game = Sketch(players=players, red=9, walls={"north": ["blue"] * (spaces - 1)}).roll().do("wall", "north")
    game.refuses("W1", "wall", "north").do("wall", "south").shows(red_gold=5)


def test_w1_the_east_runs_share_eight_spaces():
    game = Sketch(red=9, walls={"east_top": ["blue"] * 5, "east_bottom": ["green"] * 2}).roll().do("wall", "east_top")
    game.shows().refuses("W1", "wall", "east_top").refuses("W1", "wall", "east_bottom")


def test_w1_a_stack_has_nine_tiles():
    game = Sketch(red=9, walls={"north": ["red"] * 6, "south": ["red"] * 2}).roll().do("wall", "south")
    game.shows(red_cubes=3).refuses("W1", "wall", "south")


@pytest.mark.parametrize(("built", "cards", "cubes"), [(0, 1, 0), (2, 0, 1), (4, 2, 1), (5, 0, 2)])
def test_w2_a_tile_gives_its_cards_or_a_cube(built, cards, cubes):
    game = Sketch(walls={"south": ["red"] * built}).roll().do("wall", "north")
    game.shows(red_influence=[cards, 0, 0], red_cubes=cubes)
    game.refuses_outcome("W2", red_influence=[cards + 1, 0, 0]).refuses_outcome("W2", red_cubes=cubes + 1)


def test_w2_a_short_bank_pays_what_it_has():
    game = Sketch({"bank.influence_per_colour": 2}, blue=(3, [1, 2, 2]), walls={"south": ["red"] * 4}).roll()
    game.do("wall", "north").shows(red_influence=[1, 0, 0], blue_influence=[1, 2, 2])


def test_c1_a_tile_costs_seven_and_carries_a_cube_but_no_trade():
    Sketch(red=6).roll().refuses("C1", "church", 4)
    game = Sketch(red=7, church=[("blue", 2, 8, 2)]).roll().do("church", 0).shows(red_gold=0, red_cubes=1, red_trade=0)
    game.refuses_outcome("C1", red_gold=1).refuses_outcome("C1", red_cubes=0)


def test_c1_there_are_nine():
    laid = [("blue", tile, (6, 8, 9)[tile // 3], 1 + tile % 3) for tile in range(8)]
    Sketch(red=14, huts=False, church=laid).roll().do("church", 8).shows(red_cubes=1).refuses("C1", "church", 8)


@pytest.mark.parametrize(
    ("first", "later", "square"), [(0, 8, (10, 4)), (8, 0, (5, 0)), (4, 1, (6, 2)), (5, 6, (9, 0))]
)
def test_c2_the_first_tile_fixes_the_picture(first, later, square):
    game = Sketch(red=14).roll().do("church", first).refuses("C2", "church", first).refuses("C2", "church", 9)
    founding, laid = game.do("church", later).shows(red_cubes=2).pieces("church")
    assert [(tile["row"], tile["col"]) for tile in (founding, laid)] == [(8, 2), square]
    game.refuses_outcome("C2", church=[founding, laid | {"row": 2}])


def test_c3_a_permit_goes_back_unpaid():
    game = Sketch(red=7, church=[("green", 4, 8, 2)], permits=[("blue", 4, 8, 3)]).roll().do("church", 5)
    game.shows(red_gold=0, blue_gold=3).refuses_outcome("C3", permits=game.pieces("permits", 0))


def test_c3_a_building_of_any_size_is_removed():
    game = Sketch(red=14, church=[("green", 4, 8, 2)], buildings=[("blue", "hall", 3, 2)], huts=False)
    game.roll().do("church", 1).shows(blue_cubes=2)
    game = Sketch(red=14, church=[("green", 7, 8, 2)], buildings=[("blue", "hall", 3, 2)], huts=False)
    game.roll().do("church", 1).shows(blue_cubes=0).refuses_outcome("C3", buildings=game.pieces("buildings", 0))
    game = Sketch(red=7, church=[("green", 4, 8, 2)]).roll().do("church", 3).refuses("B7", "take_gold", player="red")
    game.do("resettle", "large_hut", 2, 1).shows()


def test_c3_until_its_tile_comes_a_square_is_ordinary():
    Sketch(church=[("green", 4, 8, 2)]).roll(8).do("permit", 0, 8, 3, False, None).shows()


def test_e1_the_target_wins_on_the_spot_before_huts_are_set_down():
    game = Sketch({"game.target_cubes": 1}, permits=[("red", 0, 3, 2), ("red", 1, 3, 3)]).roll()
    game.refuses_line("E1", {"winner": "red", "turns": 1})
    game.do("build", "tavern", 3, 2, None).refuses("E1", "resettle", "small_hut", 2, 1).refuses("E1", "take_gold")
    assert game.verdict({"winner": "red", "turns": 1}).legal
    for winner, turns in (("blue", 1), (None, 1), ("red", 2)):
        game.refuses_line("E1", {"winner": winner, "turns": turns})


def test_e1_cubes_lost_to_the_same_build_count_first():
    game = Sketch({"game.target_cubes": 2}, red=10, buildings=[("red", "well", 6, 6)], permits=PAIR).roll()
    game.do("build", "tavern", 5, 6, None).shows(red_cubes=1).refuses_line("E1", {"winner": "red", "turns": 1})
    assert game.do("church", 0).verdict({"winner": "red", "turns": 1}).legal


def test_e1_a_tower_can_win():
    game = Sketch({"game.target_cubes": 1}, walls={"north": ["red"] * 2}).roll().do("wall", "south")
    assert game.refuses("E1", "take_gold").verdict({"winner": "red", "turns": 1}).legal


def test_e1_passing_the_target_wins_too():
    game = Sketch({"game.target_cubes": 1}, red=5, permits=[*PAIR, ("red", 2, 8, 6)]).roll()
    assert game.do("build", "hall", 5, 6, None).shows(red_cubes=2).verdict({"winner": "red", "turns": 1}).legal
