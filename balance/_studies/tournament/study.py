"""The line-ups' games, and the counters by bot."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np
import pandas as pd

from balance._errors import InputError
from balance._game.bots.scripts.bot import Bot
from balance._game.bots.scripts.resolve import BotNames, resolve_bots, style_names, with_bots
from balance._game.job import Job
from balance._game.kernel.labels import ITEMS, item_indices
from balance._game.play.chunk import GROUPS
from balance._game.scenario import Scenario, ScenarioLike
from balance._game.tally import Tally
from balance._metrics.intervals import Estimate, Ratio
from balance._metrics.measure import LEVEL, Measured
from balance._results.result import Result
from balance._runner.session import Session
from balance._studies.driver import Call, Options, Study, as_function
from balance._studies.habits import habits
from balance._studies.pace import affordable_games
from balance._studies.tournament.findings import findings
from balance._studies.tournament.league import League, LineUp, line_up_count, line_ups, seating_count, shortest_cycle

MAX_LINE_UPS = 500
MAX_BOTS = 16  # more would not fit the matchup table
_BATCH = 32  # line-ups whose tallies are held at once


class Tournament(Study):
    """Rank `bots`: by default the scenario's if it names several, else `balanced` and the shipped styles.

    `games` is the total, rounded up so that every way of seating the bots is played equally often.
    """

    command = "tournament"

    def __init__(
        self,
        scenario: ScenarioLike,
        bots: BotNames | None = None,
        *,
        players: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.call = call = Call(options, bots)
        rules = call.load(scenario, players)
        if call.bots is None and len(set(rules.run.bots)) == 1:
            rules = with_bots(rules, [*rules.run.bots, "balanced", *style_names()])
        self.name, self.entrants = rules.name, list({bot.name: bot for bot in resolve_bots(rules)}.values())
        _require_size(self.entrants, rules.game.players)
        self.jobs = _jobs(rules, self.entrants, fixed=options["games"] is not None)

    def play(self, session: Session) -> Result:
        record = _Record([bot.name for bot in self.entrants], len(self.jobs))
        for first in range(0, len(self.jobs), _BATCH):
            batch = self.jobs[first : first + _BATCH]
            tallies = session.play(batch, f"Line-ups {first + 1} to {first + len(batch)} of {len(self.jobs)}")
            for line_up, (job, tally) in enumerate(zip(batch, tallies, strict=True), first):
                record.add(line_up, job, tally)
        return _result(self, record)


tournament = as_function(Tournament)


def _require_size(entrants: Sequence[Bot], players: int) -> None:
    if len(entrants) < 2:
        example = f"{entrants[0].name},{'raider' if entrants[0].name == 'balanced' else 'balanced'}"
        raise InputError(f"--bots: a tournament needs two or more different bots, as in {example}.")
    most = max(size for size in range(MAX_BOTS + 1) if line_up_count(size, players) <= MAX_LINE_UPS)
    if len(entrants) > most:
        raise InputError(
            f"--bots: {len(entrants)} bots make {line_up_count(len(entrants), players):,} line-ups of {players} "
            f"players. Name at most {most} bots."
        )


def _jobs(scenario: Scenario, entrants: Sequence[Bot], *, fixed: bool) -> list[Job]:
    """Each line-up has games of its own, so that line-ups are independent of each other."""
    mixes = line_ups(len(entrants), scenario.game.players)

    def seated(mix: LineUp) -> tuple[Bot, ...]:
        return tuple(entrants[index] for index in mix)

    games = scenario.run.games if fixed else affordable_games(scenario.run.games, list(map(seated, mixes)))
    repeats = -(-games // sum(map(seating_count, mixes)))
    sizes = [repeats * seating_count(mix) for mix in mixes]
    firsts = itertools.accumulate(sizes, initial=0)
    return [Job(scenario, seated(m), n, scenario.run.seed, at) for m, n, at in zip(mixes, sizes, firsts, strict=False)]


class _Record:
    """All games together. Counters by role are sorted by bot here, since a role means another bot in each line-up."""

    def __init__(self, names: Sequence[str], line_ups: int) -> None:
        self.names, self.pooled = names, Tally()
        self.league = League(*np.zeros((2, line_ups, len(names)), np.int64))
        self._uses = np.zeros((len(names), GROUPS, ITEMS), np.int64)
        self._places = np.zeros((len(names), GROUPS), np.int64)

    def add(self, line_up: int, job: Job, tally: Tally) -> None:
        self.pooled += tally
        for role, name in enumerate(job.roles):
            bot, places = self.names.index(name), sum(seated.name == name for seated in job.bots)
            self.league.places[line_up, bot] = places
            self.league.wins[line_up, bot] = tally.total("role_wins")[role]
            self._uses[bot] += tally.groups["uses"][:, role]
            self._places[bot] += tally.groups["games"] * places

    def uses(self, scenario: Scenario, bots: Sequence[int]) -> dict[str, Estimate]:
        uses, places = self._uses[list(bots)].sum(axis=0), self._places[list(bots)].sum(axis=0)
        return {item: Ratio(uses[:, at], places).mean(LEVEL) for item, at in item_indices(scenario).items()}


def _result(study: Tournament, record: _Record) -> Result:
    jobs, entrants = study.jobs, study.entrants
    scenario, league, names, everyone = jobs[0].scenario, record.league, record.names, range(len(entrants))
    whole = replace(jobs[0], games=record.pooled.games)
    pooled = Measured(whole, record.pooled)
    rates = [league.win_rate(bot) for bot in everyone]
    ranked = sorted(everyone, key=lambda bot: -rates[bot].value)
    uses = [record.uses(scenario, [bot]) for bot in everyone]
    metrics = {f"win_rate.bot.{names[bot]}": rates[bot] for bot in ranked}
    metrics |= {name: e for name, e in pooled.estimates().items() if "bot" not in pooled.metrics[name].family.axes}
    metrics |= {f"bot.{names[bot]}.{item}": estimate for bot in ranked for item, estimate in uses[bot].items()}

    beats = [league.beaten_by(bot) for bot in everyone]
    interval = list(Estimate._fields)
    tables = {
        "ranking": pd.DataFrame([(names[bot], *rates[bot]) for bot in ranked], columns=["bot", *interval]),
        "matchups": pd.DataFrame(
            [
                (names[a], names[b], *league.matchup(a, b), b in beats[a], *league.alone(a, b))
                for a, b in itertools.permutations(ranked, 2)
            ],
            columns=["bot", "rival", *interval, "beats", "alone", "alone_low", "alone_high"],
        ),
        "line_ups": pd.DataFrame(
            [
                (at, jobs[at].first, jobs[at].games, names[bot], league.places[at, bot], league.wins[at, bot])
                for at, bot in np.argwhere(league.places)
            ],
            columns=["line_up", "first_game", "games", "bot", "places", "wins"],
        ),
        "uses": pd.DataFrame(
            [(names[bot], item, *estimate) for bot in ranked for item, estimate in uses[bot].items()],
            columns=["bot", "item", *interval],
        ),
        "metrics": pd.DataFrame([(name, *e) for name, e in metrics.items()], columns=["metric", *interval]),
    }
    own = {
        "bots": names,
        "unfinished": record.pooled.games - record.pooled.finished,
        "line_ups": len(jobs),
        "ranking": [names[bot] for bot in ranked],
        "dominant": next((names[bot] for bot in everyone if len(beats[bot]) == len(names) - 1), None),
        "cycle": [names[bot] for bot in shortest_cycle(beats)],
        "matchups": tables["matchups"].to_dict("records"),
        "metrics": metrics,
    }
    summary = study.summary(whole, own, "--games", str(whole.games))
    styles = {
        names[bot]: habits(uses[bot], record.uses(scenario, [rival for rival in everyone if rival != bot]))
        for bot in ranked
    }
    return Result(
        scenario=scenario,
        summary=summary,
        tables=tables,
        _findings=findings(summary, entrants, league, styles, scenario),
    )
