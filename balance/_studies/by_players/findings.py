"""The main figures across player counts, and each count's own main findings."""

import itertools
import re
from collections.abc import Mapping

from balance._game.scenario.wording.names import listed
from balance._results.result import Finding, Result
from balance._results.text import Figure, figure, joined, say, within
from balance._studies.by_players.summary import figures
from balance._studies.naming import Names
from balance._studies.opinion.wording import across, disputed_last, weakest

_EACH = 2
_ACROSS = ("turns.mean", "seat_gap")


def findings(counts: Mapping[int, Result], names: Names) -> list[Finding]:
    """The counts take turns, so that the first few findings cover them all. What several share is told once."""
    is_comparison = any(result.summary["command"] == "compare" for result in counts.values())
    alike: dict[tuple[object, ...], dict[int, Finding]] = {}
    for rank, (count, result) in itertools.product(range(_EACH), counts.items()):
        for one in [one for one in result._findings if one.metric and one.metric not in _ACROSS][rank : rank + 1]:
            alike.setdefault((one.metric, one.agreement, _claim(one)), {})[count] = one
    main, each = [_across(counts, names, metric, is_comparison) for metric in _ACROSS], map(_told_once, alike.values())
    found = disputed_last(filter(None, [*main, *each]))
    if is_comparison or not found or found[0].agreement == "disputed":
        found.insert(0, _answers(counts))
    return found


def _claim(finding: Finding) -> str:
    """What comes before its first figure, or before the two sides of a comparison."""
    opening = itertools.takewhile(lambda part: not isinstance(part, Figure), say(finding.words).parts)
    return re.sub(r": [^:]* instead of .*", "", "".join(map(str, opening)))


def _told_once(by_count: Mapping[int, Finding]) -> Finding:
    *others, count = sorted(by_count)
    finding, likewise = by_count[count], f" The same goes for {listed(others)} players." * bool(others)
    return finding._replace(words=say(f"With {count} players: ", within(finding.words), likewise), plot=finding.metric)


def _answers(counts: Mapping[int, Result]) -> Finding:
    first = {count: result._findings[0] for count, result in counts.items()}
    words = joined(" ", (say(f"With {count} players: ", within(finding.words)) for count, finding in first.items()))
    if len({str(finding.words) for finding in first.values()}) == 1:
        words = say("At every player count: ", within(next(iter(first.values())).words))
    return Finding(words, agreement=weakest(finding.agreement for finding in first.values()))


def _across(counts: Mapping[int, Result], names: Names, metric: str, change: bool) -> Finding | None:
    parts = {f"with {count} players": result.summary for count, result in counts.items()}
    own = {
        place: figure(found, names.unit(metric), change=change)
        for place, part in parts.items()
        if (found := figures(part).get(metric)) and found["value"] is not None
    }
    opinions = {place: one for place in own if (one := figures(parts[place].get("second_opinion", {})).get(metric))}
    subject = f"The difference in “{names.label(metric)}”" if change else names.label(metric)
    return across(metric, subject, own, opinions) if own else None
