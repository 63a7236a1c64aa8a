"""The page of a run."""

from dataclasses import replace

from balance._report.page import Section
from balance._results.result import Result
from balance._studies.opinion.wording import opinion_section, opinion_table
from balance._studies.run.overview import their_table
from balance._studies.run.page import board, economy, games, outcome, pieces
from balance._studies.run.page.figures import Figures
from balance._studies.run.summary import Summary


def sections(result: Result[Summary]) -> list[Section]:
    run = Figures(result)
    return [
        outcome.who_wins(run),
        outcome.tension(run),
        *outcome.styles(run),
        pieces.tokens(run),
        pieces.buildings(run),
        economy.economy(run),
        games.examples(run),
        board.heat_maps(run),
        *_second_opinion(run),
        games.coverage(run),
    ]


def _second_opinion(run: Figures) -> list[Section]:
    if not run.opinions:
        return []
    metrics = [name for name in run.opinions if ".round." not in f".{name}"]
    every = opinion_table("Every measure, for both", run.summary["metrics"], run.opinions, metrics, run.names)
    (main,) = their_table(run.result, run.names)
    tables = [replace(main, title="The main measures, for both"), every]
    return [opinion_section([replace(table, folded=True) for table in tables])]
