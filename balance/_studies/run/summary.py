"""The summary of a run, and its tables for the terminal."""

from typing import NotRequired

from balance._metrics.declaration import SHARE
from balance._report.page import TableView
from balance._results.result import Head, Interval, Result, SecondOpinion, Weighed
from balance._results.text import Words, figure
from balance._studies.opinion.wording import opinion_table

TABLES = ("game_length", "rules", "board", "bots")


class Opinions(SecondOpinion):
    metrics: dict[str, Weighed]


class Summary(Head):
    unfinished: int
    metrics: dict[str, Interval]
    second_opinion: NotRequired[Opinions]


def main_tables(result: Result[Summary]) -> list[TableView]:
    summary = result.summary

    def figures(prefix: str, unit: str = "") -> dict[str, Words]:
        """By the rest of the metric's name."""
        named = summary["metrics"].items()
        return {name.removeprefix(prefix): figure(found, unit) for name, found in named if name.startswith(prefix)}

    rates = {kind: figures(f"win_rate.{kind}.", SHARE) for kind in ("seat", "colour", "bot")}
    wins = [[f"{kind} {who}", rate] for kind, some in rates.items() if len(some) > 1 for who, rate in some.items()]
    turns, words = figures("turns.", "turns"), {"mean": "mean", **{f"p{n}": f"{n}% end by" for n in (10, 50, 90)}}
    length = [
        *([word, turns[name]] for name, word in words.items()),
        ["unfinished", figures("unfinished.", SHARE)["rate"]],
    ]
    flows = []
    for prefix, word in (("in.", "from "), ("out.", "to "), ("final", "left in hands")):
        gold, influence = figures(f"gold.{prefix}"), figures(f"influence.{prefix}")
        flows += [[word + way.replace("_", " "), gold.get(way, ""), influence.get(way, "")] for way in gold | influence]
    return [
        TableView(f"Win rates ({1 / summary['players']:.1%} is fair)", ["Who", "Wins (95% interval)"], wins),
        TableView("Length", ["Games", "Length"], length),
        TableView("Cards per game, all players together", ["Flow", "Gold", "Influence"], flows),
        *their_table(result),
    ]


def their_table(result: Result[Summary]) -> list[TableView]:
    summary, units = result.summary, {name: about.unit for name, about in result._featured.items()}
    second = summary.get("second_opinion")
    return [opinion_table("The second opinion", summary["metrics"], second["metrics"], units)] if second else []
