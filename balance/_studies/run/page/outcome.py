"""Who wins, how long it takes, and how close it is."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from balance._metrics.declaration import SHARE
from balance._metrics.intervals import normal_quantile, wilson
from balance._report import charts
from balance._report.page import NARROW, Plot, Section, TableView, size_for_rows
from balance._results.text import POINTS, item_words, say
from balance._studies.opinion.wording import span, spans
from balance._studies.run.page.figures import Figures

_MOST_BARS = 40


def who_wins(run: Figures) -> Section:
    if not run.has_winners:
        text = "No game was finished, so there are no win rates, and all that compares winners with others is left out."
        return Section("Who wins", text, [_length(run)])
    bots = run.named("win_rate.bot.")
    seats = {f"seat {seat}": name for seat, name in run.named("win_rate.seat.").items()}
    colours = run.named("win_rate.colour.")
    fixed = " Colours are fixed to seats here." if run.scenario.game.colours != "random" else ""
    alone = "One bot took every place, so its rate is fair by construction."
    plots = [
        _win_rates(run, "seat", seats, "Seat 1 starts."),
        _win_rates(run, "colour", colours, f"A colour decides where the huts start.{fixed}"),
        _length(run),
        _win_rates(run, "bot", bots, "Bots take every seating order in turn." if len(bots) > 1 else alone),
    ]
    text = "Win rates count finished games. Lines and bands in plots are 95% intervals."
    return Section("Who wins", text, plots)


def _win_rates(run: Figures, by: str, metrics: dict[str, str], caption: str) -> Plot:
    second = None if by == "bot" else spans(run.opinions, metrics.values())

    def draw(canvas: Figure) -> None:
        ax = charts.axes(canvas, f"Win rate by {by}", x="% of finished games")
        colours = [charts.PLAYER_COLOURS[name] if by == "colour" else charts.INK for name in metrics]
        estimates, label = [run[name] for name in metrics.values()], f"fair: {run.fair:.0%}"
        charts.dots(
            ax,
            list(metrics),
            estimates,
            percent=True,
            reference=run.fair,
            reference_label=label,
            colours=colours,
            second=second,
        )
        # Left to itself the axis would zoom in until the slightest edge looked large.
        low, high = ax.get_xlim()
        ax.set_xlim(min(low, 100 * run.fair - 5), max(high, 100 * run.fair + 5))

    gap = say(" The best leads the worst by ", run.cell(f"{by}_gap", POINTS), ".")
    return Plot(
        f"win_rate_{by}",
        say(caption, "" if np.isnan(run[f"{by}_gap"].value) else gap),
        draw,
        size_for_rows(len(metrics) + bool(second)),
    )


def _length(run: Figures) -> Plot:
    table, games, players = run.result.tables["game_length"], run.summary["games"], run.scenario.game.players
    finished, unfinished = table[table["finished"]], run.summary["unfinished"]
    turns = finished["turns"].to_numpy()
    # Whole rounds, so that the seats' edges do not show as teeth.
    width = players * (int(np.ptp(turns) if turns.size else 0) // players // _MOST_BARS + 1)

    def shares(counts: list[int]) -> tuple[charts.Numbers, ...]:
        return charts.columns_of((wilson(count / games, games, normal_quantile(0.95)) for count in counts), True)

    def draw(canvas: Figure) -> None:
        charts.set_title(canvas, "Game length")
        ax, stalls = canvas.subplots(1, 2, sharey=True, width_ratios=(7, 1))
        ax.set(xlabel=f"turns, in bars of {width}" if turns.size else "turns", ylabel="% of all games")
        if turns.size:
            counts = finished.groupby((turns - 1) // width)["games"].sum()
            middles, (share, low, high) = counts.index * width + (width + 1) / 2, shares(list(counts))
            ax.bar(middles, share, width=0.88 * width, color=charts.SKY)
            ax.vlines(middles, low, high, color=charts.INK, linewidth=1)
            ax.set_xlim(max(middles[0] - 2 * width, 0), middles[-1] + 2 * width)
            _mark_experts(run, ax)
            ax.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=True))
        else:
            ax.set_xticks([])
            ax.text(0.5, 0.5, "No game was finished", transform=ax.transAxes, ha="center", color=charts.MUTED)
        share, low, high = shares([unfinished])
        stalls.bar(["unfinished"], share, width=0.6, color=charts.ORANGE)
        stalls.vlines(0, low, high, color=charts.INK, linewidth=1)
        stalls.annotate(f"{unfinished:,}", (0, high[0]), (0, 3), textcoords="offset points", ha="center", size=8.5)
        stalls.set_xlim(-0.5, 0.5)
        stalls.spines["left"].set_visible(False)
        stalls.tick_params(axis="y", length=0)
        ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        ax.set_ylim(0, 1.08 * ax.get_ylim()[1])
        ax.grid(axis="y")

    median = say("Median, in player turns: ", run.cell("turns.p50"), ". ") if turns.size else ""
    caption = say(median, f"Unfinished after turn {run.scenario.game.max_turns:,}: {unfinished:,} of {games:,}.")
    return Plot("game_length", caption, draw, (NARROW, 2.7))


def _mark_experts(run: Figures, ax: Axes) -> None:
    short, median, long = (span(run.opinions.get(f"turns.p{percent}"))[0] for percent in (10, 50, 90))
    if short is not None and median is not None and long is not None:
        ax.axvspan(short, long, color=charts.RED, alpha=0.1, linewidth=0, zorder=0)
        line = ax.axvline(median, color=charts.RED, linewidth=1.2)
        ax.set_xlim(min(ax.get_xlim()[0], short - 2), max(ax.get_xlim()[1], long + 2))
        charts.legend(ax, [line], ["experts: median, and 80%"])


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
    rows = [[item_words(item), *(run.cell(f"bot.{bot}.{item}") for bot in bots)] for item in items]
    table = TableView("Times per game, with intervals", ["Item", *bots], rows, folded=True)
    return [Section("How the bots differ", plots=plots, tables=[table])]


def _habits(run: Figures, name: str, title: str, bots: list[str], items: list[str]) -> Plot:
    uses = {item_words(item): [run[f"bot.{bot}.{item}"].value for bot in bots] for item in items}
    return charts.habit_plot(name, title, uses, bots)


def tension(run: Figures) -> Section:
    if not run.has_winners:
        return Section("Tension", "No game was finished, so there is none to measure.")
    leader = run.by_round(
        "leader_wins",
        "How often the leader goes on to win",
        "% of games with a sole leader",
        "The player alone in front after each round, in games that go on past it. This is a correlation.",
        {"leader": "leader_wins.round"},
        percent=True,
        reference=run.fair,
        reference_label="chance",
    )
    rows = [
        ["Changes of the sole leader, per game", run.cell("lead_changes")],
        ["The winner's margin, in cubes", run.cell("margin")],
        ["The most that the winner was ever behind, in cubes", run.cell("comeback")],
        ["Win rate of the sole leader at halfway (a correlation)", run.cell("leader_wins.halfway", SHARE)],
    ]
    plots = [leader, run.by_side("cubes", "The race for cubes", "cubes per player", "Games that go on past the round.")]
    return Section("Tension", "These count finished games.", plots, [TableView("", ["Measure", "Mean"], rows)])
