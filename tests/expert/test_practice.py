"""When the expert practises, that practice can be repeated and stopped, and what is kept of it."""

import logging

import numpy as np
import pytest

import balance
from balance._game import practice
from balance._game.bots.expert import network
from balance._game.bots.networks import SHIPPED, networks_from, read_networks, shipped_networks
from balance._game.bots.scripts.bot import EXPERT, EXPERTS, Bot
from balance._game.practice import practice_games, practised
from balance._native import cache

MINT = {"supply": "neutral", "copies": 4, "width": 1, "height": 1, "permits": 1, "cost": 3}


def rules(games=48, **overrides):
    return balance.load("standard", {"buildings.mint": MINT, "expert.practice": games} | overrides)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """For practice alone: compiled code stays where it is."""
    monkeypatch.setattr(practice, "_cache_folder", lambda: tmp_path)
    return tmp_path


@pytest.fixture
def practises(folder, caplog):
    """The networks for some rule sets, and whether they had to practise."""

    def ready(*rule_sets, bot=EXPERT, **options):
        caplog.clear()
        with caplog.at_level(logging.WARNING, "balance"):
            (found,) = practised([bot], rule_sets, **options)
        return found.networks, "practises these rules first" in caplog.text

    return ready


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"game.players": 2},
        {"game.players": 3, "game.max_turns": 60, "game.colours": ["red", "blue", "green"]},
        {"permits.costs": [9, 0, 0, 40, 1], "permits.compensation": "cost", "influence.any_row": 0},
        {"church.cost": 999, "buildings.hall.cost": 0, "walls.east_cost": 1},
        {"start.gold": [0, 3, 5, 10], "start.influence": 4, "bank.gold": 100, "game.target_cubes": 6},
        {"ship.repeat": "previous_roll", "bank.shortage": "pay", "board.columns.2": 7},
    ],
)
def test_prices_hands_the_bank_and_the_target_need_no_practice(changes):
    assert practice_games(EXPERT, [balance.load("standard", changes)]) == 0


@pytest.mark.parametrize(
    "changes",
    [
        {"buildings.mint": MINT},
        {"buildings.hall.permits": 2},
        {"permits.values": [0, 1, 2, 3, 5]},
        {"board.columns.4": 12},
        {"game.target_cubes": 15},
        {"start.gold": [3, 3, 3, 11]},
        {"church.cost": [6, 7]},
        {"hand.gold": 8},
        {"game.ending": "round"},
        {"start.cubes": 1},
        {"powers.alms": {"holder": "last", "when": "turn", "gain": {"gold": 1}}},
    ],
)
def test_other_rules_do_even_beside_known_ones(changes):
    assert practice_games(EXPERT, [balance.load("standard"), balance.load("standard", changes)]) > 0
    assert practice_games(EXPERT, [balance.load("standard", changes | {"expert.practice": 0})]) == 0
    assert practice_games(Bot("balanced"), [balance.load("standard", changes)]) == 0


def test_practice_is_cached_and_the_same_on_any_number_of_threads(practises, folder):
    first, had_to = practises(rules(), threads=1)
    assert had_to
    assert not set(first.weights) & set(shipped_networks().weights)
    assert practises(rules(), threads=3) == (first, False)
    assert practises(rules(), bot=EXPERTS[2]) == (first.only(3), False)
    for entry in folder.iterdir():
        entry.unlink()
    assert practises(rules(), threads=3) == (first, True)


def test_other_rules_seeds_and_lengths_are_other_practice(practises):
    variants = [[rules()], [rules(49)], [rules(**{"expert.seed": 2})], [rules(), rules(**{"church.cost": 5})]]
    found = [practises(*rule_sets, bot=EXPERTS[0]) for rule_sets in variants]
    assert all(had_to for _, had_to in found)
    assert len({networks.weights for networks, _ in found}) == len(variants)
    assert practises(*reversed(variants[-1]), bot=EXPERTS[0]) == (found[-1][0], False)


def test_a_damaged_cache_only_costs_the_practice(practises, folder):
    first, _ = practises(rules(), bot=EXPERTS[0])
    (entry,) = folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:-50])
    assert practises(rules(), bot=EXPERTS[0]) == (first, True)
    cache.write_entry(entry, b"whole, but no networks")
    assert practises(rules(), bot=EXPERTS[0]) == (first, True)


def test_practice_tells_its_progress_and_can_be_stopped(folder):
    told = []

    def tell(label, done, total):
        told.append((done, total))
        if done > 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        practised([EXPERT], [rules(1_000_000)], tell=tell)
    assert {total for _, total in told} == {4_000_000}
    assert not list(folder.iterdir())


def test_practice_teaches_what_a_new_power_is_worth(folder):
    """The networks were never shown a power that pays for a permit."""
    power = {"holder": "building.mint", "when": "permit", "gain": {"gold": 4}}
    built = []
    for games in (0, 1_200):
        scenario = rules(games, **{"game.players": 2, "powers.fees": power})
        built.append(balance.run(scenario, bots="expert:1", games=100).metrics["value"]["bot.expert:1.mint"])
    assert built[1] > built[0] + 0.5


def test_the_tables_of_the_softmax_rest_on_no_last_digit():
    """So that every processor and library makes the same ones."""
    distances = np.arange(len(network.SOFT_EXCESS)) * 2 / network.ONE
    for exact in (np.logaddexp(0, -distances) * network.ONE, np.e**-distances * network.CERTAIN):
        assert np.abs(exact % 1 - 0.5).min() > 1e-7


def test_four_different_networks_ship_in_under_three_megabytes():
    assert len(set(read_networks(SHIPPED).weights)) == 4
    assert SHIPPED.stat().st_size < 3_000_000


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: content[:-1], "is damaged"),
        (lambda content: content[:40], "is damaged"),
        (lambda content: content[:-9] + b"123456789", "is damaged"),
        (lambda content: content.replace(b"\n", b"\r\n"), "no file of networks"),
        (lambda content: content.replace(b'"format": 1', b'"format": 2', 1), "is newer"),
        (lambda content: b"", "no file of networks"),
    ],
)
def test_a_file_that_is_not_whole_is_refused(damage, cause):
    with pytest.raises(balance.InputError, match=rf"^mine\.bin: .*{cause}"):
        networks_from(damage(SHIPPED.read_bytes()), "mine.bin")
