"""What stands out in a run, in plain sentences.

Each check holds a metric against a benchmark. It is a concern when its whole interval lies more than one tolerance past
the benchmark, and its size is the distance in tolerances. Concerns come first, largest first, and then plain facts.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from balance._game.kernel.labels import CUBE_SOURCES, KIND_ITEM, item_indices
from balance._limits import CHURCH_TILES
from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate
from balance._metrics.measure import Measured
from balance._results.result import Finding
from balance._results.wording import item_words, short_figure

MOST_FINDINGS = 7
FEW_GAMES = 100
RARE_USES = 0.25  # times per game
AUTOMATIC_PICK_RATE = 0.75
SOLD_OUT = 0.9  # of the supply
MAIN_ROUTE = 1 / 3  # of the cubes that win, from one source other than buildings
IDLE_TURNS = 0.15


class _Candidate(NamedTuple):
    size: float  # 0 for a plain fact
    text: str
    plot: str


_Candidates = Iterator[_Candidate]


class _Run:
    def __init__(self, measured: Measured, estimates: Mapping[str, Estimate]) -> None:
        self.measured, self.estimates, self.scenario = measured, estimates, measured.job.scenario
        self.games, self.finished = measured.tally.games, measured.tally.finished
        self.fair, roles = 1 / self.scenario.game.players, measured.job.roles
        self.bots = f"{_listed(roles)} bots" if len(roles) <= 2 else f"the {len(roles)} mixed bots"

    def tolerance(self, name: str, benchmark: float) -> float:
        return self.measured.metrics[name].tolerance(self.scenario, benchmark)

    def above(self, name: str, benchmark: float) -> float:
        """The size of the concern, or 0."""
        value, low, _ = self.estimates[name]
        return self._size(value - benchmark, low - benchmark, self.tolerance(name, benchmark))

    def below(self, name: str, benchmark: float) -> float:
        value, _, high = self.estimates[name]
        return self._size(benchmark - value, benchmark - high, self.tolerance(name, benchmark))

    @staticmethod
    def _size(distance: float, at_least: float, tolerance: float) -> float:
        return distance / max(tolerance, 1e-9) if at_least > tolerance else 0.0

    def say(self, name: str, unit: str = SHARE) -> str:
        return short_figure(*self.estimates[name], unit)

    def ranked(self, prefix: str) -> list[str]:
        """What follows the prefix in the names of measured metrics, highest first."""
        values = {name: e.value for name, e in self.estimates.items() if name.startswith(prefix)}
        known = [name for name, value in values.items() if not math.isnan(value)]
        return [name.removeprefix(prefix) for name in sorted(known, key=lambda name: -values[name])]


def run_findings(measured: Measured, estimates: Mapping[str, Estimate]) -> list[Finding]:
    run = _Run(measured, estimates)
    checks = (_few_games, _bots, _seats, _colours, _length, _leader, _dry_bank, _unused, _automatic, _sold_out)
    candidates = [found for check in (*checks, _main_route, _idle, _tokens) for found in check(run)]
    candidates.sort(key=lambda candidate: -candidate.size)
    return [Finding(candidate.text, candidate.plot) for candidate in candidates[:MOST_FINDINGS]]


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _some(words: Sequence[str], most: int) -> str:
    return _listed([*words[:most], f"{len(words) - most} more"] if len(words) > most + 1 else words)


def _by_size(sizes: Iterable[tuple[str, float]]) -> dict[str, float]:
    return dict(sorted(((name, size) for name, size in sizes if size), key=lambda pair: -pair[1]))


def _few_games(run: _Run) -> _Candidates:
    if not run.finished:
        text = (
            f"No game was finished: {run.say('unfinished.rate')} were still running after "
            f"turn {run.scenario.game.max_turns:,} with {run.bots}. There are no win rates or game lengths to report."
        )
        yield _Candidate(math.inf, text, "game_length")
    elif run.finished < FEW_GAMES:
        games = "one game" if run.finished == 1 else f"{run.finished} games"
        text = f"This is too little to judge by: {run.bots} finished only {games}. Play some thousands, with --games."
        yield _Candidate(math.inf, text, "game_length")


def _gap(run: _Run, by: str, prefix: str) -> _Candidate:
    name, plot = f"{by}_gap", f"win_rate_{by}"
    gap, tolerance, ranked = run.estimates[name], run.tolerance(name, 0), run.ranked(f"win_rate.{by}.")
    points = short_figure(*gap, SHARE).replace("%", " points")
    size = run.above(name, 0)
    if gap.high <= tolerance:
        return _Candidate(0, f"The {by}s are even with {run.bots}: the best leads the worst by {points}.", plot)
    if not gap.low > 0:
        text = f"No {by} is shown to have an edge with {run.bots}: the best leads the worst by {points}."
        return _Candidate(0, f"{text} More games would tell.", plot)
    best, worst = ranked[0], ranked[-1]
    text = (
        f"{(prefix + best).capitalize()} has {'the' if size else 'a possibly small'} edge with {run.bots}: it wins "
        f"{run.say(f'win_rate.{by}.{best}')}, which is {points} more than {prefix}{worst}."
    )
    return _Candidate(size, text, plot)


def _seats(run: _Run) -> _Candidates:
    if run.finished > 1:
        yield _gap(run, "seat", "seat ")


def _colours(run: _Run) -> _Candidates:
    # Colours that are fixed to seats would only repeat the seats' finding.
    if run.scenario.game.colours == "random" and run.above("colour_gap", 0):
        yield _gap(run, "colour", "")


def _mismatch(run: _Run) -> float:
    rates = [f"win_rate.bot.{bot}" for bot in run.measured.job.roles]
    return max(max(run.above(rate, run.fair), run.below(rate, run.fair)) for rate in rates)


def _bots(run: _Run) -> _Candidates:
    if len(ranked := run.ranked("win_rate.bot.")) > 1 and run.finished > 1:
        size = _mismatch(run)
        verdict = "The bots are not evenly matched" if size else "No bot is shown to be clearly stronger"
        rates = _listed([f"{bot} wins {run.say(f'win_rate.bot.{bot}')}" for bot in ranked])
        yield _Candidate(size, f"{verdict}: {rates}, where {run.fair:.0%} is fair.", "win_rate_bot")


def _length(run: _Run) -> _Candidates:
    if not run.finished:
        return
    stalled = f"{run.say('unfinished.rate')} had no winner after turn {run.scenario.game.max_turns:,}"
    if size := run.above("unfinished.rate", 0):
        yield _Candidate(size, f"Games stall with {run.bots}: {stalled}. Win rates leave them out.", "game_length")
    if run.finished > 1:
        short, long = (run.estimates[f"turns.p{percent}"].value for percent in (10, 90))
        text = (
            f"A finished game of {run.bots} takes {run.say('turns.mean', 'turns')} on average, "
            f"and four in five take {short:,.0f} to {long:,.0f}."
        )
        few_stalls = not size and run.finished < run.games
        yield _Candidate(0, text + f" Of all games, {stalled}." * few_stalls, "game_length")


def _leader(run: _Run) -> _Candidates:
    name = "leader_wins.halfway"
    if run.finished > 1 and not math.isnan(run.estimates[name].value):
        # A stronger bot leads early and wins late, whatever the rules do.
        size = 0 if _mismatch(run) else run.above(name, (run.fair + 1) / 2)  # nearer to certainty than to chance
        text = (
            f"{'The leader runs away. ' if size else ''}Whoever leads at halfway wins {run.say(name)} of games with "
            f"{run.bots}, where chance gives {run.fair:.0%}. This is a correlation."
        )
        yield _Candidate(size, text, "leader_wins")


def _dry_bank(run: _Run) -> _Candidates:
    if size := run.above("shortage.rate", 0):
        card = max(("gold", "influence"), key=lambda c: run.estimates[f"shortage.{c}"].value)
        text = (
            f"The bank runs dry in {run.say('shortage.rate')} of games with {run.bots}. "
            f"It is short of {card} {run.say(f'shortage.{card}', 'times')} a game."
        )
        yield _Candidate(size, text, "bank")


def _options(run: _Run) -> dict[str, tuple[str, str]]:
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


def _unused(run: _Run) -> _Candidates:
    names = _options(run)
    if sizes := _by_size((item, run.below(name, RARE_USES)) for item, (name, _) in names.items()):
        rarest = next(iter(sizes))
        verdict = "One option is" if len(sizes) == 1 else f"{len(sizes)} options are"
        text = (
            f"{verdict} all but dead with {run.bots}: {_some(list(map(item_words, sizes)), 6)}. "
            f"{'It' if len(sizes) == 1 else 'The first'} is used {run.say(names[rarest][0], 'times')} a game."
        )
        yield _Candidate(sizes[rarest], text, names[rarest][1])


def _automatic(run: _Run) -> _Candidates:
    kinds = {kind: f"buildings.pick_rate.{kind}" for kind in run.ranked("buildings.pick_rate.")}
    if sizes := _by_size((kind, run.above(name, AUTOMATIC_PICK_RATE)) for kind, name in kinds.items()):
        rates = _some([f"{kind} in {run.say(kinds[kind])}" for kind in sizes], 2)
        verdict = "One building is" if len(sizes) == 1 else f"{len(sizes)} buildings are"
        text = f"{verdict} hardly ever passed over: {run.bots} build {rates} of the turns in which they can."
        yield _Candidate(max(sizes.values()), text, "building_picks")


def _sold_out(run: _Run) -> _Candidates:
    side_spaces = 2 * run.scenario.walls.side_spaces[run.scenario.game.players]
    for name, supply, what, pieces in (
        ("built.church", CHURCH_TILES, "The church sells out", "tiles"),
        ("rule.W1.side", side_spaces, "The north and south walls sell out", "spaces"),
    ):
        if size := run.above(name, SOLD_OUT * supply):
            value, low, high = (min(number / supply, 1) for number in run.estimates[name])
            sold = short_figure(value, low, high, SHARE)
            yield _Candidate(size, f"{what}: {run.bots} buy {sold} of the {supply} {pieces}.", "built")


def _main_route(run: _Run) -> _Candidates:
    target = run.scenario.game.target_cubes
    for source in (source for source in CUBE_SOURCES if source != "buildings"):
        if size := run.above(f"cubes.winner.{source}", MAIN_ROUTE * target):
            text = (
                f"Winners lean on {item_words(source)}: among {run.bots} they take "
                f"{run.say(f'cubes.winner.{source}', 'cubes')} of the {target} needed from it, and the others "
                f"{run.say(f'cubes.others.{source}', '')}. This is a correlation."
            )
            yield _Candidate(size, text, "cube_sources")


def _idle(run: _Run) -> _Candidates:
    if size := run.above("idle.rate", IDLE_TURNS):
        text = f"Many turns are empty: in {run.say('idle.rate')} of them, {run.bots} can neither build nor place."
        yield _Candidate(size, text, "token_picks")


def _tokens(run: _Run) -> _Candidates:
    if not (ranked := run.ranked("permits.pick_rate.")):
        return
    most, least = ranked[0], ranked[-1]
    if run.estimates[f"permits.pick_rate.{least}"].high < run.estimates[f"permits.pick_rate.{most}"].low:
        text = (
            f"Permit {least} is picked least: {run.bots} place it in {run.say(f'permits.pick_rate.{least}')} of the "
            f"turns in which they can, against {run.say(f'permits.pick_rate.{most}')} for permit {most}."
        )
        yield _Candidate(0, text, "token_picks")
