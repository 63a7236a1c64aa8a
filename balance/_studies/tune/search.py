"""The search for the smallest change that meets the targets, and its confirmation on fresh seeds."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from balance._errors import InputError
from balance._game.job import Job, make_job
from balance._limits import MAX_GAMES, MAX_SEED
from balance._metrics.measure import LEVEL
from balance._runner.session import Session
from balance._studies.tune.goals import UNMEASURED_MISS, Estimates, Goals, Status
from balance._studies.tune.optimising import quiet_optuna
from balance._studies.tune.space import Point, Space

# Spelled out, since Optuna's defaults differ between the allowed releases.
_TPE: dict[str, Any] = {"multivariate": True, "constant_liar": True, "group": False, "n_ei_candidates": 24}
_BATCH = 8
_EARLY_LEVEL = 0.999  # a look at part of the games rarely drops a candidate that is good
_EARLY_SHARES, _FEWEST_GAMES = (64, 16, 4), 300
_NEAR_MISSES = (64, 32, 16, 6)  # played again at each of those sizes, if nothing meets the targets
_ENOUGH_MET, _MORE_FOR_RUNNERS_UP = 4, 24
_NEAREST_SHARE, _OPTUNA_SHARE = 0.5, 0.25  # of the trials, on a grid too large to try whole
_MAX_CONFIRMATIONS = 5
_CLOSE_CALL_FACTOR, _MAX_CLOSE_CALLS = 4, 4  # a few candidates that are too close to call get that many times the games
# With slow bots: the candidates kept for each share of the games. With the rest, that is RACE_COST candidates' games.
_RACE, RACE_COST = ((32, 16), (12, 4), (4, 1)), 12


@dataclass
class Candidate:
    point: Point
    jobs: list[Job]  # one for each player count
    status: Status = "undecided"
    games: int = 0
    estimates: list[Estimates] = field(default_factory=list)
    miss: float = math.inf  # how far the values lie outside their targets
    room: float = -math.inf  # how far the tightest lies inside


class Confirmation(NamedTuple):
    candidate: Candidate
    seed: int
    games: int
    met: bool
    estimates: list[Estimates]  # every main metric, by player count


class Search:
    def __init__(
        self, session: Session, space: Space, goals: Goals, job: Job, trials: int, seated: Callable[[Job], Job]
    ) -> None:
        """`job` gives the games and the seed, and `seated` a candidate's job with its bots ready to play."""
        self.session, self.space, self.goals, self.trials, self._seated = session, space, goals, trials, seated
        self.games, self.seed = job.games, job.seed
        self._rungs = [*(n for share in _EARLY_SHARES if (n := job.games // share) >= _FEWEST_GAMES), job.games]
        self._more_games = min(job.games * _CLOSE_CALL_FACTOR, MAX_GAMES)
        self.tried: dict[Point, Candidate] = {}
        self.confirmations: list[Confirmation] = []

    def run(self) -> Confirmation:
        """The smallest change that fresh games confirm, or else the nearest miss."""
        while len(self.confirmations) < _MAX_CONFIRMATIONS:
            if not self._met():
                self._explore()
                self._settle_close_calls()
            if not self._met():
                break
            if (confirmation := self._confirm(self._met()[0])).met:
                return confirmation
        if self.confirmations:
            latest = {failed.candidate.point: failed for failed in self.confirmations}
            return min(latest.values(), key=lambda failed: self.goals.closeness(failed.estimates))
        # Early looks are too rough to tell which miss is the nearest.
        for games, kept in zip(self._rungs, _NEAR_MISSES[-len(self._rungs) :], strict=True):
            self._look([near for near in self.ranking()[:kept] if 0 < near.games < games], games)
        if nearest := next((near for near in self.ranking() if near.games >= self.games), None):
            return self._confirm(nearest)
        raise InputError("--vary: none of the rule sets tried can be played. Narrow the ranges, or raise --trials.")

    def race(self) -> Confirmation:
        """For slow bots, at a fixed cost: the smallest changes start, and only the most promising get more games."""
        points = itertools.islice(self.space.nearest_first(), min(_RACE[0][0], self.trials))
        self.tried = {point: self._candidate(point) for point in points}
        running = [candidate for candidate in self.tried.values() if candidate.jobs]
        if not running:
            raise InputError("--vary: none of the rule sets tried can be played. Narrow the ranges.")
        for kept, share in _RACE:
            running = running[:kept]
            self._look(running, max(self.games // share, 1))
            running = [one for one in self.ranking() if one.point in {runner.point for runner in running}]
        return self._confirm(running[0])

    def ranking(self) -> list[Candidate]:
        """Those that met the targets, the smallest change first, and then the others, the nearest first."""

        def order(one: Candidate) -> tuple[object, ...]:
            distance = self.space.distance(one.point)
            return (0, distance, -one.room) if one.status == "met" else (1, one.miss, -one.room, distance)

        return sorted(self.tried.values(), key=order)

    def tried_all_smaller(self, point: Point) -> bool:
        settled = {at for at, one in self.tried.items() if one.status != "undecided" or one.games >= self.games}
        untried = next((other for other in self.space.nearest_first() if other not in settled), None)
        return untried is None or self.space.distance(untried) >= self.space.distance(point)

    def _met(self) -> list[Candidate]:
        return [candidate for candidate in self.ranking() if candidate.status == "met"]

    def _explore(self) -> None:
        if self.space.size > self.trials:
            self._nearest_first(int(self.trials * _NEAREST_SHARE))
            if not self._met():
                self._ask_optuna(min(len(self.tried) + int(self.trials * _OPTUNA_SHARE), self.trials))
                self._shrink()
        self._nearest_first(self.trials)

    def _nearest_first(self, limit: int) -> None:
        """Ends once every change smaller than the best has been tried, and a few more for runners-up."""
        points = (point for point in self.space.nearest_first() if point not in self.tried)
        while batch := list(itertools.islice(points, max(min(_BATCH, limit - len(self.tried)), 0))):
            if met := self._met():
                best = self.space.distance(met[0].point)
                larger = sum(self.space.distance(point) > best for point in self.tried)
                if self.space.distance(batch[0]) > best and (len(met) >= _ENOUGH_MET or larger >= _MORE_FOR_RUNNERS_UP):
                    return
            self._try(batch)

    def _ask_optuna(self, limit: int) -> None:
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
            while len(self.tried) < limit and len(study.trials) < 2 * limit:
                trials = [study.ask(box) for _ in range(min(_BATCH, limit - len(self.tried)))]
                points = [tuple(trial.params[key] for key in box) for trial in trials]
                self._try(points)
                for trial, point in zip(trials, points, strict=True):
                    study.tell(trial, self._loss(self.tried[point]))

    def _loss(self, candidate: Candidate) -> float:
        """Below zero if the targets are met, and then lower the smaller the change."""
        if candidate.status == "met":
            return -1 / (1 + float(self.space.distance(candidate.point)))
        return min(candidate.miss, UNMEASURED_MISS)

    def _shrink(self) -> None:
        """A sampler's best point usually carries changes that it does not need."""
        while (met := self._met()) and (left := self.trials - len(self.tried)) > 0:
            untried = [point for point in self.space.smaller_neighbours(met[0].point) if point not in self.tried]
            if not untried:
                return
            self._try(untried[: min(_BATCH, left)])

    def _settle_close_calls(self) -> None:
        """Those whose values meet the targets, though not surely, and that would be a smaller change than the best."""
        distance = self.space.distance
        best = min((distance(met.point) for met in self._met()), default=math.inf)
        close = [
            one
            for one in self.ranking()
            if one.status == "undecided" and not one.miss and one.games == self.games and distance(one.point) < best
        ]
        close.sort(key=lambda one: distance(one.point))
        self._look(close[:_MAX_CLOSE_CALLS], self._more_games)

    def _try(self, points: Sequence[Point]) -> None:
        """Plays more and more games, each time only for the candidates that are still undecided."""
        fresh = {point: self._candidate(point) for point in points if point not in self.tried}
        self.tried |= fresh
        for games in self._rungs:
            self._look([candidate for candidate in fresh.values() if candidate.status == "undecided"], games)

    def _candidate(self, point: Point) -> Candidate:
        try:
            scenarios = self.space.scenarios(point)
            return Candidate(
                point, [self._seated(make_job(rules, games=self.games, seed=self.seed)) for rules in scenarios]
            )
        except InputError:
            return Candidate(point, [], "unplayable")

    def _look(self, candidates: Sequence[Candidate], games: int) -> None:
        if not candidates:
            return
        jobs = [replace(job, games=games) for candidate in candidates for job in candidate.jobs]
        label = f"Tuning: {len(self.tried)} candidates so far"
        level = LEVEL if games >= self.games else _EARLY_LEVEL
        measured = iter(self.goals.measure(self.session, jobs, level, label))
        for candidate in candidates:
            usual, strict = zip(*itertools.islice(measured, len(candidate.jobs)), strict=True)
            candidate.games, candidate.estimates = games, list(usual)
            candidate.miss, tightness = self.goals.closeness(usual)
            candidate.room = -tightness
            candidate.status = self.goals.status(strict)

    def _confirm(self, candidate: Candidate) -> Confirmation:
        """Each try has a seed of its own and half the last one's room for luck, so that trying again gains little."""
        earlier = len(self.confirmations)
        seed, level = (self.seed + 1 + earlier) % (MAX_SEED + 1), 1 - (1 - LEVEL) / 2**earlier
        again = any(before.candidate is candidate for before in self.confirmations)
        games = self._more_games if again else max(self.games, candidate.games)
        jobs = [replace(job, seed=seed, games=games) for job in candidate.jobs]
        measured = self.goals.measure(self.session, jobs, level, "Confirming on fresh seeds", main=True)
        usual, strict = zip(*measured, strict=True)
        status = self.goals.status(strict)
        self.confirmations.append(Confirmation(candidate, seed, games, status == "met", list(usual)))
        second_chance = status == "undecided" and games < self._more_games and earlier + 1 < _MAX_CONFIRMATIONS
        if candidate.status == "met" and status != "met" and not second_chance:
            candidate.status = "unconfirmed"
        return self.confirmations[-1]
