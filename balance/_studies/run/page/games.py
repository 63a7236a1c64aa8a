"""What the games exercised, and a few of them move by move."""

from balance._report.board import board_data
from balance._report.page import Section, TableView
from balance._studies.run.page.figures import Figures


def coverage(run: Figures) -> Section:
    rules, games = run.records("rules"), run.summary["games"]
    idle = [[rule["rule"], rule["meaning"]] for rule in rules if not rule["total"]]
    rows = [[rule["rule"], rule["meaning"], run.cell(f"rule.{rule['rule']}"), f"{rule['total']:,}"] for rule in rules]
    text = f"{len(rules) - len(idle)} of {len(rules)} rule cases fired in {games:,} game{'s' * (games > 1)}."
    tables = [
        TableView("Never fired", ["Rule", "Case"], idle),
        TableView("How often each rule fired", ["Rule", "Case", "Times per game", "In all"], rows, folded=True),
    ]
    return Section("Rule coverage", text + " This run says nothing about the rest." * bool(idle), tables=tables)


def examples(run: Figures) -> Section:
    games, seed = run.result._examples["games"], run.summary["seed"]
    rows = [
        [game["label"], f"`balance trace scenario.toml --seed {seed} --game {game['game']} --text`"] for game in games
    ]
    tables = [TableView("To read one as text, in the results folder", ["Game", "Command"], rows)]
    if all("steps" in game for game in games):
        text = "Step through a game with the buttons, the slider or the arrow keys."
        return Section(
            "Example games", text, tables=tables, games={"boards": [board_data(run.scenario)], "games": games}
        )
    text = (
        "The moves of these games were not saved, and the toolkit or its bots have changed since. "
        f"With balance {run.summary['version']} as it was then, these commands give them."
    )
    return Section("Example games", text, tables=tables)
