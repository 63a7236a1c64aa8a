"""Games worked out on paper: everyone's cubes after each turn, and what the counters must say of them."""

import pytest

from balance._game.kernel.counts import Counts
from balance._game.kernel.state import State
from balance._game.play import story as telling
from balance._native.compiler import entry_point
from tests.rules.tension import count_tension

PAPER_GAMES = {
    "led from start to finish": (
        [[1, 0], [1, 0], [2, 0], [2, 1], [4, 1]],
        {"lead_changes": 0, "margin": 3, "comeback": 0, "halfway_led": 1, "halfway_won": 1},
        ([1, 1], [1, 1]),
    ),
    "caught up with, but never passed": (
        [[1, 0], [1, 1], [2, 1], [2, 2], [4, 2]],
        {"lead_changes": 0, "margin": 2, "comeback": 0, "halfway_led": 0, "halfway_won": 0},
        ([0, 0], [0, 0]),
    ),
    "three behind, level, then the winner": (
        [[2, 0], [2, 0], [3, 0], [3, 1], [3, 1], [3, 3], [3, 3], [3, 4]],
        {"lead_changes": 1, "margin": 1, "comeback": 3, "halfway_led": 1, "halfway_won": 0},
        ([1, 1, 0], [0, 0, 0]),
    ),
    "the lead goes round the table, and a building falls": (
        [[1, 0, 0], [1, 2, 0], [1, 2, 3], [2, 2, 1], [2, 3, 1], [2, 3, 1], [4, 3, 1]],
        {"lead_changes": 4, "margin": 1, "comeback": 2, "halfway_led": 1, "halfway_won": 0},
        ([1, 1], [0, 0]),
    ),
    "won before a round is over": (
        [[0, 0, 0, 0], [0, 2, 0, 0]],
        {"lead_changes": 0, "margin": 2, "comeback": 0, "halfway_led": 0, "halfway_won": 0},
        ([], []),
    ),
}
on_paper = pytest.mark.parametrize(("standings", "figures", "rounds"), PAPER_GAMES.values(), ids=PAPER_GAMES)


@entry_point("a test of stories")
def tell_turn(story: telling.Story, state: State, counts: Counts, ends_round: int, ends_game: int) -> None:
    if state.turn == 1:
        telling.begin_story(story, counts)
    telling.note_standings(story, state)
    if ends_game:
        telling._count_story(story, state, counts)
    else:
        telling.note_round(story, state, counts, ends_round != 0)


@on_paper
def test_the_game_loops_counters(standings, figures, rounds):
    story, state, counts, players = telling.Story(), State(), Counts(), len(standings[0])
    state.winner = (len(standings) - 1) % players
    for turn, cubes in enumerate(standings, 1):
        state.turn, state.cubes[:players] = turn, cubes
        tell_turn(story, state, counts, turn % players == 0, turn == len(standings))
    played = counts.round_games.sum()
    assert {name: getattr(counts, name) for name in figures} == figures
    assert (counts.round_led[:played].tolist(), counts.round_won[:played].tolist()) == rounds


@on_paper
def test_the_recount_that_real_games_are_held_to(standings, figures, rounds):
    counts = count_tension(standings, winner=(len(standings) - 1) % len(standings[0]))
    played = [key[1] for key in counts if key[0] == "round_games"]
    assert {name: counts[name,] for name in figures} == figures
    assert tuple([counts[name, index] for index in played] for name in ("round_led", "round_won")) == rounds
