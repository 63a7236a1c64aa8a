"""Two rule sets, played on the same seeds."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.scenario import ScenarioLike, load_with, to_toml
from balance._game.scenario import changes as changes_between
from balance._metrics.intervals import normal_quantile
from balance._metrics.measure import LEVEL, Measured, difference
from balance._results.result import Result
from balance._results.tables import PlainTable, from_rows
from balance._runner.precision import FIRST_GAMES, Sides, play_in_steps, precision_goal
from balance._runner.session import Session, job_key
from balance._studies.by_players.study import combine_counts
from balance._studies.by_players.summary import part_name
from balance._studies.compare.asking import EXPERT_GAMES, ask_experts
from balance._studies.compare.example import NO_EXAMPLE, Example, example_of
from balance._studies.compare.findings import findings, highlights
from balance._studies.compare.folders import rules_in
from balance._studies.compare.robust import agreement, with_other_bots
from balance._studies.compare.summary import OTHER_FILE
from balance._studies.compare.verdicts import Comparison, judge
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.loading import each_count
from balance._studies.metric_choice import HEADLINE, asked_metrics, counting_enough, described, metric_arguments
from balance._studies.naming import Names
from balance._studies.opinion.experts import is_expert

_SPARE = 1.05  # so that one more step is usually the last
_MAX_NARROWING = 4  # in one step, since a width from few games is itself rough


class Compare(Study):
    """Play `scenario` (a), and `other` with `changes` (b), on the same seeds. `other` is by default `scenario` itself.

    Either may be a results folder, which stands for the rules that it tried.
    `summary["differences"]` holds b less a for each metric, with a verdict. `metrics` names further metrics to cover.
    `robust` repeats the comparison with every shipped style, with retrained bots and with the experts.
    With `precision`, games are added until each win-rate difference has that half-width, up to `max_games`.
    With several `players`, `summary["by_players"]` holds each count's summary.
    """

    command = "compare"
    makes_frames = False
    shows_games = True

    def __init__(
        self,
        scenario: ScenarioLike,
        other: ScenarioLike | None = None,
        *,
        changes: Mapping[str, Any] | None = None,
        robust: bool = False,
        metrics: str | Iterable[str] = (),
        precision: float | None = None,
        max_games: int | None = None,
        players: int | Iterable[int] | None = None,
        bots: BotNames | None = None,
        second_opinion: bool | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots, precision_goal(precision, max_games), second_opinion)
        if not isinstance(changes := changes or {}, Mapping):
            raise InputError('changes must map keys to values, as in {"church.cost": 6}.')
        counts, self.robust = each_count(players), robust
        scenario, other = rules_in(scenario), None if other is None else rules_in(other)
        self.jobs = call.paced([job for count in counts for job in self._sides(scenario, other, changes, count)])
        asked = asked_metrics(metrics, self.jobs)
        self.jobs = counting_enough(self.jobs, asked)
        if counts[1:]:
            self.parts = {part_name(count): self.jobs[2 * at : 2 * at + 2] for at, count in enumerate(counts)}
        first, second = (job.scenario for job in self.jobs[:2])
        self.name = first.name if other is None else f"{first.name}-{second.name}"
        self.arguments = [OTHER_FILE, *["--robust"] * robust, *metric_arguments(asked)]
        for key in ("games", "seed"):
            if getattr(first.run, key) != getattr(second.run, key):
                self.arguments += ["--change", f"run.{key}={getattr(second.run, key)}"]
        self.asked = [*asked, *(name for job in self.jobs for name in job.scenario.targets)]

    def _sides(
        self, scenario: ScenarioLike, other: ScenarioLike | None, changes: Mapping[str, Any], players: int | None
    ) -> tuple[Job, Job]:
        first = self.call.load(scenario, players)
        second = first if other is None else self.call.load(other, players)
        same_games = {"run.games": first.run.games, "run.seed": first.run.seed}
        second = load_with(second, {"--games": same_games, "--change": changes})
        return make_job(first), make_job(second.model_copy(update={"tolerances": first.tolerances | second.tolerances}))

    def combine(self, parts: Mapping[str, Result]) -> Result:
        return combine_counts(self, parts)

    def play(self, session: Session) -> Result:
        preview = self.call.options["_preview"]
        so_far = (lambda sides: preview(self._describe(sides, None))) if preview else None
        self._early_example: Example | None = None
        if self.call.is_reported and not self.call.goal and job_key(self.jobs[0]) != job_key(self.jobs[1]):
            session.meanwhile([self._find_example_early])
        sides = play_in_steps(
            session, self.jobs, "Playing both rule sets", self.call.goal, needed=_needed, preview=so_far
        )
        if preview:  # the experts take a while
            preview(self._describe(sides, None))
        return self._describe(sides, session)

    def _find_example_early(self) -> None:
        """It needs no tally, and after the games all cores but one would wait for it."""
        self._early_example = example_of(self.jobs[0], self.jobs[1], has_moves=True)

    def _example(self, a: Measured, b: Measured) -> Example:
        if a.tally == b.tally:
            return NO_EXAMPLE
        return self._early_example or example_of(a.job, b.job, has_moves=self.call.options["report"])

    def _describe(self, sides: Sides, session: Session | None) -> Result:
        """Without a session it is a preview, and leaves out what would take more games."""
        a, b = (Measured(*side) for side in sides)
        comparison = judge(a, b, self.asked)
        experts, repeats = None, None
        joins = self.robust and not any(is_expert(bot) for job in self.jobs for bot in job.bots)
        if session and (panel := self.experts.panel([a.job, b.job], EXPERT_GAMES, anyway=joins)):
            experts = ask_experts(panel, a.job, b.job, comparison, self.asked)
        if session and self.robust:
            repeats = with_other_bots(session, a.job, b.job, comparison, self.asked)
            repeats |= {"expert" + " (shipped)" * ("expert" in repeats): experts.comparison} if experts else {}
        example = self._example(a, b) if session else NO_EXAMPLE
        own = _summary(a, b, comparison, repeats) | {"example": example.summary}
        experts = experts if self.experts.asked else None
        own |= {"second_opinion": experts.summary} if experts else {}
        met = self.call.goal is not None and _half_width(a, b) <= self.call.goal.half_width
        summary = self.summary(
            a.job, own | {"notices": self.notices}, *["--games", str(a.job.games)] * bool(self.call.goal), met=met
        )
        found = findings(
            summary,
            comparison,
            repeats,
            experts,
            Names([a.job.scenario, b.job.scenario], summary["bots"] + summary["other"]["bots"]),
        )
        told = (finding.metric for finding in found if finding.metric)
        leading = [*(one.metric.name for one in highlights(comparison)), *told, *HEADLINE, *self.asked]
        return Result(
            scenario=a.job.scenario,
            summary=summary,
            _plain_tables=_tables(comparison, repeats),
            _findings=found,
            _files={OTHER_FILE: to_toml(b.job.scenario)},
            _featured={n: described(comparison.judged[n].metric) for n in leading if n in comparison.judged},
            _examples=example.for_viewer,
        )


compare = as_function(Compare)


def _needed(sides: Sides, wanted: float) -> float:
    """Only the intervals' width decides when to stop, never what they show, so they keep their coverage."""
    played, reached = sides[0][0].games, _half_width(*(Measured(*side) for side in sides))
    if math.isnan(reached):
        return FIRST_GAMES  # if none of those finishes, there are no win rates to narrow
    return played if reached <= wanted else played * (min(reached / wanted, _MAX_NARROWING) ** 2 * _SPARE)


