"""A tournament's findings, in words."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from balance._game.bots.engines import ROOTS
from balance._game.bots.scripts.bot import Bot
from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate
from balance._results.result import Finding
from balance._results.wording import figure
from balance._studies.habits import Habit, listed
from balance._studies.league import League

_MAX_FINDINGS = 7
_NOTABLE_STALLS = 0.01


def standings_findings(
    summary: Mapping[str, Any], entrants: Sequence[Bot], league: League, styles: Mapping[str, Sequence[Habit]]
) -> list[Finding]:
    if summary["unfinished"] == summary["games"]:
        return [Finding(f"None of the {summary['games']:,} games was finished, so the bots cannot be ranked.")]
    names = [bot.name for bot in entrants]
    findings = [
        Finding(_ranking(summary), "ranking"),
        Finding(_dominance(summary, names, league), "matchups"),
        *_skill(entrants, league),
    ]
    stalls: Estimate = summary["metrics"]["unfinished.rate"]
    if stalls.value >= _NOTABLE_STALLS:
        findings.append(Finding(f"{figure(*stalls, SHARE)} of the games were unfinished. Win rates leave them out."))
    # Where there is no room for every style, the plainest one is the least missed.
    described = sorted(styles, key=lambda name: name in ("balanced", "random"))
    findings += [Finding(_style(name, styles[name]), "styles") for name in described if styles[name]]
    return findings[:_MAX_FINDINGS]


def _ranking(summary: Mapping[str, Any]) -> str:
    def rate(name: str) -> str:
        value, low, high = summary["metrics"][f"win_rate.bot.{name}"]
        return figure(value, low, high, SHARE)

    first, *_, last = summary["ranking"]
    return (
        f"{first} ranks first, with {rate(first)} wins per place taken, and {last} last, with {rate(last)}. "
        f"Fair is {1 / summary['players']:.0%}."
    )


def _dominance(summary: Mapping[str, Any], names: Sequence[str], league: League) -> str:
    def share(bot: str, rival: str) -> str:
        return figure(*league.matchup(names.index(bot), names.index(rival)), SHARE)

    top, cycle = summary["dominant"], summary["cycle"]
    if top is None:
        text = "No bot is dominant: none clearly beats every other, allowing for the number of pairs."
    else:
        closest = min((row for row in summary["matchups"] if row["bot"] == top), key=lambda row: row["value"])["rival"]
        text = (
            f"{top} is dominant: it beats every other bot. Even against {closest}, it takes {share(top, closest)} of "
            "the games that one of the two wins."
        )
    if not cycle:
        return text + " No cycle was found." * (len(names) > 2)
    links = (f"{a} beats {b} with {share(a, b)}" for a, b in itertools.pairwise([*cycle, cycle[0]]))
    return f"{text} There is a cycle: {', '.join(links)} of the games that one of each pair wins."


def _skill(entrants: Sequence[Bot], league: League) -> Iterator[Finding]:
    rungs = [at for at, bot in enumerate(entrants) if bot.name in ROOTS or bot.effort]
    rungs.sort(key=lambda at: entrants[at].skill)
    if len(rungs) < 2:
        return
    steps = "; ".join(
        f"{entrants[upper].name} takes {figure(*league.matchup(upper, lower), SHARE)} against {entrants[lower].name}"
        for lower, upper in itertools.pairwise(rungs)
    )
    paying = sum(lower in league.beaten_by(upper) for lower, upper in itertools.pairwise(rungs))
    if paying == len(rungs) - 1:
        verdict = "Skill matters at every step"
    elif paying:
        verdict = f"Skill clearly pays at {paying} of {len(rungs) - 1} steps"
    else:
        verdict = "These games show no clear reward for skill"
    yield Finding(f"{verdict}. Of the games that one of the two wins, {steps}. Luck alone would give 50%.", "matchups")


def _style(name: str, found: Sequence[Habit]) -> str:
    lists = {"More": listed(found, more=True, most=2), "Less": listed(found, more=False, most=1)}
    differences = " ".join(f"{way}: {text}." for way, text in lists.items() if text)
    return f"How {name} differs from the other bots, in times per game. {differences}"
