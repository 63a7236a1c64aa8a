"""A comparison's question, what it played, and its main tables."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any

from balance._files.toml import parse_toml
from balance._game.scenario import Scenario, from_data
from balance._game.scenario.wording import change_sentences
from balance._game.scenario.wording.names import counted
from balance._report.page import Facts, TableView, cell
from balance._results.result import Result
from balance._results.text import Words, amount, figure
from balance._studies.compare.summary import OTHER_FILE, Summary, moved_metrics, opinions_of
from balance._studies.naming import Names, condition, game_name, keyed, names_of, rules_changed
from balance._studies.opinion.wording import HEADERS, cells
from balance._studies.played import PUBLISHED, experts, facts, games_text, line_up

SIDES = ("Today", "With the change")
VERDICTS = {"higher": "up", "lower": "down", "same": "no change", "undecided": "undecided"}
_MOST_MOVED = 6


def tried_rules(result: Result) -> Scenario:
    return _rules_in(result._files[OTHER_FILE])


@functools.lru_cache(maxsize=1)
def _rules_in(text: str) -> Scenario:
    return from_data(parse_toml(text, OTHER_FILE), OTHER_FILE)


def question(result: Result, *, as_played: bool = True) -> str:
    today, other = result.scenario, tried_rules(result)
    changed = change_sentences(today, other, as_played=as_played)
    if short := condition(changed):
        return f"What if {short}?"
    if other.name != today.name:
        return f"What if we play {game_name(other)} instead of {game_name(today)}?"
    if changed:
        return f"What if we change {counted(len(changed), 'rule')} of {game_name(today)}?"
    return "What if other bots play?" if other.run.bots != today.run.bots else "What if the rules stay as they are?"


def rule_facts(result: Result, *, as_played: bool = True) -> dict[str, list[Words]]:
    changed = keyed(change_sentences(result.scenario, tried_rules(result), as_played=as_played))
    return {
        "rules": [],
        "today": keyed(rules_changed(result.scenario, as_played=as_played)) or [PUBLISHED],
        "the_change": changed or ["None in the rules" + " at this player count" * as_played],
    }


def on_both(summary: Mapping[str, Any], told: Any) -> list[Words]:
    """One line if `told` says the same of both sides, and otherwise one for each."""
    lines = [told(side) for side in (summary, summary["other"])]
    return lines[:1] if lines[0] == lines[1] else [f"{side}: {line}" for side, line in zip(SIDES, lines, strict=True)]


def played(result: Result[Summary]) -> Facts:
    summary, other = result.summary, result.summary["other"]
    bots = on_both(summary, lambda side: line_up(side["bots"]) + ", the fast bots" * ("second_opinion" in summary))
    sides: list[Mapping[str, Any]] = [summary, other]
    return facts(
        result,
        **rule_facts(result),
        players=on_both(summary, lambda side: str(side["players"])),
        bots=bots + ["With the change, their scripts differ."] * (not other["same_bots"] and not bots[1:]),
        games=[
            f"{name}: {games_text(one['games'], one['unfinished'])}" for name, one in zip(SIDES, sides, strict=True)
        ],
        experts=experts(summary, "on each side"),
        seed=on_both(summary, lambda side: str(side["seed"])),
    )


def compared_names(result: Result) -> Names:
    return names_of(result, tried_rules(result))


def main_tables(result: Result[Summary]) -> list[TableView]:
    metrics, names = dict.fromkeys([*result._featured, *moved_metrics(result)[:_MOST_MOVED]]), compared_names(result)
    tables = [differences_table(result, names, "The main differences", metrics)]
    return [*tables, robust_table(result, names, result._featured)] if "robust" in result.summary else tables


def differences_table(
    result: Result[Summary], names: Names, title: str, metrics: Iterable[str], *, folded: bool = False
) -> TableView:
    opinions, rows = opinions_of(result.summary), list[list[Words]]()
    for name in metrics:
        row, unit = result.summary["differences"][name], names.unit(name)
        sides = [amount(side, unit, figure(row, unit)) for side in (row["a"], row["b"])]
        rows.append([names.keyed(name, with_unit=True), *sides, cell(row, unit, change=True), VERDICTS[row["verdict"]]])
        rows[-1] += cells(opinions.get(name), unit, change=True) if opinions else []
    headers = ["Measure", *SIDES, "Difference", "Verdict", *(("For the experts", HEADERS[1]) if opinions else ())]
    return TableView(title, headers, rows, folded)


def robust_table(result: Result[Summary], names: Names, metrics: Iterable[str], *, folded: bool = False) -> TableView:
    agreement, by_bots = result.summary["robust"]["agreement"], result.summary["robust"]["differences"]
    rows: list[list[Words]] = [
        [
            names.keyed(name),
            *(VERDICTS[found[name]["verdict"]] if name in found else "–" for found in by_bots.values()),
            agreement[name],
        ]
        for name in metrics
        if name in agreement
    ]
    return TableView("Verdicts by bot" + ", for every measure" * folded, ["Measure", *by_bots, "Overall"], rows, folded)
