"""H1 to H9, case by case. The figures are worked out by hand from docs/rules.md."""

import pytest

from tests.rules.sketch import Sketch

WELL_PERMIT = [("red", 0, 11, 5)]
EIGHT_TILES = [("blue", tile, (6, 8, 9)[tile // 3], 1 + tile % 3) for tile in range(8)]


def power(holder, **more):
    return {"powers": {"p": {"holder": holder, **more}}}


def pays(holder, when, **gain):
    return power(holder, when=when, gain=gain)


def adjusts(holder, key, amount):
    return power(holder, adjust={key: amount})


@pytest.mark.parametrize(("players", "gold"), [(2, 8), (3, 5), (4, 4)])
def test_h1_the_count_picks_its_value_and_one_left_out_inherits(players, gold):
    Sketch({"actions.take_gold": {"2": 5, "4": 1}}, players=players).to_bonus().shows(red_gold=gold)


def test_h2_the_last_entry_holds_from_then_on():
    game = Sketch({"church.cost": [1, 3], "game.builds_per_turn": 3}, huts=False, red=7).roll()
    game.do("church", 4).shows(red_gold=6).do("church", 0).shows(red_gold=3).refuses_outcome("C1", red_gold=5)
    game.do("church", 1).shows(red_gold=0)


def test_h2_twin_runs_climb_together_and_the_other_two_apart():
    rules = {"walls.side_cost": [1, 2, 9], "walls.east_cost": [3, 9]}
    game = Sketch(rules, walls={"north": ["blue"]}, red=8).roll().do("wall", "south").shows(red_gold=6)
    game.refuses("W1", "wall", "north").do("wall", "east_top").shows(red_gold=3)


def test_h2_a_rivals_own_supply_does_not_count_but_the_shared_one_does():
    rules = {"buildings.well.cost": [1, 4], "buildings.wide_shop.cost": [2, 9]}
    rivals = [("blue", "well", 2, 2), ("blue", "wide_shop", 3, 2)]
    game = Sketch(rules, buildings=rivals, permits=[*WELL_PERMIT, ("red", 1, 9, 6)], red=6).roll()
    game.do("build", "well", 11, 5, None).shows(red_gold=2).do("build", "wide_shop", 9, 6, None).shows(red_gold=0)


def test_h2_a_removal_lowers_the_price_only_after_the_build():
    rules = {"buildings.market.cost": [1, 4, 9]}
    game = Sketch(rules, buildings=[("blue", "market", 11, 6)], permits=WELL_PERMIT, red=(4, [3, 0, 0])).roll()
    game.do("build", "market", 11, 5, 0).shows(red_gold=0, blue_cubes=0)


def test_h3_a_tile_pays_all_its_cards_and_a_shortage_counts_them_all():
    rules, well = {"buildings.well.income": {"gold": 3, "influence": 2}}, [("blue", "well", 11, 5)]
    Sketch(rules, buildings=well).roll(11).shows(blue_gold=6, blue_influence=[2, 0, 0])
    short = Sketch(rules | {"bank.gold": 14}, buildings=well).roll(11)
    short.shows(red_gold=2, blue_gold=2, blue_influence=[2, 0, 0]).refuses_outcome("R3", blue_gold=5)


def test_h4_only_the_church_removes_a_protected_building():
    rules, wells = {"buildings.well.protected": True}, [("blue", "well", 11, 6), ("blue", "well", 8, 3)]
    game = Sketch(rules, buildings=wells, permits=WELL_PERMIT, red=20).roll().refuses("H4", "build", "market", 11, 5)
    game.do("church", 4).do("church", 5).shows(blue_cubes=1)


def test_h5_a_tiles_trade_adds_to_its_squares_and_goes_with_it():
    game = Sketch({"buildings.well.trade": 2}, permits=[("red", 0, 11, 0), ("blue", 0, 11, 1)], red=5, blue=5).roll()
    game.do("build", "well", 11, 0, None).shows(red_trade=3, red_cubes=2).do("take_gold").roll(2)
    game.do("build", "market", 11, 0, None).shows(red_trade=0, red_cubes=0, blue_trade=1)


def test_h6_a_head_start_counts_for_the_win_and_not_for_pirates():
    game = Sketch({"start.cubes": [9, 2, 0, 0]}, red=7).roll(7, 2).shows(red_gold=7, red_cubes=9, blue_cubes=2)
    assert game.do("church", 4).closed("red").legal


def test_h7_only_the_active_player_discards_and_only_after_the_bonus():
    game = Sketch({"hand.gold": 4, "hand.influence": 1}, red=(3, [2, 1, 2]), blue=9).to_bonus().shows(red_gold=5)
    game.do("bonus_gold").shows(red_gold=7).refuses_roll("H7", 2, 2, "blue")
    game.discard(2).shows(red_gold=4, red_influence=[1, 0, 0], blue_gold=9).refuses_outcome("H7", red_gold=5)


def test_h7_every_card_over_the_limit_goes_back():
    Sketch({"hand.influence": 1}, red=(3, [2, 1, 0])).to_bonus().discard(0, 1).shows(red_influence=[1, 0, 0])


def test_h7_a_hand_at_its_limit_has_no_line():
    game = Sketch({"hand.gold": 5}).to_bonus()
    game.refuses_line("H7", game.log[-1] | {"action": {"type": "discard"}})
    game.roll(2).shows(red_gold=5)


def last_round(**more):
    rules = {"game.ending": "round", "start.cubes": [9, 9, 0], "church.cost": 1} | more.pop("rules", {})
    return Sketch(rules, players=3, huts=False, **more).roll().do("church", 4).do("take_gold")


def test_h8_the_round_is_played_out_and_no_further():
    game = last_round()
    assert game.closed("red").rule == "H8"
    assert game.idle(2).closed("red").legal
    game.refuses_line("H8", game.log[1] | {"turn": 4})


@pytest.mark.parametrize(("blue_gold", "winner", "loser"), [(2, "red", "blue"), (3, "blue", "red")])
def test_h8_a_tie_goes_to_the_most_gold_and_then_the_later_seat(blue_gold, winner, loser):
    game = last_round(blue=blue_gold).roll(2).do("church", 0).do("take_gold").idle(1)
    assert (game.closed(winner).legal, game.closed(loser).rule) == (True, "H8")


def test_h8_the_game_ends_even_if_the_cubes_are_lost_again():
    rules = {"start.cubes": [8, 0, 0]}
    game = last_round(rules=rules, buildings=[("red", "well", 8, 3)]).shows(red_cubes=10).roll(2).do("church", 5)
    assert game.shows(red_cubes=9).do("take_gold").idle(1).closed("red").legal


@pytest.mark.parametrize(("turns", "winner"), [(2, None), (3, "red")])
def test_h8_a_round_that_the_turn_limit_cuts_short_is_unfinished(turns, winner):
    assert last_round(rules={"game.max_turns": turns}).idle(turns - 1).closed(winner).legal


@pytest.mark.parametrize(("ending", "more_turns"), [("at_once", None), ("round", 3)])
def test_h8_the_ninth_tile_ends_the_game_for_whoever_leads(ending, more_turns):
    game = Sketch({"game.church_ends": True, "game.ending": ending}, huts=False, church=EIGHT_TILES, red=7)
    game.roll().do("church", 8)
    if more_turns:
        game.do("take_gold").idle(more_turns)
    assert (game.closed("blue").legal, game.closed("red").rule) == (True, "H8")


@pytest.mark.parametrize(
    ("holder", "cubes", "holds"),
    [
        ("all", 0, True),
        ("seat.1", 0, True),
        ("seat.2", 0, False),
        ("colour.red", 0, True),
        ("colour.blue", 0, False),
        ("building.small_hut", 0, True),
        ("building.well", 0, False),
        ("first", [1, 0, 0, 0], True),
        ("first", [1, 1, 0, 0], False),
        ("last", [0, 1, 1, 1], True),
        ("last", [0, 0, 1, 1], False),
    ],
)
def test_h9_holders(holder, cubes, holds):
    game = Sketch(adjusts(holder, "actions.take_gold", 3) | {"start.cubes": cubes})
    game.to_bonus().shows(red_gold=8 if holds else 5)


def test_h9_each_copy_of_a_building_adjusts():
    wells = [("red", "well", 3, 1), ("red", "well", 3, 2)]
    Sketch(adjusts("building.well", "actions.take_gold", 3), buildings=wells).to_bonus().shows(red_gold=11)


def test_h9_the_last_player_stays_so_for_the_whole_turn():
    game = Sketch(adjusts("last", "church.cost", -6) | {"start.cubes": [0, 1, 1, 1]}, huts=False).roll()
    game.do("church", 4).do("church", 0).shows(red_gold=1, red_cubes=2)


def test_h9_adjustments_add_up_after_the_ladder_and_stop_at_zero():
    powers = {
        "a": {"holder": "all", "adjust": {"church.cost": -4}},
        "b": {"holder": "all", "adjust": {"church.cost": 1}},
    }
    game = Sketch({"powers": powers, "church.cost": [1, 5]}, huts=False).roll()
    game.do("church", 4).shows(red_gold=3).do("church", 0).shows(red_gold=1)


def test_h9_a_building_gives_no_discount_on_its_own_build_but_answers_it_once_for_each_copy():
    rules = power("building.well", adjust={"buildings.well.cost": -2}, when="build.well", gain={"gold": 1})
    game = Sketch(rules, permits=[*WELL_PERMIT, ("red", 1, 9, 6)], red=9).roll()
    game.do("build", "well", 11, 5, None).shows(red_gold=4).refuses("H9", "take_gold").do("power", "p")
    game.do("build", "well", 9, 6, None).shows(red_gold=2).do("power", "p").shows(red_gold=4)


def test_h9_an_upgrade_uses_the_holders_costs_and_compensation_is_not_adjusted():
    rules = adjusts("all", "permits.costs", -2) | {"permits.compensation": "cost"}
    permits = [("red", 4, 11, 5), ("blue", 3, 11, 6), ("red", 0, 2, 2)]
    game = Sketch(rules, permits=permits, red=(8, [2, 0, 0])).roll().do("build", "market", 11, 5, None)
    game.shows(red_gold=0, blue_gold=6).do("take_gold").do("bonus_upgrade", 3, 2, 2, 0).shows(red_gold=1)


def test_h9_pirates_take_by_the_victims_rate():
    game = Sketch(
        adjusts("seat.2", "pirates.cards_per_cube", -1), buildings=[("red", "well", 2, 2), ("blue", "well", 2, 3)]
    )
    game.roll(7, 2, gives=["gold"]).shows(red_gold=2, blue_gold=3)


def test_h9_gains_come_by_code_point_each_with_a_line_even_from_an_empty_bank():
    powers = {name: {"holder": "all", "when": "turn", "gain": {"gold": 2}} for name in ("a", "B")}
    game = Sketch({"powers": powers, "bank.gold": 13}).roll().refuses("H9", "power", "a")
    game.do("power", "B").shows(red_gold=4).do("power", "a").shows(red_gold=4).refuses("H9", "power", "a")


def test_h9_a_gain_comes_before_a_hut_is_set_down():
    game = Sketch(pays("all", "build", influence=1), permits=[("red", 0, 4, 1)], red=5).roll()
    game.do("build", "market", 4, 1, None).refuses("H9", "resettle", "small_hut", 2, 2, player="blue")
    game.do("power", "p").do("resettle", "small_hut", 2, 2).shows(red_influence=[1, 0, 0])


def test_h9_no_gain_follows_a_win_but_gains_go_on_in_the_last_round():
    rules = pays("all", "build.church", gold=1) | {"start.cubes": 9}
    assert Sketch(rules, red=7).roll().do("church", 4).closed("red").legal
    Sketch(rules | {"game.ending": "round"}, red=7).roll().do("church", 4).do("power", "p").shows(red_gold=1)


def test_h9_an_extra_permit_is_answered_before_the_hand_limit():
    game = Sketch(pays("all", "permit", gold=2) | {"hand.gold": 5}, red=(3, [1, 1, 1])).roll()
    game.do("permit", 0, 12, 3, False, None).do("power", "p").do("bonus_permit", 1, 2, 2).shows(red_gold=4)
    game.do("power", "p").shows(red_gold=6).discard().shows(red_gold=5)


def test_h9_a_power_leaves_a_hand_without_a_limit_alone():
    Sketch(adjusts("all", "hand.gold", -999) | {"hand.influence": 9}).to_bonus().roll(2).shows(red_gold=5)


def test_h9_the_largest_sums_do_not_wrap_round():
    adjust = {"permits.costs": 999, "actions.take_gold": 999, "game.builds_per_turn": 999}
    powers = {name: {"holder": "building.well", "adjust": adjust} for name in "abcdefghijklmnop"}
    wells = [("red", "well", 3, col) for col in range(1, 6)]
    rules = {"powers": powers, "bank.gold": 9999, "buildings.well.copies": 5}
    game = Sketch(rules, buildings=wells, permits=WELL_PERMIT, red=(9000, [2, 0, 0])).roll()
    game.do("wall", "north").do("wall", "north").do("wall", "north").refuses("P1", "permit", 1, 12, 3, False)
    game.do("take_gold").shows(red_gold=9990).do("bonus_upgrade", 4, 11, 5, 0).shows(red_gold=9986)
