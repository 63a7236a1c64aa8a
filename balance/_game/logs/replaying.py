"""Checking a log of any number of games."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from balance._errors import InputError
from balance._files.words import shown, suggest
from balance._game.kernel.packing import pack_rules
from balance._game.kernel.rules import Rules
from balance._game.logs.format import BrokenRule, Closing, Opening, check_names, check_order, parse_line
from balance._game.logs.judging import Judge
from balance._game.logs.reading import STANDARD_INPUT, parse_json, read_lines
from balance._game.scenario import Scenario, ScenarioLike, from_data, load, load_with, shipped_names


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
            seats = {"game.players": len(opening.order), "game.colours": opening.order, "run.bots": ["random"]}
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
    log: str | os.PathLike[str] | Iterable[Mapping[str, Any]],
    *,
    scenario: ScenarioLike | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Verdict:
    """Check a log against the rules, up to its first fault. Raises `InputError` if it is malformed.

    `log` is a file, "-" for standard input, or lines such as `trace` returns. The rules are `scenario`, else those in
    each opening line, else the standard ones; `overrides` changes them as `--set` does.
    """
    rulebook = _Rulebook(scenario, overrides or {})
    if not isinstance(log, str | os.PathLike):
        return _check(enumerate(log, 1), "the log", rulebook)
    path = os.fspath(log)
    return _check(read_lines(path), source_name(path), rulebook)


def source_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def _check(lines: Iterable[tuple[int, object]], source: str, rulebook: _Rulebook) -> Verdict:
    judge, games, steps = None, 0, 0
    for number, written in lines:
        try:
            line = parse_line(parse_json(written) if isinstance(written, str) else written)
            if isinstance(line, Opening):
                games += 1
                judge = _begin(line, rulebook)
                continue
            if judge is None:
                raise InputError("a game must start with an opening line, which has format, order and state.")
            check_names(line, judge.position.order, judge.position.kinds)
            if isinstance(line, Closing):
                judge.close(line)
                judge = None
            else:
                judge.step(line)
                steps += 1
        except BrokenRule as broken:
            return Verdict(games, steps, number, broken.rule, broken.cause)
        except InputError as error:
            raise InputError(f"{source}, line {number}: {error}") from None
    if not games:
        raise InputError(f"{source}: there is no game in it.")
    return Verdict(games, steps)


def _begin(opening: Opening, rulebook: _Rulebook) -> Judge:
    check_order(opening.order)
    scenario, rules = rulebook.for_game(opening)
    check_names(opening, opening.order, list(scenario.buildings))
    return Judge(scenario, rules, opening)
