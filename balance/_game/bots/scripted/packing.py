"""A bot script, turned into a `Policy` for one scenario."""

from collections.abc import Iterable

from balance._game.bots.scripted.policy import GOLD, Attitude, Policy, fixed_point
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.vocabulary import FACTS, WEIGHTS, power_item
from balance._game.kernel.labels import item_indices
from balance._game.scenario import Scenario
from balance._limits import MAX_PRIORITIES

# A preference outweighs any ordinary score, and one priority outweighs the next. All must stay inside int16.
_PREFERRED = 200 * GOLD
_PER_RANK = 40 * GOLD
_AVOIDED = -800 * GOLD
_UNBOUNDED = 2**31 - 1


def _as_set(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def _ban(attitude: Attitude, scenario: Scenario, names: Iterable[str], max_bid: int | None) -> None:
    items = item_indices(scenario)
    too_high = [token for token, value in enumerate(scenario.permits.values) if max_bid is not None and value > max_bid]
    attitude.banned = _as_set([*too_high, *(items[name] for name in names if name in items)])


def denied_powers(scenario: Scenario, bot: Bot) -> list[str]:
    """Those in its `ban`. A building of the same name comes first."""
    return [name for name in scenario.powers if power_item(name) in set(bot.ban) - set(scenario.buildings)]


def pack_policy(policy: Policy, scenario: Scenario, bot: Bot) -> None:
    """Items that the scenario lacks are passed over: a study may play one bot under several rule sets."""
    items = item_indices(scenario)
    policy.is_random = bot.engine == "random"
    policy.budget, policy.priorities = bot.budget, len(bot.priorities)
    for name, weight in WEIGHTS.items():
        setattr(policy.base.weights, name, fixed_point(bot.weights.get(name, weight.default)))
    for name in items.keys() & bot.likes.keys():
        policy.base.likes[items[name]] = round(bot.likes[name] * GOLD)
    _ban(policy.base, scenario, bot.ban, bot.max_bid)
    policy.denied_powers = _as_set(map(list(scenario.powers).index, denied_powers(scenario, bot)))

    for rank, (written, priority) in enumerate(zip(bot.priorities, policy.priority, strict=False)):
        priority.low[:], priority.high[:] = -_UNBOUNDED, _UNBOUNDED
        for condition in written.when:
            fact = list(FACTS).index(condition.fact)
            for bounds, bound in ((priority.low, condition.low), (priority.high, condition.high)):
                if bound is not None:
                    bounds[fact] = max(-_UNBOUNDED, min(bound, _UNBOUNDED))
        for name, value in written.weights.items():
            setattr(priority.changes.weights, name, fixed_point(value))
        priority.changed_weights = _as_set(map(list(WEIGHTS).index, written.weights))
        preference = _PREFERRED + _PER_RANK * (MAX_PRIORITIES - 1 - rank)
        likes = dict.fromkeys(written.avoid, _AVOIDED) | dict.fromkeys(written.prefer, preference)
        for name in items.keys() & likes.keys():
            priority.changes.likes[items[name]] = likes[name]
            priority.changed_likes |= 1 << items[name]
        _ban(priority.changes, scenario, written.ban, written.max_bid)
