"""A run's findings: the concerns, largest first, then what the experts see otherwise, and then plain facts."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate
from balance._metrics.measure import Measured
from balance._results.result import Finding
from balance._results.text import Figure, Words, figure, sentence
from balance._runner.precision import Precision
from balance._studies.opinion.wording import Opinions, only_theirs, their_figure, unconfirmed, weighed
from balance._studies.run.checks import Checked, every_candidate
from balance._studies.run.supplies import supplies

MOST_FINDINGS = 7
_MOST_DISPUTED = 3
_PLAINLY = {
    "seat_gap": "the best seat leads the worst by {}",
    "colour_gap": "the best colour leads the worst by {}",
    "turns.mean": "a game takes {} on average",
    "unfinished.rate": "nobody has won in time in {} of games",
    "shortage.rate": "the bank runs dry in {} of games",
    "leader_wins.halfway": "whoever leads at halfway wins {} of games",
    "idle.rate": "there is nothing to build or place in {} of turns",
}


def findings(
    measured: Measured,
    estimates: Mapping[str, Estimate],
    missed: Precision | None = None,
    second: tuple[Measured, Opinions] | None = None,
) -> list[Finding]:
    """`second` holds the experts' games, and their opinion of the estimates."""
    run = Checked(measured, estimates, second[1] if second else {})
    candidates = every_candidate(run)
    ranked = _with_experts(run, candidates, second[0]) if second else [one for _, one in candidates[:MOST_FINDINGS]]
    if missed:
        cause = "Raise `--max-games` to go on." if run.finished else "No game finished."
        text = f"The win rates are not known to ±{100 * missed.half_width:g} points after {run.games:,} games. {cause}"
        ranked.insert(1, Finding(text))
    return ranked


def _with_experts(run: Checked, candidates: Sequence[tuple[float, Finding]], games: Measured) -> list[Finding]:
    """Concerns that stand come first, then what the experts see otherwise, and then plain facts."""
    theirs = every_candidate(Checked(games, games.estimates(), run.opinions, known=run.raised))
    stronger = {one.metric: one.words for size, one in theirs if size and one.metric}
    concerns, disputed, facts = list[Finding](), list[Finding](), list[Finding]()
    for size, one in candidates:
        if (name := one.metric or "") in run.opinions:
            one = _weighed(run, one, None if size else stronger.get(name))
        (disputed if one.agreement == "disputed" else concerns if size else facts).append(one)
    told = {one.metric for one in (*concerns, *disputed)}
    new = [
        only_theirs(one, _as_told(run, one, run.figure(one.metric, one.figure.unit)), opinion)
        for size, one in theirs
        if size and one.figure and one.metric and one.metric not in told and (opinion := run.opinions.get(one.metric))
    ][:_MOST_DISPUTED]
    facts = [one for one in facts if one.metric not in {other.metric for other in new}]
    others = [*disputed[:_MOST_DISPUTED], *new][: MOST_FINDINGS - _MOST_DISPUTED]
    lead = (
        concerns[: MOST_FINDINGS - len(others)]
        or facts[:1]
        or [Finding("The fast bots and the experts agree on no finding.")]
    )
    return [*lead, *others, *(one for one in facts if one not in lead)][:MOST_FINDINGS]


def _weighed(run: Checked, finding: Finding, stronger: Words | None) -> Finding:
    """`stronger` is the experts' own finding on that metric, if it is a concern for them."""
    name, own = str(finding.metric), finding.figure
    assert own is not None
    opinion, past = run.opinions[name], run.raised.get(name)
    if past and not all(end is not None and past[0] < end < past[1] for end in (opinion["least"], opinion["most"])):
        opinion = unconfirmed(opinion)  # 9 of 12 is near 12 of 12, but it is not sold out
    if finding.plot == "supplies":
        keys = ("value", "low", "high", "least", "most")
        shares = supplies(run.scenario)[name].share(cast(Any, opinion)[key] for key in keys)
        opinion, own = cast(Any, opinion | dict(zip(keys, shares, strict=True))), _as_told(run, finding, own)
    lead = stronger or _plainly(run, name, their_figure(opinion, own))
    return weighed(finding._replace(figure=own), opinion, run.names.label(name), lead)._replace(figure=finding.figure)


def _as_told(run: Checked, finding: Finding, built: Figure) -> Figure:
    """What sells out is told as a share of its supply."""
    if finding.plot != "supplies":
        return built
    return figure(supplies(run.scenario)[str(finding.metric)].share(built.numbers), SHARE)


def _plainly(run: Checked, name: str, theirs: Figure) -> Words | None:
    """What stronger play gives, with no verdict on it."""
    if name in supplies(run.scenario) and theirs.unit == SHARE:
        supply = supplies(run.scenario)[name]
        return sentence("with stronger play, ", theirs, f" of the {supply.size} {supply.name} are built in a game")
    if name.startswith(("permits.pick_rate.", "buildings.pick_rate.")):
        thing = run.names.phrase("permit." * name.startswith("permits.") + name.split(".", 2)[2])
        return sentence(f"with stronger play, {thing} is chosen in ", theirs, " of the turns that allow it")
    before, _, after = _PLAINLY.get(name, "").partition("{}")
    return sentence(f"with stronger play, {before}", theirs, after) if before else None
