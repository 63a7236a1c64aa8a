import json
import os
import subprocess
import sys

import pytest

import balance
from balance._game.logs.drawing import draw_board, short_names
from balance._game.logs.format import ACTION_FIELDS
from balance._game.logs.transcript import transcript
from balance._game.play.loop import JOURNAL_PAGE
from tests.rules.sketch import Sketch


def test_the_command_writes_what_the_function_returns(invoke):
    options = ["--game", 5, "--count", 2, "--players", 3, "--seed", 9, "--bots", "mason,random,random"]
    result = invoke("trace", "standard", "--set", "church.cost=5", *options)
    rules = balance.load("standard", {"church.cost": 5, "game.players": 3})
    lines = balance.trace(rules, game=5, count=2, seed=9, bots=["mason", "random", "random"])
    assert list(map(json.loads, result.stdout.splitlines())) == lines
    openings = [line for line in lines if "format" in line]
    assert [(line["game"], line["seed"], line["bots"].index("mason")) for line in openings] == [(5, 9, 2), (6, 9, 0)]
    assert openings[0]["scenario"]["church"]["cost"] == 5


def test_a_game_is_the_same_wherever_the_range_starts():
    assert balance.trace("standard", count=3) == [line for i in range(3) for line in balance.trace("standard", game=i)]


def test_actions_have_exactly_the_fields_of_the_format():
    rules = {"church.cost": 3, "hand.gold": 9, "powers.alms": {"holder": "last", "when": "turn", "gain": {"gold": 1}}}
    lines = balance.trace(balance.load("standard", rules), count=6, bots="random")
    actions = [line["action"] for line in lines if "action" in line]
    assert {action["type"] for action in actions} == set(ACTION_FIELDS)
    for action in actions:
        pirates = ("discards", "loot") if sum(action.get("dice", ())) == 7 else ()
        assert tuple(action) == ("type", *ACTION_FIELDS[action["type"]], *pirates)


def test_an_unfinished_game_is_written_whole_however_long():
    turns = JOURNAL_PAGE // 3
    rules = {"game.max_turns": turns, "game.target_cubes": 99, "bank.gold": 0, "start.gold": 0}
    lines = balance.trace(balance.load("standard", rules), bots="random")
    assert lines[-1] == {"winner": None, "turns": turns}
    assert sum(line["action"]["type"] == "roll" for line in lines[1:-1]) == turns


# The command, which presses Ctrl-C itself once the game is under way.
INTERRUPTED = """
import os, signal, threading
from balance._cli.main import main
from balance._game import playing

play = playing._journal_page

def interrupted(job, *rest):
    playing.prepare(job)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    return play(job, *rest)

playing._journal_page = interrupted
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_stops_the_trace_of_a_search_bot():
    endless = ["--set", "game.max_turns=10000", "--set", "game.target_cubes=99"]
    command = [sys.executable, "-c", INTERRUPTED, "trace", "standard", "--bots", "search:20000", *endless]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert (done.returncode, done.stdout, done.stderr.splitlines()[-1]) == (130, "", "Interrupted.")


def test_trace_pipes_into_replay():
    command = [sys.executable, "-m", "balance"]
    log = subprocess.run([*command, "trace", "player-aid", "--count", "2"], capture_output=True, check=True).stdout
    replayed = subprocess.run([*command, "replay", "-"], input=log, capture_output=True, check=True)
    assert replayed.stdout.startswith(b"standard input is legal: 2 games")


@pytest.mark.parametrize("options", [{"game": -1}, {"count": 0}, {"seed": 1.5}, {"bots": "nobody"}])
def test_bad_options_are_refused(options):
    with pytest.raises(balance.InputError, match=next(iter(options))):
        balance.trace("standard", **options)


def test_a_transcript_tells_every_turn_and_the_end(invoke):
    text, lines = invoke("trace", "standard", "--text").stdout, balance.trace("standard")
    assert text.rstrip() == balance.trace("standard", text=True).rstrip()
    assert text.count("\nTurn ") == lines[-1]["turns"]
    assert f"{lines[-1]['winner']} wins in turn {lines[-1]['turns']}" in text
    rules = balance.load("standard", {"game.max_turns": 300, "game.target_cubes": 99, "church.cost": 3})
    assert balance.trace(rules, bots="random", text=True).endswith("nobody has won after 300 turns.\n")


def test_a_transcript_says_what_each_step_did():
    game = Sketch(red=(9, [2, 0, 0]), permits=[("red", 4, 3, 2), ("blue", 2, 3, 1)], ship=6).roll(6, 9)
    game.do("build", "tavern", 3, 1, None).do("resettle", "small_hut", 2, 1).do("permit", 1, 2, 2, True, 0)
    opening = game.log[0] | {"game": 0, "seed": 1, "bots": ["random"] * 4}
    assert """
Turn 1: red
  Red rolls 3 + 3 = 6 again, and diverts the ship to row 9.
      Red gets 1 gold; blue gets 1 gold.
  Red builds the tavern at row 3, column 1.
      Red pays 3 gold.
      Red pays compensation: 2 gold to blue.
      Red's 4-permit and blue's 2-permit go back to hand.
      Blue's small hut at row 4, column 2 is removed.
      Red gains 1 cube (now 1).
  Blue sets the small hut down again at row 2, column 1.
  Red places the 1-permit at row 2, column 2, paying for any row.
      Red pays 1 gold and 2 influence.
""" in transcript(game.scenario, [opening, *game.log[1:], {"winner": None, "turns": 1}])


def test_the_board_shows_every_piece():
    game = Sketch(
        players=2,
        ship=5,
        buildings=[("red", "hall", 10, 0)],
        permits=[("blue", 3, 2, 4)],
        church=[("blue", 4, 8, 2)],
        walls={"north": ["red"], "east_top": ["red", "red"], "east_bottom": ["blue"]},
    )
    assert draw_board(game.scenario, game.log[0]["state"]) == [
        "          0     1     2     3     4",
        "       +[R]---------------------------+",
        "     2 |  ~1    .     .     .    B(3) |",
        "     3 |  ~1    .     .     .     .   | R",
        "     4 |  ~1    .   B:sma R:sma   .   | R^",
        "  >  5 |  ~1    .     .     .     .   |",
        "     6 |  ~1    .     .     .     .   |",
        "     8 |  ~1  B:lar  B+4    .   R:lar |",
        "     9 |  ~1  B:lar   .     .   R:lar |",
        "    10 |R:hal R:hal   .     .     .   |",
        "    11 |R:hal R:hal   .     .     .   | B",
        "    12 |R:hal R:hal   .     .     .   |",
        "       +------------------------------+",
    ]


def test_kinds_with_like_or_odd_names_stay_apart():
    tile = {"supply": "neutral", "copies": 1, "width": 1, "height": 1, "permits": 1, "cost": 1}
    names = short_names(balance.load("standard", {"buildings.hall2": tile, 'buildings."{x}"': tile}))
    assert len(set(names.values())) == len(names) == 11
