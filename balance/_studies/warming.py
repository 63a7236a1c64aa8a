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
    names = ["pandas"] * with_pandas
    if reported:
        names += ["balance._report.shell", f"balance._studies.{command}.page"]
    return [partial(import_module, name) for name in names]
