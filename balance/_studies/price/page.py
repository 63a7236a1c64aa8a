"""The page of `price`."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from balance._report import charts
from balance._report.page import WIDE, Plot, Section
from balance._results.result import Result
from balance._studies.opinion.wording import opinion_section, span, spans
from balance._studies.price.summary import Entry, Summary, in_points, main_tables

_FLAG_COLOURS = {"must-have": charts.BLUE, "trap": charts.RED, "unused": charts.GREY, None: charts.SKY}
_ACROSS = 4
_BANS = (
    "An experiment: one player, who takes every seat in turn, may not use the item, and the others may. The ban "
    "effect is the win rate which that player loses. A must-have loses over an eighth of a fair win rate, "
    "and twice what is typical of its peers: the other tokens, buildings or actions. With a "
    "trap, the bots do better without it. The loss in gold is the starting gold that is worth as much."
)
_BREAK_EVEN = (
    "The item's cost was raised from 0, for every player, until the ban surely lost less than {points:g} points. At "
    "that cost, a player can do without it. A wall's cost is that of the side walls; the east wall's moves with it."
)


def sections(result: Result[Summary]) -> list[Section]:
    prices, tolerance = result.summary["prices"], result.summary["tolerance"]
    ranked = dict(sorted(prices.items(), key=lambda pair: -(pair[1]["ban_effect"]["value"] or 0)))
    scanned = {name: entry for name, entry in prices.items() if entry["scan"]}
    across = min(_ACROSS, max(len(scanned), 1))
    scans = Plot(
        "break_even",
        "With 95% intervals. Dashed is the tolerance, the upright line today's cost, and the ring the break-even.",
        partial(_draw_scans, scanned, tolerance, across),
        (max(WIDE * across / _ACROSS, WIDE / 2), 1.0 + 1.6 * -(-len(scanned) // across)),
    )
    effects = {
        name + f" ({one['flag']})" * bool(one["flag"]): in_points(one["ban_effect"]) for name, one in ranked.items()
    }
    look = {"as_bars": True, "reference": 0, "colours": [_FLAG_COLOURS[entry["flag"]] for entry in ranked.values()]}
    uses, hurts = {name: entry["used"] for name, entry in ranked.items()}, "Right of the line, the ban hurts."
    their_uses, more = None, []
    if second := result.summary.get("second_opinion"):
        look["second"] = np.transpose(
            charts.columns_of((span(second["prices"][name]) for name in ranked), True)
        ).tolist()
        their_uses, more = spans(second["used"], ranked), [opinion_section(second["games"])]
    plots = [
        charts.row_plot("ban_effect", "What a ban costs one player", "points of win rate lost", hurts, effects, **look),
        charts.row_plot(
            "used",
            "How often each is used",
            "times per game",
            "By all, with no ban.",
            uses,
            as_bars=True,
            second=their_uses,
        ),
    ]
    return [
        Section("What each thing is worth", _BANS, plots, main_tables(result)),
        Section("Break-even costs", _BREAK_EVEN.format(points=100 * tolerance), [scans] if scanned else []),
        *more,
    ]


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
