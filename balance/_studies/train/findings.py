"""What training gained, in plain sentences."""

from collections.abc import Sequence

from balance._metrics.declaration import SHARE
from balance._results.result import Finding
from balance._results.text import figure, say
from balance._studies.habits import Habit, listed
from balance._studies.train.summary import Summary

EXPLOIT = 1.2  # times the fair win rate: 30% among four players


def findings(summary: Summary, rivals: str, learned: Sequence[Habit]) -> list[Finding]:
    name, trained = summary["untrained"]["name"], summary["trained"]["name"]
    old, new = figure(summary["untrained"]["win_rate"], SHARE), figure(summary["trained"]["win_rate"], SHARE)
    wins = say(
        f"Against {rivals}, {trained} wins ", new, f" of {summary['games']:,} fresh games, where {name} wins ", old
    )
    gain = say(wins, ": a change of ", figure(summary["gain"], SHARE, change=True), ".")
    lists = {"more": listed(learned, more=True, most=4), "less": listed(learned, more=False, most=4)}
    habits = [
        Finding(say(f"It does {way} than {name} of these, in times per game: ", words, "."), "uses")
        for way, words in lists.items()
        if words.parts
    ] or [Finding(f"It uses every token, building and action about as often as {name} does.", "uses")]
    return [
        Finding(gain, "win_rates", f"win_rate.bot.{trained}", new),
        Finding(_judgement(summary), "training"),
        *habits,
    ]


def _judgement(summary: Summary) -> str:
    line = f"{EXPLOIT / summary['players']:.0%}, where {1 / summary['players']:.0%} is fair"
    if not (summary["gain"]["low"] or 0) > 0:
        return "No exploit was found: training brought no clear gain. More --games may find what this budget missed."
    if not summary["exploit"]:
        return f"No exploit was found: the bot improved, but does not clearly win more than {line}."
    return (
        f"This is an exploit: the bot learned to win clearly more than {line}. Either the rules underprice what it "
        "turned to, or its rivals play these rules badly; `balance price` tests the first by experiment."
    )
