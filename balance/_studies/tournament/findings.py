"""A tournament's findings, in words."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from balance._game.bots.engines import ROOTS
from balance._game.bots.scripts.bot import Bot
from balance._metrics.declaration import SHARE
from balance._results.result import Finding
from balance._results.text import Figure, Text, figure, joined, say
from balance._studies.habits import Habit, listed
from balance._studies.tournament.league import League
from balance._studies.tournament.summary import Summary

_MAX_FINDINGS = 7
_NOTABLE_STALLS = 0.01


def findings(
    summary: Summary, entrants: Sequence[Bot], league: League, styles: Mapping[str, Sequence[Habit]]
) -> list[Finding]:
    if summary["unfinished"] == summary["games"]:
        return [Finding(f"None of the {summary['games']:,} games was finished, so the bots cannot be ranked.")]
    names = [bot.name for bot in entrants]
    found = [_ranking(summary), Finding(_dominance(summary, names, league), "matchups"), *_skill(entrants, league)]
    stalls = figure(summary["metrics"]["unfinished.rate"], SHARE)
    if (stalls.value or 0) >= _NOTABLE_STALLS:
        words = say(stalls, " of the games were unfinished. Win rates leave them out.")
        found.append(Finding(words, None, "unfinished.rate", stalls))
    # Where there is no room for every style, the plainest one is the least missed.
    described = sorted(styles, key=lambda name: name in ("balanced", "random"))
    found += [Finding(_style(name, styles[name]), "styles") for name in described if styles[name]]
    return found[:_MAX_FINDINGS]


def _ranking(summary: Summary) -> Finding:
    first, *_, last = summary["ranking"]
    best, worst = (figure(summary["metrics"][f"win_rate.bot.{name}"], SHARE) for name in (first, last))
    words = say(f"{first} ranks first, with ", best, f" wins per place taken, and {last} last, with ", worst)
    return Finding(say(words, f". Fair is {1 / summary['players']:.0%}."), "ranking", f"win_rate.bot.{first}", best)


def _dominance(summary: Summary, names: Sequence[str], league: League) -> Text:
    def share(bot: str, rival: str) -> Figure:
        return figure(league.matchup(names.index(bot), names.index(rival)), SHARE)

    top, cycle = summary["dominant"], summary["cycle"]
    words = say("No bot is dominant: none clearly beats every other, allowing for the number of pairs.")
    if top is not None:
        closest = min((row for row in summary["matchups"] if row["bot"] == top), key=lambda row: row["value"] or 0)[
            "rival"
        ]
        opening = f"{top} is dominant: it beats every other bot. Even against {closest}, it takes "
        words = say(opening, share(top, closest), " of the games that one of the two wins.")
    if not cycle:
        return say(words, " No cycle was found." * (len(names) > 2))
    links = joined(", ", (say(f"{a} beats {b} with ", share(a, b)) for a, b in itertools.pairwise([*cycle, cycle[0]])))
    return say(words, " There is a cycle: ", links, " of the games that one of each pair wins.")


def _skill(entrants: Sequence[Bot], league: League) -> Iterator[Finding]:
    rungs = [at for at, bot in enumerate(entrants) if bot.name in ROOTS or bot.effort]
    rungs.sort(key=lambda at: entrants[at].skill)
    if len(rungs) < 2:
        return
    steps = [
        say(
            f"{entrants[upper].name} takes ",
            figure(league.matchup(upper, lower), SHARE),
            f" against {entrants[lower].name}",
        )
        for lower, upper in itertools.pairwise(rungs)
    ]
    paying = sum(lower in league.beaten_by(upper) for lower, upper in itertools.pairwise(rungs))
    if paying == len(rungs) - 1:
        verdict = "Skill matters at every step"
    elif paying:
        verdict = f"Skill clearly pays at {paying} of {len(rungs) - 1} steps"
    else:
        verdict = "These games show no clear reward for skill"
    opening = f"{verdict}. Of the games that one of the two wins, "
    yield Finding(say(opening, joined("; ", steps), ". Luck alone would give 50%."), "matchups")


def _style(name: str, found: Sequence[Habit]) -> Text:
    lists = {"More": listed(found, more=True, most=2), "Less": listed(found, more=False, most=1)}
    differences = (say(f" {way}: ", words, ".") for way, words in lists.items() if words.parts)
    return say(f"How {name} differs from the other bots, in times per game.", *differences)
