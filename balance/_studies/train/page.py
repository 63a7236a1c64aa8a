"""The page of `balance train`."""

from matplotlib.figure import Figure

from balance._report import charts
from balance._report.page import Plot, Section, TableView, size_for_rows
from balance._results.result import Result
from balance._studies.train.summary import main_tables, summary_of

_BOUNDS = ("", "_low", "_high")


def sections(result: Result) -> list[Section]:
    summary, uses, history = summary_of(result), result.tables["uses"], result.tables["training"]
    sides, fair = (summary["untrained"], summary["trained"]), 1 / summary["players"]

    def win_rates(canvas: Figure) -> None:
        ax = charts.axes(canvas, "Win rate on fresh games", x="% of finished games")
        names, rates = [side["name"] for side in sides], [side["win_rate"] for side in sides]
        charts.dots(ax, names, rates, percent=True, reference=fair, reference_label="fair")

    def training(canvas: Figure) -> None:
        ax = charts.axes(canvas, "Candidates' win rate during training", x="thousands of games", y="% of games")
        rates = {"candidates": history[["win_rate", "low", "high"]].to_numpy()}
        charts.curves(ax, list(history["games"] / 1000), rates, percent=True, reference=fair, reference_label="fair")

    def changes(canvas: Figure) -> None:
        ax = charts.axes(canvas, "What training changed", x="change in uses per game")
        ordered = uses.sort_values("change", ascending=False)
        colours = [charts.SKY if change > 0 else charts.ORANGE for change in ordered["change"]]
        estimates = ordered[[f"change{bound}" for bound in _BOUNDS]].to_numpy()
        charts.bars(ax, list(ordered["item"]), estimates, reference=0, colours=colours)

    weights = [[key, f"{old:g}", f"{new:g}", meaning] for key, old, new, meaning in result.tables["weights"].to_numpy()]
    return [
        Section(
            "What training gained",
            f"The budget was {summary['training_games']:,} games. Then both bots played the same {summary['games']:,} "
            "games against the same rivals, on a seed that training never saw.",
            [
                Plot("win_rates", "Each bot in every seating order, with 95% intervals.", win_rates),
                Plot(
                    "training",
                    "The mean of each generation. Candidates try things at random, so the final bot is usually better.",
                    training,
                ),
            ],
        ),
        Section(
            "What it does differently",
            "Many weights change at once, so this does not show which change brings the wins. Shorter games lower "
            "every count.",
            [
                Plot(
                    "uses", "The trained bot less the untrained, with 95% intervals.", changes, size_for_rows(len(uses))
                )
            ],
            [
                *main_tables(result),
                TableView("Weights", ["Key", "Untrained", "Trained", "Meaning"], weights, folded=True),
            ],
        ),
    ]
