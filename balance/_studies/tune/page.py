"""The page of `tune`."""

import math
from collections.abc import Sequence
from dataclasses import replace

from balance._report import charts
from balance._report.canvas import Canvas, Entry
from balance._report.colours import BLUE, GREY, INK, ORANGE, PINK, RED
from balance._report.page import Plot, Section
from balance._results.result import Result
from balance._results.text import Key, say, target_text
from balance._studies.naming import Names, names_of
from balance._studies.opinion.wording import opinion_section, span
from balance._studies.tune.overview import STATUS, pick_name, pick_table, runners_up_table, targets_table
from balance._studies.tune.summary import Judged, Summary, their_row

_MAX_PLOTS, _MAX_SCATTERS = 12, 6
_LOOKS = {
    "missed": Entry(STATUS["missed"], GREY, "dot"),
    "stalls": Entry(STATUS["stalls"], RED, "ring"),
    "undecided": Entry(STATUS["undecided"], ORANGE, "square"),
    "unconfirmed": Entry(STATUS["unconfirmed"], PINK, "diamond"),
    "met": Entry(STATUS["met"], BLUE, "square"),
}
_SEARCH = (
    "The search looks for the smallest change first. The size of a change is the sum of its steps, each as a share of "
    "the range that its rule was given. Clear misses were dropped after a few games, so their figures are rough."
)


def sections(result: Result[Summary]) -> list[Section]:
    summary, names = result.summary, names_of(result)
    linked = {finding.plot for finding in result._findings}
    metrics = dict.fromkeys(row["metric"] for row in summary["targets"])
    plots = [
        _against_target(summary, names, name) for at, name in enumerate(metrics) if at < _MAX_PLOTS or name in linked
    ]
    rows = summary["targets"][:_MAX_SCATTERS] if summary["tried"] > 1 else []
    scatters = [_candidates(result, names, row, f"candidates-{at}") for at, row in enumerate(rows, 1)]
    text = "In the results folder, `tuned.toml` holds these rules." if summary["changed"] else "Nothing changes."
    method = "A target is met when the whole line lies in the green."
    return [
        Section(
            "The nearest miss" if summary["changed"] and not summary["met"] else "The pick",
            text,
            tables=[replace(pick_table(result), title="")],
        ),
        Section("Before and after", method, plots, [targets_table(result, names)]),
        Section("The search", _SEARCH, scatters, [replace(runners_up_table(result, names), folded=True)]),
        *([opinion_section()] if "second_opinion" in summary else ()),
    ]


def _against_target(summary: Summary, names: Names, metric: str) -> Plot:
    pairs = [pair for pair in zip(summary["unchanged"], summary["targets"], strict=True) if pair[1]["metric"] == metric]
    unit, is_several = names.unit(metric), len(summary["by_players"]) > 1

    def draw(canvas: Canvas) -> None:
        for before, row in pairs:
            is_last, theirs = row is pairs[-1][1], span(their_row(summary, row))
            aim = f"target: {target_text(row['min'], row['max'], unit)}"
            canvas.paragraph(f"With {row['players']} players, {aim}" if is_several else aim.capitalize())
            rows = [charts.Row("today", [charts.Mark(before, None if summary["changed"] else theirs, GREY)])]
            rows += [charts.Row(pick_name(summary).lower(), [charts.Mark(row, theirs, BLUE)])] * bool(
                summary["changed"]
            )
            axis, band = names.axis(metric) * is_last, charts.Band(row["min"], row["max"])
            charts.rows(canvas, rows, unit, axis, band=band, legend=() if is_last else None)
            canvas.bottom += 6

    return Plot(metric, names.label(metric), say("In fresh games.", Key(metric)), draw)


def _candidates(result: Result[Summary], names: Names, target: Judged, name: str) -> Plot:
    summary, metric, is_several = result.summary, target["metric"], len(result.summary["by_players"]) > 1
    tried: Sequence[dict] = [  # type: ignore[type-arg]
        row
        for row in result.tables["candidates"].to_dict("records")
        if row["metric"] == metric and (row["players"] == target["players"] or not is_several)
        if row["value"] is not None and not math.isnan(row["value"])
    ]

    def draw(canvas: Canvas) -> None:
        xs, ys = [0, *(row["distance"] for row in tried)], [target["value"], *(row["value"] for row in tried)]
        band, axes = charts.Band(target["min"], target["max"]), ("size of the change", names.axis(metric))
        x, y = charts.frame(canvas, xs, ys, axes, names.unit(metric), band=band)
        looks = {status: look for status, look in _LOOKS.items() if any(row["status"] == status for row in tried)}
        for status, look in looks.items():
            for row in (row for row in tried if row["status"] == status):
                canvas.marker(x(row["distance"]), y(row["value"]), look.colour, look.shape, 3.5)
        if target["value"] is not None:
            canvas.marker(x(summary["distance"]), y(target["value"]), INK, "ring", 8)
        canvas.legend([*looks.values(), Entry("the pick", INK, "ring"), band.entry])

    title = names.label(metric) + f", with {target['players']} players" * is_several
    return Plot(name, f"Every rule set tried. {title}", "Each mark is a rule set.", draw, folded=True)
