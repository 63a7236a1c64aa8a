"""The experts' view of a check's targets and main figures. It is told, and gates nothing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from balance._game.job import Job
from balance._metrics.intervals import Estimate
from balance._results.result import Finding
from balance._results.text import figure, say, target_text
from balance._studies.check.findings import plot_of
from balance._studies.check.overview import unit_of
from balance._studies.check.summary import Row, case_label
from balance._studies.opinion.panel import Panel, opinions
from balance._studies.opinion.wording import on_sides, side_of, weighed

EXPERT_GAMES = 6_000  # for each case
_MOST_TARGETS = 6


def ask_experts(panel: Panel, jobs: Sequence[Job], figures: Sequence[Mapping[str, Estimate]]) -> Any:
    cases = [
        {
            "scenario": job.scenario.name,
            "players": len(job.bots),
            "metrics": opinions(job, fast, panel.hear(job, list(fast))),
        }
        for job, fast in zip(jobs, figures, strict=True)
    ]
    return panel.summary(metrics=cases[0]["metrics"], cases=cases)


def target_findings(summary: Row) -> list[Finding]:
    found = list(_on_targets(summary)) if "second_opinion" in summary else []
    return sorted(found, key=lambda finding: finding.agreement != "disputed")[:_MOST_TARGETS]


def _on_targets(summary: Row) -> Iterator[Finding]:
    cases = {(case["scenario"], case["players"]): case["metrics"] for case in summary["second_opinion"]["cases"]}
    for row in (
        row for row in summary["results"] if row["kind"] == "target" and (row["min"], row["max"]) != (None, None)
    ):
        now, label = figure(row, unit_of(row)), f"{case_label(row['scenario'], row['players'])}: " * (len(cases) > 1)
        subject = f"{label}{row['label']} (target: {target_text(row['min'], row['max'], unit_of(row))})"
        finding = Finding(say(f"{subject}: ", now, "."), plot_of(summary, row), row["metric"], now)
        if opinion := cases[row["scenario"], row["players"]].get(row["metric"]):
            opinion = on_sides(opinion, *(side_of(one, row["min"], row["max"]) for one in (row, opinion)))
        yield weighed(finding, opinion, subject)
