"""What can stand out in a run.

Each check holds a metric against a benchmark. It is a concern when its whole interval lies more than one tolerance past
the benchmark, and its size is the distance in tolerances.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from balance._game.kernel.labels import CUBE_SOURCES, KIND_ITEM, item_indices
from balance._game.scenario.wording.names import capital
from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate, estimate_of
from balance._metrics.measure import Measured
from balance._results.result import Finding
from balance._results.text import POINTS, Figure, Words, figure, listing, say
from balance._studies.naming import Names
from balance._studies.opinion.wording import Opinions, span
from balance._studies.run.supplies import SOLD_OUT, supplies

FEW_GAMES = 100
RARE_USES = 0.25  # times per game
AUTOMATIC_PICK_RATE = 0.75
MAIN_ROUTE = 1 / 3  # of the cubes that win, from one source other than buildings
IDLE_TURNS = 0.15
_SELL_OUTS = {"built.church": "The church sells out", "rule.W1.side": "The north and south walls sell out"}


_Candidates = Iterator[tuple[float, Finding]]  # each with its size, which is 0 for a plain fact


class Checked:
    def __init__(
        self,
        measured: Measured,
        estimates: Mapping[str, Estimate],
        opinions: Opinions,
        *,
        known: Collection[str] | None = None,
    ) -> None:
        """With `known`, the games are the experts': a concern must hold for each network, and lists leave those out."""
        self.opinions, self.known = opinions, known or ()
        self.raised: dict[str, tuple[float, float]] = {}  # by metric, the figures that are past its benchmark
        self._sure = {
            **estimates,
            **{name: estimate_of(span(one)) for name, one in opinions.items() if known is not None},
        }
        self.measured, self.estimates, self.scenario = measured, estimates, measured.job.scenario
        self.games, self.finished = measured.tally.games, measured.tally.finished
        self.fair, roles = 1 / self.scenario.game.players, measured.job.roles
        self.bots = f"{listing(roles)} bots" if len(roles) <= 2 else f"the {len(roles)} mixed bots"
        self.names = Names([self.scenario], roles)

    def tolerance(self, name: str, benchmark: float) -> float:
        return self.measured.metrics[name].tolerance(self.scenario, benchmark)

    def above(self, name: str, benchmark: float) -> float:
        """The size of the concern, or 0."""
        value, low, _ = self._sure[name]
        return self._size(name, benchmark, value - benchmark, low - benchmark, (benchmark, math.inf))

    def below(self, name: str, benchmark: float) -> float:
        value, _, high = self._sure[name]
        return self._size(name, benchmark, benchmark - value, benchmark - high, (-math.inf, benchmark))

    def _size(self, name: str, benchmark: float, distance: float, at_least: float, past: tuple[float, float]) -> float:
        if not at_least > (tolerance := self.tolerance(name, benchmark)):
            return 0.0
        self.raised[name] = past
        return distance / max(tolerance, 1e-9)

    def lists(self, sizes: Mapping[str, float], metric: Callable[[str], str]) -> Iterable[dict[str, float]]:
        """Those with a size, the largest first, apart by what the experts say of them. A disputed one stands alone."""
        lists: dict[str, dict[str, float]] = {}
        for item in sorted(filter(sizes.get, sizes), key=lambda item: -sizes[item]):
            opinion = self.opinions.get(metric(item))
            if metric(item) not in self.known:
                agreement = opinion["agreement"] if opinion else ""
                lists.setdefault(agreement + item * (agreement == "disputed"), {})[item] = sizes[item]
        return lists.values()

    def figure(self, name: str, unit: str = SHARE) -> Figure:
        return figure(self.estimates[name], unit)

    def found(self, size: float, metric: str, plot: str, *words: Words) -> tuple[float, Finding]:
        return size, Finding(say(*words), plot, metric, self.figure(metric, self.names.unit(metric)))

    def ranked(self, prefix: str) -> list[str]:
        """What follows the prefix in the names of measured metrics, highest first."""
        values = {name: e.value for name, e in self.estimates.items() if name.startswith(prefix)}
        known = [name for name, value in values.items() if not math.isnan(value)]
        return [name.removeprefix(prefix) for name in sorted(known, key=lambda name: -values[name])]


def every_candidate(run: Checked) -> list[tuple[float, Finding]]:
    checks = (_few_games, _bots, _seats, _colours, _length, _leader, _dry_bank, _unused, _automatic, _sold_out)
    found = [one for check in (*checks, _main_route, _idle, _tokens) for one in check(run)]
    return sorted(found, key=lambda candidate: -candidate[0])


