"""The page of `price`."""

from collections.abc import Mapping

from balance._game.scenario.wording import item_name
from balance._game.scenario.wording.names import capital
from balance._report import charts
from balance._report.canvas import Canvas, Entry
from balance._report.colours import BLUE, GREY, ORANGE, SKY
from balance._report.page import Plot, Section
from balance._results.result import Result
from balance._results.text import POINTS
from balance._studies.opinion.wording import opinion_section, spans
from balance._studies.price.overview import main_tables
from balance._studies.price.summary import Entry as Priced
from balance._studies.price.summary import Summary, scan_plot

_FLAG_COLOURS = {"must-have": BLUE, "trap": ORANGE, "unused": GREY, None: SKY}
_COSTS = {"gold": "gold", "cards": "influence", "sets": "sets of influence"}
_BANS = [
    "Each thing was banned for one player, who took every seat in turn, while the others could use it. The win rate "
    "that this player loses is what the thing is worth at today's cost.",
    "Without a must-have, a player loses over an eighth of a fair win rate, and twice what is typical of the "
    "other permits, buildings or actions. With a trap, the bots do better without it.",
]
_BREAK_EVEN = (
    "The cost was raised from 0, for every player, until the ban surely lost less than {points:g} points. At that "
    "cost a player can do without the thing, so a price worth paying lies below it. For walls it is the cost of the "
    "north and south walls, and the east wall's moves with it."
)


def sections(result: Result[Summary]) -> list[Section]:
    summary, second = result.summary, result.summary.get("second_opinion")
    prices = dict(sorted(summary["prices"].items(), key=lambda pair: -(pair[1]["ban_effect"]["value"] or 0)))
    names = {item: item_name(result.scenario, item) for item in prices}
    effects = charts.simple_rows(
        {names[item] + f" ({one['flag']})" * bool(one["flag"]): one["ban_effect"] for item, one in prices.items()},
        spans(second["prices"], prices) if second else None,
        [_FLAG_COLOURS[one["flag"]] for one in prices.values()],
    )
    uses = charts.simple_rows(
        {names[item]: one["used"] for item, one in prices.items()}, spans(second["used"], prices) if second else None
    )
    look = {"bars": True, "reference": charts.Reference(0), "legend": [Entry("fast bots", SKY, "bar")] * bool(second)}
    title, hurts = "What a player loses without each", "Right of the dashed line, the ban hurts."
    plots = [
        charts.row_plot("ban_effect", title, hurts, effects, POINTS, "points of win rate", **look),
        charts.row_plot(
            "used", "How often each is used", "By all, with no ban.", uses, "", "times per game", bars=True
        ),
    ]
    is_one = len(prices) == 1
    scans = [
        _scan(item, names[item], one, summary["tolerance"], is_one) for item, one in prices.items() if one["scan"][1:]
    ]
    evens = _break_evens(prices, names)
    return [
        Section("What each thing is worth", list(_BANS), [] if is_one else plots, main_tables(result)),
        Section("Break-even costs", _BREAK_EVEN.format(points=100 * summary["tolerance"]), [*evens, *scans]),
        *([opinion_section()] if second else ()),
    ]


def _break_evens(prices: Mapping[str, Priced], names: Mapping[str, str]) -> list[Plot]:
    rows = [
        charts.Row(
            f"{names[item]} ({_COSTS[one['unit']]})",
            [charts.Mark([one["cost"]] * 3, colour=GREY), charts.Mark([one["break_even"]] * 3, colour=SKY)],
        )
        for item, one in prices.items()
        if isinstance(one["break_even"], int)
    ]
    legend = [Entry("today's cost", GREY, "bar"), Entry("break-even cost", SKY, "bar")]
    title, caption = "Today's cost and the break-even cost", "Of the things for which one was found."
    return [charts.row_plot("break_even", title, caption, rows, "", "cost", bars=True, legend=legend)] * bool(rows)


def _scan(item: str, name: str, entry: Priced, tolerance: float, is_only: bool) -> Plot:
    def draw(canvas: Canvas) -> None:
        scan = sorted(entry["scan"], key=lambda row: row["cost"])
        charts.curves(
            canvas,
            [charts.Series(name, [row["cost"] for row in scan], scan)],
            (f"cost in {_COSTS[entry['unit']]}", "points of win rate lost without it"),
            POINTS,
            labelled=True,
            ring=entry["break_even"] if isinstance(entry["break_even"], int) else None,
            level=charts.Reference(tolerance),
            upright=charts.Reference(entry["cost"], f"today: {entry['cost']}"),
        )

    caption = "Below the level dashes, the loss is too small to matter. A ring marks the break-even cost."
    return Plot(scan_plot(item), f"{capital(name)}: its worth at each cost", caption, draw, folded=not is_only)
