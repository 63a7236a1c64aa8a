"""The tables of a run. A column NAME holds an estimate, and NAME_low and NAME_high its 95% interval."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from balance._game.kernel.geometry import square_points
from balance._game.kernel.labels import CUBE_SOURCES, FATES, ROUND_FIGURES, SIDES, TRACKED_ROUNDS, item_indices
from balance._limits import ROW_NUMBERS
from balance._metrics.intervals import NOT_KNOWN, Estimate, Ratio, normal_quantile, wilson
from balance._metrics.measure import LEVEL, Measured

Estimates = Mapping[str, Estimate]
_Rows = Iterator[dict[str, Any]]


def run_tables(measured: Measured, estimates: Estimates) -> dict[str, pd.DataFrame]:
    makers = {
        "metrics": _metrics,
        "win_rates": _win_rates,
        "game_length": _game_length,
        "economy": _economy,
        "tokens": _tokens,
        "buildings": _buildings,
        "cubes": _cubes,
        "rounds": _rounds,
        "rules": _rules,
        "board": _board,
        "bots": _bots,
    }
    return {name: pd.DataFrame(list(rows(measured, estimates))) for name, rows in makers.items()}


def _columns(estimates: Estimates, metrics: Mapping[str, str]) -> dict[str, float]:
    return {
        column + suffix: number
        for column, name in metrics.items()
        for suffix, number in zip(("", "_low", "_high"), estimates.get(name, NOT_KNOWN), strict=True)
    }


def _starting(estimates: Estimates, *prefixes: str) -> Iterator[tuple[str, Estimate]]:
    return ((name, estimate) for name, estimate in estimates.items() if name.startswith(prefixes))


def _metrics(measured: Measured, estimates: Estimates) -> _Rows:
    for name, estimate in estimates.items():
        metric = measured.metrics[name]
        about = {"unit": metric.unit, "meaning": metric.meaning, "only_a_correlation": metric.family.correlation}
        yield {"metric": name, **estimate._asdict(), **about}


def _win_rates(measured: Measured, estimates: Estimates) -> _Rows:
    for name, estimate in _starting(estimates, "win_rate."):
        _, by, who = name.split(".", 2)
        yield {"by": by, "name": who, **estimate._asdict(), "fair": 1 / measured.job.scenario.game.players}


def _game_length(measured: Measured, estimates: Estimates) -> _Rows:
    tally, lengths, quantile = measured.tally, measured.lengths, normal_quantile(LEVEL)
    counts = [(int(turns), True, int(lengths[turns])) for turns in np.flatnonzero(lengths)]
    counts.append((measured.job.scenario.game.max_turns, False, tally.games - tally.finished))
    for turns, finished, games in counts:
        share, low, high = wilson(games / tally.games, tally.games, quantile)
        yield dict(turns=turns, finished=finished, games=games, share=share, share_low=low, share_high=high)  # noqa: C408


def _economy(measured: Measured, estimates: Estimates) -> _Rows:
    """`total` counts the cards of all games, so that in less out is exactly final."""
    for name, estimate in _starting(estimates, "gold.", "influence."):
        card, way, flow = [*name.split("."), "in_hands"][:3]
        yield {"card": card, "way": way, "flow": flow, **estimate._asdict(), "total": measured.ratio(name).count}


def _tokens(measured: Measured, estimates: Estimates) -> _Rows:
    permits = measured.job.scenario.permits
    figures = ("placed", "pick_rate", "wait", "paid", "compensation", *(f"end.{fate}" for fate in FATES))
    for token, (value, cost) in enumerate(zip(permits.values, permits.costs, strict=True)):
        names = {figure.replace(".", "_"): f"permits.{figure}.{token}" for figure in figures}
        yield {"token": token, "value": value, "cost": cost, **_columns(estimates, names)}


def _buildings(measured: Measured, estimates: Estimates) -> _Rows:
    figures = ("pick_rate", "turn", "life", "lost", "removed", "payback")
    for kind in (*measured.job.scenario.buildings, "wall", "church"):
        names = {"built": f"built.{kind}"} | {figure: f"buildings.{figure}.{kind}" for figure in figures}
        yield {"kind": kind, **_columns(estimates, names)}


def _cubes(measured: Measured, estimates: Estimates) -> _Rows:
    for source in CUBE_SOURCES:
        yield {"source": source, **_columns(estimates, {side: f"cubes.{side}.{source}" for side in SIDES})}


def _rounds(measured: Measured, estimates: Estimates) -> _Rows:
    stems = {figure: f"round.{figure}" for figure in ("running", "bank_gold", "bank_influence")}
    stems["leader_wins"] = "leader_wins.round"
    stems |= {f"{figure}_{side}": f"round.{figure}.{side}" for figure in ROUND_FIGURES for side in SIDES}
    for number in range(1, TRACKED_ROUNDS + 1):
        yield {"round": number, **_columns(estimates, {column: f"{stem}.{number}" for column, stem in stems.items()})}
        if not estimates[f"round.running.{number}"].value:
            return


def _rules(measured: Measured, estimates: Estimates) -> _Rows:
    for name, estimate in _starting(estimates, "rule."):
        about = {"rule": name.removeprefix("rule."), "meaning": measured.metrics[name].meaning}
        yield {**about, **estimate._asdict(), "total": measured.ratio(name).count}


def _board(measured: Measured, estimates: Estimates) -> _Rows:
    """Times per game that each square gets a permit, is built on, and loses its building."""
    groups, points = measured.tally.groups, square_points(measured.job.scenario)
    for square, ((row, col), trade) in enumerate(np.ndenumerate(points)):
        rates = {
            event: Ratio(groups[f"square_{event}"][:, square], groups["games"]).mean(LEVEL)
            for event in ("permits", "built", "removed")
        }
        place = {"row": ROW_NUMBERS[row], "col": col, "trade_points": int(trade)}
        yield place | _columns(rates, {event: event for event in rates})


def _bots(measured: Measured, estimates: Estimates) -> _Rows:
    """Uses per game by one player."""
    for bot in measured.job.roles:
        for item in item_indices(measured.job.scenario):
            yield {"bot": bot, "item": item, **estimates[f"bot.{bot}.{item}"]._asdict()}
