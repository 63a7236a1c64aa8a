"""Tokens, buildings and the choices between them."""

import numpy as np
from matplotlib.figure import Figure

from balance._game.kernel.labels import CUBE_SOURCES, FATES
from balance._game.scenario import ladder
from balance._game.scenario.model import Building
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.page import NARROW, Plot, Section, TableView, size_for_rows
from balance._results.text import Words, item_words, say
from balance._studies.run.page.figures import CORRELATION, SIDES, Figures

_FATE_WORDS = {
    "built": "built on by owner",
    "taken": "taken by a rival",
    "moved": "moved",
    "upgraded": "upgraded",
    "church": "lost to the church",
    "stranded": "stranded",
}
_PER_GAME = "times per game, all players together"


def _by_token(run: Figures, figure: str) -> dict[str, str]:
    costs = enumerate(run.scenario.permits.costs)
    return {f"permit {token} ({cost} gold)": f"permits.{figure}.{token}" for token, cost in costs}


def tokens(run: Figures) -> Section:
    permits = run.scenario.permits
    placed = run.rows(
        "token_placed",
        "How often each permit is placed",
        _PER_GAME,
        "At step 3 or as a bonus. Moves and upgrades are not placings.",
        _by_token(run, "placed"),
    )
    figures = {"placed": "Placed per game", "wait": "Turns waited", "paid": "Gold paid per game"}
    figures["compensation"] = "Compensation per game"
    rows = [
        [str(token), str(value), str(cost), *(run.cell(f"permits.{figure}.{token}") for figure in figures)]
        for token, (value, cost) in enumerate(zip(permits.values, permits.costs, strict=True))
    ]
    ends = [
        [str(token), *(run.cell(f"permits.end.{fate}.{token}", SHARE) for fate in FATES)] for token in range(len(rows))
    ]
    tables = [
        TableView("", ["Permit", "Value", "Cost", *figures.values()], rows),
        TableView(
            "How permits end, with intervals", ["Permit", *map(_FATE_WORDS.__getitem__, FATES)], ends, folded=True
        ),
    ]
    return Section("Tokens", plots=[placed, _token_ends(run)], tables=tables)


def _token_ends(run: Figures) -> Plot:
    count = len(run.scenario.permits.values)

    def draw(canvas: Figure) -> None:
        ax = charts.axes(canvas, "How each permit's stay ends", x="% of its stays on a square")
        shares = 100 * np.array(
            [[run[f"permits.end.{fate}.{token}"].value for token in range(count)] for fate in FATES]
        )
        if np.isnan(shares).all():
            return charts.say_empty(ax)
        shares, handles = np.nan_to_num(shares), []
        colours = (charts.BLUE, charts.ORANGE, charts.SKY, charts.GREEN, charts.INK, charts.FAINT)
        for share, start, colour in zip(shares, shares.cumsum(axis=0) - shares, colours, strict=True):
            handles.append(ax.barh(range(count), share, 0.76, start, color=colour, edgecolor="white", linewidth=0.6))
            for token in np.flatnonzero(share >= 6):
                place = start[token] + share[token] / 2, float(token)
                ax.text(*place, f"{share[token]:.0f}", ha="center", va="center", size=8, color=charts.ink_on(colour))
        charts.label_rows(ax, [f"permit {token}" for token in range(count)])
        ax.set_xlim(0, 100)
        charts.legend(ax, handles, [_FATE_WORDS[fate] for fate in FATES])

    caption = "A stranded permit is still on the board at the end. The intervals are in the table below."
    return Plot("token_ends", caption, draw, (NARROW, size_for_rows(count)[1] + 0.4))


def buildings(run: Figures) -> Section:
    kinds = run.named("built.")
    built = run.rows("built", "How often each is built", _PER_GAME, "Walls and the church count by the tile.", kinds)
    headers = ["Building", "Cost", "Built per game", "Mean turn built", "Turns standing", "Later removed", "Pays back"]
    table = TableView("", headers, [_building_row(run, kind) for kind in kinds])
    text = (
        "A building stands until it is removed or the game ends. It pays back the cards that it produces in that time."
    )
    return Section("Buildings", text, [built, _cube_sources(run)] if run.has_winners else [built], [table])


def _building_row(run: Figures, kind: str) -> list[Words]:
    scenario, payback = run.scenario, f"buildings.payback.{kind}"
    costs = {name: _cost(tile.cost) for name, tile in scenario.buildings.items()}
    costs |= {
        "wall": f"{_cost(scenario.walls.side_cost)} or {_cost(scenario.walls.east_cost)}",
        "church": _cost(scenario.church.cost),
    }
    return [
        kind,
        costs[kind],
        *map(run.cell, (f"built.{kind}", f"buildings.turn.{kind}", f"buildings.life.{kind}")),
        run.cell(f"buildings.lost.{kind}", SHARE),
        "–" if np.isnan(run[payback].value) else say(run.cell(payback), f" {_cards(scenario.buildings[kind])}"),
    ]


def _cost(price: int | list[int]) -> str:
    return " → ".join(map(str, ladder(price)))


def _cards(tile: Building) -> str:
    return "cards" if tile.pays.gold and tile.pays.influence else "gold" if tile.pays.gold else "influence"


def _cube_sources(run: Figures) -> Plot:
    return run.rows(
        "cube_sources",
        "Where cubes come from",
        "cubes per player at the end",
        CORRELATION,
        {f"{source}: {words}": f"cubes.{side}.{source}" for source in CUBE_SOURCES for side, words in SIDES.items()},
        colours=[charts.SKY, charts.ORANGE] * len(CUBE_SOURCES),
    )


def choices(run: Figures) -> Section:
    plots = [
        run.rows(
            "token_picks",
            "Pick rate of each permit",
            "% of turns when in hand and affordable",
            "At step 3, against the other permits and taking gold.",
            _by_token(run, "pick_rate"),
            percent=True,
        ),
        run.rows(
            "building_picks",
            "Pick rate of each building",
            "% of turns when it could be built",
            "It was in the supply, affordable, and the player had the permits for a site.",
            run.named("buildings.pick_rate."),
            percent=True,
        ),
        run.rows(
            "actions",
            "How often each action is used",
            _PER_GAME,
            "All but taking gold are paid for with influence.",
            {item_words(action): name for action, name in run.named("used.").items()},
        ),
    ]
    real = "A choice is real when each option is sometimes taken and sometimes passed over. "
    text = say(real, "Turns with nothing to build or place: ", run.cell("idle.rate", SHARE), ".")
    return Section("Real choices", text, plots)
