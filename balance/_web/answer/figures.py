"""A result of `compare` or `run` as the rows of the answer. The numbers are the summary's, worded as in the reports."""

from collections.abc import Mapping
from typing import Any

from balance._game.job import make_job
from balance._game.scenario import changes, with_overrides
from balance._game.scenario.wording.names import capital
from balance._metrics.catalogue import metrics_of
from balance._metrics.declaration import SHARE, Metric, Setting
from balance._results.result import Finding, Result
from balance._results.text import Figure, Words, amount, figure, say
from balance._studies.driver import Call
from balance._studies.loading import load_scenario
from balance._studies.metric_choice import usage_behind
from balance._studies.opinion.experts import strength_warnings
from balance._studies.opinion.wording import span
from balance._web.answer.question import Question
from balance._web.tasks import Json

_HEADLINE = {"turns.mean": "Game length", "seat_gap": "Gap between seats", "shortage.rate": "The bank runs dry"}
_ECONOMY = {
    "gold.in.production": "Gold produced",
    "gold.in.take_gold": "Gold taken",
    "gold.out.permits": "Gold for permits",
    "gold.out.buildings": "Gold for buildings",
    "gold.final": "Gold left over",
    "influence.in.production": "Influence produced",
    "influence.final": "Influence left over",
}
# A title, what its rows count, and a family of metrics or some single ones.
_GROUPS: list[tuple[str, str, str | dict[str, str]]] = [
    ("Permits", "placed per game", "permits.placed.{token}"),
    ("Seats", "win rate", "win_rate.seat.{seat}"),
    ("Buildings", "built per game", "built.{build}"),
    ("Economy", "cards per game", _ECONOMY),
    ("Actions", "taken per game", "used.{action}"),
    ("Powers", "gains per game", "powers.fired.{power}"),
    ("Colours", "win rate", "win_rate.colour.{colour}"),
    ("Flow", "share", {"idle.rate": "Idle turns", "unfinished.rate": "Unfinished games"}),
]
_MOST_FINDINGS = 6


class Sheet:
    def __init__(self, question: Question) -> None:
        keywords, self._question = question.keywords, question
        before = load_scenario(question.start, keywords["overrides"], players=keywords["players"])
        sides = [make_job(before)] * (2 if "changes" in keywords else 1)
        self._wanted, self._known = Call({"games": None}).paced(sides)[0].games, dict[str, tuple[Metric, str]]()
        after = with_overrides(before, keywords.get("changes", {}), source="--change")
        self._direct = usage_behind(changes(before, after, as_played=True))
        for rules in (before, after):
            setting = Setting(rules, rules.run.bots)
            self._known |= {
                name: (one, _row_name(one, setting)) for name, one in metrics_of(rules, setting.bots).items()
            }

    def figures(self, result: Result, *, is_final: bool = False) -> Json:
        summary, groups = result.summary, list[Json]()
        for title, counted, members in _GROUPS:
            if isinstance(members, str):
                members = {name: words for name, (one, words) in self._known.items() if one.family.name == members}
            if rows := self._rows(summary, members):
                groups.append({"title": title, "counted": counted, "rows": rows})
        groups.sort(key=lambda group: not any(row["isDirect"] for row in group["rows"]))
        warnings = strength_warnings(summary.get("expert_strength", []))
        first, *rest = [one for one in result._findings if one not in warnings] or [Finding("")]
        told = [*warnings, *(one for one in rest if one.metric or one.agreement)]  # the others speak of the report
        return {
            "question": self._question.key,
            "isComparison": "differences" in summary,
            "identical": summary.get("identical", False),
            "games": summary["games"],
            "wanted": summary["games"] if is_final else self._wanted,
            "bots": list(dict.fromkeys(summary["bots"])),
            "expertGames": summary.get("second_opinion", {}).get("games"),
            "notices": summary.get("notices", []),
            "inShort": _finding(first),
            "headline": self._rows(summary, _HEADLINE),
            "groups": groups,
            "findings": list(map(_finding, told[:_MOST_FINDINGS]))
            if is_final or summary["games"] >= self._wanted
            else [],
        }

    def _rows(self, summary: Mapping[str, Any], labels: Mapping[str, str]) -> list[Json]:
        rows = ((name, _row(summary, name, self._known[name][0].unit)) for name in labels)
        return [
            {"metric": name, "label": labels[name], "isDirect": name in self._direct} | row for name, row in rows if row
        ]


def _row(summary: Mapping[str, Any], name: str, unit: str) -> Json | None:
    """`before` and `after` are the two sides. `figure` is their difference, or where there is one side, its value."""
    opinions = summary.get("second_opinion", {})
    for table in ("differences", "metrics", "only_b", "only_a"):
        if (found := summary.get(table, {}).get(name)) and found["value"] is not None:
            break
    else:
        return None
    is_change, value = table == "differences", found["value"]
    sides = (found["a"], found["b"]) if is_change else (None, value) if table == "only_b" else (value, None)
    row: Json = {
        side: None if n is None else amount(n, unit) for side, n in zip(("before", "after"), sides, strict=True)
    }
    row |= {"table": table, "verdict": found.get("verdict"), "tolerance": found.get("tolerance")}
    row |= {"unit": "" if unit == SHARE else unit, "figure": _numbers(found, unit, is_change)}
    if (opinion := opinions.get(table, {}).get(name)) and opinion["value"] is not None:
        theirs = _numbers(opinion, unit, is_change)
        row["experts"] = theirs | {"span": span(opinion)[1:], "agreement": opinion["agreement"]}
    return row


def _numbers(found: Mapping[str, Any], unit: str, is_change: bool) -> Json:
    words = figure(found, unit, change=is_change).pieces()
    return {end: found[end] for end in ("value", "low", "high")} | {"words": words}


def _row_name(metric: Metric, setting: Setting) -> str:
    """Within its family: "4-permit", "Seat 2"."""
    if len(axes := metric.family.axes) != 1:
        return metric.label
    words = setting.words(axes[0], metric.name.removeprefix(metric.family.name.partition("{")[0]))
    return f"Seat {words}" if axes[0] == "seat" else capital(words)


def _finding(finding: Finding) -> Json:
    return {"words": _prose(finding.words), "agreement": finding.agreement}


def _prose(words: Words) -> list[Any]:
    """Text, and each figure as its number, its unit and its interval."""
    return [part.pieces() if isinstance(part, Figure) else part for part in say(words).parts]
