"""Whether the pick meets the targets for the experts too."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from balance._errors import InputError
from balance._game.job import Job
from balance._studies.opinion.panel import Heard, Panel, opinions
from balance._studies.tune.goals import STALLS, Goals, most_stalls
from balance._studies.tune.targets import Bounds

_GAMES, _GAMES_WITH_BANS, _MOST_FOR_A_BAN = 48_000, 180_000, 24_000  # the first two in all


def games_each(goals: Goals, counts: int) -> int:
    """For one rule set, at each of that many player counts. A ban's effect is small, and takes more games to see."""
    jobs = counts * (1 + goals.bans + any(goal.is_relative for goal in goals.each))
    return min(_GAMES_WITH_BANS // jobs, _MOST_FOR_A_BAN) if goals.bans else _GAMES // jobs


def ask_experts(
    panel: Panel, goals: Goals, unchanged: Sequence[Job], jobs: Sequence[Job], found: Mapping[str, Any]
) -> Any:
    """`found` is the summary so far. A target that is relative to today is relative to the experts' own today."""
    fast = list(found["by_players"].values())
    heard = [panel.hear(job, list(figures)) for job, figures in zip(jobs, fast, strict=True)]
    relative = [goal.metric.name for goal in goals.each if goal.is_relative]
    today = [panel.hear(job, relative) for job in unchanged] if relative and found["changed"] else heard
    weighed = [opinions(*given) for given in zip(jobs, fast, heard, strict=True)]
    rows = []
    for goal in (goal for goal in goals.each if goal.metric.name in weighed[goal.table]):
        name, table = goal.metric.name, goal.table
        with suppress(InputError):  # the experts' today is 0, so the fast bots' bound stands
            goal = goal._replace(
                bounds=goal.target.bounds(name, today[table][name].pooled.value if goal.is_relative else 1)
            )
        row = goal.judged([{name: heard[table][name].pooled}] * len(jobs), jobs) | weighed[table][name]._asdict()
        verdict = _verdict(goal.bounds, heard[table][name])
        rows.append(row | {"met": verdict == "met", "verdict": verdict})
    stalls = bool(found["changed"]) and any(
        _stalls_more(panel, *table) for table in zip(unchanged, heard, goals.most_stalls, strict=True)
    )
    met = bool(rows) and all(row["met"] for row in rows) and not stalls
    return panel.summary(metrics=weighed[fast.index(found["metrics"])], targets=rows, stalls=stalls, met=met)


def _stalls_more(panel: Panel, unchanged: Job, pick: Mapping[str, Heard], most: float) -> bool:
    """Than the fast bots may, and than the experts themselves do under today's rules."""
    if STALLS not in pick or not pick[STALLS].pooled.low > most:
        return False
    return pick[STALLS].pooled.low > most_stalls(unchanged, panel.hear(unchanged, [STALLS])[STALLS].pooled)


def _verdict(bounds: Bounds, heard: Heard) -> str:
    """Every network has a say."""
    if bounds.holds(heard.pooled) and all(bounds.excess(one.value) <= 0 for one in heard.each):
        return "met"
    all_miss = bounds.rules_out(heard.pooled) and all(bounds.excess(one.value) > 0 for one in heard.each)
    return "missed" if all_miss else "undecided"
