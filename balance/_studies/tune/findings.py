"""The outcome of tuning in plain sentences."""

from collections.abc import Iterator, Mapping, Sequence

from balance._game.scenario import Change
from balance._results.result import About, Finding
from balance._results.text import figure, listing, played_by, point_text, say, target_text
from balance._studies.tune.summary import Entry, Judged, Summary

_MAX_TARGETS, _MAX_NAMED = 3, 3


def findings(summary: Summary, about: Mapping[str, About]) -> list[Finding]:
    found = [Finding(_answer(summary), "targets")]
    pairs = sorted(zip(summary["targets"], summary["unchanged"], strict=True), key=lambda p: (p[0]["met"], p[1]["met"]))
    found += [_target(summary, about, *pair) for pair in pairs[:_MAX_TARGETS]]
    return found + [Finding(text, "candidates") for text in _remarks(summary)]


def _answer(summary: Summary) -> str:
    change = str(listing([str(Change(key, summary["was"][key], new)) for key, new in summary["changed"].items()]))
    games = f"{summary['confirmation']['games']:,} fresh games with {played_by(summary['bots'])}"
    if len(summary["by_players"]) > 1:
        games += f" at each of {listing(list(summary['by_players']))} players"
    if not summary["met"]:
        scope = (
            "No rule set in these ranges" if summary["tried_all"] else f"None of the {summary['tried']} rule sets tried"
        )
        nearest = change or "the unchanged rules"
        return f"{scope} is shown to meet the targets. The nearest is {nearest}, judged on {games}."
    if not change:
        return f"The unchanged rules already meet the targets, in {games}."
    smallest = "The smallest change" if summary["tried_all_smaller"] else "The smallest change found"
    return f"{smallest} that meets the targets is {change}. It is confirmed in {games}."


def _target(summary: Summary, about: Mapping[str, About], row: Judged, was: Judged) -> Finding:
    unit, meaning = about[row["metric"]]
    now, where = figure(row, unit), f" with {row['players']} players" * (len(summary["by_players"]) > 1)
    verdict = "meets" if row["met"] else "is too unsure to meet" if _value_inside(row) else "misses"
    words = say(f"{meaning}{where}: ", now, f" {verdict} the target of {target_text(row['min'], row['max'], unit)}.")
    before = say(" Unchanged, it is ", figure(was, unit), ".") if summary["changed"] else ""
    return Finding(say(words, before), "targets", row["metric"], now)


def _value_inside(row: Judged) -> bool:
    value, low, high = row["value"], row["min"], row["max"]
    return value is not None and (low is None or low <= value) and (high is None or value <= high)


def _remarks(summary: Summary) -> Iterator[str]:
    if summary["changed"] and all(row["met"] for row in summary["unchanged"]):
        yield "The unchanged rules meet the targets too, on the search's seed. Check that the ranges include them."
    if not summary["met"] and all(map(_value_inside, summary["targets"])):
        yield "Every value is inside its target, but not surely enough. More games may settle it."
    if summary["met"] and summary["smaller_undecided"]:
        yield f"With more games, a smaller change might do: {_named(summary['smaller_undecided'])}."
    if met := [other for other in summary["runners_up"] if other["status"] == "met"]:
        yield f"Runners-up, which met the targets in the search but are not confirmed: {_named(met)}."
    if (tries := summary["confirmation"]["tries"]) > 1:
        yield f"There were {tries} tries on fresh seeds, each judged more strictly than the last."
    if not (summary["tried_all_smaller"] if summary["met"] else summary["tried_all"]):
        yield f"The search tried {summary['tried']} of {summary['grid']:,} rule sets. More --trials may do better."


def _named(candidates: Sequence[Entry]) -> str:
    return "; ".join(point_text(candidate["changed"]) or "no change" for candidate in candidates[:_MAX_NAMED])
