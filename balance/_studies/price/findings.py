"""A price list in plain sentences, the most mispriced first."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from balance._game.scenario import Scenario
from balance._game.scenario.wording.names import capital, item_phrase
from balance._metrics.declaration import SHARE, Agreement
from balance._metrics.intervals import NOT_KNOWN, Estimate, estimate_of
from balance._results.result import Finding
from balance._results.text import POINTS, Figure, Text, figure, listing, played_by, say
from balance._studies.bans import PREFIX
from balance._studies.opinion.wording import Opinions, disputed_last, only_theirs, span, unconfirmed, weakest, weighed
from balance._studies.price.items import Item
from balance._studies.price.overview import cost_text
from balance._studies.price.peers import MUST_HAVE, TRAP, UNUSED, UNUSED_BELOW, flag, is_dispensable, peer_effects
from balance._studies.price.scans import NONE_IN_RANGE, UNKNOWN_COST
from balance._studies.price.summary import Summary, scan_plot

_MOST_MISPRICED, _MOST_OF_EXPERTS = 5, 3


def findings(summary: Summary, items: Sequence[Item], scenario: Scenario) -> list[Finding]:
    things = {item.name: item_phrase(scenario, item.name) for item in items}
    prices, second = summary["prices"], summary.get("second_opinion")
    opinions, uses = (second["prices"], second["used"]) if second else ({}, {})
    claims = _mispriced(
        summary, items, things, {name: estimate_of(entry["ban_effect"]) for name, entry in prices.items()}
    )
    # The experts' claims must hold for every network.
    theirs = (
        _mispriced(summary, items, things, {name: estimate_of(span(one)) for name, one in opinions.items()})
        if second
        else {}
    )
    typical = {name: estimate_of([one["value"]] * 3) for name, one in opinions.items()}
    borne_out = _mispriced(summary, items, things, typical) if second else claims
    powers = {
        item.name: f"{capital(things[item.name])} comes free to its holder. One who is denied it"
        for item in items
        if not item.unit
    }
    shown = dict(list(claims.items())[:_MOST_MISPRICED]) | powers
    measured = [name for name in prices if prices[name]["ban_effect"]["value"] is not None]
    if not claims and (rest := [name for name in measured if name not in powers]):
        top = max(rest, key=lambda name: abs(prices[name]["ban_effect"]["value"] or 0))
        opening = f"Nothing is shown to be mispriced. The most is at stake with {things[top]}: a player without it"
        cost = cost_text(prices[top]["cost"], prices[top]["unit"])
        alone = f"At a cost of {cost}, a player who may not use {things[top]}"
        shown = {top: opening if rest[1:] else alone} | shown
    found, plot = [], "ban_effect" if items[1:] else scan_plot(items[0].name)
    for name in filter(measured.__contains__, shown):
        effect = prices[name]["ban_effect"]
        own = Finding(_outcome(shown[name], effect, prices[name]["gold"]), plot, PREFIX + name, figure(effect, POINTS))
        opinion = unconfirmed(opinions[name]) if name in claims and name not in borne_out else opinions.get(name)
        found.append(weighed(own, opinion, f"Win rate lost to a ban on {things[name]}"))
    for name in [name for name in theirs if name not in claims and opinions[name]["agreement"] != "confirmed"][
        :_MOST_OF_EXPERTS
    ]:
        finding = Finding(_outcome(theirs[name], opinions[name]), plot, PREFIX + name)
        found = [one for one in found if one.metric != finding.metric]
        found.append(only_theirs(finding, figure(prices[name]["ban_effect"], POINTS), opinions[name]))
    found = disputed_last(found)
    if found and found[0].agreement == "disputed":
        found.insert(0, Finding("The fast bots and the experts agree on nothing that is mispriced.", plot))
    return [*found, *_unused(summary, things, uses), *_break_evens(summary, things, opinions), _method(summary)]


def _mispriced(
    summary: Summary, items: Sequence[Item], things: Mapping[str, str], effects: Mapping[str, Estimate]
) -> dict[str, str]:
    """How each one's sentence opens, the furthest from its peers first."""
    peers, tolerance, claims = peer_effects(items, effects), summary["tolerance"], {}
    for item in (item for item in items if item.unit):
        name, typical = item.name, peers[item.name]
        kind = flag(NOT_KNOWN, effects[name], typical, 1 / summary["players"], tolerance)
        verdict = {MUST_HAVE: "a must-have", TRAP: "a trap"}.get(kind or "", "not worth having")
        if kind or is_dispensable(effects[name], typical, tolerance):
            group, verb = item.group.replace("tokens", "permits"), "are" if things[name] == "the walls" else "is"
            beside = f"The other {group} are typically worth {100 * typical:z.1f} points, but a player without this one"
            claim = f"{capital(things[name])} {verb} {verdict} at {cost_text(item.cost, item.unit)}."
            claims[name] = f"{claim} {'A player without it' if math.isnan(typical) else beside}"
    return dict(sorted(claims.items(), key=lambda pair: -abs(effects[pair[0]].value - np.nan_to_num(peers[pair[0]]))))


