"""The ends of each headline figure's range."""

from collections.abc import Collection

from balance._results.result import Finding
from balance._results.text import figure, listing, say
from balance._studies.batch.summary import HEADLINES, Summary
from balance._studies.opinion.wording import disputed_last, weakest


def findings(summary: Summary) -> list[Finding]:
    bots, found = ", ".join(dict.fromkeys(summary["bots"])), []
    for metric, headline in HEADLINES.items():
        every = [(figure(run["metrics"][metric], headline.unit), run["label"]) for run in summary["scenarios"]]
        known = sorted((pair for pair in every if pair[0].high is not None), key=lambda pair: pair[0].value or 0)
        if not any(one.value for one, _ in known):
            continue
        (least, lowest), (most, highest) = known[0], known[-1]
        span = say("runs from ", least, f" in {lowest} to ", most, f" in {highest}.")
        overlap = " The intervals overlap." if (least.high or 0) >= (most.low or 0) else ""
        rest = say(span, overlap) if known[1:] else say("is ", least, f" in {lowest}.")
        finding = Finding(say(f"With {bots} playing, {headline.subject} ", rest), metric, metric, most)
        found.append(_weighed(finding, summary, headline.subject, dict.fromkeys((lowest, highest))))
    found = disputed_last(found)
    return (
        found
        if not found or found[0].agreement != "disputed"
        else [Finding("The experts dispute every figure."), *found]
    )


def _weighed(finding: Finding, summary: Summary, subject: str, labels: Collection[str]) -> Finding:
    """By what the experts say of the scenarios that it names."""
    name, runs = str(finding.metric), [run for run in summary["scenarios"] if run["label"] in labels]
    if not all("second_opinion" in run for run in runs):
        return finding
    unit, opinions = HEADLINES[name].unit, [run["second_opinion"]["metrics"][name] for run in runs]
    theirs = listing([say(figure(one, unit), f" in {run['label']}") for one, run in zip(opinions, runs, strict=True)])
    words = say(finding.words, " The experts give ", theirs, ".")
    if (agreement := weakest(one["agreement"] for one in opinions)) == "disputed":
        fast = listing([figure(run["metrics"][name], unit) for run in runs])
        words = say(f"With stronger play, {subject} is ", theirs, ". The fast bots differ: they give ", fast, ".")
    return finding._replace(words=words, agreement=agreement)
