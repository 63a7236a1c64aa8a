"""The summary of `sweep`, and the table that shows it."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from balance._report.page import TableView, cell
from balance._results.result import Head, Interval, Result, SecondOpinion, Weighed
from balance._results.text import Words, amount, value_text

TABLES = ()
_MOST_POINTS = 40


class Point(TypedDict):
    set: dict[str, Any]
    players: int
    bots: list[str]
    games: int
    unfinished: int
    metrics: dict[str, Interval]


class TheirPoint(TypedDict):
    set: dict[str, Any]
    metrics: dict[str, Weighed]


class Opinions(SecondOpinion):
    points: list[TheirPoint]


class Summary(Head):
    vary: dict[str, list[Any]]
    points: list[Point]
    second_opinion: NotRequired[Opinions]


def main_tables(result: Result[Summary]) -> list[TableView]:
    return [points_table(result, _MOST_POINTS), *their_table(result)]


def their_table(result: Result[Summary]) -> list[TableView]:
    if not (second := result.summary.get("second_opinion")):
        return []

    def text(found: Weighed | None, unit: str) -> str:
        return "-" if not found or found["value"] is None else f"{amount(found['value'], unit)} {found['agreement']}"

    shown = result._featured
    rows = [
        [*map(value_text, point["set"].values()), *(text(point["metrics"].get(n), shown[n].unit) for n in shown)]
        for point in second["points"]
    ]
    return [
        TableView("The experts' figures, and their view of the fast bots'", [*result.summary["vary"], *shown], rows)
    ]


def points_table(result: Result[Summary], most: int | None = None) -> TableView:
    """With `most`, that many rows at most, and bare values where intervals would not fit a line."""
    shown, points = result._featured, result.summary["points"]
    bare = most is not None and len(shown) > 3

    def text(found: Interval | None, unit: str) -> Words:
        return amount(found["value"], unit) if bare and found and found["value"] is not None else cell(found, unit)

    rows = [
        [*map(value_text, point["set"].values()), *(text(point["metrics"].get(n), shown[n].unit) for n in shown)]
        for point in points[:most]
    ]
    title = "Points" if len(rows) == len(points) else f"The first {len(rows)} of {len(points)} points"
    title += " (tables/points.csv has every metric, with its interval)" * (most is not None)
    return TableView(title, [*result.summary["vary"], *shown], rows, folded=len(rows) > _MOST_POINTS)
