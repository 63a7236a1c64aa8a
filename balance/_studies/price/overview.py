"""The question of `price`, what it played, and its table."""

from balance._game.scenario.wording import item_name, item_phrase
from balance._game.scenario.wording.names import capital, counted
from balance._report.page import Facts, TableView, cell
from balance._results.result import Result
from balance._results.text import POINTS, Key, Words, figure, listing, say
from balance._studies.naming import game_name
from balance._studies.opinion.wording import cells
from balance._studies.played import experts, facts, unfinished_text
from balance._studies.price.summary import Summary

_NAMED_IN_TITLE = 3


def question(result: Result[Summary]) -> str:
    things = [item_phrase(result.scenario, item) for item in result.summary["prices"]]
    if things[_NAMED_IN_TITLE:]:
        return f"Is anything too cheap or too dear in {game_name(result.scenario)}?"
    return f"What {'are' if things[1:] or things == ['the walls'] else 'is'} {listing(things)} worth?"


def played(result: Result[Summary]) -> Facts:
    games, stalls = result.summary["games"], unfinished_text(result.summary["games"], result.summary["unfinished"])
    lines = [f"{games:,} without a ban, {stalls} unfinished.", "Up to as many for each ban, and for each cost tried."]
    return facts(result, games=lines, experts=experts(result.summary, "for each ban"))


def cost_text(cost: int, unit: str) -> str:
    return counted(cost, "set") + " of influence" if unit == "sets" else f"{cost} {unit.replace('cards', 'influence')}"


def main_tables(result: Result[Summary]) -> list[TableView]:
    second, rows = result.summary.get("second_opinion"), list[list[Words]]()
    for item, entry in result.summary["prices"].items():
        rows.append(
            [
                say(capital(item_name(result.scenario, item)), Key(item)),
                cost_text(entry["cost"], entry["unit"]) if entry["unit"] else "–",
                figure(entry["used"]).pieces()[0],
                cell(entry["ban_effect"], POINTS),
                cell(entry["gold"]),
                str(entry["break_even"]) if entry["unit"] else "–",
                entry["flag"] or "",
                *(cells(second["prices"][item], POINTS) if second else ()),
            ]
        )
    headers = ["What", "Cost", "Uses per game", "Win rate lost without it", "Worth in starting gold"]
    headers += ["Break-even cost", "Verdict", *(("Lost by the experts", "Agreement") if second else ())]
    return [TableView("The price list", headers, rows)]
