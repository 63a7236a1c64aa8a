"""The summary of `tune`, and the tables that show it."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from balance._report.page import TableView, cell
from balance._results.result import Head, Interval, Result, SecondOpinion, Weighed
from balance._results.text import Words, point_text, say, target_text

TABLES = ("candidates",)


class Judged(Interval):
    metric: str
    players: int
    min: float | None
    max: float | None
    met: bool
    min_percent: NotRequired[float | None]  # of today's value, where that is how the bound was given
    max_percent: NotRequired[float | None]


class TheirJudged(Judged, Weighed):
    verdict: Literal["met", "missed", "undecided"]


class Opinions(SecondOpinion):
    metrics: dict[str, Weighed]
    targets: list[TheirJudged]
    stalls: bool
    met: bool
    command: str  # that tunes with the experts


class Entry(TypedDict):
    set: dict[str, Any]
    changed: dict[str, Any]
    distance: float
    status: str
    games: int
    unfinished: NotRequired[float]  # the share of its games
    targets: list[Judged]


class Summary(Head):
    set: dict[str, Any]  # the pick
    met: bool
    changed: dict[str, Any]
    was: dict[str, Any]
    distance: float
    confirmation: dict[str, int]
    metrics: dict[str, Interval]
    by_players: dict[str, dict[str, Interval]]
    targets: list[Judged]
    unchanged: list[Judged]
    runners_up: list[Entry]
    smaller_undecided: list[Entry]
    grid: int
    tried: int
    tried_all_smaller: bool
    tried_all: bool
    helped: NotRequired[bool]  # if not, the unchanged rules stand in for the pick
    today: NotRequired[list[Judged]]  # the unchanged rules on the search's seed, which relative targets rest on
    stalling: NotRequired[list[Entry]]
    shortlisted_from: NotRequired[int]  # the rule sets that the fast bots tried first, for slow bots to choose among
    second_opinion: NotRequired[Opinions]


def pick_name(summary: Summary) -> str:
    return "tuned" if summary["met"] else "nearest" if summary.get("helped", True) else "kept"


def their_row(summary: Summary, row: Judged) -> TheirJudged | None:
    rows = summary["second_opinion"]["targets"] if "second_opinion" in summary else []
    return next((one for one in rows if (one["metric"], one["players"]) == (row["metric"], row["players"])), None)


def main_tables(result: Result[Summary]) -> list[TableView]:
    summary, rows = result.summary, []
    for row, before in zip(summary["targets"], summary["unchanged"], strict=True):
        unit = result._featured[row["metric"]].unit
        aim = [row["metric"], str(row["players"]), target_text(row["min"], row["max"], unit)]
        rows.append([*aim, cell(before, unit), cell(row, unit), "yes" if row["met"] else "no"])
    headers = ["Metric", "Players", "Target", "Unchanged", pick_name(summary).capitalize(), "Met"]
    if summary.get("second_opinion"):
        headers += ["Experts", "For them"]
        for line, row in zip(rows, summary["targets"], strict=True):
            theirs = their_row(summary, row)
            line += [cell(theirs, result._featured[row["metric"]].unit), theirs["verdict"] if theirs else ""]

    def weakest(targets: Sequence[Judged]) -> Words:
        row = min(targets, key=lambda target: target["met"])
        where = f" ({row['players']} players)" * (len(summary["by_players"]) > 1)
        return say(f"{row['metric']}{where} ", cell(row, result._featured[row["metric"]].unit))

    others = [
        [point_text(one["changed"]) or "unchanged", f"{one['distance']:.2f}", one["status"], weakest(one["targets"])]
        for one in summary["runners_up"]
    ]
    return [
        TableView("Targets, on fresh seeds, under the rules in tuned.toml", headers, rows),
        TableView("Runners-up, as the search saw them", ["Change", "Size", "Status", "For example"], others),
    ]
