"""The outcome of tuning in plain sentences."""

from collections.abc import Iterator, Mapping, Sequence

from balance._game.scenario import Change
from balance._metrics.declaration import SHARE
from balance._results.result import About, Finding
from balance._results.text import Words, figure, listing, played_by, point_text, say, target_text
from balance._studies.opinion.wording import disputed_last, weighed
from balance._studies.tune.summary import Entry, Judged, Summary, their_row

_MAX_TARGETS, _MAX_NAMED = 3, 3


def findings(summary: Summary, about: Mapping[str, About]) -> list[Finding]:
    found = list(_answers(summary))
    pairs = sorted(zip(summary["targets"], summary["unchanged"], strict=True), key=lambda p: (p[0]["met"], p[1]["met"]))
    found += disputed_last(_target(summary, about, *pair) for pair in pairs[:_MAX_TARGETS])
    found += map(Finding, _relative(summary, about))
    return found + [Finding(text, "candidates") for text in _remarks(summary)]


def _answers(summary: Summary) -> Iterator[Finding]:
    """The fast bots' answer, and whether it holds for the experts."""
    if not (second := summary.get("second_opinion")):
        yield Finding(_answer(summary), "targets")
        return
    missed = list(dict.fromkeys(row["metric"] for row in second["targets"] if row["verdict"] == "missed"))
    missed += ["unfinished games"] * second["stalls"]
    retune = f"To tune with the experts, run this in the results folder: `{second['command']}`"
    rules = _change(summary) or "the unchanged rules"
    if summary["met"] and missed:
        yield Finding(f"No pick is shown to meet the targets under stronger play. {retune}", "targets")
        text = f"With stronger play, the pick ({rules}) misses on {listing(missed)}."
        yield Finding(f"{text} The fast bots differ: it meets every target for them.", "targets", agreement="disputed")
    elif summary["met"]:
        too = "It meets them for the experts too." if second["met"] else f"The experts leave that open. {retune}"
        yield Finding(f"{_answer(summary)} {too}", "targets", agreement="confirmed" if second["met"] else "open")
    else:
        them = f"The experts do meet the targets with {rules}." if second["met"] else "Nor is it shown for the experts."
        yield Finding(f"{_answer(summary)} {them} {retune}", "targets", agreement="open")


def _change(summary: Summary) -> str:
    return str(listing([str(Change(key, summary["was"][key], new)) for key, new in summary["changed"].items()]))


def _relative(summary: Summary, about: Mapping[str, About]) -> Iterator[Words]:
    """The bound that each percentage gives."""
    for row in summary["today"]:
        if "max_percent" in row:
            unit, meaning = about[row["metric"]]
            ends = [None if end is None else end / 100 for end in (row["min_percent"], row["max_percent"])]
            where = f" with {row['players']} players" * (len(summary["by_players"]) > 1)
            bound = f", so {target_text(ends[0], ends[1], SHARE)} of it is {target_text(row['min'], row['max'], unit)}."
            yield say(f"{meaning}{where}: today it is ", figure(row, unit), bound)


def _answer(summary: Summary) -> str:
    change = _change(summary)
    games = f"{summary['confirmation']['games']:,} fresh games with {played_by(summary['bots'])}"
    if len(summary["by_players"]) > 1:
        games += f" at each of {listing(list(summary['by_players']))} players"
    if not summary["met"]:
        scope = (
            "No rule set in these ranges" if summary["tried_all"] else f"None of the {summary['tried']} rule sets tried"
        )
        if not summary["helped"]:
            return f"{scope} is shown to meet the targets, and nothing was shown to help, judged on {games}."
        return f"{scope} is shown to meet the targets. The nearest is {change}, judged on {games}."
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
    finding = Finding(say(words, before), "targets", row["metric"], now)
    return weighed(finding, their_row(summary, row), meaning + where)


def _value_inside(row: Judged) -> bool:
    value, low, high = row["value"], row["min"], row["max"]
    return value is not None and (low is None or low <= value) and (high is None or value <= high)


def _remarks(summary: Summary) -> Iterator[str]:
    for one in summary["stalling"][:1]:
        yield (
            f"{point_text(one['changed'])} does not count: it leaves {one['unfinished']:.1%} of games unfinished, "
            "which is more than today. A target on unfinished.rate would allow that."
        )
    if (summary["changed"] or not summary["met"]) and all(row["met"] for row in summary["unchanged"]):
        yield "The unchanged rules meet the targets on the same seeds. Check that the ranges include them."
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
