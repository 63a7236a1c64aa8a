"""The page of `balance check`."""

from collections.abc import Sequence

from balance._game.scenario.wording.names import capital
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.canvas import Canvas, Entry
from balance._report.colours import BLUE, ORANGE, RED
from balance._report.page import Plot, Section, TableView
from balance._results.result import Result
from balance._results.text import Words, figure, target_text
from balance._studies.check import overview
from balance._studies.check.findings import plot_of
from balance._studies.check.summary import Row, case_label, drift, rows_of
from balance._studies.naming import Names, names_of, rules_behind, rules_text
from balance._studies.opinion.wording import opinion_section, span
from balance._studies.played import line_up

_MOST_ROWS, _MOST_PLOTTED_CASES = 8, 4
_COLOURS = {"pass": BLUE, "inconclusive": ORANGE, "fail": RED}
_METHOD = (
    "A result passes when it surely lies within its target, or within its tolerance of the baseline. It fails when it "
    "lies outside so clearly that only one check in a thousand would fail by chance. Otherwise it is inconclusive."
)


def sections(result: Result) -> list[Section]:
    summary, cases, names = overview.labelled(result), result.summary["cases"], names_of(result)
    verdicts = TableView("", overview.CASE_HEADERS, [overview.case_cells(summary, case) for case in cases])
    worst = sorted(cases, key=lambda case: (case["verdict"] != "fail", case["verdict"] == "pass"))[:_MOST_PLOTTED_CASES]
    told = {(finding.plot, finding.metric) for finding in result._findings}
    found = [Section("Verdicts", _METHOD, tables=[verdicts])]
    for case in (case for case in cases if case["verdict"]):
        rows, plots = rows_of(summary, case), []
        for kind, plot in (("target", _targets_plot), ("baseline", _drift_plot)):
            some = [row for row in rows if row["kind"] == kind and (kind == "target" or row["tolerance"])]
            most = _MOST_ROWS * (case in worst)
            some = [row for at, row in enumerate(some) if at < most or (plot_of(summary, row), row["metric"]) in told]
            plots += [plot(summary, some)] if some else []
        found.append(_case(case, rows, plots, names))
    return [*found, opinion_section(overview.their_tables(result))] if "second_opinion" in summary else found


def _case(case: Row, rows: Sequence[Row], plots: Sequence[Plot], names: Names) -> Section:
    played = f"{case['games']:,} games with {line_up(case['bots'])} bots. "
    paragraphs: list[Words] = [played + f"The rules: {rules_text(rules_behind(case['changes']))}"]
    paragraphs += [overview.cause(case)] if case["changed"] else []
    changes = [[capital(part), change] for part, changes in overview.changes_since(case).items() for change in changes]
    tables = [TableView("Changed since the baseline", ["Part", "Change"], changes)]
    for title, kind, verdict, folded in (
        ("Targets", "target", None, False),
        ("Beyond their tolerance", "baseline", "fail", False),
        ("Undecided", "baseline", "inconclusive", case["verdict"] == "fail"),
        ("Within their tolerance", "baseline", "pass", True),
    ):
        chosen = [overview.cells(row) for row in rows if row["kind"] == kind and verdict in (None, row["verdict"])]
        tables.append(TableView(f"{title} ({len(chosen)})", overview.HEADERS, chosen, folded or len(chosen) > 12))
    left_out = [[names.keyed(name)] for name in case["not_judged"]]
    tables.append(TableView("Not judged, being new, gone or too rare", ["Measure"], left_out, folded=True))
    return Section(case_label(case["scenario"], case["players"]), paragraphs, plots, tables)


def _targets_plot(summary: Row, rows: Sequence[Row]) -> Plot:
    asked = summary.get("second_opinion", {}).get("cases", ())
    where = rows[0]["scenario"], rows[0]["players"]
    theirs: Row = next((case["metrics"] for case in asked if (case["scenario"], case["players"]) == where), {})

    def draw(canvas: Canvas) -> None:
        for row in rows:
            unit, mark = (
                overview.unit_of(row),
                charts.Mark(row, span(theirs.get(row["metric"])), _COLOURS[row["verdict"]]),
            )
            canvas.bottom += 4
            canvas.paragraph(f"{row['label']}: {target_text(row['min'], row['max'], unit)}")
            band, legend = charts.Band(row["min"], row["max"]), () if row is rows[-1] else None
            charts.rows(canvas, [charts.Row(row["verdict"], [mark])], unit, "", band=band, legend=legend)

    return Plot(plot_of(summary, rows[0]), "The targets", "A pass has its whole line in the green.", draw)


def _drift_plot(summary: Row, rows: Sequence[Row]) -> Plot:
    def label(row: Row) -> str:
        return f"{row['label']}, now {figure(row, overview.unit_of(row)).pieces()[0]}" + "%" * (
            overview.unit_of(row) == SHARE
        )

    marks = [
        charts.Row(
            label(row),
            [charts.Mark([drift(row, end) for end in ("value", "low", "high")], None, _COLOURS[row["verdict"]])],
        )
        for row in rows
    ]
    legend = [
        Entry(verdict, colour, "dot")
        for verdict, colour in _COLOURS.items()
        if any(row["verdict"] == verdict for row in rows)
    ]
    return charts.row_plot(
        plot_of(summary, rows[0]),
        "The largest changes from the baseline",
        "A tolerance is how far a measure may move, so 2 is twice as far as it may.",
        marks,
        "",
        "change, in tolerances",
        band=charts.Band(-1, 1, "allowed"),
        legend=legend,
    )
