"""Training an expert: a longer practice, with a test against its rivals at each stage."""

from dataclasses import replace

from balance._game.bots.scripts.bot import Bot
from balance._game.job import Job
from balance._game.practice import stages_of_practice
from balance._game.tally import Tally
from balance._metrics.intervals import normal_quantile, wilson
from balance._metrics.measure import LEVEL
from balance._runner.session import Session
from balance._studies.train.fitting import Generation, trained_name

DEFAULT_PRACTICE = 100_000  # games, for all its networks together
CONFIRMING_GAMES = 4_800
_STAGES = 6


def practise_with_history(session: Session, job: Job, games: int, threads: int | None) -> tuple[Bot, list[Generation]]:
    """The job's first bot, named NAME-trained, after about `games` games against itself."""
    start, *field = job.bots
    before = start.own_networks()
    each = max(games // len(before.weights), 1)
    stages = [before, *stages_of_practice(before, [job.scenario], each, min(_STAGES, each), threads, session.tell)]
    trained = replace(start, name=trained_name(start), number=0, networks_file=stages[-1].file_name)
    tests = job.then(max(job.games // 2, 1))  # other games than those that confirm the gain
    jobs = [replace(tests, bots=(replace(trained, networks=stage), *field)) for stage in stages]
    rates = session.measure(jobs, _win_rate, "Testing each stage")
    played = [each * step // (len(stages) - 1) * len(before.weights) for step in range(len(stages))]
    history = [Generation(games, *rate) for games, rate in zip(played, rates, strict=True)]
    return replace(trained, networks=stages[-1]), history


def _win_rate(job: Job, tally: Tally) -> list[float]:
    return list(wilson(int(tally.total("role_wins")[0]) / tally.games, tally.games, normal_quantile(LEVEL)))
