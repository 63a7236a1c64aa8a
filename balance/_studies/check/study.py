"""Each case played look by look, until its verdict is sure."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from balance._errors import InputError
from balance._files.commands import command_line
from balance._files.output import prepare_folder
from balance._files.text import as_path, exists
from balance._files.words import file_name
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, whole_number
from balance._game.scenario import Scenario, ScenarioLike, changes, standard_rules, to_toml
from balance._game.tally import Tally
from balance._limits import MAX_GAMES
from balance._metrics.intervals import Estimate, estimate_of
from balance._metrics.measure import Measured
from balance._results.result import Result
from balance._runner.session import Session
from balance._studies.bans import Ban, banned_items, measure_bans
from balance._studies.check import judging
from balance._studies.check.asking import EXPERT_GAMES, ask_experts, target_findings
from balance._studies.check.baseline import (
    Entry,
    changed_since,
    entries_for,
    make_entry,
    read_baseline,
    rules_since,
    write_baseline,
)
from balance._studies.check.cases import load_cases
from balance._studies.check.findings import findings
from balance._studies.check.outputs import junit_text, markdown_text
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.pace import affordable_games

BASELINE_GAMES = 1_000_000
CAP = 1_000_000
_LOOKS = (20_000, 30_000, 45_000, 65_000, 100_000, 150_000, 250_000, 500_000)  # and then doubling
_ENOUGH_TO_DESCRIBE = 45_000  # once a case has failed, more games only sharpen the list of what moved


@dataclass
class _Case:
    job: Job  # its games are the cap
    entry: Entry | None
    looks: Sequence[int]
    changed: Mapping[str, list[str]]
    tally: Tally = field(default_factory=Tally)
    bans: dict[str, Ban] = field(default_factory=dict)
    rows: list[judging.Row] = field(default_factory=list)

    @property
    def measured(self) -> Measured:
        return Measured(replace(self.job, games=self.tally.games), self.tally)

    def figures(self) -> dict[str, Estimate]:
        """The main metrics, and all that has a target."""
        targets = {row["metric"]: estimate_of(row) for row in self.rows if row["kind"] == "target"}
        return self.measured.estimates(self.measured.main_names) | targets

    def next_games(self) -> int:
        """0 once there is nothing more to learn, or at the cap."""
        played, undecided = self.tally.games, [row for row in self.rows if row["verdict"] == "inconclusive"]
        if judging.overall(self.rows) == "fail" and played >= _ENOUGH_TO_DESCRIBE:
            undecided = [row for row in undecided if row["kind"] == "target"]
        if played and not undecided:
            return 0
        return next((look - played for look in self.looks if look > played), 0)


class Check(Study):
    """Judge one or more scenarios, or a folder of them, at one or more player counts.

    `summary["verdict"]` is pass, fail or inconclusive, and `summary["ok"]` says whether CI should go on: `strict` makes
    it false for inconclusive too. `games` is the most to play for each scenario and player count. With `update`, that
    many are played and written to `baseline`, whose other entries stay.
    """

    command = "check"

    def __init__(
        self,
        scenarios: ScenarioLike | Sequence[ScenarioLike],
        *,
        baseline: str | os.PathLike[str] | None = None,
        update: bool = False,
        strict: bool = False,
        players: int | Iterable[int] | None = None,
        bots: BotNames | None = None,
        second_opinion: bool | None = False,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots, None, bool(second_opinion))
        path = None if baseline is None else as_path("baseline", baseline)
        self.path, self.update, self.strict, games = path, update, strict, options["games"]
        loaded = load_cases(scenarios, options["overrides"], players, call.bots, options["seed"])
        self.jobs = jobs = [_capped(job, games, update, len(loaded)) for job in loaded]
        named = scenarios[0] if isinstance(scenarios, list | tuple) else scenarios
        self.name = Path(named).stem if isinstance(named, str | os.PathLike) else jobs[0].scenario.name
        if update:
            _require_writable(path)
        entries = [None] * len(jobs) if path is None or update else entries_for(path, jobs)
        self.cases = [
            _Case(job, entry, [job.games] if update else _looks(job, entry), changed_since(entry, job, path))
            for job, entry in zip(jobs, entries, strict=True)
        ]
        self.settings = {"baseline": [entry and entry.model_dump() for entry in entries]}
        self.arguments = [f"--baseline={path.absolute()}"] if path else []
        self.arguments += (
            ["--update"] * update + ["--strict"] * strict + [f"--games={jobs[0].games}"] * (games is not None)
        )

    def play(self, session: Session) -> Result:
        for case, job in zip(self.cases, self.jobs, strict=True):
            case.job = job  # any experts in it have now practised
        _play(session, self.cases)
        if self.path is not None and self.update:
            fresh = [make_entry(case.measured, judging.baseline_names(case.measured)) for case in self.cases]
            others = read_baseline(self.path) if exists(self.path) else {}
            write_baseline(self.path, (others | {entry.label: entry for entry in fresh}).values())
        return _result(self)


check = as_function(Check)


def _capped(job: Job, games: int | None, update: bool, cases: int) -> Job:
    bans = len(banned_items(job.scenario.targets))
    default = affordable_games(BASELINE_GAMES if update else CAP, [job.bots], cases * (1 + bans))
    return replace(job, games=default if games is None else whole_number("games", games, 1, MAX_GAMES))


def _require_writable(path: Path | None) -> None:
    if path is None:
        raise InputError("--update needs --baseline FILE, the file to write.")
    if os.path.isdir(path):
        raise InputError(f"--baseline: {path} is a folder. Name a file, such as {path / 'baseline.json'}.")
    if exists(path):
        read_baseline(path)  # some other file must not be replaced
    prepare_folder(path.parent)


def _looks(job: Job, entry: Entry | None) -> list[int]:
    """The totals at which to judge. They are fixed beforehand, so that the false alarms can be shared among them."""
    looks = {*_LOOKS, *(_LOOKS[-1] << doublings for doublings in range(12))}
    if entry and entry.seed == job.seed:
        looks.add(entry.games)  # where nothing has changed, the baseline's own games show it exactly
    return [*sorted(look for look in looks if look < job.games), job.games]


def _play(session: Session, cases: Sequence[_Case]) -> None:
    results = sum(len(case.job.scenario.targets) + len(case.entry.metrics if case.entry else ()) for case in cases)
    level = judging.alarm_level(results, max(len(case.looks) for case in cases))
    while playing := [case for case in cases if case.next_games()]:
        jobs = [replace(case.job, first=case.tally.games, games=case.next_games()) for case in playing]
        label = f"Checking {len(jobs)} of {len(cases)}, to {max(job.first + job.games for job in jobs):,} games"
        for case, job, tally in zip(playing, jobs, session.play(jobs, label), strict=True):
            case.tally += tally
            for item, ban in measure_bans(session, [job], banned_items(job.scenario.targets), label)[0].items():
                case.bans[item] = case.bans[item].plus(ban) if item in case.bans else ban
            measured = case.measured
            case.rows = judging.judge_targets(measured, case.bans, level)
            case.rows += judging.judge_baseline(measured, case.entry, level) if case.entry else []


def _case_summary(case: _Case) -> dict[str, Any]:
    measured, scenario = case.measured, case.job.scenario
    judged = {row["metric"] for row in case.rows}
    listed = [*(case.entry.metrics if case.entry else ()), *scenario.targets]
    wanted = [*listed, *judging.baseline_names(measured)] if case.entry else listed
    return {
        "scenario": scenario.name,
        "players": scenario.game.players,
        "bots": [bot.name for bot in case.job.bots],
        "seed": case.job.seed,
        "games": case.tally.games,
        "baseline_games": case.entry and case.entry.games,
        "verdict": judging.overall(case.rows) if case.rows else None,
        "changes": changes(standard_rules(), scenario),
        "changed": case.changed,
        "changed_rules": rules_since(case.entry, case.job) if case.entry else [],
        "not_judged": [name for name in dict.fromkeys(wanted) if name not in judged],
    }


def _result(study: Check) -> Result:
    cases, baseline, update, strict = study.cases, study.path, study.update, study.strict
    rows, first = [row for case in cases for row in case.rows], cases[0].measured
    verdict = judging.overall(rows) if rows or update else "inconclusive"
    if len(cases) > 1:
        own_keys, files = _several([case.job.scenario for case in cases], study.arguments)
    else:
        own_keys, files = {"metrics": first.estimates(first.main_names)}, {}
    own = {
        "games": sum(case.tally.games for case in cases),
        "unfinished": sum(case.tally.games - case.tally.finished for case in cases),
        "verdict": verdict,
        "ok": verdict == "pass" or (verdict == "inconclusive" and not strict),
        "strict": strict,
        "baseline": baseline and str(baseline),
        "updated": update,
        "cases": list(map(_case_summary, cases)),
        "results": rows,
    }
    if panel := study.experts.panel(study.jobs, EXPERT_GAMES):
        own["second_opinion"] = ask_experts(panel, study.jobs, [case.figures() for case in cases])
    summary = study.summary(first.job, own | own_keys | {"notices": study.notices})
    files |= {"check.md": markdown_text(summary), "junit.xml": junit_text(summary)}
    tables = {"results": pd.json_normalize(summary["results"], sep="_")} if rows else {}
    return Result(
        scenario=first.job.scenario,
        summary=summary,
        tables=tables,
        _findings=findings(summary) + target_findings(summary),
        _files=files,
    )


def _several(variants: Sequence[Scenario], options: Sequence[str]) -> tuple[dict[str, Any], dict[str, str]]:
    """The summary's keys that the first case cannot speak for, and the scenario files that repeat the check."""
    names = list(dict.fromkeys(variant.name for variant in variants))
    counts = list(dict.fromkeys(variant.game.players for variant in variants))
    fullest = {variant.name: variant for variant in sorted(variants, key=lambda variant: variant.game.players)}
    files = {f"scenarios/{at}-{file_name(name)}.toml": to_toml(fullest[name]) for at, name in enumerate(names, 1)}
    players = [f"--players={','.join(map(str, counts))}"] * (len(variants) > len(names))
    keys: dict[str, Any] = {
        "players": counts if len(counts) > 1 else counts[0],
        "reproduce": command_line(["balance", "check", *files, *players, *options]),
    }
    if len(names) > 1:
        keys |= {"scenario": f"{len(names)} scenarios", "scenarios": names, "changes": []}
    else:  # they differ only in their players, which the summary lists
        keys["changes"] = [change for change in changes(standard_rules(), variants[0]) if change.key != "game.players"]
    return keys, files
