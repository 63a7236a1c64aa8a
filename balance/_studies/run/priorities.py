"""The priorities of bot scripts that played no part in a run."""

from collections.abc import Iterator

from balance._game.bots.scripts.bot import Condition
from balance._game.job import Job
from balance._game.tally import Tally


def idle_priorities(job: Job, tally: Tally) -> Iterator[str]:
    applied, bots = tally.total("priority_games"), {bot.name: bot for bot in job.bots}
    for role, name in enumerate(job.roles):
        for index, priority in enumerate(bots[name].priorities):
            if priority.when and not applied[role, index]:
                when = " and ".join(map(_condition_text, priority.when))
                games = f"{tally.games:,} games" if tally.games > 1 else "1 game"
                yield f"Priority {index + 1} of the bot {name} never applied in {games}. It applies when {when}."


def _condition_text(condition: Condition) -> str:
    fact, low, high = condition.fact, condition.low, condition.high
    if low is None or high is None:
        return f"{fact} is at most {high}" if low is None else f"{fact} is at least {low}"
    return f"{fact} is {low}" if low == high else f"{fact} is from {low} to {high}"
