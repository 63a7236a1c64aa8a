import copy
import json
import operator
import pickle
import random
import re
from pathlib import Path

import pytest

import balance
from balance import Game, InputError
from balance._limits import ROW_NUMBERS

LOGS = Path(__file__).parents[1] / "data" / "logs"
# Short games in which every kind of decision comes up.
BUSY = {
    "church.cost": 3,
    "bank.influence_per_colour": 5,
    "pirates.loot": "choose",
    "permits.movable": "any",
    "game.target_cubes": 7,
    "game.max_turns": 60,
}


def finished(game, choose=Game.bot_move):
    while not game.over:
        game.play(choose(game))
    return game


def positions(game, seed):
    """Each decision of a game in which the type of move is drawn first, so that rare types are played too."""
    chance = random.Random(seed)
    while not game.over:
        yield game
        by_type = {}
        for move in game.legal_moves():
            by_type.setdefault(move.action["type"], []).append(move)
        game.play(chance.choice(chance.choice(list(by_type.values()))))


@pytest.mark.parametrize(
    ("name", "bots"),
    [
        ("standard", ["balanced"] * 4),
        ("russian-2008", ["devout", "raider", "random", "mason"]),
        ("player-aid", ["search:4", "random"]),
    ],
)
def test_the_bots_play_the_game_of_the_run(name, bots):
    scenario = balance.load(name, {"game.players": len(bots)})
    for index in (0, 7):
        traced = balance.trace(scenario, game=index, seed=5, bots=bots)
        assert finished(Game(scenario, seed=5, index=index, bots=bots)).log() == traced
        seated = dict(zip(traced[0]["order"], traced[0]["bots"], strict=True))
        game = Game(scenario, seed=5, index=index)
        while not game.over:
            game.play(game.bot_move(seated[game.actor]).action)
        assert game.log() == traced
        assert (game.winner, game.turn, game.actor) == (traced[-1]["winner"], traced[-1]["turns"], None)
        assert (game.state, game.legal_moves()) == (traced[-2]["state"], [])


def test_hints_and_copies_change_nothing():
    def after_hints(game):
        earlier = game.copy()
        move = game.bot_move("raider")
        assert game.bot_move("random") == game.bot_move("random")
        assert game.bot_move("balanced") in game.legal_moves()
        assert move == game.bot_move("raider")
        game.copy().play(game.legal_moves()[-1])
        earlier.play(move)
        followers.append(earlier)
        return move

    followers, traced = [], balance.trace("standard", bots="raider")
    assert finished(Game("standard"), after_hints).log() == traced
    for follower in (followers[50], pickle.loads(pickle.dumps(followers[51])), copy.deepcopy(followers[52])):
        assert finished(follower, lambda game: game.bot_move("raider")).log() == traced


def test_a_bot_may_be_a_script_or_a_table_of_the_scenario(tmp_path):
    script = tmp_path / "shy.toml"
    script.write_text("max_bid = 1")
    scenario = balance.load("standard", {"bots.plain": {"ban": ["wall"]}, "game.max_turns": 30})
    for bot in (script, "plain"):
        log = finished(Game(scenario), lambda game, bot=bot: game.bot_move(bot)).log()
        assert log == balance.trace(scenario, bots=[str(bot)])
    with pytest.raises(InputError, match="Did you mean raider"):
        Game().bot_move("raidr")


