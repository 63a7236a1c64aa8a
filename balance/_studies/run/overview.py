"""A run's question, what it played, and its main tables."""

from balance._metrics.declaration import SHARE
from balance._report.page import Facts, TableView, cell
from balance._results.result import Result
from balance._results.text import Words
from balance._studies.naming import Names, condition, game_name, names_of, rules_changed
from balance._studies.opinion.wording import opinion_table
from balance._studies.played import facts
from balance._studies.run.summary import Summary

_LENGTHS = ("turns.mean", "turns.p10", "turns.p50", "turns.p90", "unfinished.rate")
FLOWS = {
    "start": "starting hands",
    "production": "income",
    "take_gold": "taking gold",
    "bonus_gold": "bonus gold",
    "permits": "placing permits",
    "church": "the church",
    "shortage": "shortages",
    "hand_limit": "the hand limit",
    "overbuild": "building over",
    "any_row": "placing in any row",
    "move_permit": "moving permits",
    "upgrade_permit": "upgrading permits",
    "extra_permit": "extra permits",
}


def question(result: Result[Summary]) -> str:
    players = f"with {result.summary['players']} players"
    if result.scenario.name == "standard" and (changed := condition(rules_changed(result.scenario))):
        return f"What stands out {players} if {changed}?"
    return f"What stands out in {game_name(result.scenario)}, {players}?"


def played(result: Result[Summary]) -> Facts:
    return facts(result)


def main_tables(result: Result[Summary]) -> list[TableView]:
    summary, metrics, names = result.summary, result.summary["metrics"], names_of(result)

    def named(prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): name for name in metrics if name.startswith(prefix)}

    rates = [named(f"win_rate.{kind}.").values() for kind in ("seat", "colour", "bot")]
    wins = [[names.thing(name), cell(metrics[name], SHARE)] for some in rates if len(some) > 1 for name in some]
    length = [[names.keyed(name, with_unit=True), cell(metrics[name], names.unit(name))] for name in _LENGTHS]
    flows: list[list[Words]] = []
    for prefix, word in (("in.", "from "), ("out.", "to "), ("final", "left in hands")):
        cards = named(f"gold.{prefix}"), named(f"influence.{prefix}")
        for way in cards[0] | cards[1]:
            found = [metrics[card[way]] if way in card else None for card in cards]
            if any(one and one["value"] for one in found):
                flows.append([word + FLOWS.get(way, way), *(cell(one) if one else "" for one in found)])
    return [
        TableView(f"Win rates ({1 / summary['players']:.0%} is fair)", ["Who", "Wins"], wins),
        TableView("Length", ["Measure", "Value"], length),
        TableView("Cards per game, all players together", ["Flow", "Gold", "Influence"], flows),
        *their_table(result, names),
    ]


def their_table(result: Result[Summary], names: Names) -> list[TableView]:
    if not (second := result.summary.get("second_opinion")):
        return []
    return [opinion_table("The second opinion", result.summary["metrics"], second["metrics"], result._featured, names)]
