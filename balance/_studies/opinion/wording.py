"""A finding with the experts' opinion on it, and that opinion in tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from balance._metrics.declaration import SHARE, Agreement
from balance._report.page import Section, TableView, cell
from balance._results.result import Finding, Weighed
from balance._results.text import POINTS, Figure, Words, amount, figure, say

Opinions = Mapping[str, Weighed]
HEADERS = ("Experts", "Agreement")
_METHOD = (
    "Four experts, which taught themselves the game apart from each other and play it far better than the fast bots, "
    "played {games:,} games under each rule set that they were asked about. A figure is confirmed if all four come "
    "near it, disputed if they are all clearly far from it, and otherwise open. In the plots a diamond marks their "
    "figure, and its line covers both chance and the four networks' own figures."
)


def weighed(finding: Finding, opinion: Weighed | None, subject: str, stronger: Words | None = None) -> Finding:
    """A disputed finding gives way to what `stronger` play gives: by default the experts' figure for `subject`."""
    if opinion is None or finding.figure is None:
        return finding
    theirs = replace(finding.figure, value=opinion["value"], low=opinion["low"], high=opinion["high"])
    if opinion["agreement"] == "disputed":
        lead = stronger or say(f"{subject}, with stronger play: ", theirs, ".")
        words = say(lead, " The fast bots differ: they give ", finding.figure, ".")
    elif theirs.value is None:
        words = say(finding.words, " The experts' games do not measure this.")
    else:
        spread = f", and each alone {_span(opinion, theirs)}" * (opinion["agreement"] == "open")
        words = say(finding.words, " The experts give ", theirs, f"{spread}.")
    return finding._replace(words=words, agreement=opinion["agreement"])


def only_theirs(finding: Finding, fast: Figure, agreement: Agreement) -> Finding:
    """`finding` is of the experts' games, and the fast bots did not show it."""
    words = say("Only stronger play shows this. ", finding.words, " The fast bots give ", fast, ".")
    return finding._replace(words=words, figure=fast, agreement=agreement)


def _span(opinion: Weighed, like: Figure) -> str:
    ends = (opinion["least"] or 0, opinion["most"] or 0)
    if like.unit == POINTS or (like.unit == SHARE and like.change):
        return "{:z.1f} to {:z.1f} points".format(*(100 * end for end in ends))
    return " to ".join(amount(end, like.unit) for end in ends)


def disputed_last(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.agreement == "disputed")


def weakest(agreements: Iterable[Agreement]) -> Agreement | None:
    """For a finding that rests on several figures."""
    given = set(agreements)
    return "disputed" if "disputed" in given else "open" if "open" in given else "confirmed" if given else None


def cells(opinion: Weighed | None, unit: str, *, change: bool = False) -> list[Words]:
    """Under HEADERS."""
    return [cell(opinion, unit, change=change), opinion["agreement"] if opinion else ""]


def span(opinion: Weighed | None) -> tuple[float | None, float | None, float | None]:
    """For a plot: the value, and ends that cover chance and every network."""
    if opinion is None or opinion["value"] is None:
        return None, None, None
    ends = [end for end in (opinion["low"], opinion["high"], opinion["least"], opinion["most"]) if end is not None]
    return opinion["value"], min(ends), max(ends)


def spans(opinions: Opinions, names: Iterable[str]) -> list[tuple[float | None, ...]] | None:
    """What a plot takes as `second`."""
    return [span(opinions.get(name)) for name in names] if opinions else None


def opinion_table(
    title: str,
    fast: Mapping[str, Mapping[str, object]],
    opinions: Opinions,
    units: Mapping[str, str],
    *,
    change: bool = False,
) -> TableView:
    """A row for each of `units` that the experts were asked about."""
    rows = [
        [
            name,
            cell(fast[name], unit, change=change),
            *cells(opinions[name], unit, change=change),
            _range(opinions[name], unit, change),
        ]
        for name, unit in units.items()
        if name in opinions
    ]
    return TableView(title, ["Metric", "Fast bots", *HEADERS, "The four networks"], rows)


def _range(opinion: Weighed, unit: str, change: bool) -> str:
    return "-" if opinion["least"] is None else _span(opinion, figure(opinion, unit, change=change))


def opinion_section(games: int, tables: Sequence[TableView] = ()) -> Section:
    return Section("The second opinion", _METHOD.format(games=games), tables=tables)
