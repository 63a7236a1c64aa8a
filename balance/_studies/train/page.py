"""The page of `balance train`."""

from dataclasses import replace

from balance._game.scenario.wording import item_name, item_phrase
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.canvas import Canvas, Entry
from balance._report.colours import BLUE, GREY, SKY
from balance._report.page import Plot, Section, TableView
from balance._results.result import Result
from balance._results.text import Key, Words, say
from balance._studies.train.overview import main_tables
from balance._studies.train.summary import Summary

_SIDES = {"untrained": Entry("before training", GREY, "bar"), "trained": Entry("after training", SKY, "bar")}
_TRYING = "The average of each batch of trials. They try things at random, so the final bot is usually better."


def sections(result: Result[Summary]) -> list[Section]:
    summary, history, is_expert = result.summary, result.tables["training"], "networks" in result.summary
    fair = charts.Reference(1 / summary["players"], "fair")
    rates = {"before training": summary["untrained"]["win_rate"], "after training": summary["trained"]["win_rate"]}
    rows, caption = charts.simple_rows(rates, colours=[GREY, BLUE]), "Both played the same games, in every seat."
    axis = "share of finished games"
    win_rates = charts.row_plot("win_rates", "Win rate in fresh games", caption, rows, SHARE, axis, reference=fair)

    def draw(canvas: Canvas) -> None:
        curve = charts.Series(
            "", list(history["games"] / 1000), history[["win_rate", "low", "high"]].to_numpy().tolist()
        )
        charts.curves(canvas, [curve], ("thousands of games", ""), SHARE, level=fair)

    caption = "Against the same rivals, after each stage of practice." if is_expert else _TRYING
    training = [Plot("training", "Win rate during training", caption, draw)] * (len(history) > 1)
    uses = [
        charts.Row(
            item_name(result.scenario, row["item"]),
            [
                charts.Mark([row[side + end] for end in ("", "_low", "_high")], None, _SIDES[side].colour)
                for side in _SIDES
            ],
        )
        for row in result.tables["uses"].sort_values("change", ascending=False).to_dict("records")
    ]
    look = {"bars": True, "legend": list(_SIDES.values())}
    caption = "The largest rise comes first."
    changes = charts.row_plot("uses", "What the bot uses", caption, uses, "", "times per game", **look)
    return [
        Section("What training gained", plots=[win_rates, *training]),
        Section(
            "What it does differently",
            "Much changes at once, so this does not show which habit brings the wins. Shorter games lower every count.",
            [changes],
            [*(replace(table, folded=True) for table in main_tables(result)), _weights(result)],
        ),
    ]


def _weights(result: Result[Summary]) -> TableView:
    def label(key: str, meaning: str) -> str:
        item = key.removeprefix("likes.")
        if item == key:
            return meaning.replace("`", "")  # or another weight's name would stand beside this one's key
        return f"Added to the worth of {item_phrase(result.scenario, item)}, in gold"

    rows: list[list[Words]] = [
        [say(label(key, meaning), Key(key)), f"{old:g}", f"{new:g}"]
        for key, old, new, meaning in result.tables["weights"].to_numpy()
    ]
    return TableView("The numbers in its script", ["What it weighs", "Before", "After"], rows, folded=True)
