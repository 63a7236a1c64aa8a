"""Permits and buildings, and the choices between them."""

from balance._game.kernel.labels import CUBE_SOURCES, FATES
from balance._game.scenario import ladder
from balance._game.scenario.model import Building
from balance._game.scenario.wording import token_name
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.canvas import Canvas, Entry
from balance._report.colours import BLUE, FAINT, GREEN, GREY, INK, ORANGE, SKY
from balance._report.page import Plot, Section, TableView
from balance._results.text import Key, Words, say
from balance._studies.opinion.wording import span
from balance._studies.run.page.figures import CORRELATION, PER_GAME, SIDES, Figures
from balance._studies.run.supplies import supplies

_FATES = {
    "built": Entry("built on by its owner", BLUE, "bar"),
    "taken": Entry("built on by a rival", ORANGE, "bar"),
    "moved": Entry("moved", SKY, "bar"),
    "upgraded": Entry("upgraded", GREEN, "bar"),
    "church": Entry("sent back by the church", INK, "bar"),
    "stranded": Entry("left on the board", FAINT, "bar"),
}
_TOKEN_FIGURES = {
    "placed": "Placed per game",
    "wait": "Turns on the board",
    "paid": "Gold paid per game",
    "compensation": "Compensation per game",
}


def tokens(run: Figures) -> Section:
    costs = run.scenario.permits.costs
    names = [token_name(run.scenario, token) for token in range(len(costs))]

    def by_token(figure: str) -> dict[str, str]:
        return {f"{names[token]}, {cost} gold": f"permits.{figure}.{token}" for token, cost in enumerate(costs)}

    def draw_ends(canvas: Canvas) -> None:
        shares = {name: [run[f"permits.end.{fate}.{at}"].value for fate in FATES] for at, name in enumerate(names)}
        charts.stacked_rows(canvas, shares, [_FATES[fate] for fate in FATES])

    placed = "In the usual way or as a bonus. Moves and upgrades are not counted."
    picked = "It was in hand and affordable. The other choices were the other permits, and taking gold."
    axis = "share of the turns that allow it"
    plots = [
        *run.bars("token_placed", "How often each permit is placed", PER_GAME, placed, by_token("placed")),
        *run.bars("token_picks", "How often each permit is chosen", axis, picked, by_token("pick_rate"), SHARE),
        Plot("token_ends", "What becomes of each permit", "Of the times that it is put on a square.", draw_ends),
    ]
    rows: list[list[Words]] = [
        [say(name, Key(f"permit.{at}")), str(costs[at]), *(run.cell(f"permits.{one}.{at}") for one in _TOKEN_FIGURES)]
        for at, name in enumerate(names)
    ]
    ends = [[name, *(run.cell(f"permits.end.{fate}.{at}", SHARE) for fate in FATES)] for at, name in enumerate(names)]
    headers = ["Permit", *(_FATES[fate].label.capitalize() for fate in FATES)]
    tables = [
        TableView("Each permit in figures", ["Permit", "Cost", *_TOKEN_FIGURES.values()], rows, folded=True),
        TableView("What becomes of each permit, with intervals", headers, ends, folded=True),
    ]
    return Section("Permits", plots=plots, tables=tables)


def buildings(run: Figures) -> Section:
    picked = "It was in the supply, affordable, and the player had the permits for a site."
    axis, picks = "share of the turns that allow it", run.items("buildings.pick_rate.")
    plots = [
        *run.bars(
            "built", "How often each is built", PER_GAME, "Walls and the church count by the tile.", run.items("built.")
        ),
        *run.bars("building_picks", "How often each building is chosen", axis, picked, picks, SHARE),
        *([_cube_sources(run)] if run.has_winners else ()),
    ]
    headers = ["Building", "Cost", "Built per game", "Built in turn", "Turns standing", "Later removed", "Earns in all"]
    rows = [_building_row(run, kind) for kind in run.named("built.")]
    return Section("Buildings", plots=plots, tables=[TableView("Each building in figures", headers, rows, folded=True)])


def _building_row(run: Figures, kind: str) -> list[Words]:
    scenario, payback = run.scenario, run.cell(f"buildings.payback.{kind}")
    costs = {name: _cost(tile.cost) for name, tile in scenario.buildings.items()}
    costs |= {
        "wall": f"{_cost(scenario.walls.side_cost)} or {_cost(scenario.walls.east_cost)}",
        "church": _cost(scenario.church.cost),
    }
    return [
        run.names.item(kind),
        costs[kind],
        *map(run.cell, (f"built.{kind}", f"buildings.turn.{kind}", f"buildings.life.{kind}")),
        run.cell(f"buildings.lost.{kind}", SHARE),
        payback if isinstance(payback, str) else say(payback, f" {_cards(scenario.buildings[kind])}"),
    ]


def _cost(price: int | list[int]) -> str:
    return " → ".join(map(str, ladder(price)))


def _cards(tile: Building) -> str:
    return "cards" if tile.pays.gold and tile.pays.influence else "gold" if tile.pays.gold else "influence"


def supply_plot(run: Figures) -> Plot:
    rows = [
        charts.Row(
            f"{supply.name}, of {supply.size}",
            [charts.Mark(supply.share(run[metric]), supply.share(span(run.opinions.get(metric))))],
        )
        for metric, supply in supplies(run.scenario).items()
    ]
    caption, axis = "There is only so much room, so at 100% nobody can build more.", "share that is built in a game"
    title = "How much of the church and the walls is built"
    return charts.row_plot("supplies", title, caption, rows, SHARE, axis, bars=True, covering=[1])


def _cube_sources(run: Figures) -> Plot:
    def mark(name: str, colour: str) -> charts.Mark:
        return charts.Mark(run[name], span(run.opinions.get(name)), colour)

    colours = dict(zip(SIDES, (SKY, GREY), strict=True))
    rows = [charts.Row(way, [mark(f"cubes.{side}.{way}", colours[side]) for side in SIDES]) for way in CUBE_SOURCES]
    legend, axis = [Entry(SIDES[side], colours[side], "bar") for side in SIDES], "cubes per player at the end"
    title = "Where cubes come from"
    return charts.row_plot("cube_sources", title, CORRELATION, rows, "", axis, bars=True, legend=legend)
