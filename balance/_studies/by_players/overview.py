"""The question at several player counts, what was played, and the table that sets them side by side."""

from collections.abc import Mapping
from typing import Any

from balance._game.scenario import Scenario
from balance._game.scenario.wording.names import listed
from balance._report.page import Facts, TableView, cell
from balance._results.result import Result
from balance._results.text import Link, Words, say
from balance._studies.by_players.summary import Summary, figures, part_name
from balance._studies.compare import overview as compare
from balance._studies.naming import Names, game_name, names_of
from balance._studies.played import experts, facts, games_text, line_up


def is_comparison(result: Result[Summary]) -> bool:
    return result.summary["command"] == "compare"


def tried_rules(result: Result) -> Scenario:
    return compare.tried_rules(result) if is_comparison(result) else result.scenario


def all_names(result: Result[Summary]) -> Names:
    return names_of(result, tried_rules(result))


def question(result: Result[Summary]) -> str:
    if is_comparison(result):
        return compare.question(result, as_played=False)
    return f"How does {game_name(result.scenario)} play with {listed(result.summary['by_players'])} players?"


def played(result: Result[Summary]) -> Facts:
    parts, is_paired = result.summary["by_players"], is_comparison(result)

    def games(part: Mapping[str, Any]) -> str:
        today = games_text(part["games"], part["unfinished"])
        if not is_paired:
            return today
        return f"today {today}; with the change {games_text(part['other']['games'], part['other']['unfinished'])}"

    asked: Mapping[str, Any] = next((part for part in parts.values() if "second_opinion" in part), {})
    told = {**result.summary, "second_opinion": asked.get("second_opinion")}
    sides = [side for part in parts.values() for side in (part, part.get("other", part))]
    return facts(
        result,
        **(compare.rule_facts(result, as_played=False) if is_paired else {}),
        bots=list(dict.fromkeys(line_up(side["bots"]) + ", the fast bots" * bool(asked) for side in sides)),
        games=[f"With {count} players: {games(part)}" for count, part in parts.items()],
        experts=experts(told, "on each side, at each count" if is_paired else "at each count"),
    )


def main_tables(result: Result[Summary]) -> list[TableView]:
    parts, change, names = result.summary["by_players"], is_comparison(result), all_names(result)

    def both(part: Mapping[str, Any], name: str) -> Words:
        fast, theirs = figures(part).get(name), figures(part.get("second_opinion", {})).get(name)
        return say(cell(fast, names.unit(name), change=change), f" {theirs['agreement']}" if theirs else "")

    rows = [
        [names.keyed(name, with_unit=True), *(both(part, name) for part in parts.values())] for name in result._featured
    ]
    title = "The difference that the change makes" if change else "By player count"
    return [TableView(title, ["Measure", *map(link, parts)], rows)]


def link(count: str) -> Link:
    return Link(f"{count} players", f"{part_name(count)}/report.html")
