"""Games at the table."""

import json
import random

import pytest

import balance
from balance._game.scenario import to_data
from balance._web.play.logs import logged_game
from balance._web.play.table import SetUp, Table
from balance._web.play.view import table_view
from tests.web.server import Refused

HOUSE = {
    "game.max_turns": 60,
    "church.cost": 4,
    "hand.influence": 4,
    "pirates.loot": "choose",
    "permits.movable": "any",
}


def table_for(seats, overrides=None, **options):
    rules = balance.load("colour-powers", {"game.players": len(seats)} | (overrides or {}))
    return Table(SetUp("a game", seats, 7, rules=to_data(rules), **options))


def offered(view):
    return [move for tool in view["tools"] for spot in tool["spots"] for move in spot["moves"]]


def test_every_legal_move_is_offered_and_the_game_replays():
    table, dice, kinds = table_for(["", "raider", ""], HOUSE, private=False), random.Random(3), set()
    while not table.game.over:
        if not table.may_move:
            table.advance()
            continue
        view = table_view(table)
        firsts = {json.dumps(move["actions"][0]) for move in offered(view)}
        assert firsts == {json.dumps(move.action) for move in table.game.legal_moves()}
        move = dice.choice(dice.choice(dice.choice(view["tools"])["spots"])["moves"])
        kinds.add(move["actions"][-1]["type"])
        table.choose(move["actions"])
        for tool in (tool for tool in view["tools"] if tool["type"] == "take_gold" and view["bank"]["gold"] > 2):
            assert tool["gives"] == ("3" if view["actor"] == "green" else "2")
    assert {"build", "wall", "church", "permit", "sail", "give_up", "pass"} <= kinds
    assert balance.replay(table.log()).legal
    assert table.log()[0]["bots"] == ["player", "raider", "player"]
    assert Table.restored(json.loads(json.dumps(table.as_data()))).log() == table.log()


def test_the_view_is_the_same_whatever_the_rivals_hold():
    table = table_for(["", "balanced", "balanced"], {"start.influence": [1, 6, 6]})
    before, hands = table_view(table), table.game._position.hands()
    swapped = [hands[0], *([*hand[1:3], hand[0], hand[3]] for hand in hands[1:])]
    assert swapped != hands
    table.game._position.set_hands(swapped)
    table.game._lines[0] = table.game._lines[0] | {"seed": 8}
    assert table_view(table) == before
    assert before["hand"] == hands[0][:3]


def test_people_at_one_screen_see_only_their_own_cards():
    table = table_for(["", ""])
    first, second = table.game.order
    assert (table_view(table)["hand"], table_view(table)["tools"]) == (None, [])
    with pytest.raises(balance.InputError, match="not your move"):
        table.choose([{"type": "take_gold"}])
    table.reveal()
    while table.game.actor == first:
        assert table_view(table)["hand"] == table.game.state["players"][first]["influence"]
        table.choose(offered(table_view(table))[-1]["actions"])
    assert (table.game.actor, table_view(table)["hand"]) == (second, None)


def test_undo_hint_odds_and_a_saved_log(server, tab):
    game = tab.call("game", {"seats": ["mason", ""], "seed": 2})

    def until_my_move(game):
        while not game["asked"]:
            game = tab.call("game/move", {"version": game["version"]})
        return game

    for _ in range(6):
        before = until_my_move(game)
        hint = tab.call("game/hint")
        assert hint["actions"] in [move["actions"] for move in offered(before)]
        click = {"version": before["version"], "actions": hint["actions"]}
        game = tab.call("game/move", click)
        assert tab.call("game/move", click) == game  # a double click
    game = until_my_move(game)
    assert sum(tab.call("game/odds")["odds"].values()) == pytest.approx(1)
    with pytest.raises(Refused, match="breaks rule"):
        tab.call("game/move", {"version": game["version"], "actions": [{"type": "first_tile", "tile": 4}]})
    undone = tab.call("game/undo", {"version": game["version"]})
    assert undone | {"version": 0} == before | {"version": 0}

    assert tab.call("game/save", {"name": "games/first"}) == {"file": "games/first.jsonl"}
    verdict = balance.replay(server.folder / "games/first.jsonl")
    assert verdict.legal and verdict.steps == len(before["story"])
    with pytest.raises(Refused, match="exists already"):
        tab.call("game/save", {"name": "games/first"})


def test_the_examples_of_a_comparison_open_without_its_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = balance.compare("standard", changes={"church.cost": 2}, games=20, out="here", report=False).summary[
        "example"
    ]
    assert [logged_game("here", side).lines[-1]["turn"] for side in (0, 1)] == [example[side]["turns"] for side in "ab"]


def test_any_game_of_a_log_can_be_played_on_from(server, tab):
    lines = balance.trace("standard", count=2)
    second = [at for at, line in enumerate(lines) if "order" in line][1]
    (server.folder / "two.jsonl").write_text("\r\n".join(map(json.dumps, lines)), "utf-16")
    (server.folder / "bad.jsonl").write_text(json.dumps(lines[0]) + "\n[1]")
    assert {"two.jsonl", "bad.jsonl"} <= set(tab.call("lobby")["logs"])
    tab.call("game", {"seats": ["random"] * 4, "place": {"source": "two.jsonl", "game": 1, "step": 90}})
    tab.call("game/save", {"name": "on"})
    saved = [json.loads(line) for line in (server.folder / "on.jsonl").read_text().splitlines()]
    assert saved[1:91] == lines[second + 1 : second + 91]
    assert balance.replay(saved).legal
    with pytest.raises(Refused, match=r"bad\.jsonl, line 2"):
        server.call("position", {"source": "bad.jsonl"})