def _outcome(opening: str, effect: Mapping[str, Any], gold: Mapping[str, Any] | None = None) -> Text:
    """As in "... loses 3.1 points (2.8 to 3.4) of win rate, as much as 1.5 starting gold (1.3 to 1.7)."""
    sign = 1 if effect["value"] >= 0 else -1

    def size(estimate: Mapping[str, Any], unit: str) -> Figure:
        return figure((estimate["value"] * sign, *sorted((estimate["low"] * sign, estimate["high"] * sign))), unit)

    words = say(f"{opening} {'loses' if sign > 0 else 'gains'} ", size(effect, POINTS), " of win rate")
    return say(words, f", as much as {size(gold, 'starting gold').bare}" if gold and gold["value"] else "", ".")


def _unused(summary: Summary, things: Mapping[str, str], uses: Opinions) -> Iterator[Finding]:
    unused = [name for name, entry in summary["prices"].items() if entry["flag"] == UNUSED]
    disputed = [name for name in unused if name in uses and uses[name]["agreement"] == "disputed"]
    if names := [name for name in unused if name not in disputed]:
        rarely = f"{'each is' if names[1:] else 'it is'} used less than once in {1 / UNUSED_BELOW:.0f} games"
        agreement = weakest(uses[name]["agreement"] for name in names if name in uses)
        yield Finding(
            f"Nobody pays for {listing([things[name] for name in names])}: {rarely}.", "used", agreement=agreement
        )
    for name in disputed:
        used = figure(summary["prices"][name]["used"], "times per game")
        yield weighed(Finding("", "used", figure=used), uses[name], f"Uses of {things[name]}")


def _break_evens(summary: Summary, things: Mapping[str, str], opinions: Opinions) -> Iterator[Finding]:
    """The experts search no costs, so these stay open; and what they dispute at today's cost is left out."""
    prices = {
        name: entry
        for name, entry in summary["prices"].items()
        if entry["unit"] and not (name in opinions and opinions[name]["agreement"] == "disputed")
    }
    rises = {name: even - one["cost"] for name, one in prices.items() if isinstance(even := one["break_even"], int)}
    cheap = sorted((name for name in rises if rises[name] > 0), key=lambda name: -rises[name])
    unsettled = [name for name in rises if any((row["low"] or 0) <= 0 for row in prices[name]["scan"][:-1])]
    agreement: Agreement | None = "open" if opinions else None
    if cheap:
        told = [f"{things[name]} at {prices[name]['break_even']} (today {prices[name]['cost']})" for name in cheap]
        text = f"A player could do without these only at a higher price, their break-even cost: {listing(told, 4)}."
        yield Finding(text, "break_even", agreement=agreement)
    for text, names in {
        "No break-even cost was found among the costs tried for {}.": [
            n for n in prices if prices[n]["break_even"] == NONE_IN_RANGE
        ],
        "The break-even cost is unknown for {}: it takes more games.": [
            name for name in prices if prices[name]["break_even"] == UNKNOWN_COST
        ],
        "More games might show a lower break-even cost for {}.": unsettled,
    }.items():
        if names:
            words = text.format(listing([things[name] for name in names], 4))
            yield Finding(words, None if names[1:] else scan_plot(names[0]), agreement=agreement)


def _method(summary: Summary) -> Finding:
    gold = summary["gold"]
    unsure = "" if (gold["low"] or 0) > 0 else ", too unsure to state effects in gold"
    worth = say("One more starting gold is worth ", figure(gold, SHARE, change=True), f" of win rate{unsure}. ")
    caveat = f"These bans were tried on {played_by(summary['bots'])}, which may misjudge what people would not."
    return Finding(say("" if gold["value"] is None else worth, caveat))
