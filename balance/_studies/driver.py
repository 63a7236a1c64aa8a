"""What every study does: take the shared options, open the runner, resume, say how to repeat it, and save."""

import copy
import inspect
import logging
import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, ParamSpec, TypedDict

from balance._errors import InputError
from balance._files.commands import command_line
from balance._files.staging import SCENARIO_FILE
from balance._files.text import as_path
from balance._files.words import file_name
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job
from balance._game.scenario import Scenario, ScenarioLike, changes, rules_data, standard_rules
from balance._native.threads import usable_cores
from balance._results.result import FORMAT, Result, Strength, plain, with_frames
from balance._runner.pool import Runner
from balance._runner.precision import FIRST_GAMES, Precision
from balance._runner.progress import Watcher
from balance._runner.session import Session, open_session
from balance._studies.loading import load_scenario
from balance._studies.opinion.experts import Experts, has_one_fast_bot, is_expert, strength_warnings
from balance._studies.pace import DEFAULT_GAMES, affordable_games
from balance._studies.saving import history_words, save_result
from balance._studies.warming import compile_bots, late_imports
from balance._version import __version__

_Arguments = ParamSpec("_Arguments")
_LONGEST_NOTE = 2_000
_log = logging.getLogger("balance")
_POWERS = (
    "Scripted bots do not value powers: they pay the changed prices and take the gains, but never seek a power out. "
    "The experts do, so trust their figures on what a power is worth."
)
_DEFAULTS = {"resume": False, "report": True, "progress": False}


class DefaultFolder(NamedTuple):
    """As `out`: a folder within this one, named after the study."""

    parent: Path = Path("reports")


class Options(TypedDict, total=False):
    """The keyword arguments that every study takes."""

    overrides: Mapping[str, Any] | None  # as --set takes them
    games: int | None
    seed: int | None
    threads: int | None
    scheduler: str | None
    out: str | os.PathLike[str] | DefaultFolder | None  # without it, no file is written
    note: str | None  # kept with the result
    resume: bool
    report: bool
    progress: bool | Watcher
    cancel: Event | None  # once it is set, the study raises concurrent.futures.CancelledError
    _runner: Runner | None  # one that outlives the call
    _no_frames: bool  # the caller reads no table of the result
    _preview: Callable[[Result], None] | None  # `run` and `compare` pass it their result on the games so far


class Call(NamedTuple):
    """What a caller gave that means the same to every study."""

    options: Options
    bots: BotNames | None = None
    goal: Precision | None = None
    second_opinion: bool | None = False  # with None, it is given whenever a report is written

    @property
    def is_reported(self) -> bool:
        return self.options["report"] and self.options["out"] is not None

    def load(self, scenario: ScenarioLike, players: int | None) -> Scenario:
        games = self.options["games"]
        games = FIRST_GAMES if self.goal and games is None else games
        overrides, seed = self.options["overrides"], self.options["seed"]
        return load_scenario(scenario, overrides, players=players, bots=self.bots, games=games, seed=seed)

    def paced(self, jobs: Sequence[Job], cost: float | None = None) -> list[Job]:
        """With fewer games for slow bots, unless a number was asked for. `cost` is the study's, in jobs."""
        if self.options["games"] is not None or jobs[0].games != DEFAULT_GAMES:
            return list(jobs)
        games = affordable_games(DEFAULT_GAMES, [job.bots for job in jobs], cost or len(jobs))
        return [replace(job, games=min(job.games, games)) for job in jobs]


class Study:
    """Says which games to play and what they mean. Making one checks all its input, and plays nothing."""

    command: str
    call: Call
    name: str  # of its default folder
    jobs: Sequence[Job]  # the rule sets and line-ups that it starts from
    arguments: Sequence[str] = ()  # what repeats it, beside the results folder's scenario.toml
    settings: Mapping[str, object] = {}  # whatever else a resume must match, by the name that a refusal gives it
    parts: Mapping[str, Sequence[Job]] = {}  # if any: each folder gets the study of those jobs, and `combine` follows
    makes_frames = True  # as opposed to plain tables alone
    shows_games = False  # in its report
    part = ""  # the one being played
    experts: Experts  # from the driver, before `play`

    def rule_sets(self) -> list[Scenario]:
        """All that it may play, for experts to practise on."""
        return [job.scenario for job in self.jobs]

    def combine(self, parts: Mapping[str, Result]) -> Result:
        raise NotImplementedError

    def play(self, session: Session) -> Result:
        raise NotImplementedError

    def write_more(self, session: Session, part: str, folder: Path) -> None:
        """Add files to those of the result, for which `part` is empty, or of one of its parts."""

    @property
    def asks_experts(self) -> bool:
        wish = self.call.second_opinion
        return has_one_fast_bot(self.jobs) and (self.call.is_reported if wish is None else wish)

    @property
    def notices(self) -> list[str]:
        """Those of all its rule sets, for a study whose summary speaks for several."""
        return list(dict.fromkeys(notice for job in self.jobs for notice in job.scenario.notices))

    @property
    def folder(self) -> Path | None:
        if isinstance(out := self.call.options["out"], DefaultFolder):
            return out.parent / (file_name(self.name) + ("" if self.command == "run" else f"-{self.command}"))
        return None if out is None else as_path("out", out, "a folder")

    def repeat_with(self, *more: str) -> str:
        """The command that repeats it in the results folder, with these further arguments."""
        words = [*self.arguments, *more]
        if self.call.options["games"] == DEFAULT_GAMES and self.jobs[0].effort > 1 and "--games" not in " ".join(words):
            words += ["--games", str(DEFAULT_GAMES)]  # which slow bots would otherwise take for the default
        return command_line(["balance", self.command, SCENARIO_FILE, *words])

    def summary(self, job: Job, own: Mapping[str, Any], *arguments: str, met: bool = False) -> Any:
        """The keys that every summary starts with, then `own`, as plain data. `met` is for a precision."""
        head = {
            "format": FORMAT,
            "command": self.command,
            "scenario": job.scenario.name,
            "players": job.scenario.game.players,
            "seed": job.seed,
            "games": job.games,
            "bots": [bot.name for bot in job.bots],
            "version": __version__,
            "changes": changes(standard_rules(), job.scenario),
            "notices": job.scenario.notices,
            "reproduce": self.repeat_with(*arguments),
        }
        return plain(
            {**head, **own} | ({"precision": goal._asdict() | {"met": met}} if (goal := self.call.goal) else {})
        )


