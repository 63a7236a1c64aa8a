"""Which metrics a study covers, and which of them it puts first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from balance._game.job import Job
from balance._game.scenario import Change, Scenario, parse_key
from balance._metrics.catalogue import metrics_of, require_metrics, targets_of
from balance._metrics.declaration import Metric
from balance._results.result import About

HEADLINE = ("turns.mean", "seat_gap", "unfinished.rate")
_USAGE = ("built.", "permits.placed.", "used.")


def job_metrics(job: Job) -> dict[str, Metric]:
    return metrics_of(job.scenario, [bot.name for bot in job.bots])


def job_targets(job: Job) -> dict[str, Metric]:
    return targets_of(job.scenario, [bot.name for bot in job.bots])


def asked_metrics(names: str | Iterable[str], jobs: Iterable[Job]) -> list[str]:
    """The names after --metric, each of which some job must have. One string may hold several, parted by commas."""
    typed = [names] if isinstance(names, str) else list(map(str, names))
    known = dict.fromkeys(name for job in jobs for name in job_metrics(job)) if typed else {}
    asked = [name.strip() for text in typed for name in ([text] if text in known else text.split(","))]
    require_metrics(asked, known, "--metric")
    return list(dict.fromkeys(asked))


def counting_enough(jobs: Sequence[Job], asked: Sequence[str]) -> list[Job]:
    """For a study of the main metrics, those asked for and the targets. Few need the counters by round."""
    names = {*asked, *(name for job in jobs for name in job.scenario.targets)}
    by_round = names and any(
        metric.family.is_by_round for job in jobs for name, metric in job_metrics(job).items() if name in names
    )
    return [replace(job, brief=not by_round) for job in jobs]


def metric_arguments(names: Iterable[str]) -> list[str]:
    return [word for name in names for word in ("--metric", name)]


def is_usage(name: str) -> bool:
    """Whether the metric counts a choice that players make, which says more than the card flows that follow from it."""
    return name.startswith(_USAGE)


def uses_metric(scenario: Scenario, item: str) -> str:
    """The metric that counts an item's uses; for a power, the share of turns in which it is held."""
    if item in scenario.buildings or item in ("wall", "church"):
        return f"built.{item}"
    kind, _, which = item.partition(".")
    return {"permit": f"permits.placed.{which}", "power": f"powers.held.{which}"}.get(kind, f"used.{item}")


def usage_behind(changed: Iterable[Change]) -> set[str]:
    """The names that count uses of whatever these rules price or describe. Not all need be metrics."""
    names = set()
    for change in changed:
        match parse_key(change.key):
            case ("buildings", kind, *_):
                names.add(f"built.{kind}")
            case ("permits", _, token):
                names.add(f"permits.placed.{token}")
            case ("influence" | "actions", str(action)):
                names.add(f"used.{action.removesuffix('_sets')}")
            case ("church" | "walls" as section, *_):
                names.add(f"built.{str(section).removesuffix('s')}")
    return names


def described(metric: Metric) -> About:
    return About(metric.unit, metric.meaning + " (a correlation)" * metric.family.correlation)
