"""What a study will need later, made ready while it plays."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from balance._game.bots.scripts.bot import EXPERT
from balance._game.job import Job
from balance._game.play.guests import guest_module
from balance._runner.ahead import compile_ahead


def compile_bots(jobs: Sequence[Job], *, needs_expert: bool) -> None:
    """All but the game loop, in the order in which they are needed."""
    bots = [*{bot.name: bot for job in jobs for bot in job.bots}.values(), *[EXPERT] * needs_expert]
    compile_ahead(list(dict.fromkeys(module.decide for module in map(guest_module, bots) if module)))


def late_imports(command: str, *, reported: bool, with_pandas: bool) -> list[Callable[[], object]]:
    """After the games they would keep one core busy and the others idle."""
    chores: list[Callable[[], object]] = [partial(import_module, "pandas")] * with_pandas
    if reported:
        chores += [_load_shell, partial(import_module, f"balance._studies.{command}.page")]
    return chores


def _load_shell() -> None:
    from balance._report.shell import load_templates

    load_templates()
