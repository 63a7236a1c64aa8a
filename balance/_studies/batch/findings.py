"""The ends of each headline figure's range."""

from balance._results.result import Finding
from balance._results.text import figure, say
from balance._studies.batch.summary import HEADLINES, Summary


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
        found.append(Finding(say(f"With {bots} playing, {headline.subject} ", rest), metric, metric, most))
    return found
