"""A study's experts: their one practice, their panel, and how strong they turned out under its rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from balance._game.bots.scripts.bot import EXPERT, EXPERTS, Bot
from balance._game.job import Job
from balance._game.practice import practised
from balance._game.scenario import Scenario, changes, standard_rules
from balance._game.scenario.wording.names import lowered
from balance._metrics.declaration import SHARE
from balance._metrics.intervals import NOT_KNOWN, normal_quantile, wilson
from balance._metrics.measure import LEVEL
from balance._results.result import Finding, Strength, plain
from balance._results.text import figure, listing, say
from balance._runner.session import Session
from balance._studies.naming import rules_changed
from balance._studies.opinion.panel import NAME, Panel
from balance._studies.varying import spread

_STRENGTH_GAMES, _FEWEST_GAMES, _MOST_TESTED = 1_200, 480, 4


def is_expert(bot: Bot) -> bool:
    return bot.engine == NAME


def has_one_fast_bot(jobs: Sequence[Job]) -> bool:
    """Otherwise experts play already, or the line-up is itself the question."""
    first = jobs[0].bots[0]
    return not is_expert(first) and all(bot == first for job in jobs for bot in job.bots)


class Experts:
    def __init__(self, session: Session, threads: int | None, *, asked: bool) -> None:
        """`asked` tells whether the study is to take a second opinion."""
        self._session, self._threads, self.asked = session, threads, asked
        self._ready: dict[str, list[tuple[Bot, Bot]]] = {}  # by the settings of practice: each bot before and after
        self.tested: Sequence[Job] = ()  # under these rules their strength is measured

    def practise(self, jobs: Sequence[Job], rule_sets: Sequence[Scenario]) -> None:
        """Once, over all the rule sets, so that each gets equal practice. Other [expert] settings practise apart."""
        bots = list({repr(bot): bot for job in jobs for bot in job.bots if is_expert(bot)}.values())
        for settings in dict.fromkeys(repr(rules.expert) for rules in rule_sets):
            alike = [rules for rules in rule_sets if repr(rules.expert) == settings]
            ready = practised(bots, alike, threads=self._threads, tell=self._session.tell)
            self._ready[settings] = list(zip(bots, ready, strict=True))
        self.tested = jobs

    def seated(self, job: Job) -> Job:
        """With its experts as practice left them."""
        ready = self._ready.get(repr(job.scenario.expert), [])
        return replace(
            job, bots=tuple(next((after for before, after in ready if before == bot), bot) for bot in job.bots)
        )

    def panel(self, jobs: Sequence[Job], games: int, *, anyway: bool = False) -> Panel | None:
        """For these rule sets, if a second opinion is due. It never plays more games than the fast bots did."""
        if not (self.asked or anyway):
            return None
        tested = [replace(job, bots=(EXPERT,) * len(job.bots)) for job in self.tested or jobs]
        self.practise(tested, [job.scenario for job in jobs])

        def ready(job: Job) -> Sequence[Bot]:
            (all_four,) = self.seated(replace(job, bots=(EXPERT,))).bots
            return [replace(one, networks=all_four.networks and all_four.networks.only(one.number)) for one in EXPERTS]

        return Panel(self._session, ready, min(games, jobs[0].games))

    def strength(self) -> list[Strength]:
        """How one expert fares among `balanced` bots, under a few of the rule sets that it played."""
        distinct = {
            repr(changes(standard_rules(), job.scenario)): job for job in self.tested if any(map(is_expert, job.bots))
        }
        return [self._against_balanced(job) for job in spread(list(distinct.values()), _MOST_TESTED)]

    def _against_balanced(self, job: Job) -> Any:
        expert, players = next(filter(is_expert, self.seated(job).bots)), len(job.bots)
        games = max(min(_STRENGTH_GAMES, job.games), _FEWEST_GAMES)
        against = replace(
            job, bots=(replace(expert, name=NAME), *[Bot("balanced")] * (players - 1)), games=games, first=0
        )
        (tally,) = self._session.play([against], "Testing the experts")
        wins, finished = int(tally.total("role_wins")[0]), tally.finished
        rate = wilson(wins / finished, finished, normal_quantile(LEVEL)) if finished else NOT_KNOWN
        changed = [lowered(sentence.text) for sentence in rules_changed(job.scenario)]
        about = {"rules": str(listing(changed, 3)) or "standard", "players": players, "games": games}
        return plain(about | rate._asdict() | {"sound": rate.low > 1 / players})


def strength_warnings(strength: Sequence[Strength]) -> list[Finding]:
    return [
        Finding(
            say(
                f"Warning: under these rules ({one['rules']}) an expert among balanced bots wins ",
                figure(one, SHARE),
                f", which is not surely more than its share of {1 / one['players']:.0%}. Do not take its figures for "
                "stronger play. More practice (`expert.practice`) may help.",
            )
        )
        for one in strength
        if not one["sound"]
    ][:1]
