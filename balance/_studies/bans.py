"""What a thing is worth: the win rate that one player loses when banned from it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from balance._game.bots.scripts.vocabulary import power_item
from balance._game.job import Job
from balance._game.tally import Tally
from balance._limits import COLOURS
from balance._metrics.catalogue import BAN_EFFECT
from balance._metrics.declaration import Setting
from balance._metrics.intervals import NOT_KNOWN, Array, Estimate, Ratio, paired
from balance._metrics.measure import LEVEL
from balance._runner.session import Session, job_key

PREFIX = "ban_effect."  # of its name as a target


class Ban(NamedTuple):
    """One player's wins and the finished games, by group of games, and what that player wins without the ban."""

    banned: Array
    twin: Array | None  # the same games without the ban, played only where there is no `fair` share
    fair: float | None  # what each player wins, where all are the same bot

    @property
    def games(self) -> int:
        """Those that were finished."""
        return int(self.banned[1].sum())

    def plus(self, more: "Ban") -> "Ban":
        twin = None if self.twin is None or more.twin is None else self.twin + more.twin
        return Ban(self.banned + more.banned, twin, self.fair)

    def effect(self, level: float = LEVEL) -> Estimate:
        """The win rate that the ban costs."""
        banned = Ratio(*self.banned)
        if self.twin is None:
            value, influence, groups = (self.fair or 0) - banned.value, banned.influence, banned.groups
        else:
            twin = Ratio(*self.twin)
            value, influence = twin.value - banned.value, twin.influence - banned.influence
            groups = min(banned.groups, twin.groups)
        if groups < 2:
            return NOT_KNOWN
        _, low, high = paired(value, influence, groups, level, 1 / self.games)
        return Estimate(value, max(low, -1.0), min(high, 1.0))


def banned_items(names: Iterable[str]) -> list[str]:
    """The items whose ban effect is among these targets."""
    return [name.removeprefix(PREFIX) for name in dict.fromkeys(names) if name.startswith(PREFIX)]


def singled_out(job: Job, item: str | None) -> Job:
    """The first player, banned from the item if there is one, as a bot of its own that takes every seat in turn.

    Among equals it takes them on the same deal. If the ban changes nothing it wins just one of those games, so the
    luck of the deal cancels, with no game played to compare with.
    """
    first, *others = job.bots
    bots = [replace(first, name="subject"), *(replace(bot, name=f"other {bot.name}") for bot in others)]
    banned = 0 if item is None else len(bots) if _fixed_holder(job, item) else 1
    line_up = (*(replace(bot, ban=(*bot.ban, str(item))) for bot in bots[:banned]), *bots[banned:])
    return replace(job, bots=line_up, same_deals=item is not None and fair_share(job, item) is not None)


def _fixed_holder(job: Job, item: str) -> str:
    """The seat or colour that holds the item, if it is such a power. Whoever plays there is the one to lose it."""
    holders = {power_item(name): power.holder for name, power in job.scenario.powers.items()}
    return holders[item] if holders.get(item, "").startswith(("seat.", "colour.")) else ""


def fair_share(job: Job, item: str) -> float | None:
    """What the player who is to lose the item wins with it, where that is known without playing."""
    return 1 / len(job.bots) if len(job.roles) == 1 and not _fixed_holder(job, item) else None


def _wins(job: Job, tally: Tally) -> dict[str, list[list[int]]]:
    """Wins and finished games by group of games: of the subject under "", and of any seat or colour with a power."""
    groups = tally.groups
    wins = {"": (groups["role_wins"][:, 0], groups["finished"])}
    for holder in (power.holder for power in job.scenario.powers.values()):
        kind, _, which = holder.partition(".")
        if kind == "seat":
            wins[holder] = groups["seat_wins"][:, int(which) - 1], groups["finished"]
        elif kind == "colour":
            wins[holder] = (
                groups["colour_wins"][:, COLOURS.index(which)],
                groups["colour_places"][:, COLOURS.index(which)],
            )
    return {holder: [side.tolist() for side in both] for holder, both in wins.items()}


def play_bans(session: Session, wanted: Sequence[tuple[Job, str]], label: str) -> list[Ban]:
    """Each job's games with that item banned. Those that need the same twin share it."""
    twins = {job_key(job): singled_out(job, None) for job, item in wanted if fair_share(job, item) is None}
    jobs = [*twins.values(), *(singled_out(job, item) for job, item in wanted)]
    won = session.measure(jobs, _wins, label) if jobs else []
    unbanned, bans = dict(zip(twins, won, strict=False)), []
    for (job, item), banned in zip(wanted, won[len(twins) :], strict=True):
        holder, fair = _fixed_holder(job, item), fair_share(job, item)
        twin = np.array(unbanned[job_key(job)][holder]) if fair is None else None
        bans.append(Ban(np.array(banned[holder]), twin, fair))
    return bans


def measure_bans(session: Session, jobs: Sequence[Job], items: Sequence[str], label: str) -> list[dict[str, Ban]]:
    """For each job, the ban of each of those items that its rules have."""
    if not items:
        return [{} for _ in jobs]
    known = ({ban.name for ban in BAN_EFFECT.metrics(Setting(job.scenario, ()))} for job in jobs)
    present = [[item for item in items if PREFIX + item in names] for names in known]
    bans = iter(
        play_bans(session, [(job, item) for job, some in zip(jobs, present, strict=True) for item in some], label)
    )
    return [{item: next(bans) for item in some} for some in present]
