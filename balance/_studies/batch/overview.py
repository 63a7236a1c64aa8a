"""A batch's question, what it played, and its table."""

from collections.abc import Sequence

from balance._game.scenario.wording.names import listed
from balance._report.page import Facts, TableView, cell
from balance._results.result import Result
from balance._results.text import Link, Words, say
from balance._studies.batch.summary import Part, Summary
from balance._studies.naming import names_of
from balance._studies.played import facts, games_text, line_up

_NAMED_IN_TITLE = 3


def question(result: Result[Summary]) -> str:
    labels = [f"“{run['label']}”" for run in result.summary["scenarios"]]
    if not labels[1:]:
        return f"How does {labels[0]} play?"
    return f"How do {f'these {len(labels)} scenarios' if labels[_NAMED_IN_TITLE:] else listed(labels)} differ?"


def played(result: Result[Summary]) -> Facts:
    runs = result.summary["scenarios"]
    asked = [run["second_opinion"]["games"] for run in runs if "second_opinion" in run]
    games = [games_text(run["games"], run["unfinished"]) for run in runs]
    each = [f"{run['label']}: {told}" for run, told in zip(runs, games, strict=True)]
    return facts(
        result,
        rules=[],
        scenarios=[link(run) for run in runs],
        bots=list(dict.fromkeys(line_up(run["bots"]) + ", the fast bots" * ("second_opinion" in run) for run in runs)),
        games=each if len(set(games)) > 1 else [f"Of each: {games[0]}"],
        experts=[f"Up to {max(asked):,} games for each of {len(asked)} scenarios."] if asked else [],
    )


def link(run: Part) -> Link:
    return Link(run["label"], f"{run['folder']}/report.html")


def side_by_side(result: Result[Summary], metrics: Sequence[str]) -> TableView:
    names = names_of(result)

    def told(run: Part, name: str) -> Words:
        theirs = run["second_opinion"]["metrics"].get(name) if "second_opinion" in run else None
        return say(cell(run["metrics"][name], names.unit(name)), f" {theirs['agreement']}" if theirs else "")

    rows = [[link(run), *(told(run, name) for name in metrics)] for run in result.summary["scenarios"]]
    return TableView("Side by side", ["Scenario", *(names.keyed(name, with_unit=True) for name in metrics)], rows)


def main_tables(result: Result[Summary]) -> list[TableView]:
    return [side_by_side(result, ["seat_gap", "turns.mean", "unfinished.rate"])]