def test_each_kind_of_move_is_listed_priced_worded_and_logged():
    scenario, seen = balance.load("standard", BUSY), set()
    for index in range(4):
        for number, game in enumerate(positions(Game(scenario, index=index), index)):
            moves, held = game.legal_moves(), game.state["players"][game.actor]
            assert len(set(moves)) == len(moves)
            for move in {move.action["type"]: move for move in moves[: number + 20]}.values():
                action, price, after = move.action, move.price, game.copy()
                seen.add(action["type"])
                assert re.fullmatch(rf"{game.actor.capitalize()} [a-z]+s\b.*\.", str(move))
                assert ("pay" in action) == (len(set(price["influence"])) > 1)
                after.play(json.loads(json.dumps(action)))
                if action["type"] in ("build", "permit", "bonus_move", "bonus_upgrade", "bonus_permit"):
                    left = after._lines[len(game._lines)]["state"]["players"][game.actor]
                    assert held["gold"] - left["gold"] == price["gold"]
                    assert list(map(operator.sub, held["influence"], left["influence"])) == price["influence"]
            if number % 60 == 0 or moves[0].action["type"] == "first_tile":
                assert balance.replay(game.log()).legal
            assert game.bot_move("balanced") in moves  # whoever made the moves before
        assert balance.replay(game.log()).legal
        assert game.log()[0]["bots"][0].count("player") == 1
    decisions = "sail give_up loot build wall church first_tile resettle pass permit take_gold"
    assert seen == {*decisions.split(), "bonus_move", "bonus_upgrade", "bonus_permit", "bonus_gold"}


def test_the_first_moves_are_those_of_the_rules():
    game = Game(balance.load("standard", {"start.gold": 2, "start.influence": 0, "game.players": 2}), seed=3)
    assert len(game.log()) == 1  # it begins with a 7, which has no line until the pirates have a row
    assert [move.action for move in game.legal_moves()] == [{"type": "sail", "row": row} for row in ROW_NUMBERS]
    game.play({"type": "sail", "row": 2})
    assert game.log()[1]["action"]["row"] == game.state["ship"] == 2
    walls = [{"type": "wall", "side": "north"}, {"type": "wall", "side": "south"}]
    assert [move.action for move in game.legal_moves()] == [*walls, {"type": "pass"}]
    assert str(game.legal_moves()[0]) == f"{game.actor.capitalize()} adds a tile to the north wall (2 gold)."


@pytest.fixture(scope="module")
def placing():
    game = Game(balance.load("standard", {"start.influence": 6, "game.colours": ["red", "blue", "green", "yellow"]}))
    while {"type": "take_gold"} not in [move.action for move in game.legal_moves()]:
        game.play(game.legal_moves()[0] if game.state["ship"] is None else {"type": "pass"})
    return game


FAR = {"type": "permit", "token": 0, "row": 12, "col": 8, "any_row": False}


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (FAR, "rule P1: the square is not in the ship's row"),
        (FAR | {"any_row": True}, "rule P3: it costs 2 influence of one colour, so give .* pay"),
        (FAR | {"col": 500}, "rule P1: the square is not empty"),
        (FAR | {"token": 256}, "rule P1: the game has no token 256"),
        ({"type": "pass"}, "rule order: .*red must place a permit or take gold"),
        ({"type": "sail", "row": -7}, "rule order"),
        ({"type": "first_tile", "tile": -1}, "rule order"),
        (FAR | {"pay": 3}, "pay is 3, but must be a colour's index"),
        (FAR | {"row": "12"}, "must be a whole number"),
        (FAR | {"token": True}, "must be a whole number"),
        (FAR | {"any_row": 1}, "must be True or False"),
        (FAR | {"colour": 1}, 'has no field "colour"'),
        ({"type": "permit", "token": 0}, "lacks any_row"),
        ({"type": "church", "tile": 4}, 'has no field "tile"'),
        ({"type": "build", "kind": "tavren", "row": 2, "col": 0}, "Did you mean tavern"),
        ({"type": "wall", "side": ["north"]}, "must be a name"),
        ({"type": "loot", "card": "silver"}, 'must be "gold" or'),
        ({"type": "take gold"}, "Did you mean take_gold"),
        ({"type": "roll", "dice": [6, 6], "row": 12}, "rolls the dice itself"),
        ("take_gold", "a dict with a type"),
        (None, "a dict with a type"),
    ],
)
def test_a_bad_move_is_refused_and_changes_nothing(placing, move, message):
    game = placing.copy()
    with pytest.raises(InputError, match=message):
        game.play(move)
    assert game._basis() == placing._basis()
    assert game.log() == placing.log()


