"""The ends of each headline figure's range, the widest first."""

from balance._results.result import Finding
from balance._results.text import figure, played_by, say, within
from balance._studies.batch.summary import HEADLINES, Summary
from balance._studies.naming import Names
from balance._studies.opinion.wording import across, disputed_last


def findings(summary: Summary, names: Names) -> list[Finding]:
    found = []
    for metric in HEADLINES:
        every = [(figure(run["metrics"][metric], names.unit(metric)), run) for run in summary["scenarios"]]
        known = sorted((pair for pair in every if pair[0].high is not None), key=lambda pair: pair[0].value or 0)
        if not any(one.value for one, _ in known):
            continue
        ends = {f"in {run['label']}": (one, run) for one, run in (known[0], known[-1])}
        (least, _), (most, _) = known[0], known[-1]
        opinions = {
            at: run["second_opinion"]["metrics"][metric] for at, (_, run) in ends.items() if "second_opinion" in run
        }
        subject = names.label(metric) + ", from the lowest to the highest" * (len(known) > 2)
        finding = across(metric, subject, {place: one for place, (one, _) in ends.items()}, opinions)
        gap = ((most.low or 0) - (least.high or 0)) / (most.value or 1)
        if known[1:] and gap <= 0 and finding.agreement != "disputed":
            finding = finding._replace(words=say(finding.words, " That may be chance."))
        found.append((-gap, finding))
    ranked = disputed_last(finding for _, finding in sorted(found, key=lambda pair: pair[0]))
    if not ranked:
        return [Finding(f"These games with {played_by(summary['bots'])} are too few to tell.")]
    if ranked[0].agreement == "disputed":
        return [Finding("The experts dispute every figure."), *ranked]
    is_clear = any(gap < 0 and finding is ranked[0] for gap, finding in found)
    unclear = say("No difference is clear. " * (len(summary["scenarios"]) > 1), ranked[0].words)
    words = say("They differ most in ", within(ranked[0].words)) if is_clear else unclear
    return [ranked[0]._replace(words=words), *ranked[1:]]
