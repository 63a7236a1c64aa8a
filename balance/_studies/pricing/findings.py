"""A price list in plain sentences."""

from collections.abc import Iterator, Mapping
from typing import Any

from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate
from balance._results.result import Finding
from balance._results.wording import figure, listing, played_by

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


def findings(summary: Mapping[str, Any]) -> list[Finding]:
    prices, bots = summary["prices"], played_by(summary["bots"])
    ranked = sorted(prices, key=lambda name: -abs(prices[name]["ban_effect"]["value"] or 0))
    found = []
    for kind, sentence in ((MUST_HAVE, _must_have), (TRAP, _trap)):
        names = [name for name in ranked if prices[name]["flag"] == kind]
        texts = [sentence(name, prices[name]) for name in names[:_EACH_FLAG]]
        if names[_EACH_FLAG:]:
            texts[-1] += f" Also flagged as a {kind}: {listing(names[_EACH_FLAG:])}."
        found += [Finding(text, "ban_effect") for text in texts]
    if not found and prices[ranked[0]]["ban_effect"]["value"] is not None:
        largest = f"The largest effect: a player banned from {ranked[0]} {_outcome(prices[ranked[0]])}"
        found.append(Finding(f"Nothing is shown to be a must-have or a trap. {largest}.", "ban_effect"))
    if unused := [name for name in prices if prices[name]["flag"] == UNUSED]:
        rarely = f"less than once in {1 / _UNUSED_BELOW:.0f} games"
        found.append(
            Finding(f"Nobody buys {listing(unused)}: {'each is' if unused[1:] else 'it is'} used {rarely}.", "used")
        )
    found += [Finding(text, "break_even") for text in _break_evens(summary)]
    gold = summary["gold"]
    worth = figure(**gold, unit=SHARE, change=True)
    rate = f"One more starting gold is worth {worth} of win rate" if gold["value"] is not None else None
    text = f"{rate}{'' if (gold['low'] or 0) > 0 else ', too unsure to state effects in gold'}. " if rate else ""
    return [
        *found,
        Finding(f"{text}All of these are experiments with {bots}, which may misjudge what people would not."),
    ]


def _outcome(entry: Mapping[str, Any]) -> str:
    """As in "loses 3.1 points (2.8 to 3.4) of win rate, as much as 1.5 gold (1.3 to 1.7)"."""
    sign = 1 if entry["ban_effect"]["value"] >= 0 else -1

    def size(estimate: Mapping[str, float], scale: float, unit: str) -> str:
        low, high = sorted((estimate["low"] * sign * scale, estimate["high"] * sign * scale))
        return figure(estimate["value"] * sign * scale, low, high, unit)

    text = f"{'loses' if sign > 0 else 'gains'} {size(entry['ban_effect'], 100, 'points')} of win rate"
    return text + (f", as much as {size(entry['gold'], 1, 'starting gold')}" if entry["gold"]["value"] else "")


def _must_have(name: str, entry: Mapping[str, Any]) -> str:
    return f"{name} is a must-have at a cost of {entry['cost']}: a player banned from it {_outcome(entry)}."


def _trap(name: str, entry: Mapping[str, Any]) -> str:
    return f"{name} is a trap for these bots at a cost of {entry['cost']}: a player banned from it {_outcome(entry)}."


def _break_evens(summary: Mapping[str, Any]) -> Iterator[str]:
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
