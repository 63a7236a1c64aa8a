"""Who wins, how long it takes, and how close it is."""

import math
from collections import Counter

from balance._metrics.declaration import SHARE
from balance._metrics.intervals import normal_quantile, wilson
from balance._report import charts
from balance._report.canvas import Canvas, Entry
from balance._report.colours import INK, PLAYER_COLOURS, RED, SKY
from balance._report.page import Plot, Section, TableView, for_look_up
from balance._results.text import POINTS, figure, say
from balance._studies.opinion.wording import span
from balance._studies.run.page.figures import Figures
from balance._studies.run.page.pieces import supply_plot

_MOST_BARS = 40
_LEAST_REACH = 0.05  # left to itself, an axis of win rates would zoom in until the slightest edge looked large
_SNAGS = {
    "games that stall": "unfinished.rate",
    "games in which the bank runs dry": "shortage.rate",
    "turns with nothing to build or place": "idle.rate",
}


def who_wins(run: Figures) -> Section:
    if not run.has_winners:
        text = "No game was finished, so there are no win rates, and all that compares winners with others is left out."
        return Section("Who wins", text)
    fixed = " Colours are fixed to seats here." if run.scenario.game.colours != "random" else ""
    plots = [
        _win_rates(run, "seat", "Seat 1 starts."),
        _win_rates(run, "colour", f"A colour decides where the huts start.{fixed}"),
    ]
    if len(run.named("win_rate.bot.")) > 1:
        plots.append(_win_rates(run, "bot", "Bots take every seating order in turn."))
    return Section("Who wins, and how soon", plots=[*plots, _length(run)])


def _win_rates(run: Figures, by: str, caption: str) -> Plot:
    metrics = {run.names.thing(name): name for name in run.named(f"win_rate.{by}.").values()}
    colours = [PLAYER_COLOURS[name] for name in metrics] if by == "colour" else None
    gap = say(" The best leads the worst by ", run.cell(f"{by}_gap", POINTS), ".")
    if theirs := run.opinions.get(f"{by}_gap"):
        gap = say(gap, " Among experts it is ", figure(theirs, POINTS), ".")
    return charts.row_plot(
        f"win_rate_{by}",
        f"Win rate by {by}",
        say(caption, "" if math.isnan(run[f"{by}_gap"].value) else gap),
        run.rows(metrics, colours),
        SHARE,
        "share of finished games",
        reference=charts.Reference(run.fair, f"fair: {run.fair:.0%}"),
        covering=(run.fair - _LEAST_REACH, run.fair + _LEAST_REACH),
    )


def _length(run: Figures) -> Plot:
    games, players = run.summary["games"], run.scenario.game.players
    lengths = {row["turns"]: row["games"] for row in run.records("game_length") if row["finished"]}
    # Whole rounds, so that the seats' edges do not show as teeth.
    width, counts = players * ((max(lengths) - min(lengths)) // players // _MOST_BARS + 1), Counter[int]()
    for turns, count in lengths.items():
        counts[(turns - 1) // width * width + 1] += count
    shares = {first: wilson(count / games, games, normal_quantile(0.95)) for first, count in counts.items()}
    theirs = [span(run.opinions.get(f"turns.{name}"))[0] for name in ("p10", "mean", "p90")]

    def draw(canvas: Canvas) -> None:
        xs = [min(shares) - 1, max(shares) + width, *(round(end) for end in theirs if end is not None)]
        mean = charts.Reference(run["turns.mean"].value, f"average: {figure(run['turns.mean']).bare}")
        axes, tops = (f"turns, in bars of {width}", "share of all games"), [share.high for share in shares.values()]
        x, y = charts.frame(canvas, xs, [*tops, 1.1 * max(tops)], axes, SHARE, from_zero=True, upright=mean)
        for first, (share, low, high) in shares.items():
            left, right = x(first - 0.5), x(first + width - 0.5)
            canvas.box(left + 0.5, y(share), right - 0.5, y(0), SKY, 0.85)
            canvas.rule(((left + right) / 2, y(low)), ((left + right) / 2, y(high)), INK)
        short, middle, long = theirs
        if short is not None and middle is not None and long is not None:
            canvas.rule((x(short), y.end + 7), (x(long), y.end + 7), RED, 1.5)
            canvas.marker(x(middle), y.end + 7, RED, "diamond", 3.5)
            average = figure(run.opinions["turns.mean"]).bare
            canvas.legend(
                [Entry("fast bots", SKY, "bar"), Entry(f"experts: {average}, and four games in five", RED, "diamond")]
            )

    rounds = say("On average that is ", run.cell("rounds.mean", "rounds"), ". ") if run.named("rounds.mean") else ""
    unfinished = f"{run.summary['unfinished']:,} of {games:,}" if run.summary["unfinished"] else "No"
    caption = say(rounds, f"{unfinished} games were unfinished after turn {run.scenario.game.max_turns:,}.")
    return Plot("game_length", "Game length", caption, draw)


def styles(run: Figures) -> list[Section]:
    bots = list(run.named("win_rate.bot."))
    if len(bots) < 2:
        return []
    items = list(dict.fromkeys(row["item"] for row in run.records("bots")))
    builds = list(run.named("built."))
    plots = [
        _habits(run, "bot_builds", "What each bot builds", bots, builds),
        _habits(run, "bot_actions", "Each bot's permits and actions", bots, [i for i in items if i not in builds]),
    ]
    rows = [[run.names.item(item), *(run.cell(f"bot.{bot}.{item}") for bot in bots)] for item in items]
    table = TableView("Times per game, with intervals", ["What", *bots], rows, folded=True)
    return [Section("How the bots differ", plots=plots, tables=[table])]


def _habits(run: Figures, name: str, title: str, bots: list[str], items: list[str]) -> Plot:
    uses = {run.names.item(item): [run[f"bot.{bot}.{item}"].value for bot in bots] for item in items}
    return charts.habit_plot(name, title, uses, bots)


def tension(run: Figures) -> Section:
    caption = f"A game stalls if nobody has won by turn {run.scenario.game.max_turns:,}. When the bank runs dry, "
    caption += "everyone loses half of those cards."
    snags = run.bars("snags", "How often play snags", "", caption, _SNAGS, SHARE)
    if not run.has_winners:
        return Section("Tension and snags", plots=[*snags, supply_plot(run)])

    def draw(canvas: Canvas) -> None:
        chance = charts.Reference(run.fair, "chance")
        run.draw_by_round(canvas, "", {"fast bots": "leader_wins.round"}, SHARE, level=chance)
        halfway = run.rows({"leader at halfway": "leader_wins.halfway"})
        charts.rows(canvas, halfway, SHARE, "", bars=True, covering=[1], legend=None)

    caption = "The player alone in front after each round, in games that go on past it. This is a correlation."
    leader = Plot("leader_wins", "How often the leader goes on to win", caption, draw)
    race = run.by_side("cubes", "The race for cubes", "cubes per player", "Games that go on past the round.")
    metrics = ("lead_changes", "margin", "comeback", "leader_wins.halfway")
    rows = [[run.names.keyed(name), run.cell(name, run.names.unit(name))] for name in metrics]
    table = TableView("How close finished games are", ["Measure", "Average"], rows, folded=True)
    return Section("Tension and snags", plots=[leader, *snags, supply_plot(run), *for_look_up(race)], tables=[table])
