"""Each item banned at today's cost, the worth of gold, and the search for break-even costs."""

import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import Job, make_job
from balance._game.kernel.labels import item_indices
from balance._game.scenario import ScenarioLike
from balance._game.tally import Tally
from balance._metrics.intervals import Estimate, Ratio
from balance._metrics.measure import LEVEL
from balance._results.result import Result
from balance._runner.session import Session
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.price.bans import (
    Ban,
    Probe,
    fair_share,
    in_gold,
    scan_costs,
    singled_out,
    subject_wins,
    worth_of_gold,
)
from balance._studies.price.findings import findings, flag
from balance._studies.price.items import Item, priced_items

NONE_IN_RANGE = "none in range"


class Price(Study):
    """Measure, for each of `items` (by default all), the win rate that one player loses when banned from it.

    `summary["prices"]` holds that, its worth in gold, and the lowest cost at which the ban loses less than `tolerance`.
    `games` is the most that any one measurement gets. Of mixed bots, the first is the one banned.
    """

    command = "price"

    def __init__(
        self,
        scenario: ScenarioLike,
        *,
        items: str | Iterable[str] | None = None,
        tolerance: float = 0.005,
        players: int | None = None,
        bots: BotNames | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots)
        rules = call.load(scenario, players)
        self.name, self.jobs, self.items = rules.name, [make_job(rules)], priced_items(rules, items)
        if not isinstance(tolerance, numbers.Real) or not 0 < float(tolerance) < 0.5:
            raise InputError(
                f"--tolerance is {tolerance!r}; give a win rate between 0 and 0.5, as in 0.005 for half a point."
            )
        self.tolerance: float = float(tolerance)
        self.arguments = ["--tolerance", str(tolerance)]
        self.arguments += [word for item in self.items for word in ("--items", item.name)] * (items is not None)

    def play(self, session: Session) -> Result:
        (job,), tolerance, prices = self.jobs, self.tolerance, {}
        unbanned, bans = _ban_each(session, job, self.items)
        gold = worth_of_gold(session, job)
        scans = scan_costs(session, job, bans, self.items, tolerance)
        for item in self.items:
            uses = unbanned.groups["uses"][:, :, item_indices(job.scenario)[item.name]].sum(axis=1)
            used, effect = Ratio(uses, unbanned.groups["games"]).mean(LEVEL), bans[item.name].effect()
            prices[item.name] = _entry(item, used, effect, gold, scans[item.name])
            prices[item.name]["flag"] = flag(used, effect, 1 / len(job.bots), tolerance)
        own = {"unfinished": job.games - unbanned.finished, "tolerance": tolerance, "gold": gold, "prices": prices}
        summary = self.summary(job, own)
        return Result(scenario=job.scenario, summary=summary, tables=_tables(prices), _findings=findings(summary))


price = as_function(Price)


def _ban_each(session: Session, job: Job, items: Sequence[Item]) -> tuple[Tally, dict[str, Ban]]:
    """The games without a ban, and each ban under today's costs."""
    (unbanned,) = session.play([singled_out(job, None)], "Games without a ban")
    twin = np.array(subject_wins(job, unbanned))
    wins = session.measure([singled_out(job, item) for item in items], subject_wins, "Banning each item")
    return unbanned, {
        item.name: Ban(np.array(won), twin, fair_share(job)) for item, won in zip(items, wins, strict=True)
    }


def _entry(item: Item, used: Estimate, effect: Estimate, gold: Estimate, probes: Sequence[Probe]) -> dict[str, Any]:
    return {
        "cost": item.cost,
        "unit": item.unit,
        "key": item.key,
        "used": used,
        "ban_effect": effect,
        "gold": in_gold(effect, gold),
        "break_even": probes[-1].cost if probes[-1].under else NONE_IN_RANGE,
        "scan": [{"cost": probe.cost, "games": probe.games, **probe.effect._asdict()} for probe in probes],
    }


def _tables(prices: Mapping[str, Mapping[str, Any]]) -> dict[str, pd.DataFrame]:
    def cells(entry: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
        for column, value in entry.items():
            if isinstance(value, Estimate):
                yield from zip((column, f"{column}_low", f"{column}_high"), value, strict=True)
            elif column != "scan":
                yield column, value

    return {
        "prices": pd.DataFrame({"item": name, **dict(cells(entry))} for name, entry in prices.items()),
        "costs_tried": pd.DataFrame({"item": name} | row for name, entry in prices.items() for row in entry["scan"]),
    }
