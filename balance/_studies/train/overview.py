"""The question of `train`, what it played, and its table."""

from balance._game.scenario.wording import item_name
from balance._report.page import Facts, TableView
from balance._results.result import Result
from balance._results.text import Words, figure
from balance._studies.naming import game_name
from balance._studies.played import facts, games_text, line_up
from balance._studies.train.summary import Summary


def question(result: Result[Summary]) -> str:
    if "networks" in result.summary:
        return f"Does more practice make the expert stronger in {game_name(result.scenario)}?"
    return f"Can a bot learn to exploit {game_name(result.scenario)}?"


def played(result: Result[Summary]) -> Facts:
    summary = result.summary
    how = "of practice against itself" if "networks" in summary else "at most, in training"
    return facts(
        result,
        bots=[f"{summary['untrained']['name']}, before and after training, against {line_up(summary['bots'][1:])}"],
        games=[
            f"{summary['training_games']:,} {how}.",
            f"Then fresh games for each. The trained bot's: {games_text(summary['games'], summary['unfinished'])}.",
        ],
    )


def main_tables(result: Result[Summary]) -> list[TableView]:
    sides = ("untrained", "trained")
    rows: list[list[Words]] = [
        [
            item_name(result.scenario, row["item"]),
            *(figure((row[side], row[f"{side}_low"], row[f"{side}_high"])) for side in sides),
        ]
        for row in result.tables["uses"].to_dict("records")
    ]
    return [TableView("Uses per game", ["What", "Before training", "After training"], rows)]
