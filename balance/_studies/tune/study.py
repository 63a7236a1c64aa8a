"""The targets, the search, and what is told of its pick."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

import pandas as pd

from balance._errors import InputError
from balance._game.bots.scripts.bot import EXPERT
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job, whole_number
from balance._game.scenario import Scenario, ScenarioLike, with_overrides
from balance._limits import MAX_PLAYERS, MIN_PLAYERS
from balance._metrics.measure import LEVEL
from balance._results.result import Result, plain
from balance._runner.session import Session
from balance._studies.bans import PREFIX
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.loading import load_scenario, player_counts
from balance._studies.metric_choice import described
from balance._studies.pace import DEFAULT_GAMES, affordable_games
from balance._studies.tune.asking import ask_experts, games_each
from balance._studies.tune.candidates import Candidate, Confirmation
from balance._studies.tune.file import TUNED_FILE, tuned_text
from balance._studies.tune.findings import findings
from balance._studies.tune.gauge import Gauge
from balance._studies.tune.goals import STALLS, Estimates, Goals
from balance._studies.tune.race import Race, shortlist
from balance._studies.tune.search import Search
from balance._studies.tune.space import Space
from balance._studies.tune.targets import Targets, read_targets
from balance._studies.varying import Vary, as_overrides, cells, read_axes, varies_players, vary_arguments

MAX_TRIALS = 10_000
_RUNNERS_UP = 5
_PATIENCE = 1.2, 3.0  # with slow bots, the work against another study's: without and with bans to measure
_UNCHANGED = "The unchanged rules"


class Tune(Study):
    """Find the smallest change within `vary` that meets the scenario's targets and those like `"seat_gap<=0.03"`.

    `summary["set"]` is the pick, `summary["met"]` whether fresh games confirmed it, and `metrics` are of those games.
    A target may be on `ban_effect.ITEM`, or on a percentage of today's value, as in `"turns.mean<=80%"`.
    With several `players`, one pick must serve them all. At most `trials` candidates are tried, on about `games` each.
    With `out`, tuned.toml is written there. It holds the rules with the pick, and needs no other file.
    """

    command = "tune"

    def __init__(
        self,
        scenario: ScenarioLike,
        vary: Vary,
        targets: Targets = (),
        *,
        trials: int = 400,
        players: int | Iterable[int] | None = None,
        bots: BotNames | None = None,
        second_opinion: bool | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots, None, second_opinion)
        axes, self.trials = read_axes(vary), whole_number("--trials", trials, 1, MAX_TRIALS)
        counts = sorted(whole_number("--players", count, MIN_PLAYERS, MAX_PLAYERS) for count in player_counts(players))
        if counts and varies_players(axes):
            raise InputError("--players and --vary both set the number of players. Keep one of them.")
        # Of several counts, tuned.toml keeps the scenario's own or else the largest.
        own = load_scenario(scenario, options["overrides"]).game.players if len(counts) != 1 else None
        count = own if own in counts or not counts else counts[-1]
        self.origin, self.written = scenario, load_scenario(scenario, options["overrides"], players=count)
        self.rules = call.load(scenario, count)
        self.name, self.space = self.rules.name, Space(self.rules, axes, counts or [self.rules.game.players])
        given, jobs = read_targets(targets), [make_job(base) for base in self.space.bases]
        self.goals = Goals.read(given, jobs)
        if not self.goals.each:
            raise InputError('There is nothing to tune for. Give --target "seat_gap<=0.03", or a [targets] table.')
        self.race = Race.of(each := len(jobs) * self.goals.jobs_each)
        self.cost = self.race.cost * each / _PATIENCE[bool(self.goals.bans)]
        self.jobs = call.paced(jobs, self.cost)
        aims = (word for name, target in given.items() for text in target.texts(name) for word in ("--target", text))
        self.arguments = [*vary_arguments(axes), *aims, "--trials", str(self.trials)]
        self.arguments += ["--players", ",".join(map(str, counts))] * (len(counts) > 1)

    def rule_sets(self) -> list[Scenario]:
        return [*self.space.bases, *self.space.samples()]

    def play(self, session: Session) -> Result:
        job = replace(make_job(self.rules), games=self.jobs[0].games)
        today = [one.usual for one in Gauge(session, self.goals.names).metrics(self.jobs, LEVEL, _UNCHANGED)]
        goals, shortlisted = self.goals.against(self.jobs, today), 0
        search = Search(session, self.space, goals, job, self.trials, self.experts.seated)
        if job.games == self.rules.run.games:
            pick = search.run()
        else:
            best, shortlisted = shortlist(session, self.space, self.goals, self.jobs, self.trials, self.race.starters)
            pick = self.race.run(search, best)
        unchanged, before = [replace(one, seed=pick.seed, games=pick.games) for one in self.jobs], pick.estimates
        if pick.candidate.distance:
            before = [one.usual for one in search.gauge.read(unchanged, LEVEL, _UNCHANGED)]
        helped = pick.met or goals.is_nearer(pick.estimates, before)
        jobs = [replace(one, seed=pick.seed) for one in pick.candidate.jobs] if helped else unchanged
        own = _summary(search, pick, before, jobs, len(job.bots), helped=helped)
        own["today"] = [row for row in _judged(goals, today, self.jobs) if not row["metric"].startswith(PREFIX)]
        own |= {"shortlisted_from": shortlisted} if shortlisted else {}
        self.experts.tested = jobs
        if panel := self.experts.panel([*unchanged, *jobs], games_each(goals, len(jobs))):
            own["second_opinion"] = ask_experts(panel, goals, unchanged, jobs, own)
            own["second_opinion"]["command"] = self._with_experts()
        summary = self.summary(job, own)
        tuned = with_overrides(self.written, as_overrides(summary["changed"]), source="--vary")
        about = {goal.metric.name: described(goal.metric) for goal in goals.each}
        return Result(
            scenario=self.rules,
            summary=summary,
            tables=_tables(search, summary),
            _findings=findings(summary, self.rules),
            _files={TUNED_FILE: tuned_text(self.origin, tuned)},
            _featured=about,
        )

    def _with_experts(self) -> str:
        """The saved scenario holds any number of games that was asked of the fast bots, which might take them days."""
        games, line_up = self.rules.run.games, [EXPERT] * self.rules.game.players
        is_long = games != DEFAULT_GAMES and affordable_games(games, [line_up], self.cost) < games
        paced = ["--set", f"run.games={DEFAULT_GAMES}"] * is_long
        return self.repeat_with("--bots", "expert", *paced, "--out", "with-experts")


tune = as_function(Tune)


def _summary(
    search: Search, pick: Confirmation, before: Sequence[Estimates], jobs: Sequence[Job], players: int, *, helped: bool
) -> dict[str, Any]:
    """Where nothing `helped`, the unchanged rules stand in for the pick."""
    space, point, estimates = search.space, pick.candidate.point, pick.estimates if helped else before
    was, distance = {axis.key: axis.now for axis in space.axes}, space.distance(point) if helped else 0
    counts = [len(job.bots) for job in jobs]  # the pick's own, if the player count is varied
    others = [other for other in search.ranking() if (other is not pick.candidate or not helped) and other.games]
    smaller = [other for other in others if other.distance < distance]
    return {
        "set": space.settings(point) if helped else was,
        "met": pick.met,
        "helped": helped,
        "changed": space.changed(point) if helped else {},
        "was": was,
        "distance": float(distance),
        "confirmation": {"seed": pick.seed, "games": pick.games, "tries": len(search.confirmations)},
        "metrics": estimates[counts.index(players) if players in counts else 0],
        "by_players": dict(zip(counts, estimates, strict=True)),
        "targets": _judged(search.goals, estimates, jobs),
        "unchanged": _judged(search.goals, before, [make_job(base) for base in space.bases]),
        "runners_up": [_entry(search, other) for other in others[:_RUNNERS_UP]],
        "smaller_undecided": [_entry(search, o) for o in smaller if o.status != "missed" and not o.miss][:_RUNNERS_UP],
        "stalling": [_entry(search, other) for other in others if other.status == "stalls"][:_RUNNERS_UP],
        "grid": space.size,
        "tried": sum(candidate.games > 0 for candidate in search.tried.values()),
        "tried_all_smaller": search.tried_all_smaller(point),
        "tried_all": len(search.tried) == space.size,
    }


def _judged(goals: Goals, estimates: Sequence[Estimates], jobs: Sequence[Job]) -> list[dict[str, Any]]:
    return [goal.judged(estimates, jobs) for goal in goals.each]


def _entry(search: Search, candidate: Candidate) -> dict[str, Any]:
    return {
        "set": search.space.settings(candidate.point),
        "changed": search.space.changed(candidate.point),
        "distance": float(candidate.distance),
        "status": candidate.status,
        "games": candidate.games,
        "unfinished": max(found[STALLS].value for found in candidate.estimates),
        "targets": _judged(search.goals, candidate.estimates, candidate.jobs),
    }


def _tables(search: Search, summary: Mapping[str, Any]) -> dict[str, pd.DataFrame]:
    entries = plain([_entry(search, candidate) for candidate in search.ranking() if candidate.games])
    rows = [
        {"rank": rank, **cells(entry["set"]), **{key: entry[key] for key in ("distance", "status", "games")}, **target}
        for rank, entry in enumerate(entries, 1)
        for target in entry["targets"]
    ]
    return {"targets": pd.DataFrame(summary["targets"]), "candidates": pd.DataFrame(rows)}
