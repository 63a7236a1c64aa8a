"""The page of `balance train`."""

from matplotlib.figure import Figure

from balance._report import charts
from balance._report.page import Plot, Section, TableView
from balance._results.result import Result
from balance._studies.train.summary import Summary, main_tables

_TRAINING = "The mean of each generation. Candidates try things at random, so the final bot is usually better."


def sections(result: Result[Summary]) -> list[Section]:
    summary, uses, history = result.summary, result.tables["uses"], result.tables["training"]
    sides, fair = (summary["untrained"], summary["trained"]), 1 / summary["players"]

    look = {"percent": True, "reference": fair, "reference_label": "fair"}
    rates, caption = {side["name"]: side["win_rate"] for side in sides}, "Each bot in every seating order."
    win_rates = charts.row_plot("win_rates", "Win rate on fresh games", "% of finished games", caption, rates, **look)

    def training(canvas: Figure) -> None:
        ax = charts.axes(canvas, "Candidates' win rate during training", x="thousands of games", y="% of games")
        rates = {"candidates": history[["win_rate", "low", "high"]].to_numpy()}
        charts.curves(ax, list(history["games"] / 1000), rates, percent=True, reference=fair, reference_label="fair")

    ordered = uses.sort_values("change", ascending=False)
    moves = dict(zip(ordered["item"], ordered[["change", "change_low", "change_high"]].to_numpy(), strict=True))
    look = {
        "as_bars": True,
        "reference": 0,
        "colours": [charts.SKY if up else charts.ORANGE for up in ordered["change"] > 0],
    }
    caption = "The trained bot less the untrained, with 95% intervals."
    changes = charts.row_plot("uses", "What training changed", "change in uses per game", caption, moves, **look)
    weights = [[key, f"{old:g}", f"{new:g}", meaning] for key, old, new, meaning in result.tables["weights"].to_numpy()]
    return [
        Section(
            "What training gained",
            f"The budget was {summary['training_games']:,} games. Then both bots played the same {summary['games']:,} "
            "games against the same rivals, on a seed that training never saw.",
            [win_rates, Plot("training", _TRAINING, training)],
        ),
        Section(
            "What it does differently",
            "Many weights change at once, so this does not show which change brings the wins. Shorter games lower "
            "every count.",
            [changes],
            [
                *main_tables(result),
                TableView("Weights", ["Key", "Untrained", "Trained", "Meaning"], weights, folded=True),
            ],
        ),
    ]
