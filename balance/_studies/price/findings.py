"""A price list in plain sentences."""

from collections.abc import Iterator, Mapping
from typing import Any

from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate
from balance._results.result import Finding
from balance._results.text import POINTS, Figure, figure, listing, played_by, say
from balance._studies.price.summary import Entry, Summary

MUST_HAVE, TRAP, UNUSED = "must-have", "trap", "unused"
_MUST_HAVE_LOSS = 1 / 8  # of a fair win rate
_UNUSED_BELOW = 0.05  # uses per game, by all players together
_EACH_FLAG = 2  # items that get a sentence of their own


def flag(used: Estimate, effect: Estimate, fair: float, tolerance: float) -> str | None:
    """Each flag needs the whole interval on its side."""
    if effect.low > _MUST_HAVE_LOSS * fair:
        return MUST_HAVE
    if effect.high < -tolerance:
        return TRAP
    return UNUSED if used.high < _UNUSED_BELOW else None


def findings(summary: Summary) -> list[Finding]:
    prices, bots = summary["prices"], played_by(summary["bots"])
    ranked = sorted(prices, key=lambda name: -abs(prices[name]["ban_effect"]["value"] or 0))
    found = []
    for kind in (MUST_HAVE, TRAP):
        names = [name for name in ranked if prices[name]["flag"] == kind]
        also = f" Also flagged as a {kind}: {listing(names[_EACH_FLAG:])}." if names[_EACH_FLAG:] else ""
        for place, name in enumerate(names[:_EACH_FLAG], 1):
            opening = f"{name} is a {kind}{' for these bots' * (kind == TRAP)} at a cost of {prices[name]['cost']}"
            found.append(_ban(name, prices[name], f"{opening}: a player banned from it", also * (place == _EACH_FLAG)))
    if not found and prices[ranked[0]]["ban_effect"]["value"] is not None:
        opening = f"Nothing is shown to be a must-have or a trap. The largest effect: a player banned from {ranked[0]}"
        found.append(_ban(ranked[0], prices[ranked[0]], opening))
    if unused := [name for name in prices if prices[name]["flag"] == UNUSED]:
        rarely = f"less than once in {1 / _UNUSED_BELOW:.0f} games"
        found.append(
            Finding(f"Nobody buys {listing(unused)}: {'each is' if unused[1:] else 'it is'} used {rarely}.", "used")
        )
    found += [Finding(text, "break_even") for text in _break_evens(summary)]
    gold = summary["gold"]
    unsure = "" if (gold["low"] or 0) > 0 else ", too unsure to state effects in gold"
    worth = say("One more starting gold is worth ", figure(gold, SHARE, change=True), f" of win rate{unsure}. ")
    caveat = f"All of these are experiments with {bots}, which may misjudge what people would not."
    return [*found, Finding(say("" if gold["value"] is None else worth, caveat))]


def _ban(name: str, entry: Entry, opening: str, closing: str = "") -> Finding:
    """As in "... loses 3.1 points (2.8 to 3.4) of win rate, as much as 1.5 starting gold (1.3 to 1.7)."""
    sign = 1 if (entry["ban_effect"]["value"] or 0) >= 0 else -1

    def size(estimate: Mapping[str, Any], unit: str) -> Figure:
        return figure((estimate["value"] * sign, *sorted((estimate["low"] * sign, estimate["high"] * sign))), unit)

    words = say(f"{opening} {'loses' if sign > 0 else 'gains'} ", size(entry["ban_effect"], POINTS), " of win rate")
    in_gold = say(", as much as ", size(entry["gold"], "starting gold")) if entry["gold"]["value"] else ""
    return Finding(
        say(words, in_gold, ".", closing), "ban_effect", f"ban_effect.{name}", figure(entry["ban_effect"], POINTS)
    )


def _break_evens(summary: Summary) -> Iterator[str]:
    prices, tolerance = summary["prices"], summary["tolerance"]
    even = {name: entry["break_even"] for name, entry in prices.items() if isinstance(entry["break_even"], int)}
    cheap = sorted((n for n in even if even[n] > prices[n]["cost"]), key=lambda n: prices[n]["cost"] - even[n])
    if cheap:
        rises = [f"{name} ({prices[name]['cost']} to {even[name]})" for name in cheap]
        yield f"Prices would have to rise before a player could surely do without {listing(rises, 5)}."
    if endless := [name for name in prices if name not in even]:
        yield f"No break-even cost was found in range for {listing(endless, 5)}."
    vague = [name for name, entry in prices.items() if any(_too_wide(row, tolerance) for row in entry["scan"])]
    if vague:
        yield f"More games might show a lower break-even cost for {listing(vague, 5)}."


def _too_wide(row: Mapping[str, Any], tolerance: float) -> bool:
    """The ban may well cost nothing there, yet was not shown to cost less than the tolerance."""
    return row["high"] is None or bool(row["low"] <= 0 and row["high"] >= tolerance)
