"""What a power may name (H9): its holders, the keys that it adjusts and its events."""

import re
from collections.abc import Callable, Collection
from typing import Any

from balance import _limits as limits
from balance._errors import InputError
from balance._files.shapes import ByCount
from balance._files.toml import Table
from balance._files.words import KeyPath, fold, key_text, match, nearest, shown
from balance._game.scenario.model import Actions, Hand, Influence

# KIND, N and NAME stand for a building, a seat from 1 and a colour.
HOLDERS = ("all", "seat.N", "colour.NAME", "building.KIND", "first", "last")
EVENTS = ("turn", "build", "build.KIND", "build.wall", "build.church", "permit")
ADJUSTABLE = (
    "permits.costs",
    "buildings.KIND.cost",
    "walls.side_cost",
    "walls.east_cost",
    "church.cost",
    "game.builds_per_turn",
    *(f"actions.{key}" for key in Actions.model_fields),
    *(f"influence.{key}" for key in Influence.model_fields),
    "pirates.cards_per_cube",
    "pirates.loot_per_tower",
    *(f"hand.{key}" for key in Hand.model_fields),
)


def spelled_out(forms: Collection[str], kinds: Collection[str]) -> list[str]:
    """Each holder, event or key that the forms stand for, in a game with these buildings."""
    blanks = {"KIND": kinds, "NAME": limits.COLOURS, "N": [str(seat + 1) for seat in range(limits.MAX_PLAYERS)]}
    words = []
    for form in forms:
        blank = next((part for part in form.split(".") if part in blanks), None)
        words += [form.replace(blank, filling) for filling in blanks[blank]] if blank else [form]
    return words


def adjusted_kind(key: str) -> str | None:
    """The building whose cost a key of `adjust` names, if it names one."""
    return key.removeprefix("buildings.").removesuffix(".cost") if key.startswith("buildings.") else None


def checked_powers(powers: Table, kinds: Collection[str], source_of: Callable[..., str]) -> Table:
    """The powers in the order in which they act, with their words in clean spelling."""
    if len(powers) > limits.MAX_POWERS:
        raise InputError(
            f"{source_of(('powers',))}: powers has {len(powers)} entries; the limit is {limits.MAX_POWERS}. "
            "One power can adjust several keys."
        )
    return {name: _Checker(name, kinds, source_of).power(powers[name]) for name in sorted(powers)}


class _Checker:
    def __init__(self, name: str, kinds: Collection[str], source_of: Callable[..., str]) -> None:
        self.path: KeyPath = ("powers", name)
        self.kinds = kinds
        self.source_of = source_of

    def error(self, key: KeyPath, message: str) -> InputError:
        return InputError(f"{self.source_of((*self.path, *key))}: {key_text((*self.path, *key[:1]))} {message}")

    def power(self, power: Table) -> Table:
        if "holder" not in power:
            raise self.error((), f"is a new power, so it needs a holder. Choose from: {', '.join(HOLDERS)}.")
        when, adjust = self.word("when", power.get("when"), EVENTS, "event"), {}
        for typed, amount in power.get("adjust", {}).items():
            key = self.word("adjust", typed, ADJUSTABLE, "key that a power can adjust")
            if key in adjust:
                raise self.error(("adjust",), f"gives {key} twice. Keep one.")
            adjust[key] = amount
        gain = power.get("gain")
        if when and gain is None:
            raise self.error(("when",), "needs a gain beside it, as in gain = { gold = 1 }.")
        if gain is not None and not when:
            raise self.error(
                ("gain",), f'needs an event beside it, as in when = "turn". Choose from: {", ".join(EVENTS)}.'
            )
        if not adjust and not when:
            raise self.error((), 'does nothing. Give it adjust = { "church.cost" = -1 }, say, or when and gain.')
        holder = self.word("holder", power["holder"], HOLDERS, "holder")
        return {"holder": holder, "adjust": adjust, "when": when, "gain": gain}

    def word(self, key: str, typed: Any, forms: Collection[str], sort: str) -> Any:
        if isinstance(typed, ByCount):
            return ByCount({count: self.word(key, entry, forms, sort) for count, entry in typed.items()})
        if typed is None or (key == "when" and fold(typed) == "none"):
            return None
        words = spelled_out(forms, self.kinds)
        if found := match(typed, words) or match(re.sub(r"""["']""", "", typed), words):
            return found
        ending = [word for word in words if fold(typed) in fold(word).split(".")]  # "red", or "side_cost"
        close = ending[0] if ending else nearest(typed, words)
        advice = f'Did you mean "{close}"? ' if close else ""
        advice += f"Choose from: {', '.join(forms)}."
        if re.match(r"build(ing|ings)?\.", fold(typed)):
            advice += f" If that building is out of the game, take the power out too: {key_text(self.path)} = false."
        where = (key, typed) if key == "adjust" else (key,)
        raise self.error(where, f"names {shown(typed)}, which is no {sort}. {advice}")
