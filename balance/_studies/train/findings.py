"""What training gained, in plain sentences."""

import functools
from collections.abc import Sequence

from balance._game.scenario import Scenario
from balance._game.scenario.wording import item_phrase
from balance._metrics.declaration import SHARE
from balance._results.result import Finding
from balance._results.text import figure, say
from balance._studies.habits import Habit, listed
from balance._studies.train.summary import Summary

EXPLOIT = 1.2  # times the fair win rate: 30% among four players


def findings(summary: Summary, rivals: str, learned: Sequence[Habit], scenario: Scenario) -> list[Finding]:
    name, trained = summary["untrained"]["name"], summary["trained"]["name"]
    old, new = figure(summary["untrained"]["win_rate"], SHARE), figure(summary["trained"]["win_rate"], SHARE)
    wins = say(
        f"Against {rivals} bots, {trained} wins ", new, f" of {summary['games']:,} fresh games, where {name} wins ", old
    )
    gain = say(wins, ": a change of ", figure(summary["gain"], SHARE, change=True), ".")
    phrase = functools.partial(item_phrase, scenario)
    lists = {way: listed(learned, phrase, more=way == "more", most=3) for way in ("more", "less")}
    habits = [
        Finding(say(f"After training it goes {way} for ", words, "."), "uses")
        for way, words in lists.items()
        if words.parts
    ] or [Finding(f"It uses every permit, building and action about as often as {name} does.", "uses")]
    answer = Finding(_on_practice(summary) if "networks" in summary else _judgement(summary), "win_rates")
    return [answer, Finding(gain, "win_rates", f"win_rate.bot.{trained}", new), *habits]


def _on_practice(summary: Summary) -> str:
    keep = f"To use it, keep `{summary['trained']['name']}.toml` and `{summary.get('networks')}` in one folder."
    if (summary["gain"]["low"] or 0) > 0:
        return f"Yes: the expert is stronger after this practice. {keep}"
    verdict = "It made the expert weaker" if (summary["gain"]["high"] or 0) < 0 else "It brought no clear gain"
    return f"Not this practice. {verdict}, against these rivals. {keep}"


def _judgement(summary: Summary) -> str:
    line = f"{EXPLOIT / summary['players']:.0%}, where {1 / summary['players']:.0%} is fair"
    if not (summary["gain"]["low"] or 0) > 0:
        return "No exploit was found: training brought no clear gain. More `--games` may find one."
    if not summary["exploit"]:
        return f"No exploit was found: the bot improved, but does not clearly win more than {line}."
    return (
        f"Yes, there is an exploit: the bot learned to win clearly more than {line}. Either the rules underprice "
        "what it turned to, or its rivals play these rules badly; `balance price` tests the first by experiment."
    )
