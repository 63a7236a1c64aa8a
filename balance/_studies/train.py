"""`balance train`: fit a bot to the rules, and confirm on fresh games what it gained."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from balance._errors import InputError
from balance._files.words import match
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.resolve import BotNames, resolve_bots, with_bots
from balance._game.bots.scripts.vocabulary import WEIGHTS
from balance._game.bots.scripts.writer import script_text
from balance._game.job import make_job
from balance._game.kernel.labels import item_indices
from balance._game.scenario import Scenario, ScenarioLike, to_data
from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate
from balance._metrics.measure import Measured
from balance._results.result import Finding, Result, plain
from balance._results.summary import summary_head
from balance._results.wording import figure, listing
from balance._runner.session import open_session
from balance._studies.common import save_result, study_scenario
from balance._studies.habits import Habit, habits, listed
from balance._studies.pace import affordable_games
from balance._studies.training import Generation, fit_with_history, require_trainable, trained_name
from balance._studies.unpaired import unpaired_difference

DEFAULT_GAMES = 2_500_000
EXPLOIT = 1.2  # times the fair win rate: 30% among four players
_CONFIRMING_SHARE, _LEAST_CONFIRMING = 0.025, 2_000


def train(
    scenario: ScenarioLike,
    bot: str | os.PathLike[str] = "balanced",
    *,
    bots: BotNames | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    report: bool = True,
    progress: bool = False,
) -> Result:
    """Fit `bot`'s weights against the field `bots`: one for all its rivals, or one each. `games` is the budget.

    The metrics are those of fresh games between the trained bot and the field. The trained script is
    `summary["script"]`, and with `out` it is written there as NAME-trained.toml.
    """
    rules = _seated(study_scenario(scenario, players=players, games=games, seed=seed), bot, bots)
    start, *field = resolve_bots(rules)
    budget = affordable_games(DEFAULT_GAMES, [(start, *field)]) if games is None else rules.run.games
    confirming = max(int(budget * _CONFIRMING_SHARE), min(_LEAST_CONFIRMING, budget // 2), 1)
    job = make_job(rules, games=confirming)
    identity = {"scenario": to_data(rules), "budget": budget}
    with open_session(
        "train", threads=threads, scheduler=scheduler, out=out, resume=resume, progress=progress, identity=identity
    ) as session:
        trained, history = fit_with_history(session, rules, start, field, seed=job.seed, games=budget)
        jobs = [job, replace(job, bots=(trained, *field))]
        before, after = map(Measured, jobs, session.play(jobs, "Confirming on fresh games"))
        result = _result(before, after, history, budget)
        save_result(result, out, report=report)
    return result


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


def _result(before: Measured, after: Measured, history: Sequence[Generation], budget: int) -> Result:
    scenario, start, (trained, *field) = after.job.scenario, before.job.bots[0], after.job.bots
    old, new = before.estimate(f"win_rate.bot.{start.name}"), after.estimate(f"win_rate.bot.{trained.name}")
    gain = unpaired_difference(old, new)
    used_before, used_after = _uses(before), _uses(after)
    metrics = after.estimates()
    metrics.setdefault(f"win_rate.bot.{start.name}", old)
    for item, uses in used_before.items():
        metrics.setdefault(f"bot.{start.name}.{item}", uses)
    rivals = listing([f"{count} {name}" for name, count in Counter(rival.name for rival in field).items()])
    script = script_text(trained, description=f"{start.name}, trained against {rivals} under {scenario.name}")
    reproduce = [f"--bot={start.name}", "--games", str(budget)]
    summary = summary_head("train", after.job, reproduce=reproduce) | {
        "unfinished": after.tally.games - after.tally.finished,
        "training_games": budget,
        "untrained": {"name": start.name, "win_rate": old},
        "trained": {"name": trained.name, "win_rate": new},
        "gain": gain,
        "exploit": gain.low > 0 and new.low > EXPLOIT / scenario.game.players,
        "script": script,
        "metrics": metrics,
    }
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
    findings = [
        Finding(
            f"Against {rivals}, {trained.name} wins {figure(*new, SHARE)} of {after.tally.games:,} fresh games, where "
            f"{start.name} wins {figure(*old, SHARE)}: a change of {figure(*gain, SHARE, change=True)}.",
            "win_rates",
        ),
        Finding(_judgement(gain, new, scenario.game.players), "training"),
        *_learned(habits(used_after, used_before), start.name),
    ]
    files = {f"{trained.name}.toml": script}
    return Result(scenario=scenario, summary=plain(summary), tables=tables, _findings=findings, _files=files)


def _uses(measured: Measured) -> dict[str, Estimate]:
    name = measured.job.bots[0].name
    return {item: measured.estimate(f"bot.{name}.{item}") for item in item_indices(measured.job.scenario)}


def _weights_table(start: Bot, trained: Bot) -> pd.DataFrame:
    rows = [(f"weights.{name}", start.weights[name], trained.weights[name], w.meaning) for name, w in WEIGHTS.items()]
    rows += [
        (f"likes.{item}", start.likes.get(item, 0.0), gold, f"Added to the worth of {item}, in gold")
        for item, gold in trained.likes.items()
    ]
    return pd.DataFrame(rows, columns=["key", "untrained", "trained", "meaning"])


def _judgement(gain: Estimate, trained: Estimate, players: int) -> str:
    line = f"{EXPLOIT / players:.0%}, where {1 / players:.0%} is fair"
    if not gain.low > 0:
        return "No exploit was found: training brought no clear gain. More --games may find what this budget missed."
    if not trained.low > EXPLOIT / players:
        return f"No exploit was found: the bot improved, but does not clearly win more than {line}."
    return (
        f"This is an exploit: the bot learned to win clearly more than {line}. Either the rules underprice what it "
        "turned to, or its rivals play these rules badly; `balance price` tests the first by experiment."
    )


def _learned(found: Sequence[Habit], name: str) -> list[Finding]:
    lists = {"more": listed(found, more=True, most=4), "less": listed(found, more=False, most=4)}
    return [
        Finding(f"It does {way} than {name} of these, in times per game: {text}.", "uses")
        for way, text in lists.items()
        if text
    ] or [Finding(f"It uses every token, building and action about as often as {name} does.", "uses")]