def test_nothing_follows_the_end():
    game = finished(Game(balance.load("standard", {"game.max_turns": 2})))
    assert game.log()[-1] == {"winner": None, "turns": 2}
    with pytest.raises(InputError, match="rule E2"):
        game.play({"type": "pass"})
    with pytest.raises(InputError, match="over"):
        game.bot_move("balanced")
    assert Game.from_log(game.log()).over


def test_a_view_hides_the_colours_of_rivals_cards(placing):
    state, view = placing.state, placing.view("blue")
    for colour in ("red", "green", "yellow"):
        assert view["players"][colour].pop("influence") == sum(state["players"][colour].pop("influence")) >= 6
    assert view == state
    with pytest.raises(InputError, match="Choose from: red, blue"):
        placing.view("pink")


def test_what_a_game_hands_out_is_the_callers_to_change(placing):
    before = json.dumps([placing.log(), placing.state, placing.order])
    placing.log()[1]["state"]["players"].clear()
    placing.state["buildings"].clear()
    placing.order.reverse()
    assert json.dumps([placing.log(), placing.state, placing.order]) == before


def test_a_log_can_be_played_on_from_any_step():
    scenario = balance.load("standard", BUSY | {"game.max_turns": 40})
    original, piles = Game(scenario, index=1), {}
    while not original.over:
        piles[len(original._lines) - 1] = piles.get(len(original._lines) - 1) or original.copy()
        original.play(original.bot_move())
    log = original.log()
    for step in range(0, len(log) - 1, 7):
        game = Game.from_log(log, step, seed=step)
        assert game.log()[: step + 1] == log[: step + 1]
        if step and log[step]["action"]["type"] in ("roll", "build", "wall", "permit", "take_gold"):
            assert (game.state, game.legal_moves()) == (log[step]["state"], piles[step].legal_moves())
            deck, true_deck = (one._position.referee.state.deck.tolist() for one in (game, piles[step]))
            assert deck == true_deck
        assert balance.replay(finished(game).log()).legal
    assert Game.from_log(log + log).log() == log


def test_the_seed_gives_new_dice_and_church_tiles():
    log = balance.trace(balance.load("standard", {"start.gold": 10}))

    def drawn(seed):
        game = Game.from_log(log, 1, seed)
        game.play({"type": "church"})
        return tuple(game.legal_moves()), json.dumps(finished(game).log()[-2])

    assert drawn(1) == drawn(1)
    assert all(len(set(column)) > 1 for column in zip(drawn(1), drawn(2), drawn(3), strict=True))


@pytest.mark.parametrize("name", ["B7-hut-is-set-down-again", "C3-church-removes-a-tavern", "R5-pirates-and-loot"])
def test_a_file_that_starts_mid_game_can_be_played_on(name):
    for step in (0, 1, None):
        game = Game.from_log(LOGS / "legal" / f"{name}.jsonl", step)
        assert balance.replay(finished(game).log()).legal


def test_a_log_is_refused_only_for_the_steps_that_are_used():
    path = LOGS / "illegal" / "B3-tie.jsonl"
    assert not Game.from_log(path, 1).over
    with pytest.raises(InputError, match="line 3: rule B3"):
        Game.from_log(path)
    with pytest.raises(InputError, match="has only 2 steps"):
        Game.from_log(LOGS / "legal" / "B3-lone-zero.jsonl", 3)
    with pytest.raises(InputError, match="step is -1"):
        Game.from_log(path, -1)


def test_the_examples_of_the_manual_run(capsys):
    page, names = (Path(__file__).parents[2] / "docs" / "game.md").read_text("utf-8"), {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)).replace("range(20)", "range(2)"), names)
    assert "wins in turn" in capsys.readouterr().out
    assert len(names["wins"]) == 2
