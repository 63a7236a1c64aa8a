"""The page of a run."""

from balance._report.page import Section
from balance._results.result import Result
from balance._studies.run.page import board, economy, games, outcome, pieces
from balance._studies.run.page.figures import Figures
from balance._studies.run.summary import Summary


def sections(result: Result[Summary]) -> list[Section]:
    run = Figures(result)
    return [
        outcome.who_wins(run),
        *outcome.styles(run),
        economy.economy(run),
        pieces.tokens(run),
        pieces.buildings(run),
        pieces.choices(run),
        board.heat_maps(run),
        outcome.tension(run),
        games.coverage(run),
        games.examples(run),
    ]
