"""Fitting a bot's weights and likes to a field of rivals, with CMA-ES."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from balance._errors import InputError
from balance._game.bots.engines import ENGINES
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.vocabulary import ACTIONS, MAX_LIKING, WEIGHTS
from balance._game.job import Job
from balance._game.kernel.labels import item_indices
from balance._game.scenario import Scenario
from balance._game.tally import Tally
from balance._limits import MAX_NAME_LENGTH, MAX_SEED
from balance._metrics.intervals import Array
from balance._metrics.measure import LEVEL
from balance._metrics.student import t_quantile
from balance._runner.session import Session

_SUFFIX = "-trained"
_STEPS_PER_RANGE = 10  # a weight's first steps, against its whole range
_LIKING_STEP = 1.5  # in gold
_WEIGHT_LEAPS, _LIKING_LEAPS = (0.2, 0.5, 0.8), (-6.0, 0.0, 4.0, 10.0)  # places in a weight's range, and gold
# Each stage searches afresh, within three steps of the best point so far. The steps shrink from stage to stage.
_REACH = 3.0
_FIRST_STAGE, _LAST_STAGE = 1.0, 0.3
_MAX_STAGES, _GENERATIONS_PER_STAGE = 6, 8
_SCAN_SHARES = (0.07, 0.035, 0.025)  # of the budget, in each of two scans: all leaps, the best few, and those combined
_SCAN_KEEPS, _LEAST_SCAN_GAMES = 12, 15
_PLAY_OFF_SHARE = 0.06
_SEARCH_SHARE = 1 - 2 * sum(_SCAN_SHARES) - _PLAY_OFF_SHARE
_HOPELESS = 0.1  # of a fair win rate: below it, wins alone are too few to rank candidates by
_CUBES_WEIGHT = 0.25


class Generation(NamedTuple):
    games: int  # played so far
    win_rate: float  # the mean of its candidates, who all carry the noise of exploration
    low: float  # of that mean, from the spread between the candidates
    high: float


class _Plan(NamedTuple):
    stages: int
    generations: int  # in each stage
    population: int
    games: int  # for each candidate


@dataclass(frozen=True)
class _Space:
    """A bot as a vector: every weight, then a liking for each token and building."""

    bot: Bot
    items: Sequence[str]

    def start(self) -> Array:
        weights = [self.bot.weights.get(name, weight.default) for name, weight in WEIGHTS.items()]
        return np.array(weights + [self.bot.likes.get(item, 0.0) for item in self.items], dtype=float)

    def steps(self) -> Array:
        weights = [(weight.high - weight.low) / _STEPS_PER_RANGE for weight in WEIGHTS.values()]
        return np.array(weights + [_LIKING_STEP] * len(self.items))

    def leaps(self, point: Array) -> list[tuple[int, float]]:
        """For each axis, values that are far from the point's."""
        values = [[w.low + place * (w.high - w.low) for place in _WEIGHT_LEAPS] for w in WEIGHTS.values()]
        values += [[max(liking, 0) + gold for gold in _LIKING_LEAPS] for liking in point[len(WEIGHTS) :]]
        steps = self.steps()
        return [(axis, v) for axis, row in enumerate(values) for v in row if abs(v - point[axis]) > steps[axis]]

    def clip(self, point: Array) -> Array:
        ranges = [(weight.low, weight.high) for weight in WEIGHTS.values()]
        low, high = np.transpose(ranges + [(-MAX_LIKING, MAX_LIKING)] * len(self.items))
        clipped: Array = np.clip(point.round(3), low, high)
        return clipped

    def bot_at(self, point: Array) -> Bot:
        values = self.clip(point).tolist()
        likes = {**self.bot.likes, **dict(zip(self.items, values[len(WEIGHTS) :], strict=True))}
        return replace(self.bot, weights=dict(zip(WEIGHTS, values, strict=False)), likes=likes)


def trained_name(bot: Bot) -> str:
    """It is the stem of the script's file too, so it holds nothing that a file system refuses."""
    stem = "".join("-" if letter in '<>:"/\\|?*,' else letter for letter in bot.name).strip(". ")
    return stem.encode()[: MAX_NAME_LENGTH - len(_SUFFIX)].decode(errors="ignore") + _SUFFIX


def require_trainable(bot: Bot) -> None:
    if not (bot.takes("weights") or bot.takes("networks")):
        noun = ENGINES[bot.engine].noun
        raise InputError(f"--bot: {bot.name} is {noun}, with no weights to train. Use balanced or expert.")


def fit(session: Session, scenario: Scenario, bot: Bot, field: Sequence[Bot], *, seed: int, games: int) -> Bot:
    """The bot, named NAME-trained, after about `games` games in all against `field`, the other players' bots.

    It trains on a seed derived from `seed`, so games played with `seed` itself are fresh. Bans and priorities stay.
    """
    return fit_with_history(session, scenario, bot, field, seed=seed, games=games)[0]