def drive(study: Study) -> Result:
    options, folder, jobs = study.call.options, study.folder, study.jobs
    note, start = options["note"], time.monotonic()
    if note is not None and not (isinstance(note, str) and len(note) <= _LONGEST_NOTE):
        raise InputError(f"--note must be text of at most {_LONGEST_NOTE:,} characters.")
    identity = {
        "rules": [rules_data(job.scenario) for job in jobs],
        "targets or tolerances": [(job.scenario.targets, job.scenario.tolerances) for job in jobs],
        "bots": [job.bots for job in jobs],
        "--games": [job.games for job in jobs],
        "--seed": [job.seed for job in jobs],
        "--precision or --max-games": study.call.goal,
        "options": study.arguments,
        **study.settings,
    }
    with open_session(
        study.command,
        threads=options["threads"],
        scheduler=options["scheduler"],
        out=folder,
        resume=options["resume"],
        progress=options["progress"],
        cancel=options["cancel"],
        runner=options["_runner"],
        identity=identity,
    ) as session:
        _warm_up(study, session)
        result = _conduct(study, session)
        if note:
            result = replace(result, summary={**result.summary, "note": note})
        if folder is not None:
            save_result(
                result,
                folder,
                report=options["report"],
                more=lambda *at: study.write_more(session, *at),
                is_default=isinstance(options["out"], DefaultFolder),
                seconds=time.monotonic() - start,
                words=history_words(result),
            )
    return replace(result if options["_no_frames"] else with_frames(result), _folder=folder)


def _warm_up(study: Study, session: Session) -> None:
    options, reported = study.call.options, study.call.is_reported
    if options["scheduler"] is None and min(options["threads"] or 2, usable_cores()) > 1:
        compile_bots(study.jobs, needs_expert=study.asks_experts or (reported and study.shows_games))
    with_pandas = study.makes_frames or not options["_no_frames"]
    session.meanwhile(late_imports(study.command, reported=reported, with_pandas=with_pandas))


def _conduct(study: Study, session: Session) -> Result:
    """Practice, the games, and what must be said about the bots that played them."""
    if study.parts:
        parts = {part: _conduct(_part_of(study, part), session) for part in study.parts}
        strength = [one for result in parts.values() for one in result.summary.get("expert_strength", ())]
        return _with_strength(study.combine(parts), strength)
    if study.call.second_opinion and not has_one_fast_bot(study.jobs):
        _log.warning("There is no second opinion: experts play already, or the line-up is itself the question.")
    study.experts = experts = Experts(session, study.call.options["threads"], asked=study.asks_experts)
    if any(is_expert(bot) for job in study.jobs for bot in job.bots):
        experts.practise(study.jobs, study.rule_sets())
        study.jobs = list(map(experts.seated, study.jobs))
    result = study.play(session)
    if study.call.is_reported or "second_opinion" in result.summary:
        result = _with_strength(result, experts.strength())
    if any(job.scenario.powers and not all(map(is_expert, job.bots)) for job in study.jobs):
        _log.warning(_POWERS)
        result.summary["notices"] = [*result.summary.get("notices", ()), _POWERS]
    return result


def _with_strength(result: Result, strength: Sequence[Strength]) -> Result:
    if not strength:
        return result
    findings = [*result._findings[:1], *strength_warnings(strength), *result._findings[1:]]
    return replace(result, summary=result.summary | {"expert_strength": strength}, _findings=findings)


def _part_of(study: Study, part: str) -> Study:
    one = copy.copy(study)
    one.jobs, one.parts, one.part = study.parts[part], {}, part
    return one


def as_function(kind: Callable[_Arguments, Study]) -> Callable[_Arguments, Result]:
    """The public function that makes such a study and drives it, with `**options` spelled out in its signature."""
    *own, _ = inspect.signature(kind).parameters.values()
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=_DEFAULTS.get(name), annotation=annotation)
        for name, annotation in Options.__annotations__.items()
    ]

    def function(*arguments: Any, **keywords: Any) -> Result:
        bound = inspect.Signature([*own, *shared]).bind(*arguments, **keywords)
        bound.apply_defaults()
        return drive(kind(*bound.args, **bound.kwargs))

    public = [parameter for parameter in (*own, *shared) if not parameter.name.startswith("_")]
    function.__signature__ = inspect.Signature(public, return_annotation=Result)  # type: ignore[attr-defined]
    function.__name__ = function.__qualname__ = kind.__name__.lower()
    function.__module__, function.__doc__ = kind.__module__, kind.__doc__
    return function
