"""Lay one script over the bot that it extends."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from balance._errors import InputError
from balance._files.words import match, shown, suggest
from balance._game.bots.engines import ENGINES
from balance._game.bots.scripts.bot import Bot, Condition, Priority
from balance._game.bots.scripts.model import PriorityScript, Script
from balance._limits import MAX_PRIORITIES


@dataclass(frozen=True)
class Origin:
    """Where a script was written, and the items that its scenario lets it name."""

    source: str
    prefix: str  # before its keys: "bots.NAME." for a table, nothing for a file
    items: Collection[str]
    powers: Collection[str] = ()  # items that only a script's own `ban` may name

    def error(self, key: str, complaint: str) -> InputError:
        return InputError(f"{self.source}: {self.prefix}{key} {complaint}")

    def item(self, word: str, key: str) -> str:
        found = match(word, self.items)
        if found is None and (power := match(word, self.powers)):
            if key != "ban":
                raise self.error(key, f"names {power}, but a power can only be in the script's own ban. Move it there.")
            return power
        if found is None:
            advice = suggest(word, [*self.items, *self.powers])
            raise self.error(key, f"names {shown(word)}, which is no token, building or action here. {advice}")
        return found

    def item_list(self, words: Iterable[str], key: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.item(word, key) for word in words))


def extend(parent: Bot, script: Script, name: str, origin: Origin) -> Bot:
    _check_engine(parent, script, origin)
    own = tuple(_priority(written, f"priorities[{index}]", origin) for index, written in enumerate(script.priorities))
    priorities = own + parent.priorities
    if len(priorities) > MAX_PRIORITIES:
        raise origin.error(
            "priorities", f"come to {len(priorities)} with the inherited ones; the limit is {MAX_PRIORITIES}."
        )
    return replace(
        parent,
        name=name,
        budget=script.budget or parent.budget,
        networks_file=script.networks or parent.networks_file,
        weights={**parent.weights, **script.weights},
        likes={**parent.likes, **{origin.item(word, "likes"): gold for word, gold in script.likes.items()}},
        ban=origin.item_list([*parent.ban, *script.ban], "ban"),
        max_bid=parent.max_bid if script.max_bid is None else script.max_bid,
        priorities=priorities,
    )


def _check_engine(parent: Bot, script: Script, origin: Origin) -> None:
    if script.budget is not None and not parent.takes("budget"):
        raise origin.error("budget", 'is only for a bot that looks ahead. Add extends = "search", or remove it.')
    if script.networks is not None and not parent.takes("networks"):
        raise origin.error("networks", 'is only for the expert. Add extends = "expert", or remove it.')
    engine = ENGINES[parent.engine]
    parts = {"": script} | {f"priorities[{index}].": written for index, written in enumerate(script.priorities)}
    for prefix, part in parts.items():
        for key in ENGINES["scripted"].keys:
            if getattr(part, key, None) not in (None, [], {}) and not parent.takes(key):
                complaint = f"cannot steer {engine.noun}, which takes only {', '.join(engine.keys)}"
                raise origin.error(prefix + key, f'{complaint}. Extend "balanced" instead.')


def _priority(written: PriorityScript, key: str, origin: Origin) -> Priority:
    priority = Priority(
        when=tuple(_condition(fact, bounds, f"{key}.when.{fact}", origin) for fact, bounds in written.when.items()),
        prefer=origin.item_list(written.prefer, f"{key}.prefer"),
        avoid=origin.item_list(written.avoid, f"{key}.avoid"),
        ban=origin.item_list(written.ban, f"{key}.ban"),
        max_bid=written.max_bid,
        weights=dict(written.weights),
    )
    if priority == Priority(when=priority.when):
        raise origin.error(key, "does nothing. Give it prefer, avoid, ban, max_bid or weights.")
    for item in priority.prefer:
        if item in priority.avoid + priority.ban:
            raise origin.error(key, f"both prefers {item} and avoids or bans it. Keep one.")
    return priority


def _condition(fact: str, bounds: int | dict[str, int], key: str, origin: Origin) -> Condition:
    if isinstance(bounds, int):
        return Condition(fact, bounds, bounds)
    low, high = bounds.get("min"), bounds.get("max")
    if low is None and high is None:
        raise origin.error(key, "needs a min, a max or both.")
    if low is not None and high is not None and low > high:
        raise origin.error(key, f"can never hold: its min of {low} is above its max of {high}.")
    return Condition(fact, low, high)
