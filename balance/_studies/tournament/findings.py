"""A tournament's findings, in words."""

import functools
import itertools
from collections.abc import Iterator, Mapping, Sequence

from balance._game.bots.engines import ROOTS
from balance._game.bots.scripts.bot import Bot
from balance._game.scenario import Scenario
from balance._game.scenario.wording import item_phrase
from balance._metrics.declaration import SHARE
from balance._results.result import Finding
from balance._results.text import Figure, Text, figure, joined, say
from balance._studies.habits import Habit, listed
from balance._studies.tournament.league import League
from balance._studies.tournament.summary import Summary

_MAX_FINDINGS = 7
_NOTABLE_STALLS = 0.01


def findings(
    summary: Summary, entrants: Sequence[Bot], league: League, styles: Mapping[str, Sequence[Habit]], scenario: Scenario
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
    found += [Finding(_style(name, styles[name], scenario), "styles") for name in described if styles[name]]
    return found[:_MAX_FINDINGS]


def _ranking(summary: Summary) -> Finding:
    first, *_, last = summary["ranking"]
    best, worst = (figure(summary["metrics"][f"win_rate.bot.{name}"], SHARE) for name in (first, last))
    words = say(f"The bot {first} does best, and wins ", best, f" of its games; {last} is last, with ", worst)
    return Finding(say(words, f". Fair is {1 / summary['players']:.0%}."), "ranking", f"win_rate.bot.{first}", best)


def _dominance(summary: Summary, names: Sequence[str], league: League) -> Text:
    def share(bot: str, rival: str) -> Figure:
        return figure(league.matchup(names.index(bot), names.index(rival)), SHARE)

    top, cycle = summary["dominant"], summary["cycle"]
    words = say("No bot is dominant: none clearly beats every other.")
    if top is not None:
        closest = min((row for row in summary["matchups"] if row["bot"] == top), key=lambda row: row["value"] or 0)[
            "rival"
        ]
        opening = f"The bot {top} is dominant: it beats every other bot. Even against {closest}, it takes "
        words = say(opening, share(top, closest), " of the games that one of the two wins.")
    if not cycle:
        return say(words, " No bots beat each other in a circle." * (len(names) > 2))
    links = joined(", ", (say(f"{a} beats {b} with ", share(a, b)) for a, b in itertools.pairwise([*cycle, cycle[0]])))
    return say(words, " Some beat each other in a circle: ", links, " of the games that one of each pair wins.")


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


def _style(name: str, found: Sequence[Habit], scenario: Scenario) -> Text:
    phrase = functools.partial(item_phrase, scenario)
    lists = {"more": listed(found, phrase, more=True, most=2), "less": listed(found, phrase, more=False, most=1)}
    ways = joined(", and ", (say(f"{way} for ", words) for way, words in lists.items() if words.parts))
    return say(f"Beside the other bots, {name} goes ", ways, ".")
