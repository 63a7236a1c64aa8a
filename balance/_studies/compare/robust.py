"""A comparison repeated with other bots, to tell what the rules do from what one bot does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.resolve import resolve_bots, style_names
from balance._game.job import Job
from balance._metrics.agreement import Scale
from balance._metrics.measure import Measured
from balance._runner.session import Session
from balance._studies.compare.verdicts import Comparison, judge
from balance._studies.train.fitting import fit

RETRAINED = "retrained"
_TRAINING_FACTOR, _MAX_TRAINING_GAMES = 10, 2_000_000  # for each rule set, against the games of one comparison


def with_other_bots(session: Session, a: Job, b: Job, own: Comparison, asked: Sequence[str]) -> dict[str, Comparison]:
    """By line-up: the scenario's own, each style in every seat, and bots retrained for each rule set."""
    repeats = {" + ".join(a.roles): own}

    def repeat(name: str, bots: Sequence[Bot]) -> None:
        jobs = [replace(job, bots=(bot,) * len(job.bots)) for job, bot in zip((a, b), bots, strict=True)]
        first, second = map(Measured, jobs, session.play(jobs, f"Both rule sets with {name} bots"))
        repeats[name + " (shipped)" * (name in repeats)] = judge(first, second, asked)

    for style in style_names():
        (bot,) = resolve_bots(a.scenario.model_copy(update={"bots": {}}), [style])  # a table may have taken its name
        if any(played != bot for played in (*a.bots, *b.bots)):
            repeat(style, (bot, bot))
    repeat(RETRAINED, [_retrained(session, job) for job in (a, b)])
    return repeats


def _retrained(session: Session, job: Job) -> Bot:
    # Look-ahead is far too slow to train, and a random bot has no weights.
    start = next((bot for bot in job.bots if bot.takes("weights") and not bot.effort), Bot("balanced"))
    budget = min(job.games * _TRAINING_FACTOR, _MAX_TRAINING_GAMES)
    trained = fit(session, job.scenario, start, [start] * (len(job.bots) - 1), seed=job.seed, games=budget)
    return replace(trained, name=RETRAINED)


def agreement(repeats: Mapping[str, Comparison]) -> dict[str, str]:
    """A metric "holds" if all line-ups give one verdict and roughly one size, and "depends" if two clearly do not."""
    own, *others = repeats.values()
    agreed = {}
    for name, judged in own.judged.items():
        if "bot" not in judged.metric.family.axes:
            rest, scale = [other.judged[name] for other in others if name in other.judged], Scale(judged.tolerance)
            verdicts = {one.verdict for one in (judged, *rest)}
            if len(verdicts - {"undecided"}) > 1 or any(scale.is_apart(judged.estimate, one.estimate) for one in rest):
                agreed[name] = "depends"
            else:
                alike = all(one.verdict == "same" or scale.is_near(judged.estimate, one.change.value) for one in rest)
                alike &= not any(name in other.unconfirmed for other in others)
                agreed[name] = (
                    "holds" if alike and len(rest) == len(others) and "undecided" not in verdicts else "undecided"
                )
    return agreed
