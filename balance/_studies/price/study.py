"""Each item banned at today's cost, the worth of gold, and the search for break-even costs."""

import math
import numbers
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Unpack

from balance._errors import InputError
from balance._game.bots.scripts.resolve import BotNames
from balance._game.job import make_job
from balance._game.scenario import Scenario, ScenarioLike, with_overrides
from balance._metrics.agreement import Scale
from balance._metrics.intervals import Estimate
from balance._metrics.measure import Measured
from balance._results.result import Result
from balance._runner.session import Session
from balance._studies.bans import PREFIX
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.metric_choice import uses_metric
from balance._studies.opinion.panel import Panel, opinions
from balance._studies.price.findings import findings
from balance._studies.price.gold import in_gold, worth_of_gold
from balance._studies.price.items import priced_items
from balance._studies.price.peers import flag, peer_effects
from balance._studies.price.scans import ban_each, break_even, scan_costs

if TYPE_CHECKING:
    import pandas as pd

_EXPERT_GAMES, _MOST_EXPERT_GAMES = 64_000, 24_000  # in all, and for one ban
_OTHER_JOBS = 3  # beside the bans: one without any, and two for the worth of gold
_SCAN_SHARE = 0.3  # with slow bots, the search for break-even costs gets this many games for each of the rest


class Price(Study):
    """Measure, for each of `items` (by default all), the win rate that one player loses when banned from it.

    `summary["prices"]` holds that, its worth in gold, and the lowest cost at which the ban loses less than `tolerance`.
    `games` is what a ban gets, and no other cost gets more. Of mixed bots, the first is the one banned.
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
        second_opinion: bool | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots, None, second_opinion)
        rules = call.load(scenario, players)
        self.name, self.items = rules.name, priced_items(rules, items)
        self.jobs = call.paced([make_job(rules)], (len(self.items) + _OTHER_JOBS) * (1 + _SCAN_SHARE))
        if not isinstance(tolerance, numbers.Real) or not 0 < float(tolerance) < 0.5:
            raise InputError(
                f"--tolerance is {tolerance!r}; give a win rate between 0 and 0.5, as in 0.005 for half a point."
            )
        self.tolerance: float = float(tolerance)
        self.arguments = ["--tolerance", str(tolerance)]
        self.arguments += [word for item in self.items for word in ("--items", item.name)] * (items is not None)

    def rule_sets(self) -> list[Scenario]:
        rules = self.jobs[0].scenario
        ends = (
            (item, cost) for item in self.items for costs in [item.costs_to_try()] for cost in costs[:1] + costs[-1:]
        )
        return [rules, *(with_overrides(rules, item.priced_at(cost)) for item, cost in ends)]

    def play(self, session: Session) -> Result:
        (job,), tolerance, names = self.jobs, self.tolerance, [item.name for item in self.items]
        unbanned = Measured(job, *session.play([job], "Games without a ban"))
        bans = ban_each(session, job, self.items, tolerance)
        gold, is_paced = worth_of_gold(session, job), job.games != job.scenario.run.games
        budget = _SCAN_SHARE * (len(names) + _OTHER_JOBS) * job.games if is_paced else math.inf
        scans = scan_costs(session, job, bans, self.items, tolerance, budget)
        effects = {name: bans[name].effect for name in names}
        used = {name: unbanned.estimate(uses_metric(job.scenario, name)) for name in names}
        peers, prices = peer_effects(self.items, effects), {}
        for item, name in zip(self.items, names, strict=True):
            prices[name] = {
                "cost": item.cost,
                "unit": item.unit,
                "key": item.key,
                "used": used[name],
                "ban_effect": effects[name],
                "gold": in_gold(effects[name], gold),
                "break_even": break_even(item, scans[name], effects[name], tolerance),
                "scan": [{"cost": one.cost, "games": one.games, **one.effect._asdict()} for one in scans[name]],
                "flag": flag(used[name], effects[name], peers[name], 1 / len(job.bots), tolerance)
                if item.unit
                else None,
                "group": item.group,
                "peer_effect": peers[name],
                "games": bans[name].games,
            }
        own = {
            "unfinished": job.games - unbanned.tally.finished,
            "tolerance": tolerance,
            "gold": gold,
            "prices": prices,
        }
        if panel := self.experts.panel(self.jobs, min(_EXPERT_GAMES // (len(names) + 1), _MOST_EXPERT_GAMES)):
            own["second_opinion"] = self._ask(panel, effects, used)
        summary = self.summary(job, own)
        found = findings(summary, self.items, job.scenario)
        return Result(scenario=job.scenario, summary=summary, tables=_tables(prices), _findings=found)

    def _ask(self, panel: Panel, effects: Mapping[str, Estimate], used: Mapping[str, Estimate]) -> Any:
        (job,) = self.jobs
        counts = {name: uses_metric(job.scenario, name) for name in used}
        heard = panel.hear(job, [*counts.values(), *(PREFIX + name for name in effects)])
        uses = opinions(job, {counts[name]: estimate for name, estimate in used.items()}, heard)
        return panel.summary(
            prices={name: heard[PREFIX + name].on(effect, Scale(self.tolerance)) for name, effect in effects.items()},
            used={name: uses[metric] for name, metric in counts.items()},
        )


price = as_function(Price)


def _tables(prices: Mapping[str, Mapping[str, Any]]) -> "dict[str, pd.DataFrame]":
    import pandas as pd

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
