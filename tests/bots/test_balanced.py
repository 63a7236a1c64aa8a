"""What makes `balanced` a competent player, and a fair instrument."""

from collections import Counter

import pytest

import balance
from balance._game.bots.scripts.vocabulary import ACTIONS
from balance._game.kernel import moves
from balance._game.kernel import state as phases
from balance._runner.session import open_session
from tests.bots.positions import decisions, job_of


def metrics(games=2000, bots="balanced", players=4, **overrides):
    scenario = balance.load("standard", overrides)
    return balance.run(scenario, games=games, bots=bots, players=players, report=False).metrics


@pytest.fixture(scope="module")
def usual():
    return metrics(10_000)


def test_it_beats_three_random_bots():
    assert metrics(bots="balanced,random,random,random").loc["win_rate.bot.balanced", "low"] > 0.9


def test_its_games_end_in_good_time(usual):
    assert usual.loc["unfinished.rate", "high"] < 0.005
    assert usual.loc["turns.mean", "high"] < 90


@pytest.mark.parametrize("players", [2, 3])
def test_smaller_tables_finish_too(players):
    assert metrics(players=players).loc["unfinished.rate", "high"] < 0.005


def test_it_uses_every_token_building_and_action_and_contests_sites(usual):
    uses = usual["value"].filter(like="bot.balanced.")
    assert len(uses) == 5 + 7 + len(ACTIONS)
    assert uses[uses < 0.02].to_dict() == {}
    assert usual.loc["rule.B3.contest", "low"] > 1


@pytest.mark.parametrize(
    ("key", "cheap", "dear", "metric"),
    [
        ("church.cost", 5, 12, "built.church"),
        ("permits.costs[4]", 2, 6, "permits.placed.4"),
        ("permits.costs[1]", 0, 3, "permits.placed.1"),
        ("buildings.hall.cost", 2, 12, "built.hall"),
        ("buildings.merchant.cost", 1, 7, "built.merchant"),
        ("buildings.well.cost", 2, 8, "built.well"),
        ("walls.east_cost", 2, 9, "rule.W1.east"),
        ("influence.any_row", 1, 3, "used.any_row"),
        ("influence.move_permit", 1, 4, "used.move_permit"),
        ("influence.overbuild", 1, 5, "used.overbuild"),
    ],
)
def test_it_buys_less_of_what_gets_dearer(usual, key, cheap, dear, metric):
    more, less = metrics(1000, **{key: cheap}).loc[metric], metrics(1000, **{key: dear}).loc[metric]
    assert more["value"] >= usual.loc[metric, "low"]
    assert usual.loc[metric, "low"] > less["high"]


def test_it_builds_a_good_tile_that_it_has_never_seen_and_leaves_a_bad_one():
    tile = {"supply": "neutral", "copies": 4, "width": 3, "height": 1, "permits": 2}
    library, folly = tile | {"cost": 3, "cube_rows": [0, 0]}, tile | {"cost": 14}
    built = metrics(1000, **{"buildings.library": library, "buildings.folly": folly})["value"]
    assert built["built.library"] > built["built.market"] + built["built.well"] > 0
    assert built["built.folly"] < 0.1


def test_it_does_not_shun_the_ground_of_a_church_that_nobody_can_afford():
    def built_beside_the_site(cost):
        board = balance.run(balance.load("standard", {"church.cost": cost}), games=1000, report=False).tables["board"]
        return board.query("row == 8 and col == 3")["built"].item()

    assert built_beside_the_site(40) > 3 * built_beside_the_site(7)


def can_win(referee, seat):
    """Try every building and wall. The church is left out, since its tile may land on the buyer's own cube."""
    before = referee.state.to_bytes()
    for move in referee.legal_moves():
        if moves.type_of(move) in (moves.BUILD, moves.WALL):
            referee.play(move)
            wins = referee.state.winner == seat or (referee.state.phase == phases.BUILDING and can_win(referee, seat))
            referee.state.record[...] = referee.state.from_bytes(before).record
            if wins:
                return True
    return False


@pytest.mark.parametrize("rules", [{}, {"actions.take_gold": 5, "church.cost": 12, "buildings.well.cost": 2}])
def test_it_takes_a_win_when_it_has_one(rules):
    chances, due = 0, None
    for position, _ in decisions(job_of(["balanced"], **rules), games=60):
        referee, state = position.referee, position.referee.state
        assert due is None or position is not due[0] or state.turn == due[1], "a win was passed over"
        if state.phase == phases.BUILDING and not state.builds and state.cubes[state.player] >= 6:
            due = (position, state.turn) if can_win(referee, state.player) else None
            chances += due is not None
    assert chances > 30


def test_it_plays_on_after_the_last_tile_of_the_longest_wall_stack():
    walls = {"walls.stack": [0] * 32, "walls.side_cost": 0, "walls.side_spaces.2": 99, "bots.keen.likes.wall": 50}
    assert metrics(5, "keen", 2, **walls).loc["built.wall", "value"] == 64


def test_ties_favour_no_column_and_no_half_of_the_board():
    """On a board without huts' shadows or trade, the first permit has the choice of equal squares."""
    plain = {"trade.fields": [], "trade.harbour_points": 0, "church.site": {"row": 8, "col": 4}, "game.max_turns": 1}
    plain |= {"buildings.small_hut": False, "buildings.large_hut": False, "bots.bold.weights.church_fear": 0}
    with open_session("run") as session:
        (tally,) = session.play([job_of(["bold"], **plain, **{"run.games": 40_000})], "")
    permits = tally.total("square_permits")[:90].reshape(10, 9)
    west, east, north, south = permits[:, :4].sum(), permits[:, 5:].sum(), permits[:4].sum(), permits[6:].sum()
    assert min(west, north) > 3000
    assert abs(west - east) < 4 * (west + east) ** 0.5
    assert abs(north - south) < 4 * (north + south) ** 0.5


def test_colours_with_the_same_huts_play_the_same_game():
    huts = balance.load("standard").board.model_dump()["huts"]
    swapped = {"board.huts.red": huts["blue"], "board.huts.blue": huts["red"]}

    def moves_made(order, **overrides):
        job = job_of(["balanced"], **{"game.colours": [*order, "green", "yellow"]}, **overrides)
        return [move for _, move in decisions(job, games=3)]

    assert moves_made(["red", "blue"]) == moves_made(["blue", "red"], **swapped)


def test_it_saves_for_its_plan():
    """Without the weights that protect a plan, permits go into the first shop that they allow."""
    hasty = {"bots.hasty.weights": dict.fromkeys(("patience", "saving", "hoarding", "commitment"), 0)}
    result = metrics(8000, bots="hasty,balanced,balanced,balanced", **hasty)
    assert result.loc["win_rate.bot.hasty", "high"] < 0.25
    assert result.loc["bot.hasty.hall", "high"] < result.loc["bot.balanced.hall", "low"]


def test_random_draws_evenly_from_its_options():
    job = job_of(["random"], **{"game.max_turns": 1, "influence.any_row": 9})
    first = Counter(moves.type_of(move) for position, move in decisions(job, 400) if position.phase == phases.PLACING)
    assert first.keys() == {moves.PERMIT, moves.TAKE_GOLD}
    assert 160 < first[moves.PERMIT] < 240
