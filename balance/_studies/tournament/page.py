"""The page of `balance tournament`."""

from dataclasses import replace

from balance._game.scenario.wording import item_name
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.canvas import Canvas
from balance._report.page import Plot, Section, TableView
from balance._results.result import Result
from balance._results.text import Words, figure
from balance._studies.tournament.overview import main_tables
from balance._studies.tournament.summary import Summary


def sections(result: Result[Summary]) -> list[Section]:
    summary, (ranks, matchups) = result.summary, main_tables(result)
    bots, fair, uses = summary["ranking"], 1 / summary["players"], result.tables["uses"]
    rates = charts.simple_rows({bot: summary["metrics"][f"win_rate.bot.{bot}"] for bot in bots})
    caption = (
        f"All {summary['line_ups']:,} line-ups were played, in every seating order. A rank holds for this field only."
    )
    even = charts.Reference(fair, f"fair: {fair:.0%}")
    ranking = charts.row_plot("ranking", "Win rate", caption, rates, SHARE, "share of its games", reference=even)
    pairs: dict[tuple[str, str], dict] = {(row["bot"], row["rival"]): dict(row) for row in summary["matchups"]}  # type: ignore[type-arg]

    def by_pair(name: str, title: str, caption: str, columns: tuple[str, ...], centre: float) -> Plot:
        def told(bot: str, rival: str) -> tuple[float | None, str]:
            one = figure([pairs.get((bot, rival), {}).get(column) for column in columns], SHARE)
            return one.value, f"{one.value or 0:.0%}"

        def draw(canvas: Canvas) -> None:
            cells = [[told(bot, rival) for rival in bots] for bot in bots]
            charts.heat_map(canvas, cells, bots, bots, ("its rival", "the bot"), centre=centre)

        return Plot(name, title, caption, draw)

    shared = "Of the games that one of the two wins, the share that the row's bot takes. 50% is even."
    alone = f"The row's bot, when every other seat holds the column's. {fair:.0%} is fair."
    plots = [
        ranking,
        by_pair("matchups", "Who beats whom", shared, ("value", "low", "high"), 0.5),
        by_pair("alone", "Win rate alone among one rival", alone, ("alone", "alone_low", "alone_high"), fair),
    ]
    by_item = {
        item_name(result.scenario, str(item)): list(rows.set_index("bot")["value"][bots])
        for item, rows in uses.groupby("item", sort=False)
    }
    every_use: list[list[Words]] = [
        [bot, item_name(result.scenario, item), figure(estimate)] for bot, item, *estimate in uses.to_numpy()
    ]
    return [
        Section(
            "Who wins",
            "A bot beats a rival if it takes clearly more than 51% of the games that one of the two wins.",
            plots,
            [replace(table, folded=True) for table in (ranks, matchups)],
        ),
        Section(
            "How they play",
            plots=[charts.habit_plot("styles", "What each bot uses", by_item, bots)],
            tables=[TableView("Uses, with intervals", ["Bot", "What", "Times per game"], every_use, folded=True)],
        ),
    ]
