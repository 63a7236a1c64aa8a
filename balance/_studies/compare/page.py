"""The page of `compare`."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from balance._files.toml import parse_toml
from balance._game.scenario import Scenario, from_data, toml_value
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.page import NARROW, WIDE, Plot, Section, TableView, cell, size_for_rows
from balance._results.result import Result
from balance._results.text import amount
from balance._studies.compare.summary import (
    OTHER_FILE,
    Difference,
    Summary,
    differences_table,
    metric_units,
    moved_metrics,
    opinions_of,
    robust_table,
)
from balance._studies.opinion.wording import opinion_section, span, spans

_VERDICT_COLOURS = {"higher": charts.BLUE, "lower": charts.ORANGE, "same": charts.INK, "undecided": charts.GREY}
_SIGNS = {"higher": 1.0, "lower": -1.0, "same": 0.0, "undecided": 0.0}
_METHOD = (
    "Side a is {a} and side b is {b}. Both played the same seeds, and each interval is the paired 95% interval of "
    "b less a. A verdict is stricter, as it allows for the number of metrics: higher or lower means a sure difference "
    "that is larger than the metric's tolerance, and same means that the difference is surely within it."
)


def rules_to_playtest(result: Result) -> Scenario:
    return from_data(parse_toml(result._files[OTHER_FILE], OTHER_FILE), OTHER_FILE)


def sections(result: Result[Summary]) -> list[Section]:
    summary, moved = result.summary, moved_metrics(result)
    other, differences = summary["other"], summary["differences"]
    rules = [[change["key"], toml_value(change["old"]), toml_value(change["new"])] for change in other["changes"]]
    second = other["scenario"] + " with these changes" * (other["scenario"] == summary["scenario"] and bool(rules))
    leading = list(result._featured)
    rates = [name for name in differences if name.startswith(("win_rate.seat.", "win_rate.colour."))]
    uses = [name for name in differences if name.startswith(("built.", "permits.placed.", "used."))]
    rest = [name for name in differences if name not in moved]
    found = [
        Section(
            "The change",
            _METHOD.format(a=summary["scenario"], b=second),
            tables=[TableView("Rules that differ", ["Key", "a", "b"], rules)] if rules else [],
        ),
        Section(
            "What moved",
            plots=[
                Plot(
                    "highlights",
                    "Each row has its own scale, and the dashed line is no change. The shaded band is the tolerance."
                    + " A dot is the fast bots' figure, and a diamond the experts'." * ("second_opinion" in summary),
                    partial(_draw_highlights, result, leading),
                    (WIDE, 0.7 + 0.85 * -(-max(len(leading), 1) // 2)),
                ),
                _changes_plot(result, "uses", "Change in what players choose", uses, "times per game, b less a"),
                _changes_plot(result, "win_rates", "Change in win rates", rates, "points, b less a"),
            ],
            tables=[
                differences_table(result, "Metrics that moved", moved, folded=len(moved) > 25),
                differences_table(result, "Metrics that are the same, or undecided", rest, folded=True),
                *_one_sided(result),
            ],
        ),
    ]
    if "robust" in summary:
        found.append(_robust_section(result, list(dict.fromkeys([*leading, *uses]))))
    if asked := summary.get("second_opinion"):
        found.append(opinion_section(asked["games"]))
    return found


def _changes_plot(result: Result[Summary], name: str, title: str, metrics: Sequence[str], unit: str) -> Plot:
    rows = {metric.removeprefix("win_rate."): result.summary["differences"][metric] for metric in metrics}
    points = dict(zip(rows, np.transpose(charts.columns_of(rows.values(), percent=name == "win_rates")), strict=True))
    colours = [_VERDICT_COLOURS[row["verdict"]] for row in rows.values()]
    caption = "With 95% intervals. Blue is higher, orange lower, black the same and grey undecided."
    second = spans(opinions_of(result.summary), metrics)
    marks = second and np.transpose(charts.columns_of(second, percent=name == "win_rates")).tolist()
    return charts.row_plot(name, title, unit, caption, points, reference=0, colours=colours, second=marks)


def _draw_highlights(result: Result[Summary], names: Sequence[str], figure: Figure) -> None:
    charts.set_title(figure, "The main differences, b less a")
    units = metric_units(result)
    for place, name in enumerate(names, 1):
        row, unit = result.summary["differences"][name], units[name]
        ax = figure.add_subplot(-(-len(names) // 2), 2, place)
        (value,), (low,), (high,) = charts.columns_of([row], unit == SHARE)
        tolerance = row["tolerance"] * (100 if unit == SHARE else 1)
        opinion = opinions_of(result.summary).get(name)
        (theirs,), (least,), (most,) = charts.columns_of([span(opinion)], unit == SHARE)
        reach = 1.15 * np.nanmax(np.abs([value, low, high, least, most, tolerance, 1e-3]))
        ax.hlines(-0.5, least, most, color=charts.RED, linewidth=1)
        ax.plot(theirs, -0.5, **charts.EXPERTS)
        ax.axvspan(-tolerance, tolerance, color=charts.FAINT)
        ax.axvline(0, color=charts.MUTED, linewidth=1, linestyle=(0, (4, 3)))
        ax.hlines(0, low, high, color=charts.INK, linewidth=1.3)
        ax.scatter([value], [0], s=42, color=_VERDICT_COLOURS[row["verdict"]], zorder=3)
        ax.set(xlim=(-reach, reach), ylim=(-1, 0.6), yticks=[])
        ax.spines["left"].set_visible(False)
        sides = f"{amount(row['a'], unit)} to {amount(row['b'], unit)}" + f" {unit}" * (unit != SHARE)
        ax.set_title(f"{charts.short(name)}: {sides}, {opinion['agreement'] if opinion else row['verdict']}")


def _one_sided(result: Result[Summary]) -> list[TableView]:
    sides = {"a": result.summary["only_a"], "b": result.summary["only_b"]}
    rows = [[name, side, cell(estimate)] for side, only in sides.items() for name, estimate in only.items()]
    return [TableView("Metrics of one side only", ["Metric", "Side", "Value"], rows, folded=True)] if rows else []


def _robust_section(result: Result[Summary], names: Sequence[str]) -> Section:
    robust, units = result.summary["robust"], metric_units(result)
    by_bots, names = robust["differences"], [name for name in names if name in robust["agreement"]]

    def text(name: str, row: Difference | None) -> str:
        if row is None:
            return ""
        mark = {"same": " =", "undecided": " ?"}.get(row["verdict"], "")
        return "+" * (row["b"] > row["a"]) + amount(row["b"] - row["a"], units[name]) + mark

    def draw(figure: Figure) -> None:
        cells = [[found.get(name) for found in by_bots.values()] for name in names]
        signs = [[_SIGNS[row["verdict"]] if row else math.nan for row in line] for line in cells]
        texts = [[text(name, row) for row in line] for name, line in zip(names, cells, strict=True)]
        ax = charts.axes(figure, "The same comparison with other bots", x="the bots in every seat")
        charts.heat_map(ax, signs, names, list(by_bots), centre=0, texts=texts)

    caption = (
        "Each cell is b less a, in the metric's unit. Blue is higher and orange lower; = is the same, ? undecided."
    )
    return Section(
        "Does it depend on the bot?",
        "A finding holds when every line-up gives the same verdict and roughly the same size, and depends on the "
        "bot when two clearly differ in either. "
        "The retrained bots were fitted to each rule set apart, so their differences include the luck of training.",
        [Plot("robust", caption, draw, size_for_rows(len(names) + 1, 1.6 * NARROW))],
        [robust_table(result, robust["agreement"], folded=True)],
    )
