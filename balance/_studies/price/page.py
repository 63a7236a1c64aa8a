"""The page of `price`."""

from collections.abc import Mapping
from functools import partial

from matplotlib.figure import Figure

from balance._report import charts
from balance._report.page import WIDE, Plot, Section, size_for_rows
from balance._results.result import Result
from balance._studies.price.summary import Entry, in_points, main_tables, summary_of

_FLAG_COLOURS = {"must-have": charts.BLUE, "trap": charts.RED, "unused": charts.GREY, None: charts.SKY}
_ACROSS = 4
_BANS = (
    "An experiment: one player, who takes every seat in turn, may not use the item, and the others may. The ban "
    "effect is the win rate which that player loses. A must-have loses over an eighth of a fair win rate. With a "
    "trap, the bots do better without it. The loss in gold is the starting gold that is worth as much."
)
_BREAK_EVEN = (
    "The item's cost was raised from 0, for every player, until the ban surely lost less than {points:g} points. At "
    "that cost, a player can do without it. A wall's cost is that of the side walls; the east wall's moves with it."
)


def sections(result: Result) -> list[Section]:
    prices, tolerance = summary_of(result)["prices"], summary_of(result)["tolerance"]
    ranked = dict(sorted(prices.items(), key=lambda pair: -(pair[1]["ban_effect"]["value"] or 0)))
    size, across = size_for_rows(len(prices)), min(_ACROSS, len(prices))
    scans = Plot(
        "break_even",
        "With 95% intervals. Dashed is the tolerance, the upright line today's cost, and the ring the break-even.",
        partial(_draw_scans, prices, tolerance, across),
        (max(WIDE * across / _ACROSS, WIDE / 2), 1.0 + 1.6 * -(-len(prices) // across)),
    )
    plots = [
        Plot("ban_effect", "With 95% intervals. Right of the line, the ban hurts.", partial(_draw_bans, ranked), size),
        Plot(
            "used", "By all players together, with no ban, and with 95% intervals.", partial(_draw_uses, ranked), size
        ),
    ]
    return [
        Section("What each thing is worth", _BANS, plots, main_tables(result)),
        Section("Break-even costs", _BREAK_EVEN.format(points=100 * tolerance), [scans]),
    ]


def _draw_bans(prices: Mapping[str, Entry], figure: Figure) -> None:
    ax = charts.axes(figure, "What a ban costs one player", x="points of win rate lost")
    labels = [
        charts.short(name, 15) + (f" ({entry['flag']})" if entry["flag"] else "") for name, entry in prices.items()
    ]
    effects = [in_points(entry["ban_effect"]) for entry in prices.values()]
    charts.bars(ax, labels, effects, reference=0, colours=[_FLAG_COLOURS[entry["flag"]] for entry in prices.values()])


def _draw_uses(prices: Mapping[str, Entry], figure: Figure) -> None:
    ax = charts.axes(figure, "How often each is used", x="times per game")
    charts.bars(ax, list(prices), [entry["used"] for entry in prices.values()])


def _draw_scans(prices: Mapping[str, Entry], tolerance: float, across: int, figure: Figure) -> None:
    charts.set_title(figure, "The ban effect at each cost tried")
    for place, (name, entry) in enumerate(prices.items()):
        ax = figure.add_subplot(-(-len(prices) // across), across, place + 1, title=charts.short(name))
        ax.set(xlabel=f"cost in {entry['unit']}", ylabel="" if place % across else "points lost")
        costs, effects = [row["cost"] for row in entry["scan"]], list(map(in_points, entry["scan"]))
        charts.curves(ax, costs, {name: effects}, reference=100 * tolerance)
        if not ax.axison:
            continue
        values, low, high = charts.columns_of(effects)
        ax.vlines(costs, low, high, color=charts.BLUE, linewidth=1)  # a band needs two costs
        ax.axvline(entry["cost"], color=charts.GREY, linewidth=1)
        ax.set_xlim(-0.5, max(entry["cost"], *costs, 1) + 0.5)
        if entry["break_even"] == costs[-1]:
            ax.plot(costs[-1], values[-1], marker="o", markersize=10, fillstyle="none", color=charts.INK)
