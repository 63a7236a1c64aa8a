"""A price list in plain sentences, the most mispriced first."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate, estimate_of
from balance._results.result import Finding
from balance._results.text import POINTS, Figure, Text, figure, listing, played_by, say
from balance._studies.bans import NOT_KNOWN, PREFIX
from balance._studies.opinion.wording import Opinions, disputed_last, only_theirs, span, weakest, weighed
from balance._studies.price.items import Item
from balance._studies.price.peers import MUST_HAVE, TRAP, UNUSED, UNUSED_BELOW, flag, is_dispensable, peer_effects
from balance._studies.price.scans import NONE_IN_RANGE, UNKNOWN_COST
from balance._studies.price.summary import Summary

_MOST_MISPRICED, _MOST_OF_EXPERTS = 5, 3


def findings(summary: Summary, items: Sequence[Item]) -> list[Finding]:
    prices, second = summary["prices"], summary.get("second_opinion")
    opinions, uses = (second["prices"], second["used"]) if second else ({}, {})
    claims = _mispriced(summary, items, {name: estimate_of(entry["ban_effect"]) for name, entry in prices.items()})
    # The experts' claims must hold for every network.
    theirs = (
        _mispriced(summary, items, {name: estimate_of(span(one)) for name, one in opinions.items()}) if second else {}
    )
    powers = {
        item.name: f"{item.name} comes free to its holder: one who is denied it" for item in items if not item.unit
    }
    shown = dict(list(claims.items())[:_MOST_MISPRICED]) | powers
    measured = [name for name in prices if prices[name]["ban_effect"]["value"] is not None]
    if not claims and (rest := [name for name in measured if name not in powers]):
        top = max(rest, key=lambda name: abs(prices[name]["ban_effect"]["value"] or 0))
        shown[top] = f"Nothing is shown to be mispriced. The largest effect: a player banned from {top}"
    found = []
    for name in filter(measured.__contains__, shown):
        effect = prices[name]["ban_effect"]
        own = Finding(
            _outcome(shown[name], effect, prices[name]["gold"]), "ban_effect", PREFIX + name, figure(effect, POINTS)
        )
        found.append(weighed(own, opinions.get(name), f"Win rate lost to a ban on {name}"))
    for name in [name for name in theirs if name not in claims and opinions[name]["agreement"] != "confirmed"][
        :_MOST_OF_EXPERTS
    ]:
        finding = Finding(_outcome(theirs[name], opinions[name]), "ban_effect", PREFIX + name)
        found = [one for one in found if one.metric != finding.metric]
        found.append(only_theirs(finding, figure(prices[name]["ban_effect"], POINTS), opinions[name]["agreement"]))
    found = disputed_last(found)
    if found and found[0].agreement == "disputed":
        found.insert(0, Finding("The fast bots and the experts agree on nothing that is mispriced.", "ban_effect"))
    return [*found, *_unused(summary, uses), *_break_evens(summary, opinions), _method(summary)]


def _mispriced(summary: Summary, items: Sequence[Item], effects: Mapping[str, Estimate]) -> dict[str, str]:
    """How each one's sentence opens, the furthest from its peers first."""
    peers, tolerance, claims = peer_effects(items, effects), summary["tolerance"], {}
    for item in (item for item in items if item.unit):
        name, typical = item.name, peers[item.name]
        kind = flag(NOT_KNOWN, effects[name], typical, 1 / summary["players"], tolerance)
        verdict = {MUST_HAVE: "is a must-have", TRAP: "is a trap"}.get(kind or "", "is not worth having")
        if kind or is_dispensable(effects[name], typical, tolerance):
            beside = f"A ban on one of the other {item.group} typically loses {100 * typical:z.1f} points, but a"
            lead = "A" if math.isnan(typical) else beside
            claims[name] = f"{name} {verdict} at a cost of {item.cost}. {lead} player banned from it"
    return dict(sorted(claims.items(), key=lambda pair: -abs(effects[pair[0]].value - np.nan_to_num(peers[pair[0]]))))


def _outcome(opening: str, effect: Mapping[str, Any], gold: Mapping[str, Any] | None = None) -> Text:
    """As in "... loses 3.1 points (2.8 to 3.4) of win rate, as much as 1.5 starting gold (1.3 to 1.7)."""
    sign = 1 if effect["value"] >= 0 else -1

    def size(estimate: Mapping[str, Any], unit: str) -> Figure:
        return figure((estimate["value"] * sign, *sorted((estimate["low"] * sign, estimate["high"] * sign))), unit)

    words = say(f"{opening} {'loses' if sign > 0 else 'gains'} ", size(effect, POINTS), " of win rate")
    return say(words, say(", as much as ", size(gold, "starting gold")) if gold and gold["value"] else "", ".")


def _unused(summary: Summary, uses: Opinions) -> Iterator[Finding]:
    unused = [name for name, entry in summary["prices"].items() if entry["flag"] == UNUSED]
    disputed = [name for name in unused if name in uses and uses[name]["agreement"] == "disputed"]
    if names := [name for name in unused if name not in disputed]:
        rarely = f"{'each is' if names[1:] else 'it is'} used less than once in {1 / UNUSED_BELOW:.0f} games"
        agreement = weakest(uses[name]["agreement"] for name in names if name in uses)
        yield Finding(f"Nobody buys {listing(names)}: {rarely}.", "used", agreement=agreement)
    for name in disputed:
        used = figure(summary["prices"][name]["used"], "times per game")
        yield weighed(Finding("", "used", figure=used), uses[name], f"Uses of {name}")


def _break_evens(summary: Summary, opinions: Opinions) -> Iterator[Finding]:
    """The experts search no costs, so these stay open; and what they dispute at today's cost is left out."""
    prices = {
        name: entry
        for name, entry in summary["prices"].items()
        if entry["unit"] and not (name in opinions and opinions[name]["agreement"] == "disputed")
    }
    rises = {name: even - one["cost"] for name, one in prices.items() if isinstance(even := one["break_even"], int)}
    cheap = sorted((name for name in rises if rises[name] > 0), key=lambda name: -rises[name])
    for text, names in {
        "Prices would have to rise before these bots could surely do without {}.": [
            f"{name} (from {prices[name]['cost']} to {prices[name]['break_even']})" for name in cheap
        ],
        "No break-even cost was found in range for {}.": [
            n for n in prices if prices[n]["break_even"] == NONE_IN_RANGE
        ],
        "The break-even cost is unknown for {}: it takes more games.": [
            name for name in prices if prices[name]["break_even"] == UNKNOWN_COST
        ],
        "More games might show a lower break-even cost for {}.": [
            name for name in rises if any((row["low"] or 0) <= 0 for row in prices[name]["scan"][:-1])
        ],
    }.items():
        if names:
            yield Finding(text.format(listing(names, 5)), "break_even", agreement="open" if opinions else None)


def _method(summary: Summary) -> Finding:
    gold = summary["gold"]
    unsure = "" if (gold["low"] or 0) > 0 else ", too unsure to state effects in gold"
    worth = say("One more starting gold is worth ", figure(gold, SHARE, change=True), f" of win rate{unsure}. ")
    caveat = (
        f"All of these are experiments with {played_by(summary['bots'])}, which may misjudge what people would not."
    )
    return Finding(say("" if gold["value"] is None else worth, caveat))
