"""The bot and its rivals, its training, and the fresh games that tell what it gained."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import pandas as pd

from balance._errors import InputError
from balance._files.output import write_bytes
from balance._files.words import match
from balance._game.bots.networks import Networks
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.resolve import BotNames, resolve_bots, with_bots
from balance._game.bots.scripts.vocabulary import WEIGHTS
from balance._game.bots.scripts.writer import script_text
from balance._game.job import make_job
from balance._game.kernel.labels import item_indices
from balance._game.scenario import Scenario, ScenarioLike
from balance._metrics.intervals import Estimate
from balance._metrics.measure import Measured
from balance._metrics.unpaired import unpaired_difference
from balance._results.result import Result
from balance._results.text import listing
from balance._runner.session import Session
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.habits import habits
from balance._studies.pace import affordable_games
from balance._studies.train.findings import EXPLOIT, findings
from balance._studies.train.fitting import Generation, fit_with_history, require_trainable, trained_name
from balance._studies.train.practising import CONFIRMING_GAMES, DEFAULT_PRACTICE, practise_with_history

DEFAULT_GAMES = 2_500_000
_CONFIRMING_SHARE, _LEAST_CONFIRMING = 0.025, 2_000
_TESTS_OF_PRACTICE = 12  # in confirming jobs, with room for the practice itself


class Train(Study):
    """Fit `bot`'s weights against the field `bots`: one for all its rivals, or one each. `games` is the budget.

    The metrics are those of fresh games between the trained bot and the field. The trained script is
    `summary["script"]`, and with `out` it is written there as NAME-trained.toml. An expert practises against
    itself instead, and is only tested against the field; its networks are written beside its script.
    """

    command = "train"
    _networks: Networks | None = None  # of a trained expert

    def __init__(
        self,
        scenario: ScenarioLike,
        bot: str | os.PathLike[str] = "balanced",
        *,
        bots: BotNames | None = None,
        players: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options)
        rules = _seated(call.load(scenario, players), bot, bots)
        line_up, games = resolve_bots(rules), options["games"]
        if line_up[0].takes("networks"):
            budget = DEFAULT_PRACTICE if games is None else rules.run.games
            confirming = affordable_games(min(CONFIRMING_GAMES, max(budget // 4, 1)), [line_up], _TESTS_OF_PRACTICE)
        else:
            budget = affordable_games(DEFAULT_GAMES, [line_up]) if games is None else rules.run.games
            confirming = max(int(budget * _CONFIRMING_SHARE), min(_LEAST_CONFIRMING, budget // 2), 1)
        self.budget = budget
        self.name, self.jobs = rules.name, [make_job(rules, games=confirming)]
        self.arguments = [f"--bot={line_up[0].name}", "--games", str(budget)]

    def play(self, session: Session) -> Result:
        (job,), (start, *field) = self.jobs, self.jobs[0].bots
        if start.takes("networks"):
            trained, history = practise_with_history(session, job, self.budget, self.call.options["threads"])
            self._networks = trained.networks
        else:
            trained, history = fit_with_history(session, job.scenario, start, field, seed=job.seed, games=self.budget)
        jobs = [job, replace(job, bots=(trained, *field))]
        before, after = map(Measured, jobs, session.play(jobs, "Confirming on fresh games"))
        return _result(self, before, after, history)

    def write_more(self, session: Session, part: str, folder: Path) -> None:
        if self._networks:
            write_bytes(folder / self._networks.file_name, self._networks.to_bytes())


train = as_function(Train)


def _seated(scenario: Scenario, bot: str | os.PathLike[str], bots: BotNames | None) -> Scenario:
    """The scenario with `run.bots` naming the bot to train, then each of its rivals."""
    try:
        (start,) = resolve_bots(scenario, [bot])
    except InputError as error:
        raise InputError(str(error).replace("--bots:", "--bot:", 1)) from None
    require_trainable(start)
    with_field = scenario if bots is None else with_bots(scenario, bots)
    field, rivals = list(with_field.run.bots), scenario.game.players - 1
    if len(field) > rivals and start.name in field:  # a whole line-up, with the bot in it
        field.remove(start.name)
    if len(set(field)) == 1:
        field = field[:1] * rivals
    if len(field) != rivals:
        raise InputError(
            f"{scenario.name}: run.bots (--bots) names {len(with_field.run.bots)} bots, but {start.name} has {rivals} "
            f"to play against. Give one bot for all, or exactly {rivals}."
        )
    if taken := match(trained_name(start), field):
        raise InputError(f"--bots: {taken} is the name that the newly trained bot will get. Rename that rival's file.")
    return with_bots(with_field, [bot, *field])


def _result(study: Train, before: Measured, after: Measured, history: Sequence[Generation]) -> Result:
    scenario, start, (trained, *field) = after.job.scenario, before.job.bots[0], after.job.bots
    old, new = before.estimate(f"win_rate.bot.{start.name}"), after.estimate(f"win_rate.bot.{trained.name}")
    gain = unpaired_difference(old, new)
    used_before, used_after = _uses(before), _uses(after)
    metrics = after.estimates()
    metrics.setdefault(f"win_rate.bot.{start.name}", old)
    for item, uses in used_before.items():
        metrics.setdefault(f"bot.{start.name}.{item}", uses)
    rivals = listing([f"{count} {name}" for name, count in Counter(rival.name for rival in field).items()])
    teacher = "itself" if trained.networks else rivals
    script = script_text(trained, description=f"{start.name}, trained against {teacher} under {scenario.name}")
    own = {
        "unfinished": after.tally.games - after.tally.finished,
        "training_games": study.budget,
        "untrained": {"name": start.name, "win_rate": old},
        "trained": {"name": trained.name, "win_rate": new},
        "gain": gain,
        "exploit": not trained.networks and gain.low > 0 and new.low > EXPLOIT / scenario.game.players,
        "script": script,
        "metrics": metrics,
    } | ({"networks": trained.networks_file} if trained.networks else {})
    uses_columns = [side + bound for side in ("untrained", "trained", "change") for bound in ("", "_low", "_high")]
    uses_rows = [
        (item, *used_before[item], *used, *unpaired_difference(used_before[item], used))
        for item, used in used_after.items()
    ]
    tables = {
        "metrics": pd.DataFrame([(name, *e) for name, e in metrics.items()], columns=["metric", *Estimate._fields]),
        "uses": pd.DataFrame(uses_rows, columns=["item", *uses_columns]),
        "weights": _weights_table(start, trained),
        "training": pd.DataFrame(history, columns=list(Generation._fields)),
    }
    summary, files = study.summary(after.job, own), {f"{trained.name}.toml": script}
    found = findings(summary, str(rivals), habits(used_after, used_before), scenario)
    return Result(scenario=scenario, summary=summary, tables=tables, _findings=found, _files=files)


def _uses(measured: Measured) -> dict[str, Estimate]:
    name = measured.job.bots[0].name
    return {item: measured.estimate(f"bot.{name}.{item}") for item in item_indices(measured.job.scenario)}


def _weights_table(start: Bot, trained: Bot) -> pd.DataFrame:
    rows = [(f"weights.{name}", start.weights[name], trained.weights[name], w.meaning) for name, w in WEIGHTS.items()]
    rows = rows if start.takes("weights") else []
    rows += [
        (f"likes.{item}", start.likes.get(item, 0.0), gold, f"Added to the worth of {item}, in gold")
        for item, gold in trained.likes.items()
    ]
    return pd.DataFrame(rows, columns=["key", "untrained", "trained", "meaning"])
