"""Chance against exact answers. The seeds are fixed, so each test gives the same result every time."""

from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from scipy import stats

import balance
from balance._game.job import make_job
from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._game.logs.position import Position
from balance._game.play.match import make_match
from balance._game.playing import game_moves
from tests.rules import internals

ROWS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)
WAYS = Counter(a + b for a, b in product(range(1, 7), repeat=2))


def assert_follows(seen, weights):
    """`weights` gives every possible outcome its relative chance."""
    assert set(seen) <= set(weights)
    expected = np.array(list(weights.values())) * seen.total() / sum(weights.values())
    assert expected.min() > 4
    assert stats.chisquare([seen[outcome] for outcome in weights], expected).pvalue > 1e-4


def games(count, seed=1, **overrides):
    """Each game's position at the start, and its moves."""
    job = make_job(balance.load("standard", {"run.bots": ["random"]} | overrides), seed=seed)
    match = make_match(job.scenario, job.bots)
    for index in range(count):
        played, roles = game_moves(job, index, match)
        position = Position(job.scenario, match.rules)
        position.start(seed, index, roles)
        yield position, played


def dice_of(played):
    return [(moves.what_of(move), moves.where_of(move)) for move in played if moves.type_of(move) == moves.ROLL]


@pytest.fixture(scope="module")
def openings():
    return list(games(1500, **{"game.max_turns": 2, "start.influence": 2, "bank.influence_per_colour": 3}))


@pytest.fixture(scope="module")
def long_games():
    return list(games(40, **{"game.target_cubes": 99, "game.max_turns": 500}))


def test_the_dice_are_fair_and_have_no_memory(long_games):
    rolls = [roll for _, played in long_games for roll in dice_of(played)]
    assert_follows(Counter(rolls), dict.fromkeys(product(range(1, 7), repeat=2), 1))
    sums = [sum(roll) for roll in rolls]
    pairs = {(a, b): WAYS[a] * WAYS[b] for a, b in product(WAYS, repeat=2)}
    assert_follows(Counter(zip(sums[::2], sums[1::2], strict=True)), pairs)


def test_games_that_follow_each_other_have_unrelated_dice(openings):
    first = [dice_of(played)[0][0] for _, played in openings]
    assert_follows(Counter(zip(first[::2], first[1::2], strict=True)), dict.fromkeys(product(range(1, 7), repeat=2), 1))


def test_the_ship_moves_between_rows_as_the_dice_say(long_games):
    """The random bot takes each row that it may choose equally often."""
    seen = {row: Counter() for row in ROWS}
    for position, played in long_games:
        for move in played:
            was, is_rolling = position.ship, position.phase <= phases.SAILING
            position.play(move)
            if was and is_rolling and position.phase > phases.SAILING:
                seen[was][position.ship] += 1
    for index, row in enumerate(ROWS):
        diverted = [other for at, other in enumerate(ROWS) if abs(at - index) == 2]
        weights = {other: WAYS[other] + WAYS[7] / 9 + WAYS[row] / len(diverted) * (other in diverted) for other in ROWS}
        del weights[row]
        assert_follows(seen[row], weights)


def test_cards_are_drawn_without_replacement(openings):
    deck = [0, 1, 2] * 3
    deals = [(cards[:2], cards[2:]) for cards in permutations(deck, 4)]
    exact = Counter(tuple(tuple(map(hand.count, range(3))) for hand in deal) for deal in deals)
    hands = Counter(tuple(tuple(hand[:3]) for hand in position.hands()[:2]) for position, _ in openings)
    assert_follows(hands, exact)


def test_later_draws_follow_what_is_left_in_the_deck():
    """Colours are ranked by their share of the deck, so that a liking for the commonest would show."""
    drawn, expected = np.zeros(3), np.zeros(3)
    for position, played in games(30, **{"game.target_cubes": 99, "game.max_turns": 300}):
        for move in played:
            deck = np.array(internals.deck(position))
            position.play(move)
            taken, ranks = deck - internals.deck(position), np.argsort(deck, kind="stable")
            if taken.min() >= 0 and 0 < taken.sum() < deck.sum():
                drawn += taken[ranks]
                expected += taken.sum() * deck[ranks] / deck.sum()
    assert drawn.sum() > 2000
    assert_follows(Counter(dict(enumerate(drawn))), dict(enumerate(expected)))


def test_the_church_stack_is_shuffled_evenly(openings):
    stacks = [internals.church_stack(position) for position, _ in openings]
    assert_follows(Counter(tuple(stack[:2]) for stack in stacks), dict.fromkeys(permutations(range(9), 2), 1))
    for depth in range(9):
        assert_follows(Counter(stack[depth] for stack in stacks), dict.fromkeys(range(9), 1))


def test_colours_take_the_seats_evenly(openings):
    orders = Counter(tuple(position.order) for position, _ in openings)
    assert_follows(orders, dict.fromkeys(permutations(("red", "blue", "green", "yellow")), 1))


def test_loot_is_drawn_blind_from_the_discards():
    rules = {"walls.stack": ["tower"], "church.cost": 1, "pirates.cards_per_cube": 3, "game.target_cubes": 99}
    taken, expected = np.zeros(4), np.zeros(4)
    for position, played in games(40, **rules):
        for move in played:
            if position.phase == phases.LOOTING:
                spoils = np.array(internals.spoils(position))
                taken[moves.what_of(move)] += 1
                expected += spoils / spoils.sum()
            position.play(move)
    assert taken.sum() > 500
    assert_follows(Counter(dict(enumerate(taken))), dict(enumerate(expected)))


@pytest.mark.parametrize(
    "change",
    [
        {"run.bots": ["balanced"]},
        {"run.bots": ["raider", "random", "mason", "search:8"]},
        {"church.cost": 2},
        {"permits.costs": [2, 2, 2, 2, 2], "start.influence": 5},
        {"pirates.loot": "choose", "ship.repeat": "previous_roll"},
        {"game.players": 2, "game.colours": ["red", "blue"]},
    ],
)
def test_bots_and_rules_leave_the_dice_alone(change):
    for (_, usual), (_, changed) in zip(games(3), games(3, **change), strict=True):
        turns = min(len(dice_of(usual)), len(dice_of(changed)))
        assert usual != changed
        assert turns > 10
        assert dice_of(usual)[:turns] == dice_of(changed)[:turns]


def test_each_seed_and_game_has_its_own_dice():
    assert len({tuple(dice_of(played)[:12]) for seed in range(5) for _, played in games(5, seed)}) == 25
