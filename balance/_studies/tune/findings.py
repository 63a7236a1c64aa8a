"""The outcome of tuning in plain sentences."""

from collections.abc import Iterator, Sequence

from balance._game.scenario import Scenario
from balance._game.scenario.wording.names import counted
from balance._metrics.declaration import SHARE
from balance._results.result import Finding
from balance._results.text import amount, figure, listing, played_by, say, target_text
from balance._studies.naming import Names
from balance._studies.opinion.wording import disputed_last, on_sides, side_of, weighed
from balance._studies.tune.overview import change_text
from balance._studies.tune.summary import Entry, Judged, Summary, their_row, value_inside

_MAX_TARGETS, _MAX_NAMED, _MAX_CHANGES = 3, 2, 3


def findings(summary: Summary, scenario: Scenario) -> list[Finding]:
    names = Names([scenario], summary["bots"])
    pairs = sorted(zip(summary["targets"], summary["unchanged"], strict=True), key=lambda p: (p[0]["met"], p[1]["met"]))
    found = list(_answers(summary, names, pairs[0][0]["metric"]))
    found += disputed_last(_target(summary, names, *pair) for pair in pairs[:_MAX_TARGETS])
    return [*found, *_relative(summary, names), *map(Finding, _remarks(summary, scenario))]


def _answers(summary: Summary, names: Names, plot: str) -> Iterator[Finding]:
    """The fast bots' answer, and whether it holds for the experts."""
    change = change_text(names.scenario, summary["changed"], _MAX_CHANGES)
    if not (second := summary.get("second_opinion")):
        yield Finding(_answer(summary, change), plot)
        return
    missed = list(dict.fromkeys(row["metric"] for row in second["targets"] if row["verdict"] == "missed"))
    labels = [f"“{names.label(name)}”" for name in missed] + ["unfinished games"] * second["stalls"]
    retune = Finding(f"To tune with the experts, run this in the results folder: `{second['command']}`")
    if summary["met"] and labels:
        plot = missed[0] if missed else plot
        yield Finding("Nothing is yet shown to meet the targets under stronger play.", plot)
        pick = f"The fast bots differ: for them all is met {f'if {change}' if change else 'as it is'}."
        yield Finding(f"With stronger play, the pick misses on {listing(labels)}. {pick}", plot, agreement="disputed")
    elif summary["met"]:
        too = "It holds for the experts too." if second["met"] else "The experts leave that open."
        yield Finding(f"{_answer(summary, change)} {too}", plot, agreement="confirmed" if second["met"] else "open")
    else:
        rules = "that change" if change else "today's rules"
        them = f"The experts do meet the targets with {rules}." if second["met"] else "Nor is it shown for the experts."
        yield Finding(f"{_answer(summary, change)} {them}", plot, agreement="open")
    if not (summary["met"] and second["met"]):
        yield retune


def _answer(summary: Summary, change: str) -> str:
    games = f"{summary['confirmation']['games']:,} fresh games with {played_by(summary['bots'])}"
    games += " at each player count" * (len(summary["by_players"]) > 1)
    targets = "the targets" if len(summary["targets"]) > 1 else "the target"
    if not summary["met"]:
        scope = "Nothing in these ranges" if summary["tried_all"] else f"None of the {summary['tried']} rule sets tried"
        if not summary["helped"]:
            return f"{scope} is shown to meet {targets}, and nothing was shown to help, in {games}."
        return f"{scope} is shown to meet {targets}. The nearest, in {games}: {change}."
    if not change:
        return f"Today's rules already meet {targets}, in {games}."
    smallest = "The smallest change" if summary["tried_all_smaller"] else "The smallest change found"
    return f"{smallest} that meets {targets}: {change}. It is confirmed in {games}."


def _where(summary: Summary, row: Judged) -> str:
    return f", with {row['players']} players" * (len(summary["by_players"]) > 1)


def _relative(summary: Summary, names: Names) -> Iterator[Finding]:
    """The bound that each percentage gives."""
    for row in summary["today"]:
        if "max_percent" in row:
            unit = names.unit(row["metric"])
            ends = [None if end is None else end / 100 for end in (row["min_percent"], row["max_percent"])]
            bound = (
                f", and {target_text(ends[0], ends[1], SHARE)} of it is {target_text(row['min'], row['max'], unit)}."
            )
            opening = f"{names.label(row['metric'])}{_where(summary, row)}: the search first measured today's as "
            yield Finding(say(opening, figure(row, unit), bound))


def _target(summary: Summary, names: Names, row: Judged, was: Judged) -> Finding:
    unit, subject = names.unit(row["metric"]), names.label(row["metric"]) + _where(summary, row)
    now, target = figure(row, unit), target_text(row["min"], row["max"], unit)
    verdict = "meets" if row["met"] else "is too unsure to meet" if value_inside(row) else "misses"
    before = f" Today it is {figure(was, unit).bare}." * bool(summary["changed"])
    finding = Finding(say(f"{subject}: ", now, f" {verdict} the target of {target}.{before}"), row["metric"])
    opinion, stronger = None, None
    if theirs := their_row(summary, row):
        opinion = on_sides(theirs, side_of(row, row["min"], row["max"]), theirs["verdict"])
        verdict = {"met": "meets", "missed": "misses"}.get(theirs["verdict"], "may or may not meet")
        aim = f" with stronger play, which {verdict} the target of {target_text(theirs['min'], theirs['max'], unit)}."
        stronger = say(f"{subject}: ", figure(theirs, unit), aim)
    return weighed(finding._replace(metric=row["metric"], figure=now), opinion, subject, stronger)


def _remarks(summary: Summary, scenario: Scenario) -> Iterator[str]:
    def named(candidates: Sequence[Entry]) -> str:
        told = (change_text(scenario, one["changed"], _MAX_CHANGES) or "no change" for one in candidates[:_MAX_NAMED])
        return ". Or: ".join(told)

    for one in summary["stalling"][:1]:
        yield (
            f"One change does not count: {named([one])}. It leaves {amount(one['unfinished'], SHARE)} of games "
            "unfinished, which is more than today. A target on unfinished games (`unfinished.rate`) would allow that."
        )
    if (summary["changed"] or not summary["met"]) and all(row["met"] for row in summary["unchanged"]):
        yield "Today's rules meet the targets in the same games. Check that the ranges include them."
    elif summary["changed"] and all(map(value_inside, summary["unchanged"])):
        yield "No change may be needed: today's values are inside the targets too, but not surely. Try more games."
    if not summary["met"] and all(map(value_inside, summary["targets"])):
        yield "Every value is inside its target, but not surely enough. More games may settle it."
    if summary["met"] and summary["smaller_undecided"]:
        yield f"With more games, a smaller change might do: {named(summary['smaller_undecided'])}."
    if met := [other for other in summary["runners_up"] if other["status"] == "met"]:
        yield f"This met the targets in the search too, but got no fresh games: {named(met)}."
    if (tries := summary["confirmation"]["tries"]) > 1:
        yield f"{tries} picks were put to fresh games, and each was judged more strictly than the last."
    if first := summary.get("shortlisted_from"):
        yield f"The fast bots tried {counted(first, 'rule set')} first, and the best {summary['tried']} went on."
    elif summary["tried"] < summary["grid"] and not summary["tried_all_smaller" if summary["met"] else "tried_all"]:
        tried = f"{summary['tried']} of {counted(summary['grid'], 'rule set')}"
        yield f"The search tried {tried}. More `--trials` may do better."
