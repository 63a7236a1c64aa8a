"""The page of `balance tournament`."""

import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from balance._metrics.declaration import SHARE
from balance._report.page import NARROW, WIDE, Plot, Section, TableView, size_for_rows
from balance._results.result import Result
from balance._results.wording import figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def ranking_table(result: Result) -> TableView:
    ranking = enumerate(result.tables["ranking"].to_numpy(), 1)
    rows = [[str(rank), bot, figure(value, low, high, SHARE)] for rank, (bot, value, low, high) in ranking]
    return TableView("Ranking", ["Rank", "Bot", "Wins per place"], rows)


def matchup_table(result: Result) -> TableView:
    pairs, rows = {(row["bot"], row["rival"]): row for row in result.summary["matchups"]}, []
    for bot, rival in itertools.combinations(result.summary["ranking"], 2):
        row, back = pairs[bot, rival], pairs[rival, bot]
        verdict = "beats it" if row["beats"] else "loses to it" if back["beats"] else "no clear edge"
        alone = [figure(side["alone"], side["alone_low"], side["alone_high"], SHARE) for side in (row, back)]
        rows.append([bot, rival, figure(row["value"], row["low"], row["high"], SHARE), verdict, *alone])
    headers = ["Bot", "Rival", "Share of their wins", "Verdict", "Bot alone", "Rival alone"]
    return TableView("Matchups", headers, rows)


def sections(result: Result) -> list[Section]:
    from balance._report import charts

    summary, bots, fair = result.summary, result.summary["ranking"], 1 / result.summary["players"]
    width = NARROW if len(bots) <= 6 else WIDE
    uses = result.tables["uses"]
    items = list(dict.fromkeys(uses["item"]))

    def ranking(canvas: "Figure") -> None:
        ax = charts.axes(canvas, "Win rate over all line-ups", x="% of places taken")
        rates = [summary["metrics"][f"win_rate.bot.{bot}"] for bot in bots]
        charts.dots(ax, bots, rates, percent=True, reference=fair, reference_label="fair")

    def by_pair(title: str, column: str, centre: float) -> Callable[["Figure"], None]:
        def draw(canvas: "Figure") -> None:
            grid = result.tables["matchups"].pivot(index="bot", columns="rival", values=column).loc[bots, bots]
            charts.heat_map(charts.axes(canvas, title, x="rival"), grid, bots, bots, percent=True, centre=centre)

        return draw

    def styles(canvas: "Figure") -> None:
        grid: Any = uses.pivot(index="item", columns="bot", values="value").loc[items, bots]
        texts = grid.map(charts.number_text).to_numpy()
        against_mean = grid.sub(grid.mean(axis=1), axis=0).div(grid.mean(axis=1) + 0.5, axis=0)
        ax = charts.axes(canvas, "Uses per game and player")
        charts.heat_map(ax, against_mean, items, bots, centre=0, texts=texts)

    square = (width, 1.6 + 0.36 * len(bots))
    shares = by_pair("Share of the pair's wins", "value", 0.5)
    alone = by_pair("Win rate of one bot at a table of its rival", "alone", fair)
    every_use = [[bot, item, figure(value, low, high, "")] for bot, item, value, low, high in uses.to_numpy()]
    return [
        Section(
            "Ranking",
            f"All {summary['line_ups']:,} line-ups of two or more different bots were played, and every way of seating "
            "them equally often. A rank holds for this field only.",
            [Plot("ranking", "Wins per place, with 95% intervals.", ranking, size_for_rows(len(bots)))],
            [ranking_table(result)],
        ),
        Section(
            "Matchups",
            "A bot beats a rival if it takes clearly more than 51% of the games that one of the two wins, allowing for "
            "the number of pairs. A bot is alone when every other seat holds the rival.",
            [
                Plot("matchups", "The row's bot against the column's. 50% is even.", shares, square),
                Plot("alone", f"The row's bot alone among the column's. {fair:.0%} is fair.", alone, square),
            ],
            [matchup_table(result)],
        ),
        Section(
            "Styles",
            plots=[
                Plot(
                    "styles",
                    "Blue is more than the bots' average for that row, and orange less.",
                    styles,
                    size_for_rows(len(items) + 1, width),
                )
            ],
            tables=[TableView("Uses, with intervals", ["Bot", "Item", "Times per game"], every_use, folded=True)],
        ),
    ]
