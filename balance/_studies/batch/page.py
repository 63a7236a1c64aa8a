"""The page of a batch: its scenarios side by side."""

from collections.abc import Sequence

from balance._game.scenario import Change
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.page import Plot, Section, TableView
from balance._results.result import Result
from balance._studies.batch.summary import HEADLINES, Part, Summary, side_by_side
from balance._studies.opinion.wording import span

_MOST_CHANGES = 8


def sections(result: Result[Summary]) -> list[Section]:
    runs = result.summary["scenarios"]
    setups = [[run["label"], _changes(run), ", ".join(dict.fromkeys(run["bots"])), run["folder"]] for run in runs]
    return [
        Section(
            "The main figures",
            "Each interval is of one scenario alone. To judge a small difference between two, use `balance compare`, "
            "which pairs their games.",
            [_plot(runs, metric) for metric in HEADLINES if any(run["metrics"][metric]["value"] for run in runs)],
            [side_by_side(result, list(HEADLINES))],
        ),
        Section(
            "The scenarios",
            "Each has its own full results, in a folder beside this page.",
            tables=[TableView("", ["Scenario", "Changed from standard", "Bots", "Folder"], setups)],
        ),
    ]


def _changes(run: Part) -> str:
    changes = [str(Change(**change)) for change in run["changes"]]
    more = f"; and {len(changes) - _MOST_CHANGES} more" * (len(changes) > _MOST_CHANGES)
    return "; ".join(changes[:_MOST_CHANGES]) + more or "nothing"


def _plot(runs: Sequence[Part], metric: str) -> Plot:
    title, subject, unit = HEADLINES[metric]
    fair = {1 / run["players"] for run in runs} if metric.startswith("win_rate.") else set()
    rows, caption = (
        {run["label"]: run["metrics"][metric] for run in runs},
        f"By scenario, {subject}, with 95% intervals.",
    )
    look = {"percent": unit == SHARE, "reference": min(fair) if len(fair) == 1 else None, "reference_label": "fair"}
    second = [span(run["second_opinion"]["metrics"][metric]) for run in runs if "second_opinion" in run]
    return charts.row_plot(
        metric,
        title,
        "%" if unit == SHARE else unit,
        caption,
        rows,
        second=second if len(second) == len(runs) else None,
        **look,
    )
