"""What was played, as the page and the terminal list it. Each study replaces what the summary's head cannot tell."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from balance._game.scenario.wording.names import counted, listed
from balance._metrics.declaration import SHARE
from balance._report.page import Facts
from balance._results.result import Result, Strength
from balance._results.text import Words, amount, figure, say
from balance._studies.naming import keyed, rules_changed

PUBLISHED = "As published"


def facts(result: Result, **own: Sequence[Words]) -> Facts:
    """`own` holds lines by term, with _ for a space. A term that is new comes after the rules, and one with no lines
    is left out."""
    summary = result.summary
    counts = summary["players"] if isinstance(summary["players"], list) else [summary["players"]]
    usual: dict[str, Sequence[Words]] = {
        "note": [summary["note"]] if summary.get("note") else [],
        "players": [listed(counts)],
        "bots": [line_up(summary["bots"]) + ", the fast bots" * ("second_opinion" in summary)],
        "games": [games_text(summary["games"], summary.get("unfinished"))],
        "experts": experts(summary),
        "seed": [listed(summary["seed"] if isinstance(summary["seed"], list) else [summary["seed"]])],
    }
    rules = own["rules"] if "rules" in own else keyed(rules_changed(result.scenario, as_played=not counts[1:]))
    names = dict.fromkeys([summary["scenario"], summary.get("other", summary)["scenario"]])
    is_plain = list(names) == ["standard"] or "scenarios" in summary
    first: dict[str, Sequence[Words]] = {"scenario": [] if is_plain else [" against ".join(names)]}
    first |= {"rules": rules if rules or "rules" in own else [PUBLISHED]}
    every = first | {term: lines for term, lines in own.items() if term not in usual} | usual | own
    return {term.replace("_", " ").capitalize(): list(lines) for term, lines in every.items() if lines}


def line_up(bots: Iterable[str]) -> str:
    seats = Counter(bots)
    return listed(f"{count} × {bot}" if count > 1 and len(seats) > 1 else bot for bot, count in seats.items())


def games_text(games: int, unfinished: int | None) -> str:
    if unfinished is None:
        return f"{games:,}"
    return f"{games:,}, {unfinished_text(games, unfinished)} unfinished"


def unfinished_text(games: int, unfinished: int) -> str:
    return f"{unfinished:,} ({amount(unfinished / games, SHARE, most=1)})" if unfinished else "none"


def experts(summary: Mapping[str, Any], each: str = "") -> list[Words]:
    """`each` says what their number of games is for."""
    lines: list[Words] = []
    if asked := summary.get("second_opinion"):
        lines.append(f"{counted(asked['games'], 'game')} {each}".strip() + ".")
    if strength := summary.get("expert_strength"):
        lines.append(_strength(strength))
    return lines


def _strength(tests: Sequence[Strength]) -> Words:
    least = min(tests, key=lambda one: (one["value"] or 0) - 1 / one["players"])
    opening = "Alone among balanced bots, an expert wins "
    where = f" That is its smallest lead in the {len(tests)} rule sets tested." * (len(tests) > 1)
    return say(opening, figure(least, SHARE), f", where {1 / least['players']:.0%} is fair.{where}")
