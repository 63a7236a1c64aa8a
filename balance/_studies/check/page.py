"""The page of `balance check`."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from balance._game.scenario import Change
from balance._report import charts
from balance._report.page import WIDE, Plot, Section, TableView, size_for_rows
from balance._results.result import Result
from balance._studies.check import summary as verdicts
from balance._studies.check.summary import Row
from balance._studies.opinion.wording import opinion_section

_MOST_DOTS, _MOST_PLOTS = 12, 4
_COLOURS = {"pass": charts.BLUE, "inconclusive": charts.ORANGE, "fail": charts.RED}


def sections(result: Result) -> list[Section]:
    summary, cases = result.summary, result.summary["cases"]
    overview = Section(
        "Verdicts",
        "A result passes when its 95% interval lies within its target or tolerance. It fails when an interval wide "
        "enough to hold false alarms to 0.1% for the whole check lies outside. Otherwise it is inconclusive.",
        tables=[TableView("Scenarios", verdicts.CASE_HEADERS, [verdicts.case_cells(summary, case) for case in cases])],
    )
    plotted = sorted(cases, key=lambda case: (case["verdict"] != "fail", case["verdict"] == "pass"))[:_MOST_PLOTS]
    numbered = ((number, case) for number, case in enumerate(cases, 1) if case["verdict"])
    asked = (
        [opinion_section(summary["second_opinion"]["games"], verdicts.their_tables(summary))]
        if "second_opinion" in summary
        else []
    )
    return [overview, *asked, *(_case(summary, case, f"case-{number}", case in plotted) for number, case in numbered)]


def _case(summary: Row, case: Row, name: str, plotted: bool) -> Section:
    rows = verdicts.rows_of(summary, case)
    paragraphs = [f"{case['games']:,} games with seed {case['seed']}. Bots: {', '.join(dict.fromkeys(case['bots']))}."]
    if case["changes"]:
        paragraphs.append(f"Changed from standard: {'; '.join(str(Change(**change)) for change in case['changes'])}.")
    paragraphs += [verdicts.cause(case)] if case["changed"] else []
    if case["not_judged"]:
        paragraphs.append(f"Not judged, being new, gone or too rare: {', '.join(case['not_judged'])}.")
    changes = [[part, change] for part, changes in case["changed"].items() for change in changes]
    tables = [TableView("Changed since the baseline", ["Part", "Change"], changes)]
    for title, kind, verdict, folded in (
        ("Targets", "target", None, False),
        ("Beyond their tolerance", "baseline", "fail", False),
        ("Undecided", "baseline", "inconclusive", case["verdict"] == "fail"),
        ("Within their tolerance", "baseline", "pass", True),
    ):
        chosen = [verdicts.cells(row) for row in rows if row["kind"] == kind and verdict in (None, row["verdict"])]
        tables.append(TableView(title, verdicts.HEADERS, chosen, folded))
    moved = [row for row in rows if row.get("tolerance")][:_MOST_DOTS]
    return Section(
        verdicts.case_label(case["scenario"], case["players"]),
        list(paragraphs),
        [_plot(name, moved)] if moved and plotted else [],
        [table for table in tables if table.rows],
    )


def _plot(name: str, rows: Sequence[Row]) -> Plot:
    def draw(canvas: Figure) -> None:
        ax = charts.axes(canvas, "The largest changes from the baseline", x="change, in tolerances")
        estimates = [[verdicts.drift(row, bound) for bound in ("value", "low", "high")] for row in rows]
        colours = [_COLOURS[row["verdict"]] for row in rows]
        ax.axvspan(-1, 1, color=charts.FAINT, zorder=0)
        charts.dots(ax, [row["metric"] for row in rows], estimates, reference=0, colours=colours)

    caption = "With 95% intervals. The grey band is the tolerance: one either way."
    return Plot(name, caption, draw, size_for_rows(len(rows), WIDE * 0.75))
