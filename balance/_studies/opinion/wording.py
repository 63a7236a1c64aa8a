"""A finding with the experts' opinion on it, and that opinion in tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from balance._metrics.declaration import SHARE, Agreement
from balance._report.page import Section, TableView, cell
from balance._results.result import Finding, Weighed
from balance._results.text import POINTS, Figure, Words, amount, listing, say, sentence, unit_words
from balance._studies.naming import Names

Opinions = Mapping[str, Weighed]
Span = tuple[float | None, float | None, float | None]
Side = Literal["met", "missed", "undecided"]
HEADERS = ("Experts", "Agreement")
_METHOD = (
    "The fast bots follow a script, and play very many games. Four experts each taught themselves the game, and play "
    "it far better but more slowly. A figure is confirmed if all four come near it, disputed if all are clearly far "
    "from it, and otherwise open. In the plots a diamond marks the experts' figure, and its line covers both chance "
    "and how much the four differ."
)


def weighed(finding: Finding, opinion: Weighed | None, subject: str, stronger: Words | None = None) -> Finding:
    """A disputed finding gives way to what `stronger` play gives: by default the experts' figure for `subject`."""
    if opinion is None or finding.figure is None:
        return finding
    theirs = their_figure(opinion, finding.figure)
    if opinion["agreement"] == "disputed":
        lead = stronger or sentence(f"{subject}: ", theirs, " with stronger play")
        words = say(lead, f" The fast bots differ: they give {finding.figure.bare}.")
    elif theirs.value is None:
        words = say(finding.words, " The experts' games do not measure this.")
    elif opinion["agreement"] == "open":
        words = say(finding.words, f" The four experts give {their_range(opinion, theirs)}.")
    else:
        words = say(finding.words, f" The experts give {theirs.bare}.")
    return finding._replace(words=words, agreement=opinion["agreement"])


def side_of(found: Mapping[str, Any], low: float | None, high: float | None) -> Side:
    """Of a target, for an entry's whole interval; and if it is the experts', for every network too."""
    if found.get("low") is None or found.get("high") is None:
        return "undecided"
    ends = [end for key in ("low", "high", "least", "most") if (end := found.get(key)) is not None]
    if (low is not None and max(ends) < low) or (high is not None and min(ends) > high):
        return "missed"
    return "met" if (low is None or low <= min(ends)) and (high is None or max(ends) <= high) else "undecided"


def on_sides(opinion: Weighed, own: Side, theirs: Side) -> Weighed:
    """For a finding on a target: two figures may be near each other, and yet on either side of it."""
    if {own, theirs} == {"met", "missed"}:
        return opinion | {"agreement": "disputed"}
    return opinion if own == theirs != "undecided" else unconfirmed(opinion)


def unconfirmed(opinion: Weighed) -> Weighed:
    """For a finding that claims more than its figure, where the experts do not bear that out."""
    return opinion | {"agreement": "open"} if opinion["agreement"] == "confirmed" else opinion


def their_figure(opinion: Weighed, like: Figure) -> Figure:
    return replace(like, value=opinion["value"], low=opinion["low"], high=opinion["high"])


def only_theirs(finding: Finding, fast: Figure, opinion: Weighed) -> Finding:
    """`finding` is of the experts' games, and the fast bots did not show it, however near their figure is."""
    words = say("Only stronger play shows this. ", finding.words, f" The fast bots give {fast.bare}.")
    return finding._replace(words=words, figure=fast, agreement=unconfirmed(opinion)["agreement"])


def across(metric: str, subject: str, figures: Mapping[str, Figure], opinions: Mapping[str, Weighed]) -> Finding:
    """One metric in several places, which are named as in "with 2 players"."""

    def told(some: Mapping[str, Figure]) -> Words:
        return listing([say(one, f" {place}") for place, one in some.items()])

    words, last = sentence(f"{subject}: ", told(figures)), list(figures.values())[-1]
    if opinions.keys() != figures.keys():
        return Finding(words, metric, metric, last)
    theirs = {place: their_figure(opinions[place], one) for place, one in figures.items()}
    if (agreement := weakest(one["agreement"] for one in opinions.values())) == "disputed":
        fast = listing([one.bare for one in figures.values()])
        words = say(f"{subject}, with stronger play: ", told(theirs), ". The fast bots differ: they give ", fast, ".")
    else:
        words = say(words, " The experts give ", listing([one.bare for one in theirs.values()]), ".")
    return Finding(words, metric, metric, last, agreement)


def their_range(opinion: Weighed, like: Figure) -> str:
    """Of the four networks' own figures."""
    unit, ends = POINTS if like.unit == SHARE and like.change else like.unit, (opinion["least"], opinion["most"])
    texts = ("+" * (like.change and (end or 0) > 0) + amount(end or 0, unit, like) for end in ends)
    return " to ".join(dict.fromkeys(texts)) + unit_words(unit)


def disputed_last(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.agreement == "disputed")


def weakest(agreements: Iterable[Agreement | None]) -> Agreement | None:
    """For a finding that rests on several figures."""
    given = set(filter(None, agreements))
    return "disputed" if "disputed" in given else "open" if "open" in given else "confirmed" if given else None


def cells(opinion: Weighed | None, unit: str, *, change: bool = False) -> list[Words]:
    """Under HEADERS."""
    return [cell(opinion, unit, change=change), opinion["agreement"] if opinion else ""]


def span(opinion: Weighed | None) -> Span:
    """For a plot: the value, and ends that cover chance and every network."""
    if opinion is None or opinion["value"] is None:
        return None, None, None
    ends = [end for end in (opinion["low"], opinion["high"], opinion["least"], opinion["most"]) if end is not None]
    return opinion["value"], min(ends), max(ends)


def spans(opinions: Opinions, names: Iterable[str]) -> list[Span]:
    return [span(opinions.get(name)) for name in names]


def opinion_table(
    title: str, fast: Mapping[str, Any], opinions: Opinions, metrics: Iterable[str], names: Names
) -> TableView:
    """A row for each of `metrics` that the experts were asked about."""
    rows = [
        [names.keyed(name, with_unit=True), cell(fast[name], unit), *cells(opinions[name], unit)]
        for name in metrics
        if name in opinions and (unit := names.unit(name))
    ]
    return TableView(title, ["Measure", "Fast bots", *HEADERS], rows)


def opinion_section(tables: Sequence[TableView] = ()) -> Section:
    return Section("The second opinion", _METHOD, tables=tables)
