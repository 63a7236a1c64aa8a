"""The page of `balance tournament`."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from balance._report import charts
from balance._report.page import NARROW, WIDE, Plot, Section, TableView, size_for_rows
from balance._results.result import Result
from balance._results.text import figure
from balance._studies.tournament.summary import main_tables, summary_of


def sections(result: Result) -> list[Section]:
    summary, (ranks, matchups) = summary_of(result), main_tables(result)
    bots, fair = summary["ranking"], 1 / summary["players"]
    width = NARROW if len(bots) <= 6 else WIDE
    uses = result.tables["uses"]
    items = list(dict.fromkeys(uses["item"]))

    def ranking(canvas: Figure) -> None:
        ax = charts.axes(canvas, "Win rate over all line-ups", x="% of places taken")
        rates = [summary["metrics"][f"win_rate.bot.{bot}"] for bot in bots]
        charts.dots(ax, bots, rates, percent=True, reference=fair, reference_label="fair")

    def by_pair(title: str, column: str, centre: float) -> Callable[[Figure], None]:
        def draw(canvas: Figure) -> None:
            grid = result.tables["matchups"].pivot(index="bot", columns="rival", values=column).loc[bots, bots]
            charts.heat_map(charts.axes(canvas, title, x="rival"), grid, bots, bots, percent=True, centre=centre)

        return draw

    def styles(canvas: Figure) -> None:
        grid: Any = uses.pivot(index="item", columns="bot", values="value").loc[items, bots]
        texts = grid.map(charts.number_text).to_numpy()
        against_mean = grid.sub(grid.mean(axis=1), axis=0).div(grid.mean(axis=1) + 0.5, axis=0)
        ax = charts.axes(canvas, "Uses per game and player")
        charts.heat_map(ax, against_mean, items, bots, centre=0, texts=texts)

    shading = "Blue is more than the bots' average for that row, and orange less."
    square = (width, 1.6 + 0.36 * len(bots))
    shares = by_pair("Share of the pair's wins", "value", 0.5)
    alone = by_pair("Win rate of one bot at a table of its rival", "alone", fair)
    every_use = [[bot, item, figure(estimate)] for bot, item, *estimate in uses.to_numpy()]
    return [
        Section(
            "Ranking",
            f"All {summary['line_ups']:,} line-ups of two or more different bots were played, and every way of seating "
            "them equally often. A rank holds for this field only.",
            [Plot("ranking", "Wins per place, with 95% intervals.", ranking, size_for_rows(len(bots)))],
            [ranks],
        ),
        Section(
            "Matchups",
            "A bot beats a rival if it takes clearly more than 51% of the games that one of the two wins, allowing for "
            "the number of pairs. A bot is alone when every other seat holds the rival.",
            [
                Plot("matchups", "The row's bot against the column's. 50% is even.", shares, square),
                Plot("alone", f"The row's bot alone among the column's. {fair:.0%} is fair.", alone, square),
            ],
            [matchups],
        ),
        Section(
            "Styles",
            plots=[Plot("styles", shading, styles, size_for_rows(len(items) + 1, width))],
            tables=[TableView("Uses, with intervals", ["Bot", "Item", "Times per game"], every_use, folded=True)],
        ),
    ]
