"""One result from those of each player count."""

from collections.abc import Mapping

from balance._results.result import Result
from balance._studies.by_players.findings import findings
from balance._studies.by_players.summary import figures
from balance._studies.driver import Study
from balance._studies.metric_choice import HEADLINE, described, job_metrics
from balance._studies.naming import Names

_ALWAYS = (*HEADLINE, "rounds.mean", "win_rate.seat.1", "shortage.rate")


def combine_counts(study: Study, parts: Mapping[str, Result]) -> Result:
    """The largest count speaks for the rules, since its lists by seat serve every other."""
    import pandas as pd

    counts = {result.summary["players"]: result for result in parts.values()}
    last, jobs = list(counts.values())[-1], list(study.parts.values())[-1]
    arguments, goal = ["--players", ",".join(map(str, counts))], study.call.goal
    arguments += ["--precision", str(goal.half_width), "--max-games", str(goal.max_games)] if goal else []
    own = {
        "players": list(counts),
        **{key: sum(result.summary[key] for result in parts.values()) for key in ("games", "unfinished")},
        "changes": [change for change in last.summary["changes"] if change["key"] != "game.players"],
        "by_players": {count: result.summary for count, result in counts.items()},
    }
    met = all(result.summary.get("precision", {}).get("met") for result in parts.values())
    summary = study.summary(jobs[0], own, *arguments, met=met)
    found = findings(counts, Names([job.scenario for job in jobs], summary["bots"]))
    if notices := [notice for result in parts.values() for notice in result.summary.get("notices", ())]:
        summary["notices"] = list(dict.fromkeys(notices))
    catalogue = job_metrics(jobs[-1]) | job_metrics(jobs[0])
    names = dict.fromkeys([*_ALWAYS, *(finding.metric for finding in found if finding.metric)])
    rows = [
        {"players": count, "metric": name, **numbers}
        for count, result in counts.items()
        for name, numbers in figures(result.summary).items()
    ]
    return Result(
        scenario=jobs[0].scenario,
        summary=summary,
        tables={"by_players": pd.DataFrame(rows)},
        _findings=found,
        _files=last._files,
        _featured={name: described(catalogue[name]) for name in names if name in catalogue},
        _parts=parts,
    )