def _few_games(run: Checked) -> _Candidates:
    if not run.finished:
        still = f" were still running after turn {run.scenario.game.max_turns:,} with {run.bots}."
        words = "No game was finished: ", run.figure("unfinished.rate"), still
        yield run.found(
            math.inf, "unfinished.rate", "snags", *words, " There are no win rates or game lengths to report."
        )
    elif run.finished < FEW_GAMES:
        games = "one game" if run.finished == 1 else f"{run.finished} games"
        text = f"This is too little to judge by: {run.bots} finished only {games}. Play some thousands, with `--games`."
        yield math.inf, Finding(text)


def _gap(run: Checked, by: str, prefix: str) -> tuple[float, Finding]:
    name, ranked = f"{by}_gap", run.ranked(f"win_rate.{by}.")
    gap, points, size = run.estimates[name], run.figure(name, POINTS), run.above(name, 0)
    if gap.high <= run.tolerance(name, 0):
        words = say(f"The {by}s are even with {run.bots}: the best leads the worst by ", points, ".")
    elif not gap.low > 0:
        unsure = f"No {by} is shown to have an edge with {run.bots}: the best leads the worst by "
        words = say(unsure, points, ". More games would tell.")
    else:
        edge = f"{(prefix + ranked[0]).capitalize()} has {'the' if size else 'a possibly small'} edge with {run.bots}"
        wins = run.figure(f"win_rate.{by}.{ranked[0]}")
        words = say(f"{edge}: it wins ", wins, ", which is ", points, f" more than {prefix}{ranked[-1]}.")
    return run.found(size, name, f"win_rate_{by}", words)


def _seats(run: Checked) -> _Candidates:
    if run.finished > 1:
        yield _gap(run, "seat", "seat ")


def _colours(run: Checked) -> _Candidates:
    # Colours that are fixed to seats would only repeat the seats' finding.
    if run.scenario.game.colours == "random" and run.above("colour_gap", 0):
        yield _gap(run, "colour", "")


def _mismatch(run: Checked) -> float:
    rates = [f"win_rate.bot.{bot}" for bot in run.measured.job.roles]
    return max(max(run.above(rate, run.fair), run.below(rate, run.fair)) for rate in rates)


def _bots(run: Checked) -> _Candidates:
    if len(ranked := run.ranked("win_rate.bot.")) > 1 and run.finished > 1:
        size = _mismatch(run)
        verdict = "The bots are not evenly matched" if size else "No bot is shown to be clearly stronger"
        rates = listing([say(f"{bot} wins ", run.figure(f"win_rate.bot.{bot}")) for bot in ranked])
        words = f"{verdict}: ", rates, f", where {run.fair:.0%} is fair."
        yield run.found(size, f"win_rate.bot.{ranked[0]}", "win_rate_bot", *words)


def _length(run: Checked) -> _Candidates:
    if not run.finished:
        return
    stalled = say(run.figure("unfinished.rate"), f" had no winner after turn {run.scenario.game.max_turns:,}.")
    if size := run.above("unfinished.rate", 0):
        words = f"Games stall with {run.bots}: ", stalled, " Win rates leave them out."
        yield run.found(size, "unfinished.rate", "snags", *words)
    if run.finished > 1:
        short, long = (run.estimates[f"turns.p{percent}"].value for percent in (10, 90))
        mean = say(f"A finished game of {run.bots} takes ", run.figure("turns.mean", "turns"), " on average")
        few_stalls = say(" Of all games, ", stalled) if not size and run.finished < run.games else ""
        spread = f", and four in five take {short:,.0f} to {long:,.0f}."
        yield run.found(0, "turns.mean", "game_length", mean, spread, few_stalls)


def _leader(run: Checked) -> _Candidates:
    name = "leader_wins.halfway"
    if run.finished > 1 and not math.isnan(run.estimates[name].value):
        # A stronger bot leads early and wins late, whatever the rules do.
        size = 0 if _mismatch(run) else run.above(name, (run.fair + 1) / 2)  # nearer to certainty than to chance
        opening = f"{'The leader runs away. ' if size else ''}Whoever leads at halfway wins "
        chance = f" of games with {run.bots}, where chance gives {run.fair:.0%}. This is a correlation."
        yield run.found(size, name, "leader_wins", opening, run.figure(name), chance)


