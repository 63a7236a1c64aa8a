"""The page of `balance tournament`."""

from collections.abc import Callable

from matplotlib.figure import Figure

from balance._report import charts
from balance._report.page import NARROW, WIDE, Plot, Section, TableView
from balance._results.result import Result
from balance._results.text import figure
from balance._studies.tournament.summary import Summary, main_tables


def sections(result: Result[Summary]) -> list[Section]:
    summary, (ranks, matchups) = result.summary, main_tables(result)
    bots, fair = summary["ranking"], 1 / summary["players"]
    width = NARROW if len(bots) <= 6 else WIDE
    uses = result.tables["uses"]
    rates = {bot: summary["metrics"][f"win_rate.bot.{bot}"] for bot in bots}
    look = {"percent": True, "reference": fair, "reference_label": "fair"}
    ranking = charts.row_plot(
        "ranking", "Win rate over all line-ups", "% of places taken", "With 95% intervals.", rates, **look
    )
    by_item = {str(item): list(rows["value"]) for item, rows in uses.groupby("item", sort=False)}

    def by_pair(title: str, column: str, centre: float) -> Callable[[Figure], None]:
        def draw(canvas: Figure) -> None:
            grid = result.tables["matchups"].pivot(index="bot", columns="rival", values=column).loc[bots, bots]
            charts.heat_map(charts.axes(canvas, title, x="rival"), grid, bots, bots, percent=True, centre=centre)

        return draw

    square = (width, 1.6 + 0.36 * len(bots))
    shares = by_pair("Share of the pair's wins", "value", 0.5)
    alone = by_pair("Win rate of one bot at a table of its rival", "alone", fair)
    every_use = [[bot, item, figure(estimate)] for bot, item, *estimate in uses.to_numpy()]
    return [
        Section(
            "Ranking",
            f"All {summary['line_ups']:,} line-ups of two or more different bots were played, and every way of seating "
            "them equally often. A rank holds for this field only.",
            [ranking],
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
            plots=[charts.habit_plot("styles", "What each bot uses", by_item, bots)],
            tables=[TableView("Uses, with intervals", ["Bot", "Item", "Times per game"], every_use, folded=True)],
        ),
    ]