def _half_width(a: Measured, b: Measured) -> float:
    """The widest of the win-rate differences; unknown until both sides have finished some games."""
    rates = [difference(a, b, name) for name in a.metrics if name.startswith("win_rate.") and name in b.metrics]
    widest = max(((rate.high - rate.low) / 2 for rate in rates if not math.isnan(rate.high)), default=math.nan)
    # A change that seldom turns a game gives a narrow interval merely because few such games have been seen.
    return math.hypot(widest, normal_quantile(LEVEL) ** 2 / a.job.games)


def _summary(a: Measured, b: Measured, comparison: Comparison, repeats: dict[str, Comparison] | None) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "unfinished": a.tally.games - a.tally.finished,
        "other": {
            "scenario": b.job.scenario.name,
            "players": b.job.scenario.game.players,
            "seed": b.job.seed,
            "games": b.job.games,
            "unfinished": b.tally.games - b.tally.finished,
            "bots": [bot.name for bot in b.job.bots],
            "same_bots": set(map(repr, a.job.bots)) == set(map(repr, b.job.bots)),
            "changes": changes_between(a.job.scenario, b.job.scenario),
        },
        "identical": a.tally == b.tally,
        "differences": _differences(comparison),
        "only_a": comparison.only_a,
        "only_b": comparison.only_b,
    }
    if repeats is not None:
        by_bot = {name: _differences(repeat) for name, repeat in repeats.items()}
        summary["robust"] = {"agreement": agreement(repeats), "differences": by_bot}
    return summary


def _differences(comparison: Comparison) -> dict[str, dict[str, Any]]:
    return {
        name: one.change._asdict() | {"verdict": one.verdict, "tolerance": one.tolerance}
        for name, one in comparison.judged.items()
    }


def _tables(comparison: Comparison, repeats: dict[str, Comparison] | None) -> dict[str, PlainTable]:
    rows = [
        {"metric": name, **numbers, **described(comparison.judged[name].metric)._asdict()}
        for name, numbers in _differences(comparison).items()
    ]
    tables = {"differences": from_rows(rows)}
    if repeats is not None:
        agreed = agreement(repeats)
        tables["robust"] = from_rows(
            {"metric": name, "bots": bots, **numbers, "agreement": agreed[name]}
            for bots, repeat in repeats.items()
            for name, numbers in _differences(repeat).items()
            if name in agreed
        )
    return tables