def _dry_bank(run: Checked) -> _Candidates:
    if size := run.above("shortage.rate", 0):
        card = max(("gold", "influence"), key=lambda c: run.estimates[f"shortage.{c}"].value)
        dry = say("The bank runs dry in ", run.figure("shortage.rate"), f" of games with {run.bots}.")
        short = say(f" It is short of {card} ", run.figure(f"shortage.{card}", "times"), " a game.")
        yield run.found(size, "shortage.rate", "snags", dry, short)


def _options(run: Checked) -> dict[str, tuple[str, str]]:
    """For each item that could be dead, the metric that counts its uses and the plot that shows it."""
    stays, tiles = run.measured.tally.total("token_fates").sum(axis=1) / run.games, run.scenario.buildings
    options = {}
    for item, index in item_indices(run.scenario).items():
        if index < KIND_ITEM:
            if stays[index] < RARE_USES:  # a permit that comes by upgrades is in use, though it is not placed
                options[item] = f"permits.placed.{index}", "token_placed"
        elif f"built.{item}" not in run.estimates:
            options[item] = f"used.{item}", "actions"
        elif item not in tiles or tiles[item].copies:
            options[item] = f"built.{item}", "built"
    return options


def _unused(run: Checked) -> _Candidates:
    names = _options(run)
    rare = {item: run.below(name, RARE_USES) for item, (name, _) in names.items()}
    for sizes in run.lists(rare, lambda item: names[item][0]):
        rarest = next(iter(sizes))
        verdict = "One option is" if len(sizes) == 1 else f"{len(sizes)} options are"
        dead = f"{verdict} all but dead with {run.bots}: {listing(list(map(run.names.phrase, sizes)), 6)}. "
        used = say("It" if len(sizes) == 1 else "The first", " is used ", run.figure(names[rarest][0], "times"))
        yield run.found(sizes[rarest], *names[rarest], dead, used, " a game.")


def _automatic(run: Checked) -> _Candidates:
    kinds = {kind: f"buildings.pick_rate.{kind}" for kind in run.ranked("buildings.pick_rate.")}
    for sizes in run.lists(
        {kind: run.above(name, AUTOMATIC_PICK_RATE) for kind, name in kinds.items()}, kinds.__getitem__
    ):
        rates = listing([say(f"{run.names.phrase(kind)} in ", run.figure(kinds[kind])) for kind in sizes], 2)
        verdict = "One building is" if len(sizes) == 1 else f"{len(sizes)} buildings are"
        words = f"{verdict} hardly ever passed over: {run.bots} build ", rates, " of the turns that allow it."
        yield run.found(max(sizes.values()), kinds[next(iter(sizes))], "building_picks", *words)


def _sold_out(run: Checked) -> _Candidates:
    for name, supply in supplies(run.scenario).items():
        if name in _SELL_OUTS and (size := run.above(name, SOLD_OUT * supply.size)):
            sold, whole = figure(supply.share(run.estimates[name]), SHARE), f" of the {supply.size} {supply.name}."
            yield run.found(size, name, "supplies", f"{_SELL_OUTS[name]}: {run.bots} build ", sold, whole)


def _main_route(run: Checked) -> _Candidates:
    target = run.scenario.game.target_cubes
    for source in (source for source in CUBE_SOURCES if source != "buildings"):
        if size := run.above(name := f"cubes.winner.{source}", MAIN_ROUTE * target):
            lean = say(
                f"Winners lean on {'the ' * (source != 'trade')}{source}: among {run.bots} they take ",
                run.figure(name, "cubes"),
            )
            rest = say(f" of the {target} needed from it, and the others ", run.figure(f"cubes.others.{source}", ""))
            yield run.found(size, name, "cube_sources", lean, rest, ". This is a correlation.")


def _idle(run: Checked) -> _Candidates:
    if size := run.above("idle.rate", IDLE_TURNS):
        words = (
            "Many turns are empty: in ",
            run.figure("idle.rate"),
            f" of them, {run.bots} can neither build nor place.",
        )
        yield run.found(size, "idle.rate", "snags", *words)


def _tokens(run: Checked) -> _Candidates:
    if not (ranked := run.ranked("permits.pick_rate.")):
        return
    most, least = (f"permits.pick_rate.{ranked[end]}" for end in (0, -1))
    if run.estimates[least].high < run.estimates[most].low:
        rarest, usual = (run.names.phrase(f"permit.{ranked[end]}") for end in (-1, 0))
        words = say(f"{capital(rarest)} is chosen least: {run.bots} place it in ", run.figure(least))
        against = f" of the turns that allow it, against {run.figure(most).bare} for {usual}."
        yield run.found(0, least, "token_picks", words, against)
