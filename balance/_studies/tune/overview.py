"""The question of `tune`, what it played, its pick as a table, and the other tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from balance._game.scenario import Scenario, changes, parse_key, with_overrides
from balance._game.scenario.wording import change_sentences, key_label, value_words
from balance._game.scenario.wording.names import counted, listed, lowered
from balance._metrics.declaration import SHARE
from balance._report.page import Facts, TableView, cell
from balance._results.result import Result
from balance._results.text import Key, Words, amount, figure, say, target_text
from balance._studies.naming import Names, keyed, names_of, rules_changed
from balance._studies.played import PUBLISHED, experts, facts
from balance._studies.tune.summary import Judged, Summary, their_row, value_inside
from balance._studies.varying import PLAYERS_KEY, as_overrides

STATUS = {
    "met": "met the targets",
    "undecided": "too close to call",
    "unconfirmed": "failed on fresh games",
    "stalls": "stalls too often",
    "missed": "missed",
}
_THEIR_VERDICTS = {"met": "met", "missed": "missed", "undecided": "too close to call"}


def with_changes(scenario: Scenario, changed: Mapping[str, Any]) -> Scenario:
    return with_overrides(scenario, as_overrides(changed), source="--vary")


def tried_rules(result: Result) -> Scenario:
    return with_changes(result.scenario, result.summary["changed"])


def change_text(scenario: Scenario, changed: Mapping[str, Any], most: int | None = None) -> str:
    """As in "seat 2 starts with 4 gold instead of 3". It is empty for no change."""
    told = [lowered(one.text) for one in change_sentences(scenario, with_changes(scenario, changed))]
    is_cut = most is not None and len(told) > most + 1
    return "; ".join([*told[:most], f"and {len(told) - (most or 0)} more changes"] if is_cut else told)


def pick_name(summary: Summary) -> str:
    return "Tuned" if summary["met"] else "Nearest" if summary.get("helped", True) else "Kept"


def question(result: Result[Summary]) -> str:
    targets, names = result.summary["targets"], names_of(result)
    aims = {(row["metric"], row["min"], row["max"]) for row in targets}
    if len(aims) == 1 and "max_percent" not in targets[0]:
        ((metric, low, high),) = aims
        return f"What would bring “{names.label(metric)}” to {target_text(low, high, names.unit(metric))}?"
    count = len({row["metric"] for row in targets})
    return f"What is the smallest change that meets {f'all {count} targets' if count > 2 else 'the targets'}?"


def played(result: Result[Summary]) -> Facts:
    summary, counts = result.summary, list(result.summary["by_players"])
    each = " at each player count" * (len(counts) > 1)
    games: list[Words] = [
        f"The search tried {summary['tried']:,} of {counted(summary['grid'], 'rule set')}.",
        f"Then {summary['confirmation']['games']:,} fresh games{each} judged its pick.",
    ]
    if first := summary.get("shortlisted_from"):
        games.insert(0, f"The fast bots drew up a shortlist from {counted(first, 'rule set')}.")
    stalls = [figure(figures.get("unfinished.rate") or {}).value for figures in summary["by_players"].values()]
    if None not in stalls:
        most = max(share or 0 for share in stalls)
        games.append(
            f"Of those, {'up to ' * bool(each)}{amount(most, SHARE)} were unfinished."
            if most
            else "None was unfinished."
        )
    return facts(
        result,
        rules=[],
        today=keyed(rules_changed(result.scenario, as_played=not counts[1:])) or [PUBLISHED],
        varied=[say(key_label(result.scenario, key), Key(key)) for key in summary["set"]],
        players=[listed(counts)],
        games=games,
        experts=experts(summary, f"of the pick{each}"),
    )


def main_tables(result: Result[Summary]) -> list[TableView]:
    names = names_of(result)
    return [pick_table(result), targets_table(result, names), runners_up_table(result, names)]


def pick_table(result: Result[Summary]) -> TableView:
    """A row for each rule that changes, seat by seat, and a column for each player count."""
    counts, today, tuned = list(map(int, result.summary["by_players"])), result.scenario, tried_rules(result)
    cells: dict[str, dict[int, str]] = {}
    for count in counts:
        seats = {PLAYERS_KEY: count, "run.bots": ["balanced"]}
        sides = [with_overrides(rules, seats) if counts[1:] else rules for rules in (today, tuned)]
        for key, old, new in (one for change in changes(*sides, as_played=True) for one in _by_seat(*change, count)):
            cells.setdefault(key, {})[count] = f"{value_words(old)} → {value_words(new)}"

    def unchanged(key: str, count: int) -> str:
        return "no such seat" if _seat(key) >= count else "as today"

    rows: list[list[Words]] = [
        [say(key_label(today, key), Key(key)), *(told.get(count) or unchanged(key, count) for count in counts)]
        for key, told in cells.items()
    ]
    title = "What changes" if result.summary["met"] else "What changes in the nearest miss"
    return TableView(title, ["Rule", *(f"With {count} players" for count in counts)], rows)


def _seat(key: str) -> int:
    """The index of the seat that a key is about, or else -1."""
    path = parse_key(key)
    return path[-1] if path[0] == "start" and isinstance(path[-1], int) else -1


def _by_seat(key: str, old: Any, new: Any, players: int) -> list[tuple[str, Any, Any]]:
    if not key.startswith("start.") or not any(isinstance(side, list) for side in (old, new)):
        return [(key, old, new)] * (_seat(key) < players)
    hands = zip(*(side[:players] if isinstance(side, list) else [side] * players for side in (old, new)), strict=True)
    return [(f"{key}[{seat}]", was, now) for seat, (was, now) in enumerate(hands) if was != now]


def targets_table(result: Result[Summary], names: Names) -> TableView:
    summary, rows = result.summary, list[list[Words]]()
    is_several, is_asked = len(summary["by_players"]) > 1, "second_opinion" in summary
    for row, before in zip(summary["targets"], summary["unchanged"], strict=True):
        unit, theirs = names.unit(row["metric"]), their_row(summary, row)
        aim: list[Words] = [
            names.keyed(row["metric"]),
            *[str(row["players"])] * is_several,
            target_text(row["min"], row["max"], unit),
        ]
        rows.append([*aim, cell(before, unit), cell(row, unit), "met" if row["met"] else "not met"])
        rows[-1] += [cell(theirs, unit), _THEIR_VERDICTS[theirs["verdict"]] if theirs else ""] * is_asked
    headers = ["Measure", *["Players"] * is_several, "Target", "Today", pick_name(summary), "Verdict"]
    return TableView("The targets, in fresh games", headers + ["Experts", "For them"] * is_asked, rows)


def runners_up_table(result: Result[Summary], names: Names) -> TableView:
    def weakest(targets: Sequence[Judged]) -> Words:
        row = min(targets, key=lambda target: (target["met"], value_inside(target)))
        where = f", with {row['players']} players" * (len(result.summary["by_players"]) > 1)
        return say(f"{names.label(row['metric'])}{where}: ", cell(row, names.unit(row["metric"])))

    def told(changed: Mapping[str, Any]) -> Words:
        return "; ".join([f"{key_label(result.scenario, key)}: {value_words(new)}" for key, new in changed.items()])

    rows = [
        [
            told(one["changed"]) if one["changed"] else "No change",
            STATUS.get(one["status"], ""),
            weakest(one["targets"]),
        ]
        for one in result.summary["runners_up"]
    ]
    return TableView("Runners-up, as the search saw them", ["Change", "Outcome", "For example"], rows)
