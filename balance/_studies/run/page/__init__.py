"""The page of a run."""

from dataclasses import replace

from balance._report.page import Section
from balance._results.result import Result
from balance._studies.opinion.wording import opinion_section, opinion_table
from balance._studies.run.page import board, economy, games, outcome, pieces
from balance._studies.run.page.figures import Figures
from balance._studies.run.summary import Summary, their_table


def sections(result: Result[Summary]) -> list[Section]:
    run = Figures(result)
    return [
        outcome.who_wins(run),
        *outcome.styles(run),
        *_second_opinion(result),
        economy.economy(run),
        pieces.tokens(run),
        pieces.buildings(run),
        pieces.choices(run),
        board.heat_maps(run),
        outcome.tension(run),
        games.coverage(run),
        games.examples(run),
    ]


def _second_opinion(result: Result[Summary]) -> list[Section]:
    if not (second := result.summary.get("second_opinion")):
        return []
    metrics = result.tables["metrics"]
    units = {
        name: unit for name, unit in zip(metrics["metric"], metrics["unit"], strict=True) if ".round." not in f".{name}"
    }
    every = opinion_table("Every metric", result.summary["metrics"], second["metrics"], units)
    return [opinion_section(second["games"], [replace(their_table(result)[0], title=""), replace(every, folded=True)])]
