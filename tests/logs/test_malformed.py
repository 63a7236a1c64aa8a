"""Logs as other programs and editors save them, and logs that are not logs."""

import copy
import json
import random

import pytest

import balance


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_encodings_line_ends_and_blank_lines(sample, tmp_path, encoding, newline):
    path = tmp_path / "saved.jsonl"
    path.write_bytes(newline.join(map(json.dumps, sample("B7"))).encode(encoding))
    assert balance.replay(path) == balance.replay(sample("B7"))


def test_whole_numbers_may_have_a_point(sample, saved):
    lines = [json.loads(json.dumps(line), parse_int=float) for line in sample("X2")]
    assert balance.replay(saved(lines)).legal


def test_discards_may_list_the_cards(sample):
    opening, roll = sample("R5")
    roll["action"] |= {"discards": {"red": ["gold"] * 3, "blue": 1}, "loot": ["gold"]}
    assert balance.replay([opening, roll]).legal


@pytest.mark.parametrize(
    ("line", "old", "new", "message"),
    [
        (1, '"format": 1', '"format": 2', "format is 2"),
        (1, '["red", "blue"', '["red", "red"', "red twice"),
        (1, '["red", "blue"', '["rde", "blue"', "Did you mean red?"),
        (1, '"format": 1', '"format": 1, "scenario": "/etc/rules.toml"', "name a shipped scenario"),
        (1, '"format": 1', '"format": 1, "scenario": {"church": {"cost": -1}}', "scenario"),
        (2, '"dice": [6, 6]', '"dice": [6]', "action.dice"),
        (2, '"turn": 1', '"turn": "1"', 'turn is "1"'),
        (2, '"turn": 1', '"turn": 1.5', "turn is 1.5"),
        (2, '"turn": 1', '"turn": NaN', "turn is NaN"),
        (2, '"turn": 1', '"turn": 1, "turn": 1', "appears twice"),
        (2, '"turn": 1', '"turn": ' + "9" * 5000, "too long"),
        (2, '"turn": 1', '"turn": ' + "[" * 100_000, "nested too deeply"),
        (2, '"turn": 1', '"turn": 1' + " " * 1_000_000, "longer than the limit"),
        (2, '"turn": 1', "turn: 1", "not JSON"),
        (2, '"gold": 3', '"gold": true', "state.players.red.gold is true"),
        (2, '"yellow": {', '"purple": {', "one entry for each"),
        (3, '"kind": "tavern"', '"kind": "tavren"', "Did you mean tavern?"),
        (3, '"type": "build"', '"type": "bulid"', "Did you mean build?"),
        (3, ', "col": 1}', "}", "action.col is missing"),
        (3, '"walls"', '"wall"', "state.walls is missing"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_malformed_line_exits_2_with_its_number_and_cause(sample, saved, invoke, line, old, new, message):
    lines = list(map(json.dumps, sample("B7")))
    assert old in lines[line - 1]
    lines[line - 1] = lines[line - 1].replace(old, new, 1)
    result = invoke("replay", saved(lines))
    assert result.exit_code == 2
    assert f"game.jsonl, line {line}: " in result.stderr
    assert message in result.stderr


def test_files_that_hold_no_log(sample, saved, invoke, tmp_path):
    whole = sample("whole")
    for lines, message in (
        ([], "no game"),
        (["[1, 2]"], "one JSON object"),
        ([{}], "not an opening line"),
        (whole[1:], "line 1: a game must start with an opening line"),
        ([*whole, whole[1]], "line 172: a game must start with an opening line"),
    ):
        result = invoke("replay", saved(lines))
        assert (result.exit_code, message in result.stderr) == (2, True)
    for path in (tmp_path, tmp_path / "missing.jsonl"):
        result = invoke("replay", path)
        assert (result.exit_code, "cannot be read" in result.stderr) == (2, True)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def test_no_wrong_value_gets_past_the_checks_to_the_kernel(sample):
    """The suite's bounds checks would turn one that did into an IndexError."""
    wrong = [-1, 0, 1, 7, 9, 120, 255, 256, 2**31, 10**30, 1.5, "", "blue", "hall", "wall", None, True, [], {}]
    chance, outcomes = random.Random(1), set()
    logs = [sample(name) for name in ("B4", "B7", "C3", "R3", "R5", "W1", "X2")]
    for _ in range(250):
        lines = copy.deepcopy(chance.choice(logs))
        line = chance.choice(lines)
        holder, key = chance.choice(list(slots(line.get("action", line) if chance.random() < 0.5 else line)))
        holder[key] = chance.choice(wrong)
        try:
            outcomes.add(balance.replay(lines).legal)
        except balance.InputError:
            outcomes.add("malformed")
    assert outcomes == {True, False, "malformed"}
