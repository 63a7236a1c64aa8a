"""A sweep's question, what it played, and its table."""

from collections.abc import Mapping, Sequence
from typing import Any

from balance._game.scenario.wording import key_label, key_phrase, value_words
from balance._game.scenario.wording.names import counted, listed
from balance._report.page import Facts, TableView, cell
from balance._results.result import Result
from balance._results.text import Figure, Key, Words, listing, say
from balance._studies.naming import keyed, names_of, rules_changed
from balance._studies.played import PUBLISHED, experts, facts, line_up, unfinished_text
from balance._studies.sweep.shapes import are_numbers, todays_value
from balance._studies.sweep.summary import Summary, their_points, varied_keys

_MOST_POINTS = 40


def question(result: Result[Summary]) -> str:
    rules = [key_phrase(result.scenario, key) for key in varied_keys(result.summary)]
    return f"How does the game change with {listing(rules, 2)}?"


def played(result: Result[Summary]) -> Facts:
    summary, points = result.summary, result.summary["points"]
    counts, games = (sorted({point[key] for point in points}) for key in ("players", "games"))
    each = f"{games[0]:,}" + f" to {games[-1]:,}" * (len(games) > 1)
    worst = max(points, key=lambda point: point["unfinished"] / point["games"])
    stalls = f"up to {unfinished_text(worst['games'], worst['unfinished'])}" if worst["unfinished"] else "none"
    asked = len(their_points(summary))
    bots = dict.fromkeys(line_up(point["bots"]) + ", the fast bots" * bool(asked) for point in points)
    return facts(
        result,
        rules=[],
        today=keyed(rules_changed(result.scenario, as_played=not counts[1:])) or [PUBLISHED],
        varied=[_values_tried(result, key, values) for key, values in summary["vary"].items()],
        players=[listed(counts)],
        bots=list(bots),
        games=[f"{each} for each of {counted(len(points), 'rule set')}, with {stalls} unfinished"],
        experts=experts(summary, f"for each of {counted(asked, 'rule set')}"),
    )


def _values_tried(result: Result[Summary], key: str, values: Sequence[Any]) -> Words:
    if are_numbers(values):
        told = f"{len(values)} values from {min(values)} to {max(values)}" if values[6:] else listed(sorted(values))
    else:
        told = "; ".join(map(value_words, values))
    today = todays_value(result.summary, result.scenario, key)
    return say(f"{key_label(result.scenario, key)}: {told}", f" (today {value_words(today)})", Key(key))


def main_tables(result: Result[Summary]) -> list[TableView]:
    return points_tables(result, _MOST_POINTS)


def points_tables(result: Result[Summary], most: int | None = None) -> list[TableView]:
    """The fast bots' and the experts'. With `most`, that many rows at most, and no intervals if they would not fit."""
    summary, names, shown = result.summary, names_of(result), result._featured
    today = {key: todays_value(result.summary, result.scenario, key) for key in summary["vary"]}
    headers = [say(key_label(result.scenario, key), Key(key)) for key in today]
    headers += [names.keyed(name, with_unit=True) for name in shown]

    def told(found: Mapping[str, Any] | None, name: str) -> Words:
        text = cell(found, names.unit(name))
        if most is not None and len(shown) > 3 and isinstance(text, Figure):
            text = text.bare
        return say(text, f" {found['agreement']}" if found and "agreement" in found else "")

    def table(title: str, points: Sequence[Mapping[str, Any]]) -> TableView:
        rows = [
            [
                *(value_words(value) + " (today)" * (value == today[key]) for key, value in point["set"].items()),
                *(told(point["metrics"].get(name), name) for name in shown),
            ]
            for point in points[:most]
        ]
        title += f": the first {len(rows)} of {len(points)}" * (len(rows) < len(points))
        return TableView(title, headers, rows)

    asked = their_points(summary)
    own = table("The fast bots' figures" if asked else "In figures", summary["points"])
    return [own, table("The experts' figures, and their view of the fast bots'", asked)]
