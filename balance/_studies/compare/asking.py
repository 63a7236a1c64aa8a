"""The same comparison, played by the experts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from balance._game.job import Job
from balance._metrics.agreement import Scale
from balance._metrics.intervals import Estimate
from balance._metrics.measure import difference
from balance._studies.compare.verdicts import MOVED, Comparison, judge
from balance._studies.opinion.panel import Heard, Panel, is_about_rules, opinions

EXPERT_GAMES = 2_400  # a side


class Answer(NamedTuple):
    comparison: Comparison  # of all networks' games together
    changes: list[str]  # the metrics that surely move for every network
    summary: Any


def ask_experts(panel: Panel, a: Job, b: Job, own: Comparison, asked: Sequence[str]) -> Answer:
    before, after = panel.play(a), panel.play(b)
    theirs, heard = judge(before[0], after[0], asked), {}
    for name in (name for name, one in own.judged.items() if is_about_rules(one.metric)):
        pooled, *each = (Estimate(*difference(x, y, name)[2:]) for x, y in zip(before, after, strict=True))
        heard[name] = Heard(pooled, each)
    moved = [name for name, one in theirs.judged.items() if one.verdict in MOVED and name in heard]
    views = {name: one.on(own.judged[name].estimate, Scale(own.judged[name].tolerance)) for name, one in heard.items()}
    theirs = theirs._replace(unconfirmed={name for name, view in views.items() if view.agreement != "confirmed"})
    summary = panel.summary(
        differences=views,
        sides={name: theirs.judged[name].change[:2] for name in heard if name in theirs.judged},
        only_b=opinions(b, own.only_b, panel.hear(b, list(own.only_b), after)),
    )
    return Answer(theirs, [name for name in moved if heard[name].is_a_change(own.judged[name].tolerance)], summary)