def fit_with_history(
    session: Session, scenario: Scenario, bot: Bot, field: Sequence[Bot], *, seed: int, games: int
) -> tuple[Bot, list[Generation]]:
    require_trainable(bot)
    # Counters go by name, and a rival may be an earlier result of training.
    rivals = tuple(replace(rival, name=f"rival {rival.name}") for rival in field)
    space = _Space(replace(bot, name="pupil"), [item for item in item_indices(scenario) if item not in ACTIONS])
    seeds = np.random.SeedSequence(seed).generate_state(1 + _MAX_STAGES, np.uint64)
    arena = _Arena(session, Job(scenario, rivals, 0, int(seeds[0]) & MAX_SEED), space, f"Training {bot.name}")
    plan, path = _plan(games), [space.start()]
    for stage, scale in enumerate(np.geomspace(_FIRST_STAGE, _LAST_STAGE, plan.stages)):
        # Again halfway, since what a weak bot cannot use may pay for a stronger one.
        centre = _scan(arena, games, path[-1]) if stage in (0, plan.stages // 2) else path[-1]
        path.append(_stage(arena, plan, centre, scale * space.steps(), int(seeds[1 + stage]) % 2**32))
    # A small budget can lead astray, so the start and a half step stay in the running.
    finalists = [path[0], (path[0] + path[-1]) / 2, (path[-2] + path[-1]) / 2, path[-1]]
    scores, _ = arena.play(finalists, max(int(games * _PLAY_OFF_SHARE) // len(finalists), 1), "play-off")
    return replace(space.bot_at(finalists[int(scores.argmax())]), name=trained_name(bot)), arena.history


def _plan(games: int) -> _Plan:
    """Candidates grow with the root of the budget: each costs the optimiser and the runner some milliseconds."""
    candidates = 0.6 * math.sqrt(games)
    population = 24 if candidates >= 500 else 16 if candidates >= 100 else 8
    generations = min(max(int(candidates / population), 1), _MAX_STAGES * _GENERATIONS_PER_STAGE)
    stages = min(max(generations // 5, 1), _MAX_STAGES)
    each = int(games * _SEARCH_SHARE) // (generations // stages * stages * population)
    return _Plan(stages, generations // stages, population, max(each, 1))


class _Arena:
    """Plays candidates against the field: all of one call on the same games, and each call on new ones."""

    def __init__(self, session: Session, field_job: Job, space: _Space, label: str) -> None:
        self.session, self.job, self.space, self.label = session, field_job, space, label
        self.history: list[Generation] = []
        self.played = 0

    def play(self, points: Sequence[Array], games: int, step: str) -> tuple[Array, Array]:
        """Each point's score, and its wins per game."""
        self.job = self.job.then(games)
        jobs = [replace(self.job, bots=(self.space.bot_at(point), *self.job.bots)) for point in points]
        wins, cubes = np.transpose(self.session.measure(jobs, _wins_and_cubes, f"{self.label}: {step}"))
        self.played += games * len(points)
        hopeless = wins.mean() < _HOPELESS / self.job.scenario.game.players
        return wins + hopeless * _CUBES_WEIGHT * cubes, wins


def _scan(arena: _Arena, games: int, centre: Array) -> Array:
    """Try one far leap at a time, and combine the best.

    A bot that shuns something never tries it after a small step, so CMA-ES alone would find no slope towards it.
    """
    leaps = arena.space.leaps(centre)
    if games * _SCAN_SHARES[0] < _LEAST_SCAN_GAMES * len(leaps):
        return centre

    def moved(chosen: Sequence[tuple[int, float]]) -> Array:
        point = centre.copy()
        for axis, value in reversed(chosen):  # of two leaps on one axis, the better counts
            point[axis] = value
        return point

    def best_first(points: Sequence[Array], step: int) -> Array:
        each = int(games * _SCAN_SHARES[step]) // len(points)
        return np.argsort(-arena.play(points, each, "trying far-off values")[0], kind="stable")

    for step in (0, 1):
        leaps = [leaps[at] for at in best_first([moved([leap]) for leap in leaps], step)[:_SCAN_KEEPS]]
    combined = [moved(leaps[:count]) for count in range(_SCAN_KEEPS // 2 + 1)]
    best: Array = combined[best_first(combined, 2)[0]]
    return best


def _stage(arena: _Arena, plan: _Plan, centre: Array, steps: Array, seed: int) -> Array:
    """Returns the mean of the later generations' elites, which is far steadier than any one candidate."""
    from balance._studies.train.optimiser import optimiser

    search = optimiser(len(centre), _REACH, plan.population, seed)
    elites = plan.population // 2
    by_rank = np.log(elites + 0.5) - np.log(np.arange(1, elites + 1))  # as CMA-ES weighs them
    means = []
    for _ in range(plan.generations):
        draws = np.array([search.ask() for _ in range(plan.population)])
        points = centre + steps * draws
        step = f"generation {len(arena.history) + 1} of {plan.stages * plan.generations}"
        scores, wins = arena.play(list(points), plan.games, step)
        mean, reach = float(wins.mean()), t_quantile(LEVEL, len(wins) - 1) * wins.std(ddof=1) / math.sqrt(len(wins))
        arena.history.append(Generation(arena.played, mean, max(mean - reach, 0.0), min(mean + reach, 1.0)))
        search.tell(list(zip(draws, -scores, strict=True)))
        means.append(np.average(points[np.argsort(-scores, kind="stable")[:elites]], axis=0, weights=by_rank))
    return arena.space.clip(np.mean(means[-max(plan.generations // 3, 1) :], axis=0))


def _wins_and_cubes(job: Job, tally: Tally) -> list[float]:
    """The first bot's wins per game, so that stalling earns nothing, and its share of all the cubes built."""
    scenario = job.scenario
    cubes_of = {kind: float(len(tile.cube_rows)) for kind, tile in scenario.buildings.items()}
    cubes_of |= {"church": 1.0, "wall": scenario.walls.stack.count("tower") / max(len(scenario.walls.stack), 1)}
    uses = tally.total("uses")
    built = np.sum([uses[:, at] * cubes_of.get(item, 0.0) for item, at in item_indices(scenario).items()], axis=0)
    return [float(tally.total("role_wins")[0] / tally.games), float(built[0] / max(built.sum(), 1))]
