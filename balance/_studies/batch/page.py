"""The page of a batch: its scenarios side by side."""

from collections.abc import Sequence

from balance._report import charts
from balance._report.page import Plot, Section, TableView
from balance._results.result import Result
from balance._results.text import Key, Words, say
from balance._studies.batch.overview import link, side_by_side
from balance._studies.batch.summary import HEADLINES, Part, Summary
from balance._studies.naming import Names, names_of, rules_behind, rules_text
from balance._studies.opinion.wording import opinion_section, span
from balance._studies.played import line_up


def sections(result: Result[Summary]) -> list[Section]:
    runs, names = result.summary["scenarios"], names_of(result)
    setups: list[list[Words]] = [
        [link(run), rules_text(rules_behind(run["changes"])), str(run["players"]), line_up(run["bots"])] for run in runs
    ]
    plotted = [metric for metric in HEADLINES if runs[1:] and any(run["metrics"][metric]["value"] for run in runs)]
    return [
        Section(
            "The main figures",
            "Each scenario was played on its own. To judge a small difference between two, use `balance compare`.",
            [_plot(runs, names, metric) for metric in plotted],
            [side_by_side(result, HEADLINES)],
        ),
        Section(
            "The scenarios",
            "Each name opens that scenario's own page, which is in a folder beside this one.",
            tables=[TableView("", ["Scenario", "Rules", "Players", "Bots"], setups)],
        ),
        *([opinion_section()] if any("second_opinion" in run for run in runs) else ()),
    ]


def _plot(runs: Sequence[Part], names: Names, metric: str) -> Plot:
    fair = {1 / run["players"] for run in runs} if metric.startswith("win_rate.") else set()
    rows = charts.simple_rows(
        {run["label"]: run["metrics"][metric] for run in runs},
        [span(run["second_opinion"]["metrics"][metric]) if "second_opinion" in run else None for run in runs],
    )
    look = {"reference": charts.Reference(min(fair), "fair") if len(fair) == 1 else None, "bars": not fair}
    caption = say("By scenario.", Key(metric))
    return charts.row_plot(metric, names.label(metric), caption, rows, names.unit(metric), names.axis(metric), **look)
