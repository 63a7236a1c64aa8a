"""Games to play on from: the logs in the working folder, and the example games of results."""

import functools
import itertools
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from balance._errors import InputError
from balance._files.output import write_text
from balance._game.logs.reading import parse_json, read_lines
from balance._game.logs.replaying import position_in
from balance._game.logs.tracing import game_logs
from balance._game.scenario import Scenario, load
from balance._results.experiment import RESULT_FILE
from balance._web.folder import new_file, own_path
from balance._web.limits import MAX_LOG_LINES
from balance._web.tasks import Json

LOG_SUFFIX = ".jsonl"


class Logged(NamedTuple):
    title: str
    rules: Scenario
    lines: list[Json]  # the opening line and the steps
    games: int  # in its file


def logged_game(source: str, game: int) -> Logged:
    """That game of a log file, or that example of a results folder. Both count from 0."""
    path = own_path(source)
    file = own_path(str(path / RESULT_FILE)) if path.is_dir() else path
    if not file.is_file():
        raise InputError(f"There is no log or result at {source}.")
    return _read(path, game, file.stat().st_mtime_ns)


def save_log(name: str, lines: list[Json]) -> str:
    path = new_file(name, LOG_SUFFIX)
    if os.path.lexists(path):
        raise InputError(f"{path.as_posix()} exists already, so nothing was saved. Choose another name.")
    write_text(path, "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
    return path.as_posix()


@functools.lru_cache(2)  # a slider asks for the same game again and again
def _read(path: Path, game: int, _changed: int) -> Logged:
    title, lines, games = _example(path, game) if path.is_dir() else _from_file(path, game)
    try:
        position, checked = position_in(lines, None, 1, None)
    except InputError as error:
        raise InputError(str(error).replace("the log", title, 1)) from None
    return Logged(title, position.scenario, checked, games)


def _from_file(path: Path, game: int) -> tuple[str, list[Json], int]:
    games, wanted = 0, []
    for line in _lines(path):
        games += "order" in line or not games
        if games == game + 1:
            wanted.append(line)
    if not wanted:
        raise InputError(f"{path.as_posix()} has {f'only {games} games' if games else 'no game in it'}.")
    return path.as_posix() + f", game {game + 1}" * (games > 1), wanted, games


def _lines(path: Path) -> Iterator[Json]:
    for number, text in itertools.islice(read_lines(os.path.join(".", path)), MAX_LOG_LINES):
        try:
            if not isinstance(line := parse_json(text), dict):
                raise InputError("this is no line of a log.")
        except InputError as error:
            raise InputError(f"{path.as_posix()}, line {number}: {error}") from None
        yield line


def _example(folder: Path, number: int) -> tuple[str, list[Json], int]:
    from balance._results.store import load_result
    from balance._studies.compare.summary import OTHER_FILE
    from balance._studies.reporting import example_jobs

    result = load_result(folder)
    examples = result._examples.get("games", [])
    if number >= len(examples):
        raise InputError(f"{folder.as_posix()} has no such example game.")
    example, seed = examples[number], result.summary["seed"]
    rules = load(folder / OTHER_FILE) if example.get("side") else result.scenario
    (lines,) = game_logs(rules, example["game"], 1, seed)
    if "steps" in example:
        is_same = all(step[0] == line.get("turn") for step, line in zip(example["steps"][1:], lines[1:], strict=False))
    else:
        is_same = bool(example_jobs(result))
    if not is_same:
        raise InputError("That game cannot be played again, since the bots have changed. Run the study once more.")
    return f"{folder.as_posix()}: {example['label']}", lines, 1
