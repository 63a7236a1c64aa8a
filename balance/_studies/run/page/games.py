"""What the games exercised, and a few of them move by move."""

from balance._game.scenario.wording.names import counted
from balance._report.board import board_data
from balance._report.page import Section, TableView
from balance._results.text import Key, Words, say
from balance._studies.run.page.figures import Figures


def coverage(run: Figures) -> Section:
    rules = run.records("rules")
    rows: list[list[Words]] = [
        [say(rule["meaning"], Key(f"rule.{rule['rule']}")), run.cell(f"rule.{rule['rule']}"), f"{rule['total']:,}"]
        for rule in rules
    ]
    idle = [row[:1] for row, rule in zip(rows, rules, strict=True) if not rule["total"]]
    text = f"Of {len(rules)} things that the rules let happen, {len(rules) - len(idle) if idle else 'all'} did in "
    text += f"{counted(run.summary['games'], 'game')}." + " This run says nothing about the rest." * bool(idle)
    tables = [
        TableView("What never happened", ["Event"], idle, folded=True),
        TableView("How often each happened", ["Event", "Times per game", "In all"], rows, folded=True),
    ]
    return Section("Which rules came into play", text, tables=tables)


def examples(run: Figures) -> Section:
    games, seed = run.result._examples["games"], run.summary["seed"]
    rows = [
        [game["label"], f"`balance trace scenario.toml --seed {seed} --game {game['game']} --text`"] for game in games
    ]
    has_moves = all("steps" in game for game in games)
    tables = [TableView("To read one as text, in the results folder", ["Game", "Command"], rows, folded=has_moves)]
    if has_moves:
        text = "Step through a game with the buttons, the slider or the arrow keys."
        shown = {"boards": [board_data(run.scenario)], "games": games}
        return Section("Example games", text, tables=tables, games=shown)
    text = (
        "The moves of these games were not saved, and the toolkit or its bots have changed since. "
        f"With balance {run.summary['version']} as it was then, these commands give them."
    )
    return Section("Example games", text, tables=tables)
