"""The search for the smallest change that meets the targets, and its confirmation on fresh seeds."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from balance._errors import InputError
from balance._game.job import Job, make_job
from balance._limits import MAX_GAMES, MAX_SEED
from balance._metrics.measure import LEVEL
from balance._runner.session import Session
from balance._studies.tune.candidates import Candidate, Confirmation
from balance._studies.tune.climbing import climb
from balance._studies.tune.gauge import Gauge
from balance._studies.tune.goals import Goals
from balance._studies.tune.optimising import quiet_optuna
from balance._studies.tune.space import Point, Space

# Spelled out, since Optuna's defaults differ between the allowed releases.
_TPE: dict[str, Any] = {"multivariate": True, "constant_liar": True, "group": False, "n_ei_candidates": 24}
_BATCH = 8
_EARLY_LEVEL = 0.999  # a look at part of the games rarely drops a candidate that is good
_EARLY_SHARES, _FEWEST_GAMES = (64, 16, 4), 300
_NEAR_MISSES = (64, 32, 16, 6)  # played again at each of those sizes, if nothing meets the targets
_ENOUGH_MET, _MORE_FOR_RUNNERS_UP = 4, 24
_NEAREST_SHARE, _OPTUNA_SHARE = 0.4, 0.25  # of the trials, on a grid too large to try whole
_MAX_CONFIRMATIONS = 5
_CLOSE_CALL_FACTOR, _MAX_CLOSE_CALLS = 4, 4  # a few candidates that are too close to call get that many times the games
_WORST_LOSS = 1e12


class Search:
    def __init__(
        self,
        session: Session,
        space: Space,
        goals: Goals,
        job: Job,
        trials: int,
        seated: Callable[[Job], Job],
        label: str = "Tuning",
    ) -> None:
        """`job` gives the games and the seed, and `seated` a candidate's job with its bots ready to play."""
        self.space, self.goals, self.trials, self._seated = space, goals, trials, seated
        self.gauge, self._label = Gauge(session, goals.names), label
        self.games, self.seed = job.games, job.seed
        self._rungs = [*(n for share in _EARLY_SHARES if (n := job.games // share) >= _FEWEST_GAMES), job.games]
        self._more_games = min(job.games * _CLOSE_CALL_FACTOR, MAX_GAMES)
        self.tried: dict[Point, Candidate] = {}
        self.confirmations: list[Confirmation] = []

    def run(self) -> Confirmation:
        """The smallest change that fresh games confirm, or else the nearest miss."""
        while len(self.confirmations) < _MAX_CONFIRMATIONS:
            if not self._met():
                self.explore()
                self._settle_close_calls()
            if not self._met():
                break
            if (confirmation := self.confirm(self._met()[0])).met:
                return confirmation
        if self.confirmations:
            latest = {failed.candidate.point: failed for failed in self.confirmations}
            return min(latest.values(), key=lambda failed: self.goals.closeness(failed.estimates))
        # Early looks are too rough to tell which miss is the nearest.
        fewer = 2 if self.goals.bans > 1 else 1
        for games, kept in zip(self._rungs, _NEAR_MISSES[-len(self._rungs) :], strict=True):
            self.look([near for near in self.ranking()[: kept // fewer] if 0 < near.games <= games], games)
        if nearest := next((near for near in self.ranking() if near.games >= self.games), None):
            return self.confirm(nearest)
        raise InputError("--vary: none of the rule sets tried can be played. Narrow the ranges, or raise --trials.")

    def ranking(self) -> list[Candidate]:
        """Those that met the targets, the smallest change first, and then the others, the nearest first."""

        def order(one: Candidate) -> tuple[object, ...]:
            return (0, one.distance, -one.room) if one.status == "met" else (1, one.miss, -one.room, one.distance)

        return sorted(self.tried.values(), key=order)

    def tried_all_smaller(self, point: Point) -> bool:
        settled = {at for at, one in self.tried.items() if one.status != "undecided" or one.games >= self.games}
        untried = next((other for other in self.space.nearest_first() if other not in settled), None)
        return untried is None or self.space.distance(untried) >= self.space.distance(point)

    def _met(self) -> list[Candidate]:
        met = [candidate for candidate in self.tried.values() if candidate.status == "met"]
        return sorted(met, key=lambda one: (one.distance, -one.room))

    def explore(self, budget: float = math.inf) -> None:
        """Each step gets its share of the trials, and of the `budget` of games."""

        def room(share: float) -> Callable[[], int]:
            return lambda: int(self.trials * share) - len(self.tried) if self.gauge.played < budget * share else 0

        if self.space.size > self.trials or budget < math.inf:
            self._nearest_first(room(_NEAREST_SHARE))
            if not self._met() and len(self.tried) < self.space.size:
                self._ask_optuna(room(_NEAREST_SHARE + _OPTUNA_SHARE))
                self._climb(room(1))
                self._shrink(room(1))
        self._nearest_first(room(1))

    def _nearest_first(self, room: Callable[[], int]) -> None:
        """Ends once every change smaller than the best has been tried, and a few more for runners-up."""
        points = (point for point in self.space.nearest_first() if point not in self.tried)
        while batch := list(itertools.islice(points, max(min(_BATCH, room()), 0))):
            if met := self._met():
                larger = sum(one.distance > met[0].distance for one in self.tried.values())
                enough = len(met) >= _ENOUGH_MET or larger >= _MORE_FOR_RUNNERS_UP
                if enough and self.space.distance(batch[0]) > met[0].distance:
                    return
            self._try(batch)

    def _ask_optuna(self, room: Callable[[], int]) -> None:
        import optuna
        from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

        box: dict[str, BaseDistribution] = {
            axis.key: IntDistribution(0, last) if axis.ordered else CategoricalDistribution(range(last + 1))
            for axis in self.space.axes
            for last in [len(axis.values) - 1]
        }
        with quiet_optuna():
            # The changes tried so far are all small ones, so the sampler starts afresh, with points from all over.
            sampler = optuna.samplers.TPESampler(seed=self.seed % 2**32, n_startup_trials=2 * _BATCH, **_TPE)
            study = optuna.create_study(sampler=sampler)
            while room() > 0 and len(study.trials) < 2 * min(self.trials, self.space.size):
                trials = [study.ask(box) for _ in range(min(_BATCH, room()))]
                points = [tuple(trial.params[key] for key in box) for trial in trials]
                self._try(points)
                for trial, point in zip(trials, points, strict=True):
                    study.tell(trial, self._loss(self.tried[point]))

    def _loss(self, candidate: Candidate) -> float:
        """Below zero if the targets are met, and then lower the smaller the change."""
        if candidate.status == "met":
            return -1 / (1 + float(candidate.distance))
        return min(candidate.miss, _WORST_LOSS)

    def _climb(self, room: Callable[[], int]) -> None:
        """Step by step from the best so far, nearer to the targets: at first without the bans, which cost the most."""
        point, stages = self.ranking()[0].point, [self.goals.without_bans(), *[self.goals] * bool(self.goals.bans)]
        for goals in stages:
            if goals.each and not self._met():
                point = climb(self.space, point, partial(self._misses, goals, room))
                del self.tried[point]  # to be judged in full
                self._try([point])

    def _misses(self, goals: Goals, room: Callable[[], int], points: Sequence[Point]) -> dict[Point, float]:
        """All on the same games, and on enough to tell neighbours apart. Points past the trials are left out."""
        new = [point for point in points if point not in self.tried][: max(room(), 0)]
        fresh = [self._candidate(point) for point in points if point in self.tried or point in new]
        self.look([one for one in fresh if one.jobs], self._rungs[-2:][0], bans=bool(goals.bans))
        self.tried |= {one.point: one for one in fresh if one.point in new or one.games > self.tried[one.point].games}
        return {one.point: goals.closeness(one.estimates)[0] for one in fresh if one.jobs}

    def _shrink(self, room: Callable[[], int]) -> None:
        """A point found far away usually carries changes that it does not need."""
        while (met := self._met()) and room() > 0:
            untried = [point for point in self.space.smaller_neighbours(met[0].point) if point not in self.tried]
            if not untried:
                return
            self._try(untried[: min(_BATCH, room())])

    def _settle_close_calls(self) -> None:
        """Those whose values meet the targets, though not surely, and that would be a smaller change than the best."""
        best = min((met.distance for met in self._met()), default=math.inf)
        close = [
            one
            for one in self.ranking()
            if one.status == "undecided" and not one.miss and one.games == self.games and one.distance < best
        ]
        close.sort(key=lambda one: one.distance)
        self.look(close[:_MAX_CLOSE_CALLS], self._more_games)

    def _try(self, points: Sequence[Point]) -> None:
        """Plays more and more games, each time only for the candidates that are still undecided.

        Bans take most of the games, so they wait until the other targets are seen to be within reach.
        """
        fresh, others = self.enter(points), self.goals.without_bans()
        if staged := bool(others.each and self.goals.bans):
            for games in self._rungs:
                unsure = [one for one in fresh if not one.games or others.status(one.strict) == "undecided"]
                self.look(unsure, games, bans=False)
            fresh = [one for one in fresh if not others.closeness(one.estimates)[0]]
        for games in self._rungs:
            self.look([one for one in fresh if one.status == "undecided"], games, metrics=not staged)

    def enter(self, points: Sequence[Point]) -> list[Candidate]:
        """Those that are new and can be played."""
        fresh = {point: self._candidate(point) for point in points if point not in self.tried}
        self.tried |= fresh
        return [candidate for candidate in fresh.values() if candidate.jobs]

    def _candidate(self, point: Point) -> Candidate:
        try:
            jobs = [make_job(rules, games=self.games, seed=self.seed) for rules in self.space.scenarios(point)]
            return Candidate(point, self.space.distance(point), list(map(self._seated, jobs)))
        except InputError:
            return Candidate(point, self.space.distance(point), [], "unplayable")

    def look(self, candidates: Sequence[Candidate], games: int, *, metrics: bool = True, bans: bool = True) -> None:
        """What is not measured again stays as it was."""
        label = f"{self._label}: {len(self.tried)} candidates so far"
        level = LEVEL if games >= self.games else _EARLY_LEVEL
        steps = [(self.gauge.metrics, self.goals.plain_games(games))] * metrics + [(self.gauge.bans, games)] * bans
        for measure, count in steps:
            readings = iter(
                measure([replace(job, games=count) for one in candidates for job in one.jobs], level, label)
            )
            for one in candidates:
                one.readings = [earlier.with_more(next(readings)) for earlier in one.readings]
        for one in candidates:
            one.games, one.status = max(one.games, games), self.goals.status(one.strict)
            one.miss, tightness = self.goals.closeness(one.estimates)
            one.room = -tightness

    def confirm(self, candidate: Candidate) -> Confirmation:
        """Each try has a seed of its own and half the last one's room for luck, so that trying again gains little."""
        earlier = len(self.confirmations)
        seed, level = (self.seed + 1 + earlier) % (MAX_SEED + 1), 1 - (1 - LEVEL) / 2**earlier
        again = any(before.candidate is candidate for before in self.confirmations)
        games = self._more_games if again else max(self.games, candidate.games)
        jobs = [replace(job, seed=seed, games=games) for job in candidate.jobs]
        usual, strict = zip(*self.gauge.read(jobs, level, "Confirming on fresh seeds"), strict=True)
        status = self.goals.status(strict)
        self.confirmations.append(Confirmation(candidate, seed, games, status == "met", list(usual)))
        second_chance = status == "undecided" and games < self._more_games and earlier + 1 < _MAX_CONFIRMATIONS
        if candidate.status == "met" and status != "met" and not second_chance:
            candidate.status = "unconfirmed"
        return self.confirmations[-1]
