"""Checking a log of any number of games."""

import math
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from balance._errors import InputError
from balance._files.words import shown, suggest
from balance._game.job import whole_number
from balance._game.kernel.packing import pack_rules
from balance._game.kernel.rules import Rules
from balance._game.logs.format import BrokenRule, Closing, Opening, Step, check_names, check_order, parse_line
from balance._game.logs.judging import Judge
from balance._game.logs.position import Json, Position
from balance._game.logs.reading import STANDARD_INPUT, parse_json, read_lines
from balance._game.scenario import Scenario, ScenarioLike, checked_overrides, from_data, load, load_with, shipped_names

Log = str | os.PathLike[str] | Iterable[Mapping[str, Any]]


@dataclass(frozen=True)
class Verdict:
    """What `replay` found. `line`, `rule` and `cause` describe the first fault, and are None if there is none."""

    games: int  # begun, fragments included
    steps: int  # that passed
    line: int | None = None
    rule: str | None = None
    cause: str | None = None

    @property
    def legal(self) -> bool:
        return self.rule is None

    def __bool__(self) -> bool:
        return self.legal


class _Rulebook:
    """The rules for each opening line. A file's games mostly share them, so the latest are kept."""

    def __init__(self, scenario: ScenarioLike | None, overrides: Mapping[str, Any]) -> None:
        self._chosen = None if scenario is None else load(scenario)
        self._overrides = overrides
        self._latest: tuple[object, Scenario, Rules] | None = None

    def for_game(self, opening: Opening) -> tuple[Scenario, Rules]:
        key = (len(opening.order), repr(opening.scenario))
        if self._latest is None or self._latest[0] != key:
            # Replay asks no bot, and takes the players from the log.
            seats = {"game.players": len(opening.order), "game.colours": opening.order, "run.bots": ["balanced"]}
            base = self._chosen or _logged_scenario(opening.scenario)
            scenario = load_with(base, {"--set": self._overrides, "order": seats})
            self._latest = key, scenario, pack_rules(scenario)
        return self._latest[1:]


def _logged_scenario(field: object) -> Scenario:
    if isinstance(field, Mapping):
        return from_data(field, "scenario")
    if field is not None and field not in shipped_names():  # a log never makes us open a file
        raise InputError(
            f"scenario is {shown(field)}, but must hold the rules or name a shipped scenario. "
            f"{suggest(str(field), shipped_names())} Or give --scenario."
        )
    return load(str(field or "standard"))


def replay(
    log: Log,
    *,
    scenario: ScenarioLike | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Verdict:
    """Check a log against the rules, up to its first fault. Raises `InputError` if it is malformed.

    `log` is a file, "-" for standard input, or lines such as `trace` returns. The rules are `scenario`, else those in
    each opening line, else the standard ones; `overrides` changes them as `--set` does.
    """
    reader = _Reader(log, _Rulebook(scenario, checked_overrides(overrides)))
    try:
        for _ in reader.checked_lines():
            pass
    except BrokenRule as broken:
        return Verdict(reader.games, reader.steps, reader.number, broken.rule, broken.cause)
    return Verdict(reader.games, reader.steps)


def position_in(log: Log, step: int | None, seed: int, scenario: ScenarioLike | None) -> tuple[Position, list[Json]]:
    """The position after a step of the first game, fit to play on, and the opening line and steps that lead to it."""
    last = math.inf if step is None else whole_number("step", step, 0, sys.maxsize)
    reader, lines = _Reader(log, _Rulebook(scenario, {})), []

    def is_wanted(line: Opening | Step | Closing) -> bool:
        if not reader.games or isinstance(line, Closing):
            return True
        return isinstance(line, Step) and reader.steps < last

    try:
        for data in reader.checked_lines(is_wanted):
            if reader.judge is None:  # after the closing line, which a game writes for itself
                break
            judge = reader.judge
            lines.append(deepcopy(data))
    except BrokenRule as broken:
        raise InputError(f"{reader.source}, line {reader.number}: rule {broken.rule}: {broken.cause}.") from None
    if step is not None and reader.steps < step:
        raise InputError(f"step is {step}, but the first game of {reader.source} has only {reader.steps} steps.")
    judge.position.leave_to_chance(judge.decks.likeliest, seed)
    return judge.position, lines


def source_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


class _Reader:
    """A log, and how far it has been checked."""

    def __init__(self, log: Log, rulebook: _Rulebook) -> None:
        self._lines: Iterable[tuple[int, object]]
        if isinstance(log, str | os.PathLike):
            self._lines, self.source = read_lines(os.fspath(log)), source_name(os.fspath(log))
        elif isinstance(log, Iterable):
            self._lines, self.source = enumerate(log, 1), "the log"
        else:
            raise InputError(f"log is {shown(log)}; give a file's path, or lines such as trace returns.")
        self._rulebook = rulebook
        self.judge: Judge | None = None  # of the game under way
        self.games = self.steps = self.number = 0

    def checked_lines(self, is_wanted: Callable[[Opening | Step | Closing], bool] = lambda _: True) -> Iterator[Any]:
        """Each line's data, up to the first that is not wanted. Raises `BrokenRule` at a fault."""
        for number, written in self._lines:
            self.number = number
            try:
                data = parse_json(written) if isinstance(written, str) else written
                if not is_wanted(line := parse_line(data)):
                    return
                self._check(line)
            except InputError as error:
                raise InputError(f"{self.source}, line {self.number}: {error}") from None
            yield data
        if not self.games:
            raise InputError(f"{self.source}: there is no game in it.")

    def _check(self, line: Opening | Step | Closing) -> None:
        if isinstance(line, Opening):
            self.games += 1
            self.judge = _begin(line, self._rulebook)
            return
        if (judge := self.judge) is None:
            raise InputError("a game must start with an opening line, which has format, order and state.")
        check_names(line, judge.position.order, judge.position.scenario)
        if isinstance(line, Closing):
            judge.close(line)
            self.judge = None
        else:
            judge.step(line)
            self.steps += 1


def _begin(opening: Opening, rulebook: _Rulebook) -> Judge:
    check_order(opening.order)
    scenario, rules = rulebook.for_game(opening)
    check_names(opening, opening.order, scenario)
    return Judge(scenario, rules, opening)
