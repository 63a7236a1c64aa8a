"""A bot as a script that needs no other file and reads back equal."""

from typing import Any

from balance._files.toml import Table
from balance._game.bots.engines import ENGINES
from balance._game.bots.scripts.bot import Bot, Condition, Priority
from balance._game.bots.scripts.model import SCRIPT_FORMAT


def script_text(bot: Bot, *, description: str | None = None) -> str:
    import tomlkit

    data = _present({"format": SCRIPT_FORMAT, "description": description}) | script_data(bot)
    for priority in data.get("priorities", ()):
        for key in priority.keys() & {"when", "weights"}:
            inline = tomlkit.inline_table()
            inline.update(priority[key])
            priority[key] = inline
    return tomlkit.dumps(data)


def script_data(bot: Bot) -> Table:
    return _present(
        {
            "extends": ENGINES[bot.engine].root + (f":{bot.number}" if bot.number else ""),
            "networks": bot.networks_file,
            "budget": bot.budget or None,
            "ban": list(bot.ban),
            "max_bid": bot.max_bid,
            # Every weight, so that the script keeps its meaning when `balanced` is tuned again.
            "weights": {name: float(value) for name, value in bot.weights.items() if bot.takes("weights")},
            "likes": {item: float(gold) for item, gold in bot.likes.items()},
            "priorities": [_priority_data(priority) for priority in bot.priorities],
        }
    )


def _priority_data(priority: Priority) -> Table:
    return _present(
        {
            "when": {condition.fact: _bounds(condition) for condition in priority.when},
            "prefer": list(priority.prefer),
            "avoid": list(priority.avoid),
            "ban": list(priority.ban),
            "max_bid": priority.max_bid,
            "weights": {name: float(value) for name, value in priority.weights.items()},
        }
    )


def _bounds(condition: Condition) -> Any:
    return condition.low if condition.low == condition.high else _present({"min": condition.low, "max": condition.high})


def _present(table: Table) -> Table:
    return {key: value for key, value in table.items() if value not in (None, [], {})}
